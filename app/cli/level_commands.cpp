#include "cli/level_commands.hpp"

#include "art/formats/formats.hpp"
#include "art/hitboxes/polygons.hpp"
#include "base/text.hpp"
#include "cli/layer_flags.hpp"
#include "cli/progress_bar.hpp"
#include "collision/sprite_raster.hpp"
#include "io/files.hpp"
#include "level/outlines.hpp"
#include "level/report/level_reports.hpp"

namespace hitlens::app {
namespace {

/// A box, or the pixels of an asset's first frame. The asset's files are added to `inputs`.
Mask actor_mask(const std::string& given, std::vector<fs::path>& inputs) {
  if (std::error_code ignored; !fs::exists(given, ignored)) {
    const auto size = parse_size(given);
    if (!size)
      throw Error(
          "--actor must be a size such as 12x24, with sides within the limit of 16384, or a file of art, "
          "not " +
          in_quotes(given));
    return {size->x, size->y, true};
  }
  if (is_level_file(given)) throw Error(given, "is a level, so it cannot be the actor");
  const Asset art = load_asset({given});
  inputs.insert(inputs.end(), art.files.begin(), art.files.end());
  return art.frames[0].image->mask(1);
}

template <class Enum>
Enum enum_named(const std::vector<std::string>& names, const std::string& name) {
  return static_cast<Enum>(std::ranges::find(names, name) - names.begin());
}

}  // namespace

void LevelAuditFlags::add_options(CLI::App& parser) {
  parser.add_option("--actor", actor, "What moves through the level: a box such as 12x24, or art")
      ->type_name("WxH|ASSET");
  parser.add_option("--start", start, "The actor's top-left corner, or an object there; by default guessed")
      ->type_name("X,Y|OBJECT");
  add_names_option(parser, "--closed", closed, "The sides that the actor must not leave by", "SIDE",
                   side_names());
  add_names_option(parser, "--enable", enabled, "Turn rules on; only uncovered-art is off by default", "RULE",
                   level_rule_names());
  level.add_options(parser);
  add_layer_flags(parser, layers);
}

int run_level_audit(const std::string& file, const LevelAuditFlags& flags,
                    const std::vector<std::string>& disabled, const Output& output, const Console& console) {
  std::vector<fs::path> inputs;
  LevelAuditOptions options{.start = flags.start};
  if (!flags.actor.empty()) options.actor = actor_mask(flags.actor, inputs);
  for (const std::string& name : flags.closed) options.closed.insert(enum_named<Side>(side_names(), name));
  for (const std::string& name : flags.enabled)
    options.disabled.erase(enum_named<LevelRule>(level_rule_names(), name));
  for (const std::string& name : disabled)
    options.disabled.insert(enum_named<LevelRule>(level_rule_names(), name));

  output.guard({});  // Before the wait, and not only after it.
  const LevelFile loaded = load_levels({.path = file, .name = flags.level.name, .layers = flags.layers});
  const LevelFileAudit audit = with_progress_bar(console, [&](Progress& progress) {
    return audit_level_file(loaded, flags.level.solid, options, progress);
  });
  for (const Diagnostic& problem : audit.problems) {
    audit.is_whole ? print_warning(console, problem) : print_error(console, problem);
  }
  inputs.insert(inputs.end(), loaded.files.begin(), loaded.files.end());
  const SharedPaths paths = output.paths_for({file});
  output.write(console, inputs, [&](std::ostream& out) {
    if (output.chosen() == 0) write_level_audit_text(out, file, audit, paths);
    if (output.chosen() == 1) write_level_audit_json(out, file, audit, paths);
    if (output.chosen() == 2) write_level_audit_html(out, file, audit, paths);
  });
  return status_of_verdict(audit.is_whole, audit.passed());
}

int run_level_shapes(const std::string& file, const ArtOptions& art, Output output, const ShapeExport& job,
                     double tolerance, const Console& console) {
  if (extension_of(output.file) == ".tsx")
    throw Error(output.file, "a level's outlines go into a Tiled map, not a tileset; name it .tmx");
  output.formats.clear();
  for (const OutlineFormat& format : outline_formats())
    output.formats.emplace_back(format.name, format.extension);
  const OutlineFormat& format = outline_formats()[output.chosen()];
  if (!output.format.empty() && output.format != format.name)
    throw Error(file,
                "a level's outlines go to json, box2d, godot, godot4 or tiled, not to " + output.format);

  LevelRef ref = level_ref_of(art.ref_for(file), art.level.name);
  ref.first_only = true;
  const LevelFile loaded = load_levels(ref);
  const std::shared_ptr<const Level>& level = loaded.levels[0];
  print_warnings(console, loaded.warnings);
  for (const Diagnostic& fault : level->faults) print_error(console, fault);
  if (!level->faults.empty())
    return exit_bad_input;  // Outlines with a part missing must not replace whole ones.
  const Solids solids = choose_solids(*level, art.level.solid);
  if (!solids.any) throw nothing_is_solid(*level, solids);
  if (art.level.name.empty() && level->all_names.size() > 1)
    print_warning(console,
                  {{},
                   level_title(file, *level) + " is the first of " +
                       counted(std::ssize(level->all_names), "level") + "; --level chooses another"});
  if (art.level.solid.empty())
    console.err << "hitlens: " << printable(level_title(file, *level) + ": solid is " + solids.from) << "\n";
  const LevelMask solid(level, solids.givings);
  const Shapes outlines = with_progress_bar(
      console, [&](Progress& progress) { return simplified(merged_outlines(solid, progress), tolerance); });
  output.write(console, loaded.files, [&](std::ostream& out) { format.write(out, *level, outlines, job); });
  return exit_success;
}

}  // namespace hitlens::app
