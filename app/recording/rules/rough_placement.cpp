#include "recording/rules/rough_placement.hpp"

#include <cmath>
#include <numbers>

namespace hitlens::app {
namespace {

/// The pixel that holds a point, unless the point is on an edge. It must be within 2^24 of (0, 0).
std::optional<Point> pixel_well_around(Vec2 point) {
  constexpr int lift = 1 << 24;  // Truncation floors a positive number, and is quicker.
  const Point pixel{static_cast<int>(point.x + lift) - lift, static_cast<int>(point.y + lift) - lift};
  const Vec2 off_centre = point - centre_of(pixel);
  const bool is_sure = std::max(std::abs(off_centre.x), std::abs(off_centre.y)) < 0.5 - RoughPlacement::doubt;
  return is_sure ? std::optional(pixel) : std::nullopt;
}

}  // namespace

std::optional<RoughPlacement> RoughPlacement::of(Point frame_size, const Transform& transform) {
  // Within these limits the angle is off by under 1e-11 radians, which moves a point by under 2e-7 placed
  // pixels, or 2e-5 of the frame's. A value that is not finite fails the test.
  constexpr double most_degrees = 1e6;
  constexpr double least_scale = 1.0 / 64;
  const Vec2 size = vec_of(frame_size);
  const Vec2 scale{std::abs(transform.scale.x), std::abs(transform.scale.y)};
  const double reach =
      (std::abs(transform.pivot.x) + size.x) * scale.x + (std::abs(transform.pivot.y) + size.y) * scale.y;
  const bool is_ordinary = std::abs(transform.rotation) < most_degrees && scale.x >= least_scale &&
                           scale.y >= least_scale && reach < Mask::max_side - 2;
  if (!is_ordinary) return std::nullopt;

  const double radians = transform.rotation * (std::numbers::pi / 180);
  const Vec2 turn{std::cos(radians), std::sin(radians)};
  const Vec2 right = turn * transform.scale.x;
  const Vec2 down = Vec2{-turn.y, turn.x} * transform.scale.y;
  const Vec2 corner = Vec2{transform.flip_x ? size.x : 0, transform.flip_y ? size.y : 0} - transform.pivot;
  RoughPlacement placement;
  placement.size_ = frame_size;
  placement.origin_ = right * corner.x + down * corner.y;
  placement.across_ = right * (transform.flip_x ? -1 : 1);
  placement.down_ = down * (transform.flip_y ? -1 : 1);
  return placement;
}

std::optional<Rect> RoughPlacement::box() const {
  const Vec2 half = vec_of(size_) * 0.5;
  const Vec2 middle = to_placed(half);
  const Vec2 reach{half.x * std::abs(across_.x) + half.y * std::abs(down_.x),
                   half.x * std::abs(across_.y) + half.y * std::abs(down_.y)};
  const std::optional<Point> low = pixel_well_around(middle - reach);
  const std::optional<Point> high = pixel_well_around(middle + reach);
  if (!low || !high) return std::nullopt;
  return Rect{low->x, low->y, high->x - low->x + 1, high->y - low->y + 1};
}

bool RoughPlacement::is_surely_solid(const Mask& frame, Point placed) const {
  const Vec2 along = direction_in_frame(centre_of(placed) - origin_);
  const Vec2 in_frame{along.x / dot(across_, across_), along.y / dot(down_, down_)};
  if (in_frame.x < 0 || in_frame.y < 0 || in_frame.x > size_.x || in_frame.y > size_.y) return false;
  const std::optional<Point> pixel = pixel_well_around(in_frame);
  return pixel && frame.get(*pixel);
}

}  // namespace hitlens::app
