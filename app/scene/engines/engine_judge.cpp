#include "scene/engines/engine_judge.hpp"

#include <cmath>
#include <optional>
#include <vector>

#include "base/rects.hpp"
#include "scene/engines/gamemaker_instance.hpp"
#include "scene/engines/pygame_sprite.hpp"

namespace hitlens::app {
namespace {

Point cut_toward_zero(Vec2 p) { return pixel_for(p, Rounding::truncate); }
/// Not Rounding::nearest, which takes -0.5 to 0.
Point round_away_from_zero(Vec2 p) {
  return {static_cast<int>(std::lround(p.x)), static_cast<int>(std::lround(p.y))};
}

/// A body in an engine that keeps sprites on whole pixels.
class WholePixelSprite {
 public:
  WholePixelSprite(const Engine& engine, const Body& body) : body_(&body), threshold_(engine.threshold) {
    if (engine.model != Engine::Model::pygame) return;
    const auto whole = engine.rounding == Rounding::truncate ? cut_toward_zero : round_away_from_zero;
    if (body.raster->exact || !body.raster->has_frame()) {
      // Hitboxes and levels are no Surface, so only the position is pygame's.
      shift_ = whole(body.position) - body.at;
    } else {
      pygame_.emplace(body, engine.threshold, whole);
    }
  }

  [[nodiscard]] Rect box() const { return pygame_ ? pygame_->box() : body_->box.moved(shift_); }
  [[nodiscard]] bool solid_at(Point world) const {
    return pygame_ ? pygame_->solid_at(world) : body_->alpha_at(world - shift_) >= threshold_;
  }

 private:
  const Body* body_;
  int threshold_;
  Point shift_;
  std::optional<PygameSprite> pygame_;
};

}  // namespace

GameMakerInstance EngineJudge::instance_of(const Body& body) const {
  const Asset& asset = *body.raster->source.collision_asset();
  const Rect frame = body.raster->collision->rect();
  const std::tuple key{&asset, frame.w, frame.h};
  if (!shared_boxes_.contains(key)) shared_boxes_.emplace(key, gamemaker_shared_box(asset, frame));
  return {body, shared_boxes_.at(key)};
}

Rect EngineJudge::extent(const Body& body) const {
  if (!body.active) return {};
  return engine_->model == Engine::Model::gamemaker && body.raster->has_frame()
             ? instance_of(body).extent()
             : WholePixelSprite(*engine_, body).box();
}

// Reads pixels in the intersection instead of making masks, so a large terrain costs nothing extra.
void EngineJudge::each_overlap(const Body& a, const Body& b, const std::function<bool(Point)>& found) const {
  if (!can_collide(a, b)) return;
  // A level is no instance of GameMaker's, so that engine's rounding does not apply to the pair.
  if (engine_->model == Engine::Model::gamemaker && are_sprites(a, b))
    return instance_of(a).each_overlap(instance_of(b), found);
  const WholePixelSprite first(*engine_, a);
  const WholePixelSprite second(*engine_, b);
  const Rect area = intersection(first.box(), second.box());
  for (int y = area.y; y < area.y + area.h; ++y) {
    stop_if_cancelled();
    for (int x = area.x; x < area.x + area.w; ++x) {
      if (first.solid_at({x, y}) && second.solid_at({x, y}) && !found({x, y})) return;
    }
  }
}

bool EngineJudge::hits(const Body& a, const Body& b) const {
  bool hit = false;
  each_overlap(a, b, [&](Point) {
    hit = true;
    return false;
  });
  return hit;
}

EngineResult EngineJudge::compare(const Body& a, const Body& b, Progress& progress) const {
  if (!can_collide(a, b)) return {};
  const Rect shared = intersection(extent(a), extent(b));
  Rect area = united(shared, intersection(a.box, b.box));
  area = intersection(area, {area.x, area.y, Mask::max_side, Mask::max_side});

  std::vector<std::uint8_t> differs(area_of(area));
  const auto differs_at = [&](Point p) -> std::uint8_t& {
    return differs[static_cast<std::size_t>(p.y - area.y) * area.w + (p.x - area.x)];
  };
  for (int y = area.y; y < area.y + area.h; ++y) {
    progress.report(y - area.y, area.h);
    for (int x = area.x; x < area.x + area.w; ++x)
      differs_at({x, y}) = a.solid_at({x, y}) && b.solid_at({x, y}) ? 1 : 0;
  }
  EngineResult result;
  each_overlap(a, b, [&](Point p) {
    ++result.overlap_pixels;
    if (area.contains(p)) differs_at(p) ^= 1U;
    return true;
  });
  result.verdict = result.overlap_pixels > 0 ? Verdict::hit
                   : shared.empty()          ? Verdict::apart
                                             : Verdict::boxes_only;
  result.difference = {Mask::from_alpha(differs, area.w, area.h), area.origin()};
  return result;
}

}  // namespace hitlens::app
