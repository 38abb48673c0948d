#include "editor/workspaces/replay/tune/encounter_ways.hpp"

#include <fmt/core.h>

#include <cctype>

#include "base/rects.hpp"

namespace hitlens::app {
namespace {

std::vector<Ring> placed_outlines(const Shapes& shapes, const ShapeTransform& to_world) {
  std::vector<Ring> rings;
  for (const Shape& shape : shapes) {
    rings.push_back(shape.outline());
    rings.insert(rings.end(), shape.holes.begin(), shape.holes.end());
  }
  for (Ring& ring : rings) {
    for (Vec2& point : ring) point = to_world.point(point);
  }
  return rings;
}

}  // namespace

std::string EncounterWay::text() const {
  std::string words = fmt::format("{} at {}tick {}", ending_text(ending),
                                  tick.run > 1 ? fmt::format("run {}, ", tick.run) : "", tick.number);
  words[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(words[0])));
  return is_foreseen ? words + ", if they go straight on" : words;
}

Rect EncounterWay::extent() const {
  Rect all;
  for (const Side& side : sides) {
    all = united(all, side.art.tight_box());
    for (const Ring& ring : side.outlines) all = united(all, pixel_bounds({{.points = ring}}));
  }
  return all;
}

EncounterWay EncounterWays::way_of(const Play& play, const TunedHitboxes& hitboxes,
                                   const PlayedEncounter& encounter, std::int32_t hit, Ending ending) {
  const std::size_t position = decisive_step(encounter, hit);
  const EncounterStep& step = play.steps_of(encounter)[position];
  const PairAsTested pair = play.pair_at(encounter, position);
  const auto side_of = [&](std::uint32_t number, Vec2 at) {
    const Pose& pose = play.poses[number];
    RasterPtr& raster = placed_[number];
    if (!raster) raster = pose.placed();
    const Shapes* tuned = play.tuned_shapes(hitboxes, play.arts[pose.art]);
    return EncounterWay::Side{body_at(raster, pixel_for(at, play.run_of(encounter)->rounding)),
                              placed_outlines(tuned != nullptr ? *tuned : play.game_shapes(pose),
                                              ShapeTransform::moving(at) * pose.to_placed),
                              tuned != nullptr};
  };
  EncounterWay way{{side_of(step.pose_a, pair.a.position), side_of(step.pose_b, pair.b.position)},
                   play.tick_of(encounter, position),
                   ending,
                   step.is_foreseen};
  const Body& a = way.sides[0].art;
  const Body& b = way.sides[1].art;
  if (can_collide(a, b) && !overlaps(a, b)) way.gap = gap(a, b);
  return way;
}

void EncounterWays::show(const Play& play, const TunedHitboxes& hitboxes, const ChangedEncounter& change) {
  constexpr std::size_t most_placed = 64;
  if (placed_.size() > most_placed) placed_.clear();
  const PlayedEncounter& encounter = play.encounters[change.encounter];
  before = way_of(play, {}, encounter, encounter.recorded_hit, change.was);
  after = way_of(play, hitboxes, encounter, change.hit, change.becomes);
}

}  // namespace hitlens::app
