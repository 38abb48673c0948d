// Moving, turning, scaling and skewing shapes.
#pragma once

#include <cmath>
#include <optional>

#include "base/shape.hpp"

namespace hitlens::app {

/// Takes points from one space to another: it holds where the two unit steps and the origin end up.
struct ShapeTransform {
  Vec2 x{1, 0};
  Vec2 y{0, 1};
  Vec2 origin;

  static ShapeTransform moving(Vec2 by) { return {.origin = by}; }
  static ShapeTransform scaling(Vec2 by) { return {.x = {by.x, 0}, .y = {0, by.y}}; }
  /// Clockwise on the screen.
  static ShapeTransform turning(double radians) {
    return {.x = {std::cos(radians), std::sin(radians)}, .y = {-std::sin(radians), std::cos(radians)}};
  }

  [[nodiscard]] Vec2 step(Vec2 v) const { return x * v.x + y * v.y; }
  [[nodiscard]] Vec2 point(Vec2 p) const { return step(p) + origin; }
  /// A shape that this distorts becomes a polygon. Nothing when the result is beyond `shape_limit`.
  [[nodiscard]] std::optional<Shape> shape(Shape from) const;
  /// The shape as a polygon without holes, however far it reaches.
  [[nodiscard]] Shape polygon(const Shape& from) const;
  /// Nothing when it flattens everything.
  [[nodiscard]] std::optional<ShapeTransform> inverse() const;

  /// `inner` applies first.
  friend ShapeTransform operator*(const ShapeTransform& outer, const ShapeTransform& inner) {
    return {outer.step(inner.x), outer.step(inner.y), outer.point(inner.origin)};
  }
};

}  // namespace hitlens::app
