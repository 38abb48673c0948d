// What `shapes` does when it is given a level.
#include "art/hitboxes/export/export.hpp"
#include "cli/command.hpp"

#include "base/text.hpp"
#include "cli/progress_bar.hpp"
#include "io/files.hpp"
#include "level/level_file.hpp"
#include "level/outlines.hpp"
#include "level/roles/role_words.hpp"

namespace hitlens::app {

int run_level_shapes(const std::string& file, const ArtOptions& art, Output output, const ShapeExport& job,
                     double tolerance, const ProjectFinder& projects, const Console& console) {
  if (extension_of(output.file) == ".tsx")
    throw Error(output.file, "a level's outlines go into a Tiled map, not a tileset; name it .tmx");
  output.formats.clear();
  for (const OutlineFormat& format : outline_formats())
    output.formats.emplace_back(format.name, format.extension);
  const OutlineFormat& format = outline_formats()[output.chosen()];
  if (!output.format.empty() && output.format != format.name)
    throw Error(file,
                "a level's outlines go to json, box2d, godot, godot4 or tiled, not to " + output.format);

  LevelRef ref = level_ref_of(art.ref_for(file, projects), art.level.name);
  ref.first_only = true;
  const LevelFile loaded = load_levels(ref);
  const std::shared_ptr<const Level>& level = loaded.levels[0];
  print_warnings(console, loaded.warnings);
  for (const Diagnostic& fault : level->faults) print_error(console, fault);
  if (!level->faults.empty())
    return exit_bad_input;  // Outlines with a part missing must not replace whole ones.
  const LevelRoles roles(level, {art.level.solid, projects.settings_of(file).level_roles});
  if (!roles.any_collides()) throw nothing_is_solid(roles);
  if (art.level.name.empty() && level->all_names.size() > 1)
    print_warning(console,
                  {{},
                   level_title(file, *level) + " is the first of " +
                       counted(std::ssize(level->all_names), "level") + "; --level chooses another"});
  if (art.level.solid.empty())
    console.err << "hitlens: " << printable(level_title(file, *level) + ": solid is " + roles.solid_from())
                << "\n";
  const LevelOutlines outlines = with_progress_bar(
      console, [&](Progress& progress) { return level_outlines(roles, tolerance, progress); });
  output.write(console, loaded.files, [&](std::ostream& out) { format.write(out, *level, outlines, job); });
  return exit_success;
}

}  // namespace hitlens::app
