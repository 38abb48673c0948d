// Shapes that follow a mask.
#pragma once

#include "art/asset.hpp"
#include "art/hitboxes/shape.hpp"

namespace hitlens::app {

enum class FitKind : std::uint8_t { polygons, hull, tight_box, box, circle, capsule };
/// As given to --fit, in the order of FitKind.
const std::vector<std::string>& fit_names();

/// Which kind of shape to fit, and how closely.
struct FitOptions {
  FitKind kind = FitKind::polygons;
  double tolerance = 1;  ///< In pixels; for polygons.
  /// When above 0, it takes the tolerance's place: polygons stray about as little as so many vertices allow.
  /// No ring is dropped to get there, so a mask with many parts may stay above it.
  int most_vertices = 0;
};

/// None for an empty mask. `box`, `circle` and `capsule` seek the fewest missed plus added pixels.
Shapes fit_shapes(const Mask& mask, const FitOptions& options);

enum class Combine : std::uint8_t { each, union_of, intersection_of };
/// The union or intersection of some frames' masks, with their pivots aligned, in the first one's pixels.
PlacedMask combined_mask(const Asset& asset, const std::vector<int>& frames, int threshold, Combine combine);
/// What to add to a point of the frame `from` to get the same place, by their pivots, in the frame `to`.
Point between_frames(const Frame& from, const Frame& to);

}  // namespace hitlens::app
