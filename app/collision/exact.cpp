#include "collision/exact.hpp"

#include <limits>
#include <numbers>

#include "art/hitboxes/polygons.hpp"
#include "base/progress.hpp"

namespace hitlens::app {
namespace {

using ExactBounds = ExactShapes::Bounds;

/// A shallower overlap is the rounding of a turn or of a position near 2^24, and counts as touching.
constexpr double touching_depth = 1e-8;
constexpr double endless = std::numeric_limits<double>::infinity();
constexpr ExactBounds no_bounds{{endless, endless}, {-endless, -endless}};

void take_in(ExactBounds& bounds, Vec2 point, Vec2 margin) {
  bounds.low = {std::min(bounds.low.x, point.x - margin.x), std::min(bounds.low.y, point.y - margin.y)};
  bounds.high = {std::max(bounds.high.x, point.x + margin.x), std::max(bounds.high.y, point.y + margin.y)};
}

/// Never more than the signed distance of what the two hold.
double bounds_apart(const ExactBounds& a, const ExactBounds& b, Vec2 offset) {
  const Vec2 apart{std::max(a.low.x - b.high.x - offset.x, b.low.x + offset.x - a.high.x),
                   std::max(a.low.y - b.high.y - offset.y, b.low.y + offset.y - a.high.y)};
  return apart.x > 0 && apart.y > 0 ? length(apart) : std::max(apart.x, apart.y);
}

/// Starts a clockwise convex ring at its top corner, and gives the direction of each edge, in rising order.
/// The turns are added up, so that rounding cannot send a level edge to the other end of the order.
std::vector<double> edge_angles(Ring& ring) {
  const auto top = std::ranges::min_element(ring, {}, [](Vec2 p) { return std::pair(p.y, p.x); });
  std::rotate(ring.begin(), top, ring.end());
  std::vector<double> angles;
  Vec2 last{1, 0};
  double angle = 0;
  for (std::size_t i = 0; ring.size() > 1 && i < ring.size(); ++i) {
    const Vec2 edge = ring[(i + 1) % ring.size()] - ring[i];
    angle += std::abs(std::atan2(cross(last, edge), dot(last, edge)));
    angles.push_back(angle);
    last = edge;
  }
  return angles;
}

/// The distance between two convex rings, or minus the depth of their overlap. That is the signed distance
/// of (0, 0) from their Minkowski difference, whose edges are those of both in the order of their directions.
double convex_distance(Ring a, Ring b, Vec2 offset) {
  for (Vec2& point : b) point = point * -1;
  const std::vector<double> angles_a = edge_angles(a);
  const std::vector<double> angles_b = edge_angles(b);
  Vec2 from = a[0] + b[0] - offset;
  double outside = length(from);
  double depth = angles_a.empty() && angles_b.empty() ? 0 : endless;
  for (std::size_t i = 0, j = 0; i < angles_a.size() || j < angles_b.size();) {
    const bool along_a = j == angles_b.size() || (i < angles_a.size() && angles_a[i] <= angles_b[j]);
    const Vec2 edge = along_a ? a[(i + 1) % a.size()] - a[i] : b[(j + 1) % b.size()] - b[j];
    ++(along_a ? i : j);
    const Vec2 to = a[i % a.size()] + b[j % b.size()] - offset;
    outside = std::min(outside, distance_to_segment({}, from, to));
    depth = std::min(depth, cross(from, edge) / length(edge));
    from = to;
  }
  return depth > touching_depth ? -depth : outside;
}

/// Clockwise, and without edges so short that they have no direction.
Ring tidy_convex(Ring ring) {
  const auto same = [](Vec2 p, Vec2 q) { return length(p - q) < touching_depth; };
  ring.erase(std::unique(ring.begin(), ring.end(), same), ring.end());
  if (ring.size() > 1 && same(ring.front(), ring.back())) ring.pop_back();
  if (signed_area(ring) < 0) std::ranges::reverse(ring);
  return ring;
}

}  // namespace

ExactShapes::ExactShapes(Shapes shapes, const Placement& placement)
    : shapes_(std::move(shapes)),
      placement_(placement),
      across_(placement.to_placed({1, 0}) - placement.to_placed({})),
      down_(placement.to_placed({0, 1}) - placement.to_placed({})),
      bounds_(no_bounds) {
  const Vec2 unit_circle{std::hypot(across_.x, down_.x), std::hypot(across_.y, down_.y)};
  for (const Shape& shape : shapes_) {
    for (const Vec2 point : shape.round() ? shape.points : shape.outline())
      take_in(bounds_, placement.to_placed(point), shape.round() ? unit_circle * shape.radius : Vec2{});
  }
}

Rect ExactShapes::extent(Vec2 position) const {
  if (shapes_.empty()) return {};
  const Point low = pixel_at(bounds_.low + position);
  const Point high = -pixel_at((bounds_.high + position) * -1);  // Rounds up.
  return {low.x, low.y, std::max(high.x - low.x, 1), std::max(high.y - low.y, 1)};
}

ExactShapes::Piece ExactShapes::round_piece(const Shape& shape) const {
  const Vec2 from = shape.points.front();
  const Vec2 to = shape.points.back();
  const double longest = shape.radius * std::max(length(across_), length(down_));
  const double shortest = shape.radius * std::min(length(across_), length(down_));
  if (longest - shortest < touching_depth)
    return {{placement_.to_placed(from), placement_.to_placed(to)}, longest};
  // An uneven scale makes ellipses. A chord over an angle t lies at most r t^2 / 8 inside its arc.
  constexpr double most_error = 1e-4;
  const int half =
      std::max(8, static_cast<int>(std::ceil(std::numbers::pi * std::sqrt(longest / (8 * most_error)))));
  const double start = std::atan2(to.y - from.y, to.x - from.x) - std::numbers::pi / 2;
  Piece piece;
  for (const int end : {0, 1}) {
    for (int i = 0; i <= half; ++i) {
      const double angle = start + std::numbers::pi * (end + 1.0 * i / half);
      piece.core.push_back(placement_.to_placed((end == 0 ? to : from) +
                                                Vec2{std::cos(angle), std::sin(angle)} * shape.radius));
    }
  }
  return piece;
}

const std::vector<ExactShapes::Piece>& ExactShapes::pieces() const {
  const std::lock_guard lock(cutting_);
  if (!pieces_.empty()) return pieces_;
  std::vector<Piece> pieces;
  for (const Shape& shape : shapes_) {
    if (shape.round()) {
      pieces.push_back(round_piece(shape));
      continue;
    }
    for (Ring& ring : convex_pieces(shape)) {
      for (Vec2& point : ring) point = placement_.to_placed(point);
      pieces.push_back({std::move(ring)});
    }
  }
  for (Piece& piece : pieces) {
    piece.core = tidy_convex(std::move(piece.core));
    piece.bounds = no_bounds;
    for (const Vec2 point : piece.core) take_in(piece.bounds, point, {piece.radius, piece.radius});
  }
  return pieces_ = std::move(pieces);
}

double ExactShapes::nearest(const ExactShapes& other, Vec2 offset, double limit) const {
  if (shapes_.empty() || other.shapes_.empty() || bounds_apart(bounds_, other.bounds_, offset) >= limit)
    return limit;
  const std::vector<Piece>& others = other.pieces();
  for (const Piece& a : pieces()) {
    stop_if_cancelled();
    if (bounds_apart(a.bounds, other.bounds_, offset) >= limit) continue;
    for (const Piece& b : others) {
      if (bounds_apart(a.bounds, b.bounds, offset) >= limit) continue;
      limit = std::min(limit, convex_distance(a.core, b.core, offset) - a.radius - b.radius);
      if (limit < -touching_depth) return limit;
    }
  }
  return limit;
}

Exact ExactShapes::test(const ExactShapes& other, Vec2 offset) const {
  const double distance = nearest(other, offset, endless);
  if (distance == endless) return {};
  return {distance<-touching_depth, distance> touching_depth ? distance : 0};
}

bool ExactShapes::hits(const ExactShapes& other, Vec2 offset) const {
  return nearest(other, offset, -touching_depth) < -touching_depth;
}

}  // namespace hitlens::app
