#include "base/shape_transform.hpp"

namespace hitlens::app {

std::optional<Shape> ShapeTransform::shape(Shape from) const {
  // A turn and its inverse cancel only to within rounding errors.
  const double slack = 1e-9 * length(x);
  const bool upright = std::abs(x.y) <= slack && std::abs(y.x) <= slack;
  const bool even = std::abs(length(x) - length(y)) <= slack && std::abs(dot(x, y)) <= slack * length(y);
  if ((from.round() && !even) || (from.kind == Shape::Kind::rect && !upright))
    from = {.points = from.outline()};
  from.radius *= length(x);
  bool within = from.radius <= shape_limit;  // Written so that it is false for what is not a number.
  const auto carry = [&](Ring& ring) {
    for (Vec2& p : ring) {
      p = point(p);
      within = within && std::abs(p.x) <= shape_limit && std::abs(p.y) <= shape_limit;
    }
  };
  carry(from.points);
  for (Ring& hole : from.holes) carry(hole);
  if (!within) return std::nullopt;
  return from;
}

Shape ShapeTransform::polygon(const Shape& from) const {
  Shape to{.points = from.outline()};
  for (Vec2& p : to.points) p = point(p);
  return to;
}

std::optional<ShapeTransform> ShapeTransform::inverse() const {
  const double area = cross(x, y);
  if (!std::isnormal(area)) return std::nullopt;
  ShapeTransform back{.x = {y.y / area, -x.y / area}, .y = {-y.x / area, x.x / area}};
  back.origin = Vec2{} - back.step(origin);
  return back;
}

}  // namespace hitlens::app
