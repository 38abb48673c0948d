#include "editor/analyses/live_lint.hpp"

#include <bit>

#include "base/key.hpp"
#include "scene/evaluated_scene.hpp"

namespace hitlens::app {
namespace {

std::vector<SpriteFinding> lint_bodies(const std::vector<Body>& bodies, const std::set<std::string>& disabled,
                                       Progress& progress) {
  RuleSettings rules;
  for (const std::string& rule : disabled) rules.set(rule, RuleSettings::Choice::off);
  std::vector<SpriteFinding> all;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    progress.report(i, bodies.size());
    const RasterSource& source = bodies[i].raster->source;
    for (const Finding& finding :
         lint_asset(*source.collision_asset(), source.collision_ref(), source.threshold, rules))
      all.push_back({bodies[i].id, finding});
  }
  std::stable_partition(all.begin(), all.end(),
                        [](const SpriteFinding& found) { return found.finding.is_warning(); });
  return all;
}

}  // namespace

Answer<std::vector<SpriteFinding>> live_lint(Analyses& analyses, const Evaluation& evaluation,
                                             const std::set<std::string>& disabled) {
  std::vector<Body> bodies;
  std::uint64_t key = key_of(evaluation.art_generation);  // Within one, an address stands for one asset.
  for (const SpriteId id : one_sprite_per_asset(evaluation)) {
    const RasterSource& source = bodies.emplace_back(evaluation.body(id)).raster->source;
    key = key_of(key, id, std::bit_cast<std::uintptr_t>(source.collision_asset().get()), source.threshold);
  }
  for (const std::string& rule : disabled) key = key_of(key, std::hash<std::string>()(rule));
  return analyses.ask({"Linting"}, key, [&] {
    return Plan{false,
                [bodies, disabled](Progress& progress) { return lint_bodies(bodies, disabled, progress); }};
  });
}

}  // namespace hitlens::app
