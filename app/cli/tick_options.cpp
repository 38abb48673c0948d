#include "cli/tick_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <iterator>
#include <set>

#include "base/text.hpp"
#include "recording/tick_scene.hpp"
#include "scene/scene_hitboxes.hpp"

namespace hitlens::app {
namespace {

/// A scene's report is whole or absent, but nobody can mend a recording, so the rest of it must still open.
void leave_out_sprites_without_pixels(Tick& tick, const fs::path& file, AssetCache& assets,
                                      std::vector<Diagnostic>& warnings) {
  Scene scene = scene_of_tick(tick);
  static_cast<void>(load_hitboxes(scene));  // Evaluating the scene gives these warnings again.
  scene.tests.emplace();                    // Only the bodies are wanted.
  const Evaluation placed = evaluate(snapshot_of(scene), assets);
  std::set<Diagnostic> causes;
  std::erase_if(tick.sprites, [&](const RecordedSprite& sprite) {
    const SpriteRaster& raster = *placed.body(sprite_id_of(sprite.id)).raster;
    if (!raster.usable() && causes.insert(raster.why_unusable()).second) {
      warnings.push_back(
          Diagnostic{at_line(file, tick.line), fmt::format("{} and any sprite like it are left out: {}",
                                                           sprite.label(), raster.why_unusable().text())});
    }
    return !raster.usable();
  });
}

}  // namespace

TestedTick find_tested_tick(TickSearch& search, TickName name) {
  const Tick& tick = search.find(name, name.number);
  return tick_as_tested(tick, search.before().empty() ? nullptr : &search.before().back());
}

std::vector<Diagnostic> warnings_about_copies(const TestedTick& tested, const fs::path& file) {
  std::vector<Diagnostic> warnings;
  warnings.reserve(tested.remarks.size());
  for (const std::string& remark : tested.remarks)
    warnings.push_back({at_line(file, tested.tick.line), remark});
  return warnings;
}

CLI::Option* add_tick_option(CLI::App& parser, const std::string& name, std::optional<std::int64_t>& tick,
                             const std::string& description) {
  const auto take = [name, &tick](const std::string& text) {
    const char* const end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data(), end, tick.emplace());
    if (parsed.ec != std::errc() || parsed.ptr != end)
      throw CLI::ValidationError(name + " must be a whole number, not " + printable(in_quotes(text)));
  };
  return parser.add_option_function<std::string>(name, take, description)->type_name("N");
}

CLI::Option* TickOptions::add_options(CLI::App& parser) {
  CLI::Option* option = add_tick_option(parser, "--tick", tick, "The tick of a recording");
  constexpr int most_runs = 1'000'000;
  whole_number(parser.add_option("--run", run, "The run that has the tick; by default the first"), 1,
               most_runs)
      ->needs(option);
  return option;
}

void TickOptions::require_recording(const fs::path& file) const {
  if (!tick || is_recording_file(file)) return;
  // Reading says why a file is absent or cannot be looked at, which is the more useful error.
  if (!is_folder(file)) read_file(file, 0);
  throw Error(file, "is not a recording, so it has no ticks; leave out --tick");
}

EvaluatedScene TickOptions::evaluate_file(const fs::path& file, const ProjectFinder& projects) const {
  require_recording(file);
  if (!tick && is_recording_file(file))
    throw Error(file, "is a recording; choose a tick with --tick N, or judge them all with hitlens audit");
  AssetCache assets(projects.art_settings_in(file));
  if (!tick) return evaluate_scene_file(file, assets);
  TickSearch search(file, projects.art_settings_in(file));
  TestedTick tested = find_tested_tick(search, {run, *tick});
  Tick& found = tested.tick;
  std::vector<Diagnostic> warnings = search.reader().warnings();
  std::ranges::move(warnings_about_copies(tested, file), std::back_inserter(warnings));
  const std::size_t sprite_count = found.sprites.size();
  leave_out_sprites_without_pixels(found, file, assets, warnings);
  EvaluatedScene evaluated = evaluate_scene(scene_of_tested_tick(tested, assets), file, assets);
  evaluated.is_whole =
      evaluated.is_whole && search.reader().is_whole() && found.sprites.size() == sprite_count;
  evaluated.other_inputs = search.reader().art_files();
  evaluated.warnings.insert(evaluated.warnings.begin(), warnings.begin(), warnings.end());
  return evaluated;
}

}  // namespace hitlens::app
