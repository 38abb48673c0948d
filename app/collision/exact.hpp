// Hitboxes tested as geometry, the way a game's own shape test does it, and not as pixels.
#pragma once

#include <mutex>
#include <optional>

#include "art/hitboxes/shape.hpp"

namespace hitlens::app {

/// What the true shapes say.
struct Exact {
  bool hit = false;  ///< Shapes that only touch miss.
  /// 0 for a hit. Absent when one of the two has no shape.
  std::optional<double> distance;
};

/// A frame's shapes, flipped, scaled and turned, with the pivot at (0, 0). Any thread may use them.
class ExactShapes {
 public:
  struct Bounds {
    Vec2 low;
    Vec2 high;
  };

  ExactShapes(Shapes shapes, const Placement& placement);

  /// In frame pixels.
  [[nodiscard]] const Shapes& shapes() const { return shapes_; }
  /// The pixels that the shapes reach into, with the pivot at `position`.
  [[nodiscard]] Rect extent(Vec2 position) const;
  /// `offset` is the other's pivot from this one's.
  [[nodiscard]] Exact test(const ExactShapes& other, Vec2 offset) const;
  /// Quicker, since it needs no distance.
  [[nodiscard]] bool hits(const ExactShapes& other, Vec2 offset) const;

 private:
  /// All within `radius` of a point, a segment or a convex ring.
  struct Piece {
    Ring core;
    double radius = 0;
    Bounds bounds;
  };

  [[nodiscard]] Piece round_piece(const Shape& shape) const;
  /// Cut on first use, because most sprites never need them.
  [[nodiscard]] const std::vector<Piece>& pieces() const;
  /// The distance if it is under `limit`, else `limit`. It is negative for a hit.
  [[nodiscard]] double nearest(const ExactShapes& other, Vec2 offset, double limit) const;

  Shapes shapes_;
  Placement placement_;
  Vec2 across_;  ///< Where a step of one frame pixel to the right leads, and one down.
  Vec2 down_;
  Bounds bounds_;
  mutable std::mutex cutting_;
  mutable std::vector<Piece> pieces_;
};

}  // namespace hitlens::app
