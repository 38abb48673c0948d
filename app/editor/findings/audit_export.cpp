#include "editor/findings/audit_export.hpp"

#include "editor/replay/replay.hpp"
#include "editor/session/exports.hpp"
#include "editor/session/scene_files.hpp"
#include "findings/writers.hpp"
#include "io/files.hpp"
#include "recording/report/recording_report.hpp"

namespace hitlens::app {

void ask_for_findings_file(Editor& editor, const fs::path& audited,
                           const std::function<FreshAudit(Progress&)>& audit) {
  std::vector<FindingsWriter> writers{findings_writer("html")};
  for (const FindingsWriter& writer : findings_writers()) {
    if (!writer.shows_pictures && *writer.extension != '\0') writers.push_back(writer);
  }
  std::vector<FileRequest::Type> types;
  for (const FindingsWriter& writer : writers) types.push_back({writer.label, writer.extension});
  const auto write = [=](Editor& e, const std::vector<fs::path>& files, std::size_t type) {
    const fs::path& file = files[0];
    const auto named = std::ranges::find(types, extension_of(file), &FileRequest::Type::extension);
    const FindingsWriter writer = writers[named != types.end() ? named - types.begin() : type];
    start_export_with_progress(
        e.jobs, e.prompts, file, [=, inputs = scene_inputs(e.session)](Progress& progress) {
          FreshAudit fresh = audit(progress);
          refuse_overwriting(file, inputs);
          refuse_overwriting(file, fresh.inputs);
          const Report report = report_of(std::move(fresh), audited, writer.shows_pictures);
          write_file(file, [&](std::ostream& out) { writer.write(out, report); });
          return std::vector<std::string>();
        });
  };
  editor.prompts.file_request = {"Export Findings",
                                 FileRequest::Kind::save,
                                 types,
                                 working_folder(editor.session),
                                 audited.stem().string() + "-findings.html",
                                 write};
}

void ask_to_export_audit(Editor& editor) {
  const fs::path recording = editor.replay()->recording().file();
  // The file is audited afresh, exactly as by the command, so the export is whole even while the pane is not.
  ask_for_findings_file(editor, recording, [recording](Progress& progress) {
    return audit_recording_file(recording, {}, progress);
  });
}

}  // namespace hitlens::app
