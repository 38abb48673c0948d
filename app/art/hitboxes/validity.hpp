// GEOS's verdict on a polygon.
#pragma once

#include <optional>

#include "base/shape.hpp"

namespace hitlens::app {

/// Where a polygon's rings are not as they should be.
struct RingFault {
  enum class Kind : std::uint8_t { crossing, touching, hole_outside, hole_in_hole };
  Kind kind = Kind::crossing;  ///< `touching` is a ring that meets itself at a vertex, and may cross there.
  Vec2 at;
};

/// The first that GEOS finds. Each ring must have three different points.
std::optional<RingFault> ring_fault(const Shape& polygon);

}  // namespace hitlens::app
