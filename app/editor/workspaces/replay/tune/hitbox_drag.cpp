#include "editor/workspaces/replay/tune/hitbox_drag.hpp"

#include <algorithm>
#include <cmath>

#include "editor/stage/shape_handles.hpp"

namespace hitlens::app {
namespace {

using ShapeChange = std::function<void(Shape&, Vec2 by)>;

/// A box's extent along one axis.
struct BoxSpan {
  BoxSpan(double one, double other) : low(std::min(one, other)), high(std::max(one, other)) {}

  [[nodiscard]] bool holds(double at, double reach) const { return at >= low - reach && at <= high + reach; }
  /// -1 near the low end, 1 near the high one, and otherwise 0. The middle third is left for moving the box.
  [[nodiscard]] int end_at(double at, double reach) const {
    const double inside = std::min(reach, (high - low) / 3);
    return at <= low + inside ? -1 : at >= high - inside ? 1 : 0;
  }
  /// The ends stay a pixel apart.
  [[nodiscard]] BoxSpan dragged(int end, double by) const {
    return {end < 0 ? std::clamp(low + by, -shape_limit, high - 1) : low,
            end > 0 ? std::clamp(high + by, low + 1, shape_limit) : high};
  }

  double low;
  double high;
};

ShapeChange box_side_at(const Shape& box, Vec2 at, double reach) {
  const BoxSpan across(box.points[0].x, box.points[1].x);
  const BoxSpan down(box.points[0].y, box.points[1].y);
  const Point ends{across.end_at(at.x, reach), down.end_at(at.y, reach)};
  if (!across.holds(at.x, reach) || !down.holds(at.y, reach) || ends == Point{}) return nullptr;
  return [=](Shape& shape, Vec2 by) {
    const BoxSpan x = across.dragged(ends.x, by.x);
    const BoxSpan y = down.dragged(ends.y, by.y);
    shape.points = {{x.low, y.low}, {x.high, y.high}};
  };
}

ShapeChange shape_handle_at(const Shape& held, Vec2 at, double reach) {
  const std::vector<Vec2> handles = shape_handles(held);
  const auto nearest = std::ranges::min_element(handles, {}, [&](Vec2 p) { return length(p - at); });
  if (nearest != handles.end() && length(*nearest - at) <= reach) {
    return [from = *nearest, handle = static_cast<std::size_t>(nearest - handles.begin())](
               Shape& shape, Vec2 by) { set_handle(shape, handle, snapped_in_frame(from + by, true)); };
  }
  // Any point of a round outline sets the radius.
  if (!held.round()) return nullptr;
  const auto from_axis = [from = held.points.front(), to = held.points.back()](Vec2 p) {
    return distance_to_segment(p, from, to);
  };
  if (std::abs(from_axis(at) - held.radius) > std::min(reach, held.radius / 2)) return nullptr;
  return [=](Shape& shape, Vec2 by) {
    const double grown = std::round(2 * (from_axis(at + by) - from_axis(at))) / 2;
    shape.radius = std::clamp(shape.radius + grown, 0.5, shape_limit / 2);
  };
}

}  // namespace

std::vector<Vec2> hitbox_handles(const Shape& shape) {
  if (shape.kind != Shape::Kind::rect) return shape_handles(shape);
  std::vector<Vec2> handles = shape.outline();
  for (std::size_t i = 0; i < 4; ++i) handles.push_back((handles[i] + handles[(i + 1) % 4]) * 0.5);
  return handles;
}

HitboxDrag hitbox_drag_at(const Shapes& shapes, Vec2 at, double reach) {
  const auto drag_of = [&](std::size_t index, const ShapeChange& change) -> HitboxDrag {
    return [shapes, index, change](Vec2 by) {
      Shapes changed = shapes;
      if (by != Vec2{}) change(changed[index], by);
      return changed;
    };
  };
  for (std::size_t i = shapes.size(); i-- > 0;) {
    const auto take = shapes[i].kind == Shape::Kind::rect ? box_side_at : shape_handle_at;
    if (const ShapeChange change = take(shapes[i], at, reach)) return drag_of(i, change);
  }
  for (std::size_t i = shapes.size(); i-- > 0;) {
    if (shapes[i].contains(at)) return drag_of(i, move_within_limits);
  }
  return nullptr;
}

}  // namespace hitlens::app
