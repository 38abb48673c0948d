#include "editor/stage/pair_maps.hpp"

#include "base/key.hpp"
#include "base/rects.hpp"

namespace hitlens::app {
namespace {

/// GameMaker's box takes a look at every frame of a sprite's size, however little of it overlaps.
bool has_little_art(const Body& body) {
  if (body.is_level()) return false;  // Its pixels are slow to read one by one.
  return !body.active || area_of(body.raster->collision->rect()) *
                                 std::ssize(body.raster->source.collision_asset()->frames) <=
                             std::int64_t{512} * 512;
}

/// A level's map would be as large as the level, so it is made around the sprite, and moves on in steps.
Answer<PivotMap> level_pivot_map(Analyses& analyses, const Body& mover, const Body& level) {
  constexpr int step = 256;
  const Point at = mover.at - level.at;
  const Rect places =
      inflated({floor_div(at.x, step) * step, floor_div(at.y, step) * step, step, step}, 2 * step);
  const Rect own = mover.raster->box;
  const Rect covered = swept_by(places, own).moved(own.origin());
  if (std::max(covered.w, covered.h) > Mask::max_side) return {};
  return analyses.ask(
      {"Mapping contacts"}, key_of(mover.raster->id, level.raster->id, places.x, places.y), [&] {
        return Plan{area_of(own) <= 64 * 64,
                    [sprite = mover.raster, map = level.raster, covered, places](Progress&) {
                      return PivotMap{ContactMap(map->solid.window(covered), sprite->mask()), 0, places, {}};
                    }};
      });
}

}  // namespace

Answer<EngineComparison> compare_engines(Analyses& analyses, const ExplainedPair& pair) {
  return analyses.ask({"Comparing engines"}, pair.key(), [&] {
    return Plan{area_of(intersection(pair.a.box, pair.b.box)) <= 100 * 100 && has_little_art(pair.a) &&
                    has_little_art(pair.b),
                [a = pair.a, b = pair.b](Progress& progress) {
                  EngineComparison comparison{alpha_curve(a, b, progress)};
                  for (const Engine& engine : engines())
                    comparison.results.push_back(EngineJudge(engine).compare(a, b, progress));
                  return comparison;
                }};
  });
}

Answer<PivotMap> pivot_map(Analyses& analyses, const ExplainedPair& pair) {
  if (!can_collide(pair.a, pair.b) || pair.a.box.empty() || pair.b.box.empty()) return {};
  if (pair.other().is_level()) return level_pivot_map(analyses, pair.mover(), pair.other());
  const RasterPtr& mover = pair.mover().raster;
  const RasterPtr& other = pair.other().raster;
  return analyses.ask({"Mapping contacts"}, key_of(mover->id, other->id, 'c'), [&] {
    return Plan{area_of(mover->box) + area_of(other->box) <= 256 * 256, [mover, other](Progress&) {
                  const ContactMap map(other->mask(), mover->mask());
                  const double hit_share =
                      static_cast<double>(map.count()) / static_cast<double>(area_of(map.region()));
                  return PivotMap{map, 1 - hit_share,
                                  map.region().moved(other->box.origin() - mover->box.origin()),
                                  map.region().origin()};
                }};
  });
}

Answer<std::optional<FairnessMap>> fairness_map(Analyses& analyses, const ExplainedPair& pair) {
  const RasterPtr& mover = pair.mover().raster;
  const RasterPtr& other = pair.other().raster;
  return analyses.ask({"Mapping fairness"}, key_of(mover->id, other->id, 'f'), [&] {
    return Plan{area_of(mover->box) + area_of(other->box) <= 128 * 128,
                [mover, other](Progress&) -> std::optional<FairnessMap> {
                  const auto found = fairness_of(*mover, *other);
                  if (!found) return std::nullopt;
                  return FairnessMap{found->figures, found->region.origin(), found->false_hits.mask(),
                                     found->false_misses.mask()};
                }};
  });
}

}  // namespace hitlens::app
