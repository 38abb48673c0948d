#include "level/outlines.hpp"

#include "art/hitboxes/polygons.hpp"
#include "base/rects.hpp"
#include "level/seams.hpp"

namespace hitlens::app {
namespace {

/// Its two corners, when a polygon is an upright rectangle.
std::optional<Shape> as_upright_rect(const Shape& polygon) {
  const Ring& ring = polygon.points;
  if (ring.size() != 4) return std::nullopt;
  const auto [low, high] = std::ranges::minmax(ring);
  const Shape rect{Shape::Kind::rect, {low, high}};
  const bool fits =
      low.y < high.y && std::ranges::is_permutation(ring, rect.outline()) && signed_area(ring) != 0;
  return fits ? std::optional(rect) : std::nullopt;
}

/// The union, worked out for each island apart, which is far quicker where there are many.
Shapes union_by_islands(const Shapes& shapes) {
  std::vector<BoxTree::Item> boxes(shapes.size());
  for (int i = 0; i < std::ssize(shapes); ++i) boxes[i] = {pixel_bounds({shapes[i]}), i};
  const BoxTree tree(boxes);
  std::vector<bool> taken(shapes.size());
  Shapes all;
  for (int first = 0; first < std::ssize(shapes); ++first) {
    std::vector<int> members;
    const auto take = [&](int i) {
      if (!taken[i]) members.push_back(i);
      taken[i] = true;
    };
    take(first);
    Shapes island;
    while (island.size() < members.size()) {
      stop_if_cancelled();
      const int next = members[island.size()];
      island.push_back(shapes[next]);
      tree.query(inflated(boxes[next].box, 1), take);
    }
    if (!island.empty()) std::ranges::move(polygon_union(island), std::back_inserter(all));
  }
  return all;
}

}  // namespace

Shapes merged_outlines(const LevelMask& solid, Progress& progress) {
  Shapes all;
  const auto add = [&](Shape shape, Point at) {
    shape.move(vec_of(at));
    const auto rect = as_upright_rect(shape);
    // Tiles come row by row, and joining those of a row here leaves the union a fraction of the work.
    Ring* last = rect && !all.empty() && all.back().kind == Shape::Kind::rect ? &all.back().points : nullptr;
    if (last != nullptr && rect->points[0] == Vec2{(*last)[1].x, (*last)[0].y} &&
        rect->points[1].y == (*last)[1].y)
      (*last)[1] = rect->points[1];
    else
      all.push_back(rect.value_or(shape));
  };
  solid.for_each_piece(solid.level().extent, [&](const LevelMask::Piece& piece) {
    for (const Shape& shape : *piece.cover->shapes) add(shape, piece.placed->at);
  });
  for_each_seam(solid, progress, [&](const Seam& seam) {
    for (Shape shape : *seam.patch) {
      shape.move(vec_of(seam.origin));
      all.push_back(std::move(shape));
    }
  });
  Shapes outlines = without_straight_corners(union_by_islands(all));
  // Into an order that does not depend on the polygon library's version.
  for (Shape& polygon : outlines) std::ranges::sort(polygon.holes);
  std::ranges::sort(outlines, {}, &Shape::points);
  return outlines;
}

LevelOutlines level_outlines(const LevelRoles& roles, double tolerance, Progress& progress) {
  LevelOutlines groups;
  for (const LevelRole role : {LevelRole::solid, LevelRole::one_way, LevelRole::ladder, LevelRole::hazard}) {
    if (role == LevelRole::solid || roles.count(role) > 0)
      groups.push_back({role, simplified(merged_outlines(*roles.mask_of(role), progress), tolerance)});
  }
  for (const LevelLayer& layer : roles.level().layers) {
    for (const Placed& one : layer.placed) {
      const auto& lines = roles.of(layer, one.stamp).cover.lines;
      if (!lines) continue;
      for (const Ring& line : *lines)
        groups[0].lines.push_back(ShapeTransform::moving(vec_of(one.at)).polygon({.points = line}).points);
    }
  }
  return groups;
}

}  // namespace hitlens::app
