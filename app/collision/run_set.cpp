#include "collision/run_set.hpp"

#include <algorithm>
#include <cmath>

#include "base/progress.hpp"

namespace hitlens::app {

/// A run with its row.
struct RunSet::Stretch {
  int y = 0;
  Run run;

  [[nodiscard]] std::int64_t squared_distance(Point from) const {
    const std::int64_t dx = from.x - std::clamp(from.x, run.start, run.end - 1);
    const std::int64_t dy = from.y - y;
    return dx * dx + dy * dy;
  }
};

void RunSet::add(int y, Run run) {
  row_starts_.resize(y + 1, runs_.size());
  runs_.push_back(run);
  count_ += run.end - run.start;
}

std::span<const RunSet::Run> RunSet::row(int y) const {
  if (y < 0 || y >= std::ssize(row_starts_)) return {};
  const std::size_t end = y + 1 < std::ssize(row_starts_) ? row_starts_[y + 1] : runs_.size();
  return std::span(runs_).subspan(row_starts_[y], end - row_starts_[y]);
}

RunSet RunSet::without(const RunSet& other) const {
  RunSet left(size_);
  for (int y = 0; y < size_.y; ++y) {
    const std::span<const Run> holes = other.row(y);
    auto hole = holes.begin();
    for (Run rest : row(y)) {
      for (; hole != holes.end() && hole->start < rest.end; ++hole) {
        if (hole->start > rest.start) left.add(y, {rest.start, hole->start});
        rest.start = std::max(rest.start, hole->end);
        if (hole->end > rest.end) break;  // It may reach into the next run too.
      }
      if (rest.start < rest.end) left.add(y, rest);
    }
  }
  return left;
}

/// The run nearest to a point, or the first that it finds within the squared distance `near_enough`.
/// The set must not be empty.
RunSet::Stretch RunSet::nearest_to(Point point, std::int64_t near_enough) const {
  Stretch nearest;
  std::int64_t least = INT64_MAX;
  for (int dy = 0; dy < size_.y && std::int64_t{dy} * dy < least && least > near_enough; ++dy) {
    for (const int y : {point.y - dy, point.y + dy}) {
      const std::span<const Run> runs = row(y);
      // In a row only the runs on either side of the point can be nearest.
      const auto after = std::ranges::upper_bound(runs, point.x, {}, &Run::start) - runs.begin();
      for (auto i = std::max<std::ptrdiff_t>(after - 1, 0); i <= after && i < std::ssize(runs); ++i) {
        const Stretch candidate{y, runs[i]};
        if (candidate.squared_distance(point) >= least) continue;
        least = candidate.squared_distance(point);
        nearest = candidate;
      }
    }
  }
  return nearest;
}

// A point needs no search when some run of `other` is no further from it than the worst so far, and the run
// that served its neighbour usually is. A few rows go first, so that the worst so far is soon nearly final.
double RunSet::furthest_from(const RunSet& other) const {
  if (other.count_ == 0) return 0;
  std::int64_t worst = 0;
  Stretch witness = other.nearest_to({}, INT64_MAX - 1);
  for (const int stride : {64, 8, 1}) {
    for (int y = 0; y < size_.y; y += stride) {
      stop_if_cancelled();
      for (const Run run : row(y)) {
        for (int x = run.start; x < run.end; ++x) {
          if (witness.squared_distance({x, y}) <= worst) continue;
          witness = other.nearest_to({x, y}, worst);
          worst = std::max(worst, witness.squared_distance({x, y}));
        }
      }
    }
  }
  return std::sqrt(static_cast<double>(worst));
}

Mask RunSet::mask() const {
  std::vector<std::uint8_t> alpha(static_cast<std::size_t>(size_.x) * size_.y);
  for (int y = 0; y < size_.y; ++y) {
    for (const Run run : row(y))
      std::fill_n(alpha.begin() + std::ptrdiff_t{y} * size_.x + run.start, run.end - run.start, 1);
  }
  return Mask::from_alpha(alpha, size_.x, size_.y);
}

}  // namespace hitlens::app
