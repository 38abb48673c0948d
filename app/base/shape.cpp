#include "base/shape.hpp"

#include <numbers>
#include "base/rects.hpp"

namespace hitlens::app {

Ring Shape::outline() const {
  if (kind == Kind::polygon) return points;
  if (kind == Kind::rect) {
    const auto [left, right] = std::minmax(points[0].x, points[1].x);
    const auto [top, bottom] = std::minmax(points[0].y, points[1].y);
    return {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
  }
  // Edges to a half circle. The polygon then lies within 0.12% of the radius from the true outline.
  constexpr int half = 32;
  const Vec2 along = points.back() - points.front();
  const double start = std::atan2(along.y, along.x) - std::numbers::pi / 2;
  Ring ring;
  for (const int end : {0, 1}) {
    for (int i = 0; i < half + (along == Vec2{} ? 0 : 1); ++i) {
      const double angle = start + std::numbers::pi * (end + 1.0 * i / half);
      ring.push_back((end == 0 ? points.back() : points.front()) +
                     Vec2{std::cos(angle), std::sin(angle)} * radius);
    }
  }
  return ring;
}

bool Shape::contains(Vec2 p) const {
  if (round()) return distance_to_segment(p, points.front(), points.back()) <= radius;
  bool inside = false;
  // A point is inside when a ray to its left crosses an odd number of edges.
  const auto cross_edges = [&](const Ring& ring) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Vec2 next = ring[(i + 1) % ring.size()];
      if ((ring[i].y > p.y) != (next.y > p.y) && crossing(ring[i], next, p.y) <= p.x) inside = !inside;
    }
  };
  cross_edges(outline());
  for (const Ring& hole : holes) cross_edges(hole);
  return inside;
}

void Shape::move(Vec2 by) {
  for (Vec2& point : points) point = point + by;
  for (Ring& hole : holes) {
    for (Vec2& point : hole) point = point + by;
  }
}

Rect pixel_bounds(const Shapes& shapes) {
  Rect all;
  for (const Shape& shape : shapes) {
    const Ring ring = shape.outline();
    if (ring.empty()) continue;
    const auto [left, right] = std::ranges::minmax(ring, {}, &Vec2::x);
    const auto [top, bottom] = std::ranges::minmax(ring, {}, &Vec2::y);
    const Point low = pixel_at({left.x, top.y});
    const Point high = -pixel_at({-right.x, -bottom.y});
    all = united(all, {low.x, low.y, high.x - low.x, high.y - low.y});
  }
  return all;
}

double signed_area(const Ring& ring) {
  double twice = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) twice += cross(ring[i], ring[(i + 1) % ring.size()]);
  return twice / 2;
}

double distance_to_segment(Vec2 p, Vec2 from, Vec2 to) {
  const Vec2 along = to - from;
  return length(p - from -
                along *
                    (along == Vec2{} ? 0 : std::clamp(dot(p - from, along) / dot(along, along), 0.0, 1.0)));
}

}  // namespace hitlens::app
