// Sets of positions that are mostly long stretches of rows.
#pragma once

#include <cstdint>
#include <hitlens/mask.hpp>
#include <span>
#include <vector>

namespace hitlens::app {

/// A set of points in a rectangle at (0, 0), as runs. Work on it follows its outline, not its area.
class RunSet {
 public:
  struct Run {
    int start = 0;
    int end = 0;  ///< One past the last point.
  };

  explicit RunSet(Point size = {}) : size_(size) {}
  /// Runs must come row by row from the top, and from left to right.
  void add(int y, Run run);

  [[nodiscard]] std::int64_t count() const { return count_; }
  [[nodiscard]] RunSet without(const RunSet& other) const;
  /// The greatest distance from a point of this set to the nearest point of `other`; 0 when either is empty.
  [[nodiscard]] double furthest_from(const RunSet& other) const;
  [[nodiscard]] Mask mask() const;

 private:
  struct Stretch;
  [[nodiscard]] std::span<const Run> row(int y) const;
  [[nodiscard]] Stretch nearest_to(Point point, std::int64_t near_enough) const;

  Point size_;
  std::vector<Run> runs_;
  std::vector<std::size_t> row_starts_;  ///< In `runs_`, for each row down to the last that has any.
  std::int64_t count_ = 0;
};

}  // namespace hitlens::app
