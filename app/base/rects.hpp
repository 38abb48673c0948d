// Arithmetic on rectangles and whole-pixel moves that the library does not promise.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <hitlens/geometry.hpp>

namespace hitlens::app {

/// The smallest rectangle around both. An empty one adds nothing.
constexpr Rect united(Rect a, Rect b) {
  if (a.empty()) return b;
  if (b.empty()) return a;
  const int x = std::min(a.x, b.x);
  const int y = std::min(a.y, b.y);
  return {x, y, std::max(a.x + a.w, b.x + b.w) - x, std::max(a.y + a.h, b.y + b.h) - y};
}

constexpr Rect inflated(Rect r, int by) { return {r.x - by, r.y - by, r.w + 2 * by, r.h + 2 * by}; }
constexpr Rect pixel_rect(Point p) { return {p.x, p.y, 1, 1}; }
constexpr std::int64_t area_of(Rect r) { return r.empty() ? 0 : std::int64_t{r.w} * r.h; }

/// What a box of that size covers with its corner at any of the positions.
constexpr Rect swept_by(Rect positions, Rect box) {
  return {positions.x, positions.y, positions.w + box.w - 1, positions.h + box.h - 1};
}
/// The nearest pixel of a rectangle that is not empty.
constexpr Point nearest_in(Rect area, Point to) {
  return {std::clamp(to.x, area.x, area.x + area.w - 1), std::clamp(to.y, area.y, area.y + area.h - 1)};
}

/// The number of steps in a sweep.
inline std::int64_t path_length(Point move) { return std::abs(std::int64_t{move.x}) + std::abs(move.y); }
constexpr std::int64_t distance_squared(Point move) {
  return std::int64_t{move.x} * move.x + std::int64_t{move.y} * move.y;
}

/// Rounds down, also below zero. `by` is positive.
constexpr int floor_div(int value, int by) { return value / by - (value % by < 0 ? 1 : 0); }

}  // namespace hitlens::app
