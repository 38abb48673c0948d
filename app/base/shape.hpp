// Hitbox shapes, in a frame's pixels: a solid 16 x 16 frame spans (0, 0) to (16, 16).
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/vec.hpp"

namespace hitlens::app {

/// A closed outline; the first point is not repeated.
using Ring = std::vector<Vec2>;

/// One hitbox: a rectangle, a circle, a capsule, or a polygon that may have holes.
struct Shape {
  enum class Kind : std::uint8_t { rect, circle, capsule, polygon };
  Kind kind = Kind::polygon;
  /// Two opposite corners, the centre, the centres of the two ends, or the outer ring.
  Ring points;
  double radius = 0;
  std::vector<Ring> holes;
  std::string unknown;  ///< Keys of a hitbox file that this version does not know.

  static Shape of(Rect r) { return {Kind::rect, {vec_of(r.origin()), vec_of(r.origin() + Point{r.w, r.h})}}; }
  [[nodiscard]] bool round() const { return kind == Kind::circle || kind == Kind::capsule; }
  /// The outer ring; a close polygon for a round shape.
  [[nodiscard]] Ring outline() const;
  [[nodiscard]] bool contains(Vec2 p) const;
  void move(Vec2 by);

  friend bool operator==(const Shape&, const Shape&) = default;
};
using Shapes = std::vector<Shape>;

/// No shape may reach further from its frame's corner.
inline constexpr double shape_limit = 32768;

/// The smallest rectangle of whole pixels around the shapes.
Rect pixel_bounds(const Shapes& shapes);
/// Positive for a ring that runs clockwise on the screen.
double signed_area(const Ring& ring);
double distance_to_segment(Vec2 p, Vec2 from, Vec2 to);
/// Where an edge crosses a height. The same for both directions, so that neighbouring shapes leave no gap.
inline double crossing(Vec2 p, Vec2 q, double y) {
  if (p.y > q.y) std::swap(p, q);
  return p.x + (y - p.y) * (q.x - p.x) / (q.y - p.y);
}

}  // namespace hitlens::app
