// From masks to polygons, and from polygons to convex pieces.
#pragma once

#include <optional>
#include <vector>

#include "art/hitboxes/shape.hpp"
#include "base/shape.hpp"
#include "base/trace.hpp"

namespace hitlens::app {

/// Every ring is kept, stays within the tolerance, and crosses neither itself nor another.
Shapes simplified(const Shapes& polygons, double tolerance);
/// `kept` holds some of `exact`'s corners in order. Leaves out those that an edge can pass within the
/// tolerance and with little error. The result has an area, but may cross itself.
Ring reduced_ring(const Ring& exact, const Ring& kept, double tolerance);
/// Takes corners out of traced polygons, the least missed first, until at most `most` are left or no more can
/// go. Every ring is kept, and crosses neither itself nor another. It is quick however many rings there are.
Shapes thinned(const Shapes& traced, std::size_t most);
Shape convex_hull(const Shapes& polygons);

/// The shapes may overlap, and may cross themselves. The other three take polygons that do neither.
Shapes polygon_union(const Shapes& shapes);
Shapes polygon_difference(const Shapes& polygons, const Shapes& taken);
Shapes polygon_intersection(const Shapes& a, const Shapes& b);
/// Every edge moved outwards, or inwards for a negative distance. Corners stay sharp.
Shapes polygon_offset(const Shapes& polygons, double distance);

/// Triangles that cover a polygon exactly, or nothing when the library cannot find them.
std::optional<std::vector<Ring>> triangulated(const Shape& polygon);

/// Clockwise convex rings of at most 8 vertices that cover a polygon or a rectangle exactly.
std::vector<Ring> convex_pieces(const Shape& shape);

/// Where a polygon's rings are not as they should be.
struct RingFault {
  enum class Kind : std::uint8_t { crossing, touching, hole_outside, hole_in_hole };
  Kind kind = Kind::crossing;  ///< `touching` is a ring that meets itself at a vertex, and may cross there.
  Vec2 at;
};

/// The first that GEOS finds. Each ring must have three different points.
std::optional<RingFault> ring_fault(const Shape& polygon);

}  // namespace hitlens::app
