// Exporting a level's findings and outlines from the window.
#include "editor/findings/audit_export.hpp"
#include "editor/level/level_commands.hpp"
#include "editor/session/exports.hpp"
#include "editor/session/scene_files.hpp"
#include "level/level_file_audit.hpp"
#include "level/outlines.hpp"
#include "level/report/level_reports.hpp"

namespace hitlens::app {

void ask_to_export_level_audit(Editor& editor) {
  const AuditedLevel& audited = editor.level().value();
  ask_for_findings_file(editor, audited.level->file,
                        [listed = audited.listed, loaded = audited.body.raster->source.level_file](
                            Progress&) { return file_audit_of(*loaded, {listed->audit}); });
}

void ask_to_export_outlines(Editor& editor) {
  const RasterPtr raster = editor.level().value().body.raster;
  std::vector<FileRequest::Type> types;
  for (const OutlineFormat& format : outline_formats()) types.push_back({format.label, format.extension});
  const auto write = [raster](Editor& e, const std::vector<fs::path>& files, std::size_t type) {
    const fs::path& file = files[0];
    const auto formats = outline_formats();
    // A typed extension that another format has means that format.
    const auto named = std::ranges::find(formats, extension_of(file),
                                         [](const OutlineFormat& f) { return std::string(f.extension); });
    const OutlineFormat format =
        named == formats.end() || extension_of(file) == formats[type].extension ? formats[type] : *named;
    start_export_with_progress(
        e.jobs, e.prompts, file, [=, inputs = scene_inputs(e.session)](Progress& progress) {
          refuse_overwriting(file, inputs);
          const Level& level = raster->solid.level()->level();
          if (!level.faults.empty()) throw Error(level.faults[0]);
          const Shapes outlines = merged_outlines(*raster->solid.level(), progress);
          write_file(file, [&](std::ostream& out) { format.write(out, level, outlines, {}); });
          return std::vector<std::string>();
        });
  };
  editor.prompts.file_request = {"Export Merged Outlines",
                                 FileRequest::Kind::save,
                                 types,
                                 working_folder(editor.session),
                                 raster->solid.level()->level().file.stem().string() + "-outlines.json",
                                 write};
}

}  // namespace hitlens::app
