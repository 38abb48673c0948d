#include "recording/tuning/collider.hpp"

#include <algorithm>

#include "art/hitboxes/polygons.hpp"
#include "base/rects.hpp"

namespace hitlens::app {
namespace {

/// A step keeps its places as floats, so an overlap this shallow may be two edges that only touch.
constexpr double float_error = 1e-3;

}  // namespace

Shapes convex_shapes(const Shapes& shapes) {
  Shapes convex;
  for (const Shape& shape : shapes) {
    if (shape.kind != Shape::Kind::polygon) {
      convex.push_back({shape.kind, shape.points, shape.radius});
      continue;
    }
    for (Ring& ring : convex_pieces(shape)) convex.push_back({.points = std::move(ring)});
  }
  return convex;
}

Collider::Collider(const Pose& pose, const Shapes& convex) : pose_(&pose) {
  for (const Shape& shape : convex)
    add_piece(pose.to_placed.shape(shape).value_or(pose.to_placed.polygon(shape)));
  is_box_ = placed_.size() == 1 && placed_[0].kind == Shape::Kind::rect;
  low_ = low_ + Vec2{float_error, float_error};
  high_ = high_ - Vec2{float_error, float_error};
}

Collider::Collider(const Pose& pose) : is_pixels_(true), pose_(&pose) {
  const Shape tight = pose.to_placed.polygon(Shape::of(pose.upright->tight));
  const Rect bounds =
      inflated(pixel_bounds({tight}), 1);  // Placing and rounding each move a pixel by a half.
  low_ = vec_of(bounds.origin());
  high_ = low_ + vec_of({bounds.w, bounds.h});
}

void Collider::add_piece(Shape placed) {
  Piece piece{placed.round() ? placed.points : placed.outline(), placed.radius};
  if (signed_area(piece.core) < 0) std::ranges::reverse(piece.core);
  for (std::size_t i = 0; i < piece.core.size(); ++i) {
    const Vec2 point = piece.core[i];
    low_ = {std::min(low_.x, point.x - piece.radius), std::min(low_.y, point.y - piece.radius)};
    high_ = {std::max(high_.x, point.x + piece.radius), std::max(high_.y, point.y + piece.radius)};
    const Vec2 along = piece.core[(i + 1) % piece.core.size()] - point;
    if (length(along) < float_error) continue;
    const Vec2 outwards = Vec2{along.y, -along.x} * (1 / length(along));
    piece.edges.push_back({outwards, dot(outwards, point)});
  }
  pieces_.push_back(std::move(piece));
  placed_.push_back(std::move(placed));
}

bool Collider::pieces_hit(const Piece& a, const Piece& b, Vec2 offset) {
  const double reach = a.radius + b.radius - float_error;
  double widest = -1e30;  // Of the gaps between one core's edge and all of the other core.
  const auto is_parted = [&](const Piece& one, const Piece& other, Vec2 shift) {
    for (const Edge& edge : one.edges) {
      double nearest = 1e30;
      for (const Vec2 point : other.core) nearest = std::min(nearest, dot(edge.outwards, point));
      widest = std::max(widest, nearest + dot(edge.outwards, shift) - edge.distance);
      if (widest >= reach) return true;
    }
    return false;
  };
  if (is_parted(a, b, offset) || is_parted(b, a, offset * -1)) return false;
  if (widest < 0 && !(a.edges.empty() && b.edges.empty())) return true;
  const auto has_corner_near = [&](const Piece& one, const Piece& other, Vec2 shift) {
    for (std::size_t i = 0; i < one.core.size(); ++i) {
      for (const Vec2 point : other.core) {
        if (distance_to_segment(point + shift, one.core[i], one.core[(i + 1) % one.core.size()]) < reach)
          return true;
      }
    }
    return false;
  };
  return has_corner_near(a, b, offset) || (b.core.size() > 1 && has_corner_near(b, a, offset * -1));
}

const PlacedMask& Collider::mask() {
  if (mask_) return *mask_;
  if (!is_pixels_) return mask_.emplace(rasterize(placed_, Placement(0, 0, {})));
  const RasterPtr raster = pose_->placed();
  return mask_.emplace(PlacedMask{raster->mask(), raster->box.origin()});
}

bool Collider::hits_within_bounds(Collider& other, Vec2 offset) {
  if (is_pixels_ && other.is_box_) return other.hits_within_bounds(*this, offset * -1);
  if (is_box_ && other.is_pixels_) {
    const PlacedMask& pixels = other.mask();
    return overlaps(pixels.mask, rect_between(low_ - offset, high_ - offset).moved(-pixels.origin));
  }
  if (is_pixels_ || other.is_pixels_)
    return overlaps(mask().mask, other.mask().mask, rounded(offset) + other.mask().origin - mask().origin);
  return std::ranges::any_of(pieces_, [&](const Piece& mine) {
    return std::ranges::any_of(other.pieces_,
                               [&](const Piece& theirs) { return pieces_hit(mine, theirs, offset); });
  });
}

}  // namespace hitlens::app
