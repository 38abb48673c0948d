#include "editor/exports.hpp"

#include <algorithm>
#include <iterator>

#include "recording/tick_reader.hpp"
#include "scene/evaluated_scene.hpp"
#include "scene/report/report.hpp"

namespace hitlens::app {

std::vector<fs::path> open_inputs(const Editor& editor) {
  std::vector<fs::path> files;
  for (const auto& tab : editor.tabs()) {
    std::ranges::move(input_files(tab->stage.evaluation()), std::back_inserter(files));
    files.push_back(tab->file());
  }
  for (const Project* project : editor.projects.finder().found()) files.push_back(project->file);
  return files;
}

void check_scene_target(const Workspace& own, const fs::path& file) {
  // Only a regular file is looked into, since reading a pipe would take what is in it.
  if (std::error_code unknown; fs::is_regular_file(file, unknown) && is_recording_file(file))
    throw Error(file, "is a recording; choose another name");
  if (const Workspace* tab = own.editor.tab_of(file); tab != nullptr && tab != &own)
    throw Error(file, "is open in another tab; close that, or choose another name");
  std::vector<fs::path> inputs = open_inputs(own.editor);
  std::erase(inputs, own.file());
  refuse_overwriting(file, inputs);
}

void start_export(Editor& editor, const fs::path& file,
                  std::function<std::vector<std::string>(Progress&)> write) {
  const auto guarded = [file, inputs = open_inputs(editor), work = std::move(write)](Progress& progress) {
    refuse_overwriting(file, inputs);
    return work(progress);
  };
  const auto tell = [&prompts = editor.prompts,
                     name = printable(file.filename().string())](Outcome<std::vector<std::string>>& outcome) {
    if (const auto* failure = std::get_if<Failure>(&outcome))
      return prompts.tell(name + " was not exported", printable(failure->diagnostic));
    const auto* warnings = std::get_if<std::vector<std::string>>(&outcome);
    prompts.status = warnings != nullptr ? "Exported " + name : "The export of " + name + " was cancelled";
    if (warnings == nullptr || warnings->empty()) return;
    std::string lines;
    for (const std::string& warning : *warnings) lines += printable(warning) + "\n";
    prompts.tell(name + " was exported with warnings", lines);
  };
  editor.exports.start(Lane::exporting, "Exporting", guarded, tell);
}

void ask_to_export_report(Workspace& workspace, const Scene& scene) {
  std::vector<FileRequest::Type> types;
  for (const ReportFormat& format : report_formats()) types.push_back({format.label, format.extension});
  const auto write = [&editor = workspace.editor, scene, origin = workspace.file()](
                         const std::vector<fs::path>& files, std::size_t type) {
    const fs::path& file = files[0];
    const ReportFormat* by_name = report_format_for(file);
    const ReportFormat format = by_name != nullptr ? *by_name : report_formats()[type];
    start_export(editor, file, [=, art = editor.projects.finder().art_settings_in(origin)](Progress&) {
      AssetCache assets(art);  // From the files as they are now, exactly as the command reads them.
      const EvaluatedScene evaluated =
          evaluate_scene(scene, origin.empty() ? file.parent_path() / "untitled" : origin, assets);
      refuse_overwriting(file, evaluated.inputs());
      write_file(file, [&](std::ostream& out) { format.write(out, evaluated); });
      return std::vector<std::string>();
    });
  };
  workspace.prompts.file_request = {"Export Report",
                                    FileRequest::Kind::save,
                                    types,
                                    workspace.working_folder(),
                                    fs::path(workspace.name()).stem().string() + "-report.txt",
                                    write};
}

void ask_to_export_findings(Workspace& workspace, const MakeReport& make) {
  std::vector<FindingsWriter> writers(findings_writers().begin(), findings_writers().end());
  std::stable_partition(writers.begin(), writers.end(),
                        [](const FindingsWriter& writer) { return writer.shows_pictures; });
  std::vector<FileRequest::Type> types;
  types.reserve(writers.size());
  for (const FindingsWriter& writer : writers) types.push_back({writer.label, writer.extension});
  const auto write = [&editor = workspace.editor, make, writers, types](const std::vector<fs::path>& files,
                                                                        std::size_t type) {
    const fs::path& file = files[0];
    start_export(editor, file,
                 [make, file, writer = writers[type_of_saved(types, file, type)]](Progress& progress) {
                   const Report report = make(writer, file, progress);
                   write_file(file, [&](std::ostream& out) { writer.write(out, report); });
                   return std::vector<std::string>();
                 });
  };
  workspace.prompts.file_request = {
      "Export Findings",
      FileRequest::Kind::save,
      types,
      workspace.working_folder(),
      fs::path(workspace.name()).stem().string() + "-findings" + types[0].extension,
      write};
}

void ask_to_export_audit(Workspace& workspace, AuditRequest request) {
  request.rules = workspace.rule_switches();
  request.paths = SharedPaths(request.files.paths);
  ask_to_export_findings(workspace,
                         [request, choice = workspace.editor.projects.finder().choice()](
                             const FindingsWriter& writer, const fs::path& output, Progress& progress) {
                           AuditRequest asked = request;
                           asked.with_pictures = writer.shows_pictures;
                           asked.for_scripts = writer.write == write_findings_json;
                           asked.files.guarded_output = output;
                           asked.outputs = {output};
                           asked.guard_inputs = [output](const std::vector<fs::path>& inputs) {
                             refuse_overwriting(output, inputs);
                           };
                           // A finder of its own, or the report would name the projects of every tab.
                           Report report = audit_files(asked, ProjectFinder(choice), progress);
                           if (asked.files.only_kind == FileKind::art) {
                             report.command = "lint";
                             report.keys["alpha_threshold"] = asked.threshold.value_or(1);
                           }
                           return report;
                         });
}

}  // namespace hitlens::app
