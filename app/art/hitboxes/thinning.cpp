// Meets a vertex budget in one pass, by cutting off one corner after another.
//
// Cutting off a corner sweeps the outline across the triangle of that corner and its two neighbours. No edges
// cross beforehand, so anything that reaches into the triangle has a corner in it or on its border. Looking
// at the corners near the triangle is therefore enough to keep every ring simple and on its own side of the
// others. Traced corners are whole numbers, so these tests are exact.
#include <functional>
#include <queue>
#include <tuple>

#include "art/hitboxes/polygons.hpp"

namespace hitlens::app {
namespace {

/// The corners of all the rings, as linked lists that shrink, with a grid to find them by place.
class Thinner {
 public:
  explicit Thinner(const Shapes& traced) {
    for (const Shape& polygon : traced) {
      add_ring(polygon.points);
      for (const Ring& hole : polygon.holes) add_ring(hole);
    }
    left_ = corners_.size();
    Point last;
    for (const Corner& corner : corners_)
      last = {std::max(last.x, cell_of(corner.at).x), std::max(last.y, cell_of(corner.at).y)};
    columns_ = last.x + 1;
    cells_.resize(cell_index(last) + 1);
    for (std::size_t i = 0; i < corners_.size(); ++i)
      cells_[cell_index(cell_of(corners_[i].at))].push_back(i);
  }

  /// Offers every corner, cheapest first, and stops at `most`. Gives whether any went.
  bool thin_to(std::size_t most) {
    const std::size_t before = left_;
    // The cost, the corner, and its neighbours when the cost was found.
    using Offer = std::tuple<double, std::size_t, std::size_t, std::size_t>;
    std::priority_queue<Offer, std::vector<Offer>, std::greater<>> offers;
    const auto spare = [&](const Corner& corner) { return !corner.gone && rings_[corner.ring].left > 3; };
    const auto offer = [&](std::size_t i) {
      if (spare(corners_[i])) offers.emplace(cost_of(corners_[i]), i, corners_[i].previous, corners_[i].next);
    };
    for (std::size_t i = 0; left_ > most && i < corners_.size(); ++i) offer(i);
    while (left_ > most && !offers.empty()) {
      const auto [cost, i, previous, next] = offers.top();
      offers.pop();
      const Corner& corner = corners_[i];
      if (!spare(corner) || corner.previous != previous || corner.next != next || !can_cut(i)) continue;
      cut(i);
      offer(previous);
      offer(next);
    }
    return left_ < before;
  }

  /// What is left of a ring. They are numbered in the order in which the constructor met them.
  [[nodiscard]] Ring ring(std::size_t number) const {
    Ring kept;
    for (std::size_t i = rings_[number].begin; i < rings_[number].end; ++i) {
      if (!corners_[i].gone) kept.push_back(corners_[i].at);
    }
    return kept;
  }

 private:
  struct Corner {
    Vec2 at;
    std::size_t ring = 0;
    std::size_t previous = 0;
    std::size_t next = 0;
    bool gone = false;
  };
  /// A ring's place in `corners_`, where the corners that have gone stay too.
  struct Range {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::size_t left = 0;
  };

  /// Cells of 8 pixels hold few corners even in noise, and a long edge still crosses few cells.
  static Point cell_of(Vec2 p) { return pixel_at(p * (1.0 / 8)); }
  [[nodiscard]] std::size_t cell_index(Point cell) const {
    return static_cast<std::size_t>(cell.y) * columns_ + cell.x;
  }

  void add_ring(const Ring& points) {
    const std::size_t begin = corners_.size();
    const std::size_t n = points.size();
    for (std::size_t i = 0; i < n; ++i)
      corners_.push_back({points[i], rings_.size(), begin + (i + n - 1) % n, begin + (i + 1) % n});
    rings_.push_back({begin, begin + n, n});
  }

  /// How far the traced outline would lie from the edge that replaces the corner.
  [[nodiscard]] double cost_of(const Corner& corner) const {
    const Range& range = rings_[corner.ring];
    double furthest = 0;
    for (std::size_t i = corner.previous; i != corner.next; i = i + 1 < range.end ? i + 1 : range.begin)
      furthest = std::max(furthest, distance_to_segment(corners_[i].at, corners_[corner.previous].at,
                                                        corners_[corner.next].at));
    return furthest;
  }

  /// Whether `other` is in the way of cutting off `corner`. It must lie in the box around their triangle.
  [[nodiscard]] bool blocks(const Corner& other, const Corner& corner) const {
    Vec2 a = corners_[corner.previous].at;
    Vec2 b = corners_[corner.next].at;
    const Vec2 tip = corner.at;
    if (cross(a - tip, b - tip) < 0) std::swap(a, b);  // So that the inside is on the same side of each edge.
    const auto within_angle = [&](Vec2 p) {
      return cross(a - tip, p - tip) >= 0 && cross(p - tip, b - tip) >= 0;
    };
    const Vec2 before = corners_[other.previous].at;
    const Vec2 after = corners_[other.next].at;
    // Rings may touch at corners. One that touches an end of the new edge matters only if it has that edge
    // too.
    if (other.at == a) return before == b || after == b;
    if (other.at == b) return false;
    // One that touches the tip must lead away from the triangle. A flat tip would leave it on the new edge.
    if (other.at == tip) return cross(a - tip, b - tip) == 0 || within_angle(before) || within_angle(after);
    return within_angle(other.at) && cross(b - a, other.at - a) >= 0;
  }

  [[nodiscard]] bool can_cut(std::size_t i) const {
    const Corner& corner = corners_[i];
    const auto [left, right] =
        std::minmax({corner.at.x, corners_[corner.previous].at.x, corners_[corner.next].at.x});
    const auto [top, bottom] =
        std::minmax({corner.at.y, corners_[corner.previous].at.y, corners_[corner.next].at.y});
    const Point first = cell_of({left, top});
    const Point last = cell_of({right, bottom});
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) {
        for (const std::size_t k : cells_[cell_index({x, y})]) {
          const Vec2 p = corners_[k].at;
          if (k != i && p.x >= left && p.x <= right && p.y >= top && p.y <= bottom &&
              blocks(corners_[k], corner))
            return false;
        }
      }
    }
    return true;
  }

  void cut(std::size_t i) {
    Corner& corner = corners_[i];
    corner.gone = true;
    corners_[corner.previous].next = corner.next;
    corners_[corner.next].previous = corner.previous;
    std::erase(cells_[cell_index(cell_of(corner.at))], i);
    --rings_[corner.ring].left;
    --left_;
  }

  std::vector<Corner> corners_;
  std::vector<Range> rings_;
  std::vector<std::vector<std::size_t>> cells_;  ///< The corners that are left, row by row.
  int columns_ = 0;
  std::size_t left_ = 0;
};

}  // namespace

Shapes thinned(const Shapes& traced, std::size_t most) {
  Thinner thinner(traced);
  // A corner that was blocked may be free once its blocker has gone. Few are, so a few passes will do.
  constexpr int most_passes = 4;
  for (int pass = 0; pass < most_passes; ++pass) {
    if (!thinner.thin_to(most)) break;
  }
  Shapes result = traced;
  std::size_t number = 0;
  for (Shape& polygon : result) {
    polygon.points = thinner.ring(number++);
    for (Ring& hole : polygon.holes) hole = thinner.ring(number++);
  }
  return result;
}

}  // namespace hitlens::app
