// Changing a shape by its points. All is in frame pixels.
#pragma once

#include <vector>

#include "base/shape.hpp"

namespace hitlens::app {

/// The points of a shape that can be dragged: its own, its holes', then a round shape's radius.
std::vector<Vec2> shape_handles(const Shape& shape);
void set_handle(Shape& shape, std::size_t handle, Vec2 to);
/// Does nothing when the shape would leave the limits.
void move_within_limits(Shape& shape, Vec2 by);
/// The nearest pixel corner that is well within the limits, or with `is_fine` the nearest quarter of a pixel.
Vec2 snapped_in_frame(Vec2 point, bool is_fine);

}  // namespace hitlens::app
