// Where a pair's hitboxes and its art disagree.
#pragma once

#include "collision/run_set.hpp"
#include "collision/sprite_raster.hpp"

namespace hitlens::app {

/// How often and how badly two colliders disagree with the art, over all relative positions.
struct FairnessFigures {
  std::int64_t false_hits = 0;  ///< Positions where the hitboxes hit and the art does not touch.
  /// The furthest that one of them is from a position where the art does.
  double worst_false_hit = 0;
  std::int64_t false_misses = 0;  ///< Positions where the art overlaps and the hitboxes do not.
  double worst_false_miss = 0;

  [[nodiscard]] std::string sentence() const;
};

/// The figures, and the positions that they count.
struct Fairness {
  FairnessFigures figures;
  Rect region;        ///< Positions of the mover's pivot, from the other sprite's pivot.
  RunSet false_hits;  ///< From the region's corner.
  RunSet false_misses;
};

/// Nothing when both collide by their pixels, when one is a level, or when there are more than 2^25
/// positions.
std::optional<Fairness> fairness_of(const SpriteRaster& mover, const SpriteRaster& other);
/// How a collider differs from the art, from the pivot; nothing for a sprite that collides by its pixels.
std::optional<Misfit> collider_misfit(const SpriteRaster& raster);

}  // namespace hitlens::app
