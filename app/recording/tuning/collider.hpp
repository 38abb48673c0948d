// A pose's shapes, made ready for the million tests of a trial. The answers are those of ExactShapes.
#pragma once

#include "recording/tuning/play.hpp"

namespace hitlens::app {

/// Rectangles, circles and capsules as they are, and each polygon as convex ones.
Shapes convex_shapes(const Shapes& shapes);

/// For one thread at a time. The pose must outlast it.
class Collider {
 public:
  /// `convex` is in frame pixels.
  Collider(const Pose& pose, const Shapes& convex);
  /// One that collides by the pose's pixels.
  explicit Collider(const Pose& pose);

  /// `offset` is the other's pivot from this one's. Shapes that only touch miss.
  bool hits(Collider& other, Vec2 offset) {
    if (other.low_.x + offset.x >= high_.x || low_.x >= other.high_.x + offset.x ||
        other.low_.y + offset.y >= high_.y || low_.y >= other.high_.y + offset.y)
      return false;
    return (is_box_ && other.is_box_) || hits_within_bounds(other, offset);
  }

 private:
  /// A line with all of a piece's core behind it.
  struct Edge {
    Vec2 outwards;
    double distance = 0;  ///< From the pivot.
  };
  /// All within `radius` of a point, a segment or a convex ring.
  struct Piece {
    Ring core;
    double radius = 0;
    std::vector<Edge> edges;
  };

  void add_piece(Shape placed);
  bool hits_within_bounds(Collider& other, Vec2 offset);
  static bool pieces_hit(const Piece& a, const Piece& b, Vec2 offset);
  const PlacedMask& mask();

  Vec2 low_{1e30, 1e30};
  Vec2 high_{-1e30, -1e30};
  bool is_box_ = false;  ///< It fills its bounds.
  bool is_pixels_ = false;
  const Pose* pose_;
  Shapes placed_;
  std::vector<Piece> pieces_;
  std::optional<PlacedMask> mask_;
};

}  // namespace hitlens::app
