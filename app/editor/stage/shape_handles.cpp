#include "editor/stage/shape_handles.hpp"

#include <algorithm>
#include <cmath>

namespace hitlens::app {

std::vector<Vec2> shape_handles(const Shape& shape) {
  std::vector<Vec2> handles = shape.points;
  for (const Ring& hole : shape.holes) handles.insert(handles.end(), hole.begin(), hole.end());
  if (shape.round()) handles.push_back(shape.outline()[0]);
  return handles;
}

void set_handle(Shape& shape, std::size_t handle, Vec2 to) {
  if (handle < shape.points.size()) {
    shape.points[handle] = to;
    return;
  }
  handle -= shape.points.size();
  for (Ring& hole : shape.holes) {
    if (handle < hole.size()) hole[handle] = to;
    handle -= hole.size();  // Once past its ring, it wraps to a number that no ring has.
  }
  if (shape.round())
    shape.radius =
        std::clamp(std::round(distance_to_segment(to, shape.points.front(), shape.points.back()) * 4) / 4,
                   0.5, shape_limit);
}

void move_within_limits(Shape& shape, Vec2 by) {
  const auto stays = [&](Vec2 p) {
    return std::max(std::abs(p.x + by.x), std::abs(p.y + by.y)) <= shape_limit;
  };
  if (std::ranges::all_of(shape_handles(shape), stays)) shape.move(by);
}

Vec2 snapped_in_frame(Vec2 point, bool is_fine) {
  const double steps = is_fine ? 4 : 1;
  const auto tidy = [&](double v) {
    return std::clamp(std::round(v * steps) / steps, -shape_limit / 2, shape_limit / 2) + 0.0;
  };
  return {tidy(point.x), tidy(point.y)};
}

}  // namespace hitlens::app
