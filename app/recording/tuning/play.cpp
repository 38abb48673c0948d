#include "recording/tuning/play.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace hitlens::app {

RasterPtr Pose::placed() const {
  return SpritePixels(std::make_shared<SharedMasks>(upright), properties->appearance).raster();
}

TickName Play::tick_of(const PlayedEncounter& encounter, std::size_t step) const {
  return {encounter.first_tick.run, encounter.first_tick.number + steps_of(encounter)[step].tick};
}

PairAsTested Play::pair_at(const PlayedEncounter& encounter, std::size_t step) const {
  const EncounterStep& at = steps_of(encounter)[step];
  return {{encounter.a, encounter.origin + Vec2{at.ax, at.ay}, poses[at.pose_a].properties},
          {encounter.b, encounter.origin + Vec2{at.bx, at.by}, poses[at.pose_b].properties}};
}

const std::shared_ptr<const GameRun>& Play::run_of(const PlayedEncounter& encounter) const {
  return *std::ranges::lower_bound(recordings[encounter.recording].runs, encounter.first_tick.run, {},
                                   [](const auto& run) { return run->number; });
}

const PlayLayer* Play::find_layer(const std::string& name) const {
  const auto found = std::ranges::find(layers, name, &PlayLayer::name);
  return found != layers.end() ? &*found : nullptr;
}

const Shapes* Play::tuned_shapes(const TunedHitboxes& hitboxes, const ShownArt& art) const {
  if (art.name.empty() && !layers[art.layer].groups.empty()) return nullptr;
  return tuned_shapes_of(hitboxes, *pose_of(art).properties);
}

Shapes Play::game_shapes(const Pose& pose) const {
  if (pose.upright->exact) return pose.upright->exact->shapes();
  const ShownArt& art = arts[pose.art];
  const ClaimKind tested_as = layers[art.layer].tested_as;
  if (tested_as == ClaimKind::pixels) return {};
  if (!pose.properties->shapes.empty()) return pose.properties->shapes;
  // A recorder may give a sprite its shapes only once it has been tested.
  if (!art.game_shapes.empty() || tested_as != ClaimKind::box) return art.game_shapes;
  return {Shape::of(pose.upright->art->rect())};
}

std::array<std::uint32_t, 2> Play::layers_of(const PlayedEncounter& encounter) const {
  const EncounterStep& step = steps_of(encounter)[encounter.nearest];
  return {arts[poses[step.pose_a].art].layer, arts[poses[step.pose_b].art].layer};
}

bool Play::is_whole() const {
  return std::ranges::all_of(recordings, [](const PlayedRecording& one) { return one.audit.is_whole; });
}

void set_group_shapes(TunedHitboxes& hitboxes, const Play& play, const ArtGroup& group,
                      const Shapes& shapes) {
  const ShownArt& first = play.arts[group[0]];
  const PlayLayer& layer = play.layers[first.layer];
  const bool serves_layer = layer.groups.size() == 1 && std::ranges::all_of(group, [&](std::uint32_t art) {
                              return play.arts[art].anchor == first.anchor;
                            });
  std::erase_if(hitboxes, [&](const TunedHitbox& old) {
    return old.layer == layer.name &&
           (layer.groups.size() == 1 ||
            std::ranges::any_of(group, [&](std::uint32_t art) { return old.art == play.arts[art].name; }));
  });
  if (serves_layer) return hitboxes.push_back({layer.name, std::nullopt, shapes});
  for (const std::uint32_t art : group) {
    TunedHitbox& hitbox = hitboxes.emplace_back(TunedHitbox{layer.name, play.arts[art].name, shapes});
    for (Shape& shape : hitbox.shapes) shape.move(play.arts[art].anchor - first.anchor);
  }
}

void require_known_names(const TunedHitboxes& hitboxes, const Play& play, const fs::path& file) {
  std::vector<std::string> layers;
  layers.reserve(play.layers.size());
  for (const PlayLayer& layer : play.layers) layers.push_back(layer.name);
  for (std::size_t i = 0; i < hitboxes.size(); ++i) {
    const TunedHitbox& hitbox = hitboxes[i];
    std::vector<std::string> arts;
    bool has_art = false;
    for (const ShownArt& art : play.arts) {
      const SpriteProperties& sprite = *play.pose_of(art).properties;
      if (!hitbox.fits_layer(sprite)) continue;
      arts.push_back(art.name);
      if ((has_art = hitbox.fits_art(sprite))) break;
    }
    if (arts.empty())
      throw Error(file, fmt::format("hitboxes[{}].layer", i),
                  "the recording has no sprites on a layer " + in_quotes(hitbox.layer) +
                      did_you_mean(hitbox.layer, layers));
    if (!has_art)
      throw Error(file, fmt::format("hitboxes[{}].art", i),
                  fmt::format("the layer {} shows no art {}{}", in_quotes(hitbox.layer),
                              in_quotes(*hitbox.art), did_you_mean(*hitbox.art, arts)));
  }
}

}  // namespace hitlens::app
