// What a press on a tuned hitbox takes hold of. All is in frame pixels.
#pragma once

#include <functional>
#include <vector>

#include "base/shape.hpp"

namespace hitlens::app {

/// A box's corners and the middles of its sides, or else shape_handles().
std::vector<Vec2> hitbox_handles(const Shape& shape);

/// Gives the shapes as they are once the mouse has moved by that much.
using HitboxDrag = std::function<Shapes(Vec2 by)>;
/// A box is taken by any point of a side, another shape by a handle, and a press inside moves it. Null when
/// the press is on nothing.
HitboxDrag hitbox_drag_at(const Shapes& shapes, Vec2 at, double reach);

}  // namespace hitlens::app
