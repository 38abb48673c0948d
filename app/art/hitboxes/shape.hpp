// The pixels that hitbox shapes cover.
#pragma once

#include <hitlens/hitlens.hpp>

#include "art/formats/image/image.hpp"
#include "base/shape.hpp"

namespace hitlens::app {

/// Circles and capsules have no vertices.
std::size_t vertex_count(const Shapes& shapes);

/// The pixels whose centres lie inside any of the shapes, once placed. It covers the placement's box too.
/// Throws std::length_error past the size limit.
PlacedMask rasterize(const Shapes& shapes, const Placement& placement);
/// The same, but a centre that lies exactly on an edge falls on the side that it does for the frame's pixels.
PlacedMask rasterize(Shapes shapes, const Image& frame, const Transform& transform);

/// The pixels of `area` whose centres lie inside any of the polygons.
Mask rasterize_within(const Shapes& polygons, Rect area);

/// How shapes differ from the art, judged at pixel centres.
struct Misfit {
  PlacedMask missed;  ///< Solid pixels outside the shapes.
  PlacedMask added;   ///< Empty pixels inside them.
};
Misfit misfit_of(const PlacedMask& shapes, const PlacedMask& art);
Misfit misfit_of(const Shapes& shapes, const Mask& art);

}  // namespace hitlens::app
