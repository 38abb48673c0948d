// Flipped, scaled and rotated sprites. Results are the same on every CPU and compiler.
#pragma once

#include <hitlens/geometry.hpp>
#include <hitlens/mask.hpp>
#include <optional>

namespace hitlens {

/// Applied in this order: the flips, the scale, the rotation.
struct Transform {
  Vec2 pivot;           ///< In frame pixels. The flips do not move it.
  bool flip_x = false;  ///< Mirrors the picture inside its frame.
  bool flip_y = false;
  Vec2 scale{1, 1};     ///< About the pivot; a negative factor mirrors about it.
  double rotation = 0;  ///< About the pivot, in degrees clockwise. Multiples of 90 are exact.
};

/// A transform applied to a frame of some size. "Placed" coordinates have the pivot at (0, 0).
class Placement {
 public:
  /// Throws std::invalid_argument for a value that is not finite or a scale of 0, and std::length_error
  /// for a box that is over Mask::max_side a side or further than 2^25 from the pivot.
  Placement(int width, int height, const Transform& transform);

  /// The smallest pixel rectangle around the placed frame.
  [[nodiscard]] Rect box() const noexcept { return box_; }
  /// The frame pixel under a placed pixel's centre. Draw with this, and the picture matches the mask.
  [[nodiscard]] std::optional<Point> frame_pixel(Point placed) const noexcept;
  [[nodiscard]] Vec2 to_placed(Vec2 in_frame) const noexcept;
  [[nodiscard]] Vec2 to_frame(Vec2 placed) const noexcept;

 private:
  [[nodiscard]] Vec2 to_flipped_frame(Vec2 placed) const noexcept;

  int width_;
  int height_;
  Transform transform_;
  Vec2 turn_;  ///< The rotation's cosine and sine.
  Rect box_;
};

/// The mask as placed: `origin` is its top-left corner from the pivot. Throws as Placement does.
[[nodiscard]] PlacedMask place(const Mask& mask, const Transform& transform);

}  // namespace hitlens
