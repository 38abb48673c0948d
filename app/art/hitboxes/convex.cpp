// Cuts a polygon into triangles, then joins neighbours for as long as the result is convex and small enough.
#include <functional>
#include <map>
#include <set>

#include "art/hitboxes/polygons.hpp"

namespace hitlens::app {
namespace {

/// Positive where a clockwise ring is convex, and zero where it runs straight on.
double turn_at(const Ring& ring, std::size_t i) {
  return cross(ring[i] - ring[(i + ring.size() - 1) % ring.size()], ring[(i + 1) % ring.size()] - ring[i]);
}

/// Without the points on a straight edge. Here and below, 1e-9 is zero but for rounding.
Ring corners_only(const Ring& ring) {
  Ring corners;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    if (std::abs(turn_at(ring, i)) > 1e-9) corners.push_back(ring[i]);
  }
  return corners;
}

/// Where two neighbours among the sides of a slab cross, if any do.
std::optional<double> crossing_height(const std::vector<std::pair<double, double>>& sides, double top,
                                      double bottom) {
  for (std::size_t i = 0; i + 1 < sides.size(); ++i) {
    const double above = sides[i + 1].first - sides[i].first;
    const double below = sides[i + 1].second - sides[i].second;
    if (above * below >= 0) continue;
    const double y = std::lerp(top, bottom, above / (above - below));
    // A crossing at the very border is a shared vertex, and splitting there would never end.
    if (y > top + 1e-7 && y < bottom - 1e-7) return y;
  }
  return std::nullopt;
}

/// Horizontal slabs between the vertices' heights. This works on any rings, however they touch or cross.
std::vector<Ring> trapezoids(const Shape& shape) {
  std::vector<std::pair<Vec2, Vec2>> edges;  // Top end first.
  std::set<double> heights;
  std::vector<Ring> rings = shape.holes;
  rings.push_back(shape.outline());
  for (const Ring& ring : rings) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Vec2 next = ring[(i + 1) % ring.size()];
      heights.insert(next.y);
      edges.emplace_back(ring[i].y < next.y ? ring[i] : next, ring[i].y < next.y ? next : ring[i]);
    }
  }
  // A sweep from the top down: `active` holds only the edges that run through the slab.
  std::ranges::sort(edges, std::greater<>(), [](const auto& edge) { return edge.first.y; });
  std::vector<std::pair<Vec2, Vec2>> active;
  std::vector<Ring> pieces;
  for (auto top = heights.begin(); std::next(top) != heights.end();) {
    const auto bottom = std::next(top);
    for (; !edges.empty() && edges.back().first.y <= *top; edges.pop_back()) active.push_back(edges.back());
    std::erase_if(active, [&](const auto& edge) { return edge.second.y <= *top; });
    std::vector<std::pair<double, double>> sides;  // The x at the top and at the bottom.
    for (const auto& edge : active) {
      const auto x_at = [&](double y) {
        return std::lerp(edge.first.x, edge.second.x, (y - edge.first.y) / (edge.second.y - edge.first.y));
      };
      sides.emplace_back(x_at(*top), x_at(*bottom));
    }
    std::ranges::sort(sides, {}, [](const auto& side) { return side.first + side.second; });
    if (const auto y = crossing_height(sides, *top, *bottom)) {
      // Try the upper part again. If any sides cross, two neighbours do, so in the end none are left.
      heights.insert(*y);
      continue;
    }
    // By the even-odd rule, the inside lies between each pair of sides. One that ends in a point is a
    // triangle.
    for (std::size_t i = 0; i + 1 < sides.size(); i += 2) {
      Ring piece{{sides[i].first, *top}};
      if (sides[i + 1].first - sides[i].first > 1e-9) piece.push_back({sides[i + 1].first, *top});
      piece.push_back({sides[i + 1].second, *bottom});
      if (sides[i + 1].second - sides[i].second > 1e-9) piece.push_back({sides[i].second, *bottom});
      if (piece.size() > 2) pieces.push_back(piece);
    }
    top = bottom;
  }
  return pieces;
}

/// The two pieces as one, where `first` has the edge from p to q and `second` has it the other way.
std::optional<Ring> joined(Ring first, Ring second, Vec2 p, Vec2 q) {
  // `first` then runs from q round to p, and `second` from p round to q.
  std::rotate(first.begin(), std::find(first.begin(), first.end(), q), first.end());
  std::rotate(second.begin(), std::find(second.begin(), second.end(), p), second.end());
  first.insert(first.end(), second.begin() + 1, second.end() - 1);
  for (std::size_t i = 0; i < first.size(); ++i) {
    // Pieces that share a second edge would leave a spike, whose turn is zero like that of a straight edge.
    const bool doubles_back = first[(i + 1) % first.size()] == first[(i + first.size() - 1) % first.size()];
    if (turn_at(first, i) < -1e-9 || doubles_back) return std::nullopt;
  }
  // 8 is Box2D's limit. Points on straight edges stay for now, since neighbours are found by their edges'
  // ends.
  return corners_only(first).size() <= 8 ? std::optional(first) : std::nullopt;
}

}  // namespace

std::vector<Ring> convex_pieces(const Shape& shape) {
  constexpr std::size_t most_triangulated = 3000;  // Triangulating takes quadratic time.
  auto triangles = vertex_count({shape}) <= most_triangulated ? triangulated(shape) : std::nullopt;
  std::vector<Ring> pieces = triangles ? *std::move(triangles) : trapezoids(shape);

  using Edge = std::pair<Vec2, Vec2>;
  // All pieces run clockwise, so two neighbours have their shared edge in opposite directions.
  std::map<Edge, std::size_t> owner;
  const auto index_edges = [&](std::size_t piece) {
    for (std::size_t i = 0; i < pieces[piece].size(); ++i)
      owner[{pieces[piece][i], pieces[piece][(i + 1) % pieces[piece].size()]}] = piece;
  };
  for (std::size_t i = 0; i < pieces.size(); ++i) index_edges(i);
  std::vector<Edge> shared;
  for (const auto& [edge, piece] : owner) {
    if (edge.first < edge.second && owner.contains({edge.second, edge.first})) shared.push_back(edge);
  }
  // Long cuts make slivers, so they go first.
  std::ranges::stable_sort(shared, {}, [](const Edge& edge) { return -length(edge.second - edge.first); });
  for (const auto& [p, q] : shared) {
    const std::size_t first = owner[{p, q}];
    const std::size_t second = owner[{q, p}];
    const auto both = first != second ? joined(pieces[first], pieces[second], p, q) : std::nullopt;
    if (!both) continue;
    pieces[first] = *both;
    pieces[second].clear();
    index_edges(first);
  }
  for (Ring& piece : pieces) piece = corners_only(piece);
  std::erase_if(pieces, [](const Ring& piece) { return piece.size() < 3; });
  return pieces;
}

}  // namespace hitlens::app
