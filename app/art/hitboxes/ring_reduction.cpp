// Douglas-Peucker splits a line at its furthest corner. On a staircase of pixels that can leave every step,
// although one straight edge would do. This takes such corners out again, as a shortest path over them:
// the kept corners are the nodes, and two are linked when one edge can stand in for the outline between them.
#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "art/hitboxes/polygons.hpp"

namespace hitlens::app {
namespace {

/// The directions between two, less than half a turn apart.
struct Wedge {
  Vec2 from;
  Vec2 to;

  [[nodiscard]] bool holds(Vec2 v) const {
    // The dot product rules out the opposite direction, which passes the rest when the wedge is one ray.
    return cross(from, v) >= 0 && cross(v, to) >= 0 && dot(v, from + to) > 0;
  }
};

/// Follows an outline from (0, 0), and knows which straight edges from there could stand in for it.
/// A ray passes within the tolerance of a corner when it meets the disc of that radius around the corner, and
/// the rays that do form a wedge. The rays that pass all corners so far are what their wedges have in common,
/// which is a wedge again. So a step takes constant time, however long the outline is.
class ShortcutTest {
 public:
  /// The slack lets in a corner that lies at exactly the tolerance, as many do on a grid of pixels.
  explicit ShortcutTest(double tolerance) : tolerance_(tolerance + 1e-10) {}

  /// No edge to here or further on can.
  [[nodiscard]] bool blocked() const { return blocked_; }
  void walk_to(Vec2 p) {
    const Vec2 q = std::exchange(end_, p);
    // Exact along a straight piece: the mean of x x from q to p is (px px + px qx + qx qx) / 3, and so on.
    const double third = length(p - q) / 3;
    xx_ += third * (p.x * p.x + p.x * q.x + q.x * q.x);
    yy_ += third * (p.y * p.y + p.y * q.y + q.y * q.y);
    xy_ += third * (p.x * p.y + (p.x * q.y + q.x * p.y) / 2 + q.x * q.y);
    furthest_ = std::max(furthest_, dot(p, p));
    // A corner this close to the start is close enough to any edge from there.
    if (dot(p, p) <= tolerance_ * tolerance_) return;
    // The two tangents to the disc around p, both scaled by |p| squared, which spares any trigonometry.
    const Vec2 along = p * std::sqrt(dot(p, p) - tolerance_ * tolerance_);
    const Vec2 aside = Vec2{-p.y, p.x} * tolerance_;
    const Wedge own{along - aside, along + aside};
    const Wedge old = open_.value_or(own);
    // Two wedges overlap only if one holds the first side of the other. They then share the inner sides.
    blocked_ = blocked_ || (!old.holds(own.from) && !own.holds(old.from));
    open_ = Wedge{cross(old.from, own.from) > 0 ? own.from : old.from,
                  cross(own.to, old.to) > 0 ? own.to : old.to};
  }
  /// Whether the edge to here keeps every corner on the way within the tolerance.
  [[nodiscard]] bool is_within_tolerance() const {
    // The wedge holds for an endless ray, and an edge has an end. No corner lies past its end if the end is
    // the furthest.
    return !blocked_ && dot(end_, end_) >= furthest_ && (!open_ || open_->holds(end_));
  }
  /// The squared distance from that edge, summed along the outline.
  [[nodiscard]] double error() const {
    const auto [x, y] = end_;
    // A point p is cross(end, p) / |end| from the edge. Squared and expanded, that needs only the three sums.
    return (x * x * yy_ - 2 * x * y * xy_ + y * y * xx_) / std::max(x * x + y * y, 1.0);
  }

 private:
  double tolerance_;
  std::optional<Wedge> open_;  ///< Absent while any direction will do.
  bool blocked_ = false;
  Vec2 end_;
  double furthest_ = 0;  ///< The greatest squared distance of a corner so far.
  // The integrals of x x, x y and y y along the outline.
  double xx_ = 0;
  double xy_ = 0;
  double yy_ = 0;
};

/// The best way found so far to a kept corner. Routes compare by the fewest edges, then the least error.
struct Route {
  std::size_t edges = std::numeric_limits<std::size_t>::max();
  double error = 0;
  std::size_t from = 0;

  friend auto operator<=>(const Route&, const Route&) = default;
};

}  // namespace

Ring reduced_ring(const Ring& exact, const Ring& kept, double tolerance) {
  std::vector<Route> routes(kept.size() + 1);  // The last is back at the first corner.
  // Where each kept corner is in `exact`, counting on past its end, so that the places only grow.
  std::vector<std::size_t> places;
  const auto first = static_cast<std::size_t>(std::ranges::find(exact, kept[0]) - exact.begin());
  for (std::size_t i = first; i <= first + exact.size(); ++i) {
    if (exact[i % exact.size()] == kept[places.size() % kept.size()]) places.push_back(i);
  }
  // The corners are not in the same order, so the outline between two of them is unknown.
  if (places.size() != routes.size()) return kept;

  // A breadth-first search: each round adds one edge. Only the corners among the last 16 before the furthest
  // go on. A start further back seldom sees further ahead, and trying them all would take quadratic time.
  constexpr std::size_t most_starts = 16;
  routes[0].edges = 0;
  for (std::size_t edges = 0, furthest = 0; furthest < kept.size(); ++edges) {
    const std::size_t last = furthest;
    for (std::size_t i = last - std::min(last, most_starts); i <= last; ++i) {
      if (routes[i].edges != edges) continue;
      ShortcutTest shortcut(tolerance);
      for (std::size_t at = places[i] + 1, next = i + 1; next < routes.size(); ++at) {
        shortcut.walk_to(exact[at % exact.size()] - kept[i]);
        // The edge to the very next kept corner is in `kept` already, and is always allowed. So every round
        // gets at least one corner further.
        if (shortcut.blocked() && next > i + 1) break;
        if (at != places[next]) continue;
        // Saving one corner is not worth tilting a long, flat edge. Each corner saved pays for as much error
        // as 2 px of outline at the full tolerance, which is about one step of a staircase.
        const double affordable = 2 * tolerance * tolerance * static_cast<double>(next - i - 1);
        if (next == i + 1 || (shortcut.is_within_tolerance() && shortcut.error() <= affordable)) {
          routes[next] = std::min(routes[next], {edges + 1, routes[i].error + shortcut.error(), i});
          furthest = std::max(furthest, next);
        }
        ++next;
      }
    }
  }

  Ring fewer;
  for (std::size_t i = kept.size(); i > 0; i = routes[i].from) fewer.push_back(kept[routes[i].from]);
  std::ranges::reverse(fewer);
  // A ring no wider than the tolerance can collapse to a line, or turn inside out.
  return signed_area(fewer) * signed_area(kept) > 0 ? fewer : kept;
}

}  // namespace hitlens::app
