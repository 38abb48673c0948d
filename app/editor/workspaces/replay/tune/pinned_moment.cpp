#include "editor/workspaces/replay/tune/pinned_moment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <tuple>

#include "art/formats/image/codecs.hpp"
#include "scene/checks.hpp"
#include "scene/evaluated_scene.hpp"

namespace hitlens::app {
namespace {

/// It gets a picture of its own, which is just the shown frame. So the scene needs nothing of the game, and
/// two sprites with one picture can have different shapes.
void add_pinned_sprite(Scene& scene, const Play& play, const TunedHitboxes& hitboxes,
                       const RecordedSprite& recorded, const Pose& pose) {
  const SpriteRaster& upright = *pose.upright;
  const Appearance& shown = recorded.properties->appearance;
  const Shapes own = play.game_shapes(pose);
  const Shapes* tuned = play.tuned_shapes(hitboxes, play.arts[pose.art]);
  const auto png = [image = own.empty() ? upright.collision : upright.art] { return encode_png(*image); };
  const std::string path = fmt::format("pinned_{}", scene.sprites.size());
  Appearance appearance{.asset{.path = path,
                               .embedded = std::make_shared<const EmbeddedImage>(
                                   EmbeddedImage{recorded.properties->kind(), png})},
                        .alpha_threshold = upright.source.threshold,
                        .pivot{Pivot::Kind::point, upright.transform.pivot},
                        .flip_x = shown.flip_x,
                        .flip_y = shown.flip_y,
                        .scale = shown.scale,
                        .rotation = shown.rotation};
  const std::string frame = hitbox_keys(load_asset(appearance.asset))[0];
  Hitboxes groups;
  if (!own.empty()) groups.groups[*(appearance.collider = game_shapes_group)][frame] = own;
  if (tuned != nullptr) groups.groups[*(appearance.collider = tuned_shapes_group)][frame] = *tuned;
  scene.rules.hitboxes[path] = Shared(std::move(groups));
  scene.sprites.push_back({.name = recorded.label(),
                           .appearance = std::move(appearance),
                           .x = recorded.position.x,
                           .y = recorded.position.y,
                           .layer = recorded.properties->layer});
}

/// The two at the step of a change, with no check.
Scene pinned_pair(const Play& play, const TunedHitboxes& hitboxes, const ChangedEncounter& change) {
  const PlayedEncounter& encounter = play.encounters[change.encounter];
  const EncounterStep& step = play.steps_of(encounter)[change.step];
  const PairAsTested pair = play.pair_at(encounter, change.step);
  Scene scene{.rules{.rounding = play.run_of(encounter)->rounding}};
  add_pinned_sprite(scene, play, hitboxes, pair.a, play.poses[step.pose_a]);
  add_pinned_sprite(scene, play, hitboxes, pair.b, play.poses[step.pose_b]);
  return scene;
}

bool pinned_check_ends_as(Scene scene, const Expectation& check, CheckResult::Status status) {
  AssetCache assets;
  const EvaluatedScene evaluated = evaluate_scene(std::move(scene), "check.json", assets);
  return run_checks({check}, evaluated.evaluation).at(0).status == status;
}

std::optional<PinnedMoment> pin_change(const Play& play, const TunedHitboxes& hitboxes,
                                       const ChangedEncounter& change) {
  Scene scene = pinned_pair(play, hitboxes, change);
  const Scene as_recorded = pinned_pair(play, {}, change);
  const bool expects_hit = change.hit == static_cast<std::int32_t>(change.step);
  // Only two groups of shapes have an exact verdict.
  const bool is_exact = std::ranges::all_of(
      as_recorded.sprites, [](const Sprite& sprite) { return sprite.appearance.collider.has_value(); });
  const Expectation check =
      make_expectation(scene.sprites[0].name, scene.sprites[1].name,
                       {{is_exact ? Condition::Figure::exact_hit : Condition::Figure::hit, expects_hit}});
  // An engine may tell of a hit a tick late, or by a margin, so the game's shapes need not bear out its
  // verdict.
  if (!pinned_check_ends_as(scene, check, CheckResult::Status::passed) ||
      !pinned_check_ends_as(as_recorded, check, CheckResult::Status::failed))
    return std::nullopt;
  scene.expect = {check};
  return PinnedMoment{std::move(scene), play.tick_of(play.encounters[change.encounter], change.step),
                      expects_hit};
}

}  // namespace

std::optional<PinnedMoment> pinned_moment(const Play& play, const TunedHitboxes& hitboxes, const Trial& trial,
                                          std::optional<std::size_t> shown) {
  std::vector<ChangedEncounter> changes = trial.changes;
  std::erase_if(changes, [](const ChangedEncounter& change) { return is_fault(change.becomes); });
  std::ranges::stable_sort(changes, std::greater(), [&](const ChangedEncounter& change) {
    return std::tuple(is_fault(change.was), change.encounter == shown, change.was);
  });
  constexpr std::size_t most_tried = 20;  // The window waits for this.
  for (std::size_t i = 0; i < std::min(changes.size(), most_tried); ++i) {
    if (auto pinned = pin_change(play, hitboxes, changes[i])) return pinned;
  }
  return std::nullopt;
}

}  // namespace hitlens::app
