#include "editor/session/exports.hpp"

#include "editor/editor.hpp"
#include "editor/session/scene_files.hpp"
#include "scene/report/report.hpp"

namespace hitlens::app {
namespace {

void export_report(Editor& editor, const fs::path& file, const ReportFormat& format) {
  const fs::path& origin = editor.session.origin.file;
  const fs::path scene_file = origin.empty() ? file.parent_path() / "untitled" : origin;
  start_export(editor.jobs, editor.prompts, file, [scene = editor.session.scene(), scene_file, file, format] {
    AssetCache assets;  // From the files as they are now, exactly as the command reads them.
    const EvaluatedScene evaluated = evaluate_scene(scene, scene_file, assets);
    refuse_overwriting(file, evaluated.inputs());
    write_file(file, [&](std::ostream& out) { format.write(out, evaluated); });
    return std::vector<std::string>();
  });
}

}  // namespace

void start_export(Jobs& jobs, Prompts& prompts, const fs::path& file,
                  std::function<std::vector<std::string>()> write) {
  start_export_with_progress(jobs, prompts, file, [work = std::move(write)](Progress&) { return work(); });
}

void start_export_with_progress(Jobs& jobs, Prompts& prompts, const fs::path& file,
                                std::function<std::vector<std::string>(Progress&)> write) {
  const auto tell = [&prompts,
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
  jobs.start(Lane::exporting, "Exporting", std::move(write), tell);
}

std::vector<fs::path> scene_inputs(const Session& session) {
  std::vector<fs::path> files = input_files(session.evaluation());
  files.push_back(session.origin.file);
  return files;
}

void ask_to_export_report(const Session& session, Prompts& prompts) {
  std::vector<FileRequest::Type> types;
  for (const ReportFormat& format : report_formats()) types.push_back({format.label, format.extension});
  prompts.file_request = {"Export Report",
                          FileRequest::Kind::save,
                          types,
                          working_folder(session),
                          fs::path(session.scene_name()).stem().string() + "-report.txt",
                          [](Editor& e, const std::vector<fs::path>& files, std::size_t type) {
                            const ReportFormat* by_name = report_format_for(files[0]);
                            export_report(e, files[0],
                                          by_name != nullptr ? *by_name : report_formats()[type]);
                          }};
}

}  // namespace hitlens::app
