#include "editor/findings/audit_export.hpp"

#include "editor/replay/replay.hpp"
#include "editor/session/exports.hpp"
#include "editor/session/scene_files.hpp"
#include "io/files.hpp"
#include "recording/report/audit_report.hpp"
#include "recording/report/recording_audit_html.hpp"

namespace hitlens::app {
namespace {

/// The file is audited afresh, exactly as by the command, so the export is whole even while the pane is not.
void export_audit(Editor& editor, const fs::path& recording, const fs::path& file,
                  const std::string& extension) {
  start_export_with_progress(editor.jobs, editor.prompts, file, [=](Progress& progress) {
    const RecordingAudit audit = audit_recording(recording, {}, progress);
    std::vector<fs::path> inputs(audit.art_files.begin(), audit.art_files.end());
    inputs.push_back(recording);
    refuse_overwriting(file, inputs);
    const SharedPaths paths({recording.string()});
    write_file(file, [&](std::ostream& out) {
      if (extension == ".html") return write_recording_audit_html(out, recording, audit, paths, progress);
      (extension == ".json" ? write_recording_audit_json : write_recording_audit_text)(out, recording, audit,
                                                                                       paths);
    });
    return std::vector<std::string>();
  });
}

}  // namespace

void ask_for_findings_file(Editor& editor, const fs::path& audited, const FindingsWriter& write) {
  const std::vector<FileRequest::Type> types{{"HTML page", ".html"}, {"Text", ".txt"}, {"JSON", ".json"}};
  editor.prompts.file_request = {
      "Export Findings",
      FileRequest::Kind::save,
      types,
      working_folder(editor.session),
      audited.stem().string() + "-findings.html",
      [write, types](Editor& e, const std::vector<fs::path>& files, std::size_t type) {
        const auto named = std::ranges::find(types, extension_of(files[0]), &FileRequest::Type::extension);
        write(e, files[0], (named != types.end() ? *named : types[type]).extension);
      }};
}

void ask_to_export_audit(Editor& editor) {
  const fs::path recording = editor.replay()->recording().file();
  ask_for_findings_file(editor, recording,
                        [recording](Editor& e, const fs::path& file, const std::string& extension) {
                          export_audit(e, recording, file, extension);
                        });
}

}  // namespace hitlens::app
