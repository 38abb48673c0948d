// A sprite as pygame's transforms, Rect and masks make it.
#pragma once

#include "collision/pair.hpp"

namespace hitlens::app {

/// The mask that pygame makes of a frame after `flip`, `scale` and `rotate`, in that order, and its Rect.
/// A pixel is traced back through those steps when it is asked for, so a large sprite costs nothing extra.
class PygameSprite {
 public:
  /// `whole` is what assigning to a Rect does to a position. The body must be active, and outlive this.
  PygameSprite(const Body& body, int threshold, Point (*whole)(Vec2));

  [[nodiscard]] Rect box() const { return box_; }
  /// For a world pixel inside the box.
  [[nodiscard]] bool solid_at(Point world) const;

 private:
  void choose_solid(const RasterSource& source);
  void turn(double clockwise);
  [[nodiscard]] Point corner_for(const Body& body, Point (*whole)(Vec2)) const;
  [[nodiscard]] Point before_turn(Point pixel) const;

  const Image* image_;
  int threshold_;
  std::optional<Color> key_;  ///< With it, alpha does not count.
  bool mirror_x_ = false;
  bool mirror_y_ = false;
  Rect scaled_;
  std::optional<int> quarter_turns_;  ///< Counter-clockwise; absent for any other angle.
  // For other angles, in 16.16 fixed point: the place in the scaled picture that the first pixel of the
  // middle row shows, and the step from one pixel of a row to the next.
  Point start_;
  Point step_;
  Rect box_;
};

}  // namespace hitlens::app
