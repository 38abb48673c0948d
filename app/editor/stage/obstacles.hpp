// One sprite among all those that it can hit.
#pragma once

#include <optional>

#include "collision/evaluate.hpp"

namespace hitlens::app {

/// The shortest move that frees a collider from `other` and all that it is tested against. Nothing when no
/// free place is within the reach of one mask, about 8,000 pixels.
std::optional<Point> way_out(const Evaluation& evaluation, const Body& mover, const Body& other);

/// The sprite that a step of one pixel would hit: one that stops a move towards `heading`, else any.
std::optional<SpriteId> touched_sprite(const Evaluation& evaluation, const Body& mover, Point heading);

/// How far the sprites get together towards `wanted`, among the others that they are tested against.
Point slide_among(const Evaluation& evaluation, const SpriteIds& moving, Point wanted);

}  // namespace hitlens::app
