#include "recording/rules/convex_bound.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace hitlens::app {

// The normals are evenly spaced on the square |x| + |y| = sides_a_quarter, so that one division finds the two
// that a direction lies between.
Vec2 ConvexBound::normal_of(int side) {
  const int along = side % sides_a_quarter;
  Point normal{sides_a_quarter - along, along};
  for (int quarter = 0; quarter < side / sides_a_quarter; ++quarter) normal = {-normal.y, normal.x};
  return vec_of(normal);
}

ConvexBound::ConvexBound(const Mask& mask) {
  const Rect box = mask.bounds();
  middle_ = centre_of(box);
  std::array<Vec2, sides> normals;
  for (int side = 0; side < sides; ++side) normals[side] = normal_of(side);
  std::array<double, sides> reaches{};
  reaches.fill(std::numeric_limits<double>::lowest());
  for (int y = box.y; y < box.y + box.h; ++y) {
    int left = box.x;
    int right = box.x + box.w;
    while (left < right && !mask.get({left, y})) ++left;
    while (left < right && !mask.get({right - 1, y})) --right;
    for (int side = 0; left < right && side < sides; ++side) {
      const Vec2 normal = normals[side];
      const Point corner{normal.x > 0 ? right : left, normal.y > 0 ? y + 1 : y};
      reaches[side] = std::max(reaches[side], dot(normal, vec_of(corner)));
    }
  }
  for (int side = 0; side < sides; ++side) {
    const int next = (side + 1) % sides;
    const Vec2 p = normals[side];
    const Vec2 q = normals[next];
    corners_[side] =
        Vec2{reaches[side] * q.y - reaches[next] * p.y, reaches[next] * p.x - reaches[side] * q.x} *
        (1 / cross(p, q));
  }
}

Vec2 ConvexBound::corner_towards(Vec2 direction) const {
  // From 0 along x to two quarters against it. The half below the x axis runs the other way.
  const double share = direction.x / (std::abs(direction.x) + std::abs(direction.y));
  const int side = std::min(static_cast<int>((1 - share) * sides_a_quarter), sides / 2 - 1);
  return corners_[direction.y < 0 ? sides - 1 - side : side];
}

std::optional<bool> obvious_overlap(const BoundedSprite& a, const BoundedSprite& b, Point offset) {
  const auto furthest = [](const BoundedSprite& sprite, Vec2 direction) {
    return sprite.placement.to_placed(
        sprite.bound.corner_towards(sprite.placement.direction_in_frame(direction)));
  };
  const auto is_in_both = [&](Vec2 point) {
    const Point pixel = pixel_at(point);
    return a.placement.is_surely_solid(a.frame, pixel) &&
           b.placement.is_surely_solid(b.frame, pixel - offset);
  };
  const Vec2 middle_a = a.placement.to_placed(a.bound.middle());
  const Vec2 middle_b = b.placement.to_placed(b.bound.middle()) + vec_of(offset);
  Vec2 axis = middle_b - middle_a;
  if (dot(axis, axis) < 1) axis = {1, 0};
  // Of pairs of rocks whose boxes intersect, two attempts settle 19 in 20, and more hardly any others.
  constexpr int attempts = 2;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    const Vec2 front_a = furthest(a, axis);
    const Vec2 front_b = furthest(b, axis * -1) + vec_of(offset);
    const Vec2 between = front_b - front_a;
    const double gap = dot(between, axis);
    if (gap > RoughPlacement::doubt * (std::abs(axis.x) + std::abs(axis.y))) return false;
    // Any pixel may be tried. The likeliest are nearer to the smaller sprite, which has less room for a miss.
    const double reach_a = std::abs(dot(front_a - middle_a, axis));
    const double reach_b = std::abs(dot(front_b - middle_b, axis));
    const double share = reach_a > 0 ? reach_a / (reach_a + reach_b) : 0;
    if (attempt == 0 && is_in_both(middle_a + (middle_b - middle_a) * share)) return true;
    if (is_in_both(front_a + between * share)) return true;
    // Where a corner meets a side, the pixel just inside that corner is in both.
    const Vec2 inwards = axis * (1.2 / length(axis));
    if (is_in_both(front_a - inwards) || is_in_both(front_b + inwards)) return true;
    // The gap is widest where the two fronts face each other, so the axis turns that way.
    axis = axis + between - axis * (gap / dot(axis, axis));
  }
  return std::nullopt;
}

}  // namespace hitlens::app
