#include "scene/engines/gamemaker_instance.hpp"

#include <algorithm>
#include <cmath>

#include "base/rects.hpp"
#include "base/vec.hpp"

namespace hitlens::app {
namespace {

Vec2 gamemaker_turn(double degrees) {
  constexpr double short_pi = 3.14159265;  // NOLINT(modernize-use-std-numbers): the runtime's own digits.
  return {std::cos(degrees * short_pi / 180), std::sin(degrees * short_pi / 180)};
}

/// The pixels from the one that holds `low`, for as long as their centres are below `high`.
Rect gamemaker_samples(Vec2 low, Vec2 high) {
  if (low.x >= high.x || low.y >= high.y) return {};
  const Point first = pixel_at(low);
  return {first.x, first.y, static_cast<int>(std::ceil(high.x - 0.5)) - first.x,
          static_cast<int>(std::ceil(high.y - 0.5)) - first.y};
}

}  // namespace

Rect gamemaker_shared_box(const Asset& asset, Rect frame) {
  Rect box;
  for (const Frame& other : asset.frames) {
    if (box == frame) break;
    stop_if_cancelled();
    if (other.image->rect() == frame) box = united(box, other.image->mask(1).bounds());
  }
  return box;
}

GameMakerInstance::GameMakerInstance(const Body& body, Rect shared_box)
    : raster_(body.raster.get()), at_{std::nearbyint(body.position.x), std::nearbyint(body.position.y)} {
  if (raster_->exact) {  // A hitbox group, which is already scaled and turned.
    frame_ = {0, 0, raster_->box.w, raster_->box.h};
    origin_ = vec_of(Point{} - raster_->box.origin());
    place_box(raster_->tight, body.position, {1, 1}, 0);
    return;
  }
  // GameMaker flips by a negative scale about the origin, which is always a whole pixel.
  const Transform& transform = raster_->transform;
  frame_ = raster_->collision->rect();
  origin_ = {std::floor(transform.flip_x ? frame_.w - transform.pivot.x : transform.pivot.x),
             std::floor(transform.flip_y ? frame_.h - transform.pivot.y : transform.pivot.y)};
  const Vec2 scale{transform.flip_x ? -transform.scale.x : transform.scale.x,
                   transform.flip_y ? -transform.scale.y : transform.scale.y};
  inverse_scale_ = {1 / scale.x, 1 / scale.y};
  turned_ = std::abs(transform.rotation) > 1e-5;  // GML's default epsilon.
  if (turned_) turn_back_ = gamemaker_turn(transform.rotation);
  place_box(shared_box, body.position, scale, -transform.rotation);
}

void GameMakerInstance::place_box(Rect box, Vec2 position, Vec2 scale, double degrees) {
  if (box.empty()) return;
  const Vec2 from{scale.x * (box.x - origin_.x), scale.y * (box.y - origin_.y)};
  if (degrees == 0) {
    const Vec2 start = position + from;
    const Vec2 end = start + Vec2{scale.x * box.w, scale.y * box.h};
    low_ = {std::min(start.x, end.x), std::min(start.y, end.y)};
    high_ = {std::max(start.x, end.x), std::max(start.y, end.y)};
    return;
  }
  const Vec2 to{scale.x * (box.x + box.w - origin_.x), scale.y * (box.y + box.h - origin_.y)};
  const Vec2 turn = gamemaker_turn(degrees);
  const auto span = [](double by, double p, double q) { return std::minmax({by * p, by * q}); };
  const auto x_by_x = span(turn.x, from.x, to.x);
  const auto x_by_y = span(turn.y, from.y, to.y);
  const auto y_by_y = span(turn.x, from.y, to.y);
  const auto y_by_x = span(-turn.y, from.x, to.x);
  low_ = {position.x + x_by_x.first + x_by_y.first, position.y + y_by_y.first + y_by_x.first};
  high_ = {position.x + x_by_x.second + x_by_y.second, position.y + y_by_y.second + y_by_x.second};
}

Rect GameMakerInstance::extent() const { return gamemaker_samples(low_, high_); }

Vec2 GameMakerInstance::in_frame(Vec2 world) const {
  const Vec2 p = world - at_;
  return {(turn_back_.x * p.x + turn_back_.y * p.y) * inverse_scale_.x + origin_.x,
          (turn_back_.x * p.y - turn_back_.y * p.x) * inverse_scale_.y + origin_.y};
}

bool GameMakerInstance::solid_at(Vec2 in_frame) const {
  if (!(in_frame.x >= 0 && in_frame.y >= 0 && in_frame.x < frame_.w && in_frame.y < frame_.h)) return false;
  const Point pixel{static_cast<int>(in_frame.x), static_cast<int>(in_frame.y)};
  return raster_->exact ? raster_->mask().get(pixel) : raster_->collision->at(pixel.x, pixel.y).a > 0;
}

void GameMakerInstance::each_overlap(const GameMakerInstance& other,
                                     const std::function<bool(Point)>& found) const {
  const Rect area = gamemaker_samples({std::max(low_.x, other.low_.x), std::max(low_.y, other.low_.y)},
                                      {std::min(high_.x, other.high_.x), std::min(high_.y, other.high_.y)});
  const bool upright = !turned_ && !other.turned_;
  for (int y = area.y; y < area.y + area.h; ++y) {
    stop_if_cancelled();
    Vec2 mine;
    Vec2 theirs;
    for (int x = area.x; x < area.x + area.w; ++x) {
      // Along a row of two upright instances the runtime adds up steps, and so their rounding errors.
      const bool steps = upright && x > area.x;
      const Vec2 sample{x + 0.5, y + 0.5};
      mine = steps ? Vec2{mine.x + inverse_scale_.x, mine.y} : in_frame(sample);
      theirs = steps ? Vec2{theirs.x + other.inverse_scale_.x, theirs.y} : other.in_frame(sample);
      if (solid_at(mine) && other.solid_at(theirs) && !found({x, y})) return;
    }
  }
}

}  // namespace hitlens::app
