// The part of a long outline that lies near one place.
#pragma once

#include <cstddef>
#include <vector>

#include "base/box_tree.hpp"
#include "base/shape.hpp"

namespace hitlens::app {

/// Lets the work on a small area cost as much as the edges in that area, however many a polygon has
/// elsewhere. It never changes, and any thread may ask.
class EdgeIndex {
 public:
  /// Whether the polygons have so many corners that an index saves time.
  static bool is_worthwhile(const Shapes& polygons);

  explicit EdgeIndex(Shapes polygons);

  /// Polygons that cover the same points of `area`, by the even-odd rule. The edges that meet the area are
  /// kept exactly. Elsewhere a few edges stand for many, and those may cross.
  [[nodiscard]] Shapes around(Rect area) const;

 private:
  /// One ring, halved again and again into stretches of edges.
  struct IndexedRing {
    Ring points;
    bool is_hole = false;
    /// Around each stretch. The whole ring is number 1, and the halves of n are 2n and 2n + 1.
    std::vector<Rect> boxes;

    // A stretch runs from corner `first` to corner `last`.
    Rect measure(std::size_t stretch, std::size_t first, std::size_t last);
    void add_corners(std::size_t stretch, std::size_t first, std::size_t last, Rect area, Ring& to) const;
  };

  std::vector<IndexedRing> rings_;  ///< Each outer ring is followed by its holes.
  BoxTree tree_;                    ///< Of `rings_`.
};

}  // namespace hitlens::app
