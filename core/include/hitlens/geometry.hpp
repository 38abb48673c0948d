// Whole-pixel points and rectangles. x runs right and y runs down.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <optional>

namespace hitlens {

/// A pixel, or a move by whole pixels.
struct Point {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Point, Point) = default;
  friend constexpr Point operator+(Point a, Point b) noexcept { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) noexcept { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Point operator-(Point a) noexcept { return {-a.x, -a.y}; }
};

/// A point or a direction with fractions. Pixel (0, 0) spans (0, 0) to (1, 1).
struct Vec2 {
  double x = 0;
  double y = 0;

  friend constexpr auto operator<=>(Vec2, Vec2) = default;
};

/// The half-open rectangle [x, x + w) by [y, y + h).
struct Rect {
  int x = 0;
  int y = 0;
  int w = 0;
  int h = 0;

  [[nodiscard]] constexpr bool empty() const noexcept { return w <= 0 || h <= 0; }
  [[nodiscard]] constexpr Point origin() const noexcept { return {x, y}; }
  [[nodiscard]] constexpr Rect moved(Point by) const noexcept { return {x + by.x, y + by.y, w, h}; }
  [[nodiscard]] constexpr bool contains(Point p) const noexcept {
    return p.x >= x && p.y >= y && std::int64_t{p.x} - x < w && std::int64_t{p.y} - y < h;
  }

  friend constexpr bool operator==(Rect, Rect) = default;
};

/// The pixels that lie in both rectangles, or Rect{} when there are none.
[[nodiscard]] constexpr Rect intersection(Rect a, Rect b) noexcept {
  const int x = (std::max)(a.x, b.x);
  const int y = (std::max)(a.y, b.y);
  const std::int64_t w = (std::min)(std::int64_t{a.x} + a.w, std::int64_t{b.x} + b.w) - x;
  const std::int64_t h = (std::min)(std::int64_t{a.y} + a.h, std::int64_t{b.y} + b.h) - y;
  if (w <= 0 || h <= 0) return {};
  return {x, y, static_cast<int>(w), static_cast<int>(h)};
}

/// The rectangle test. Rectangles that share only an edge do not intersect.
[[nodiscard]] constexpr bool intersects(Rect a, Rect b) noexcept { return !intersection(a, b).empty(); }

/// One intersection in three coordinate spaces.
struct BoxOverlap {
  Rect world;    ///< In the space that both boxes were given in.
  Rect local_a;  ///< From a's top-left corner.
  Rect local_b;  ///< From b's top-left corner.
};

/// Where two boxes intersect, and where that is inside each of them.
[[nodiscard]] constexpr std::optional<BoxOverlap> box_overlap(Rect a, Rect b) noexcept {
  const Rect r = intersection(a, b);
  if (r.empty()) return std::nullopt;
  return BoxOverlap{r, {r.x - a.x, r.y - a.y, r.w, r.h}, {r.x - b.x, r.y - b.y, r.w, r.h}};
}

}  // namespace hitlens
