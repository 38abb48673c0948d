// Settles most tests of two turned sprites without a search through their pixels.
#pragma once

#include <array>

#include "recording/rules/rough_placement.hpp"

namespace hitlens::app {

/// A convex polygon round a mask's solid pixels, whose sides face in fixed directions.
class ConvexBound {
 public:
  /// The mask must have a solid pixel.
  explicit ConvexBound(const Mask& mask);

  /// The corner that is furthest in a direction, which is not (0, 0).
  [[nodiscard]] Vec2 corner_towards(Vec2 direction) const;
  [[nodiscard]] Vec2 middle() const { return middle_; }

 private:
  static constexpr int sides_a_quarter = 16;  ///< With these, a side of 40 px bulges by about a pixel.
  static constexpr int sides = 4 * sides_a_quarter;
  static Vec2 normal_of(int side);

  Vec2 middle_;
  std::array<Vec2, sides> corners_;  ///< Each is between the side of its index and the next.
};

struct BoundedSprite {
  const Mask& frame;
  const ConvexBound& bound;  ///< It holds the frame's solid pixels.
  const RoughPlacement& placement;
};

/// What placing both and testing them gives, if a line between them or a pixel of both is found at once.
/// `offset` is b's pivot from a's, and their boxes intersect.
std::optional<bool> obvious_overlap(const BoundedSprite& a, const BoundedSprite& b, Point offset);

}  // namespace hitlens::app
