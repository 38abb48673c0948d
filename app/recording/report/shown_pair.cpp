#include "recording/report/shown_pair.hpp"

#include "collision/evaluate.hpp"
#include "scene/scene_hitboxes.hpp"

namespace hitlens::app {
namespace {

/// From frame pixels to pixels from the pivot.
ShapeTransform placing_of(const SpriteRaster& raster) {
  const auto placed = [&](Vec2 point) {
    // A backdrop's placement leaves out its flips.
    if (raster.is_backdrop() && raster.transform.flip_x) point.x = raster.art->w - point.x;
    if (raster.is_backdrop() && raster.transform.flip_y) point.y = raster.art->h - point.y;
    return raster.placement.to_placed(point);
  };
  const Vec2 origin = placed({0, 0});
  return {placed({1, 0}) - origin, placed({0, 1}) - origin, origin};
}

}  // namespace

Rect Outline::box() const {
  Shapes placed;
  for (const Shape& shape : shapes) placed.push_back(placing.polygon(shape));
  return pixel_bounds(placed);
}

std::array<Body, 2> ShownPair::bodies(AssetCache& assets) const {
  Scene scene = scene_of_tick({run}, pair);
  load_hitboxes(scene);
  for (Sprite& sprite : scene.sprites) sprite.tint.a = 255;
  const Evaluation evaluation = evaluate(snapshot_of(scene), assets);
  for (const Body& body : evaluation.bodies) {
    if (!body.raster->usable()) throw Error(body.raster->why_unusable());
  }
  return {evaluation.body(sprite_id_of(pair.a.id)), evaluation.body(sprite_id_of(pair.b.id))};
}

std::vector<Outline> ShownPair::outlines(std::size_t which, const RecordedSprite& now,
                                         const SpriteRaster& raster) const {
  std::vector<Outline> all;
  if (!raster.has_frame()) return all;
  const SpriteProperties& sprite = *now.properties;
  // The pygame recorder writes no shapes for a Rect that is the picture's own.
  const bool is_pygame = run->engine.empty() ? by.find(".py:") != std::string::npos : run->engine == "pygame";
  const bool is_own_rect = is_pygame && kind == ClaimKind::box && side(which).properties->shapes.empty();
  if (!sprite.shapes.empty()) {
    all.push_back({"game", sprite.shapes, placing_of(raster)});
  } else if (is_own_rect) {
    all.push_back({"game", {Shape::of(raster.box)}, {}});
  }
  // A collider with no picture is never tuned.
  const Shapes* const tuned =
      proposed != nullptr && !sprite.appearance.shapes ? tuned_shapes_of(*proposed, sprite) : nullptr;
  if (tuned != nullptr && !tuned->empty()) all.push_back({"proposed", *tuned, placing_of(raster)});
  return all;
}

ShownPair shown_pair_of(const Finding& finding, const TunedHitboxes* proposed) {
  const TickEvidence& tested = tick_evidence(finding);
  return {tested.run,  finding.in_ticks().first,      tested.pair, finding.in_ticks().by,
          tested.kind, is_about_a_miss(finding.rule), proposed};
}

}  // namespace hitlens::app
