// Makes a convex piece one that Box2D 3 takes as it is.
#include "art/hitboxes/export/export.hpp"

#include <algorithm>
#include <optional>

namespace hitlens::app {
namespace {

constexpr double box2d_weld = 0.02;  // 4 B2_LINEAR_SLOP.
constexpr double box2d_flat = 0.01;  // 2 B2_LINEAR_SLOP.

/// A vertex and its two neighbours.
struct PieceCorner {
  Vec2 before;
  Vec2 at;
  Vec2 after;

  PieceCorner(const Ring& ring, std::size_t i)
      : before(ring[(i + ring.size() - 1) % ring.size()]), at(ring[i]), after(ring[(i + 1) % ring.size()]) {}

  /// What the ring loses without the vertex; negative where it is concave.
  [[nodiscard]] double area() const { return cross(at - before, after - before) / 2; }
  /// How far the vertex stands out. In a convex ring, no three vertices are nearer to a line than the least
  /// of these, so it does not matter in which order Box2D looks at them.
  [[nodiscard]] double height() const {
    return std::copysign(distance_to_segment(at, before, after), area());
  }
  [[nodiscard]] double shorter_edge() const { return std::min(length(at - before), length(after - at)); }
  [[nodiscard]] bool is_kept(double margin) const {
    return height() > box2d_flat + margin && shorter_edge() > box2d_weld + margin;
  }
};

/// Leaves out the slight bends between long edges, as Box2D would. That moves the outline less than 0.01 m.
void straighten_bends(Ring& ring, double margin) {
  for (std::size_t i = 0; ring.size() > 3 && i < ring.size();) {
    const PieceCorner corner(ring, i);
    if (corner.height() < box2d_flat - margin && corner.shorter_edge() > box2d_weld) {
      ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(i));
      i = 0;  // Two vertices have a new neighbour.
    } else {
      ++i;
    }
  }
}

/// Of the vertices that Box2D might not keep, the one whose loss costs least.
std::optional<std::size_t> weakest_vertex(const Ring& ring, double margin) {
  std::optional<std::size_t> weakest;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const PieceCorner corner(ring, i);
    if (!corner.is_kept(margin) && (!weakest || corner.area() < PieceCorner(ring, *weakest).area()))
      weakest = i;
  }
  return weakest;
}

/// Lengthens the short edges at both ends, and then lifts the flat vertices. It aims at twice the margin.
void spread_vertices(Ring& ring, double margin) {
  for (std::size_t i = 0; i < ring.size(); ++i) {
    Vec2& next = ring[(i + 1) % ring.size()];
    const Vec2 edge = next - ring[i];
    const double lack = box2d_weld + 2 * margin - length(edge);
    if (lack <= 0 || edge == Vec2{}) continue;
    ring[i] = ring[i] - edge * (lack / 2 / length(edge));
    next = next + edge * (lack / 2 / length(edge));
  }
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const PieceCorner corner(ring, i);
    const Vec2 chord = corner.after - corner.before;
    const double lack = box2d_flat + 2 * margin - corner.height();
    if (lack > 0 && chord != Vec2{}) ring[i] = ring[i] + Vec2{chord.y, -chord.x} * (lack / length(chord));
  }
}

/// Nothing when that takes a move of more than the welding distance.
std::optional<Box2DPiece> with_every_vertex_kept(const Ring& ring, double margin) {
  constexpr int most_rounds = 12;  // One move can undo part of another. Nearly all pieces need one round.
  Ring spread = ring;
  for (int round = 0; weakest_vertex(spread, margin); ++round) {
    if (round == most_rounds) return std::nullopt;
    spread_vertices(spread, margin);
  }
  double moved = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) moved = std::max(moved, length(spread[i] - ring[i]));
  if (moved > box2d_weld) return std::nullopt;
  const double added = moved > 8 * margin ? signed_area(spread) - signed_area(ring) : 0;
  return Box2DPiece{std::move(spread), 0, added};
}

}  // namespace

Box2DPiece box2d_piece(Ring piece) {
  double largest = 1;
  double width = 0;
  for (const Vec2 p : piece) {
    largest = std::max({largest, std::abs(p.x), std::abs(p.y)});
    for (const Vec2 q : piece) width = std::max(width, length(p - q));
  }
  // Box2D computes in floats, so a distance right at a limit can fall under it. This is 8 of their steps.
  const double margin = largest * 1e-6;
  const double whole = signed_area(piece);
  Box2DPiece best{.lost = whole};
  if (width < box2d_weld - margin) return best;  // To Box2D, all of it is one point.
  straighten_bends(piece, margin);
  while (piece.size() >= 3) {
    if (auto kept = with_every_vertex_kept(piece, margin)) {
      kept->lost = whole - signed_area(piece);
      if (best.ring.empty() || kept->lost + kept->added < best.lost + best.added) best = *std::move(kept);
    }
    const auto weakest = weakest_vertex(piece, margin);
    if (!weakest) break;
    piece.erase(piece.begin() + static_cast<std::ptrdiff_t>(*weakest));
  }
  return best;
}

}  // namespace hitlens::app
