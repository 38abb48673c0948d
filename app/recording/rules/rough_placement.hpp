// Most of what a Placement says of a turned frame, for a fraction of its cost.
#pragma once

#include <hitlens/transform.hpp>
#include <optional>

#include "base/vec.hpp"

namespace hitlens::app {

/// It rounds differently from Placement, so it gives no answer that rounding could change.
class RoughPlacement {
 public:
  /// In placed pixels and in frame pixels: far more than the rounding of either way to place a point.
  static constexpr double doubt = 1e-4;

  /// Nothing for a transform that Placement may refuse, or that is extreme enough to round by more.
  static std::optional<RoughPlacement> of(Point frame_size, const Transform& transform);

  /// Placement::box(), unless a corner is on a pixel's edge.
  [[nodiscard]] std::optional<Rect> box() const;
  /// Whether the centre of a placed pixel is well inside a solid pixel of the frame.
  [[nodiscard]] bool is_surely_solid(const Mask& frame, Point placed) const;
  [[nodiscard]] Vec2 to_placed(Vec2 in_frame) const {
    return origin_ + across_ * in_frame.x + down_ * in_frame.y;
  }
  /// The frame's point that is furthest this way is, once placed, the furthest along `placed`.
  [[nodiscard]] Vec2 direction_in_frame(Vec2 placed) const {
    return {dot(placed, across_), dot(placed, down_)};
  }

 private:
  Point size_;
  Vec2 origin_;  ///< Where the frame's (0, 0) is placed.
  Vec2 across_;  ///< What a pixel to the right in the frame adds to that.
  Vec2 down_;
};

}  // namespace hitlens::app
