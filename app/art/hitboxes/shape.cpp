#include "art/hitboxes/shape.hpp"

#include <stdexcept>

#include "base/rects.hpp"

namespace hitlens::app {
namespace {

std::vector<Ring> rings_of(const Shape& shape) {
  std::vector<Ring> rings = shape.holes;
  rings.push_back(shape.outline());
  return rings;
}

/// The first pixel whose centre is at or past `edge`.
int first_centre(double edge) { return static_cast<int>(std::ceil(edge - 0.5)); }

/// Calls `visit(y, x)` wherever an edge crosses the middle of one of the box's rows, with the first column
/// that lies past the edge. An edge counts in the rows from its top up to but not at its bottom, so each row
/// has an even number of crossings.
template <class Visit>
void for_each_crossing(const Ring& ring, Rect box, Visit visit) {
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2 p = ring[i];
    const Vec2 q = ring[(i + 1) % ring.size()];
    const int end = std::min(first_centre(std::max(p.y, q.y)), box.y + box.h);
    for (int y = std::max(first_centre(std::min(p.y, q.y)), box.y); y < end; ++y)
      visit(y, first_centre(crossing(p, q, y + 0.5)));
  }
}

/// Fills by the even-odd rule. Sorting all the crossings pairs them up.
void fill_rings(const std::vector<Ring>& rings, Rect box, std::vector<std::uint8_t>& pixels) {
  std::vector<std::pair<int, int>> crossings;  // The row, and the column from which inside and outside swap.
  for (const Ring& ring : rings) {
    for_each_crossing(
        ring, box, [&](int y, int x) { crossings.emplace_back(y - box.y, std::clamp(x - box.x, 0, box.w)); });
  }
  std::sort(crossings.begin(), crossings.end());
  for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
    const auto row = pixels.begin() + std::ptrdiff_t{crossings[i].first} * box.w;
    std::fill(row + crossings[i].second, row + crossings[i + 1].second, 1);
  }
}

Rect placed_box(const Shape& shape, const Placement& placement) {
  Rect box;
  for (const Ring& ring : rings_of(shape)) {
    for (const Vec2 point : ring) {
      const Vec2 p = placement.to_placed(point);
      // Far past any limit, but small enough that the box cannot overflow an int.
      if (std::max(std::abs(p.x), std::abs(p.y)) > 1e8)
        throw std::length_error("a hitbox is over the limit of 16384 pixels a side");
      box = united(box, pixel_rect(rounded(p)));
    }
  }
  return {box.x, box.y, box.w - 1, box.h - 1};  // From corners to the pixels between them.
}

/// A round shape's outline lies just inside it. That of this one lies just outside.
Shape slightly_larger(Shape shape) {
  // A little more than the 0.12% by which outline() falls short, and more than nothing for a radius of 0.
  shape.radius = shape.radius * 1.002 + 1e-7;
  return shape;
}

/// A round shape is convex, so each row has one run of pixels. The outline says roughly where, and only the
/// run's ends are tested. A long, slanted line would otherwise cost a test for each pixel of its box.
void fill_round(const Shape& shape, const Placement& placement, Rect box, std::vector<std::uint8_t>& pixels) {
  Ring ring = slightly_larger(shape).outline();
  for (Vec2& point : ring) point = placement.to_placed(point);
  const int right = box.x + box.w - 1;
  std::vector<std::pair<int, int>> runs(box.h, {right + 1, box.x - 1});  // The first and the last column.
  for_each_crossing(ring, box, [&](int y, int x) {
    auto& [first, last] = runs[y - box.y];
    first = std::max(std::min(first, x - 1), box.x);
    last = std::min(std::max(last, x), right);
  });
  for (int row = 0; row < box.h; ++row) {
    const auto holds = [&](int x) {
      return shape.contains(placement.to_frame(centre_of(Point{x, box.y + row})));
    };
    auto [first, last] = runs[row];
    while (first <= last && !holds(first)) ++first;
    while (first < last && !holds(last)) --last;
    if (first <= last)
      std::fill_n(pixels.begin() + std::ptrdiff_t{row} * box.w + (first - box.x), last - first + 1, 1);
  }
}

}  // namespace

std::size_t vertex_count(const Shapes& shapes) {
  std::size_t count = 0;
  for (const Shape& shape : shapes) {
    for (const Ring& ring : shape.round() ? std::vector<Ring>{} : rings_of(shape)) count += ring.size();
  }
  return count;
}

PlacedMask rasterize(const Shapes& shapes, const Placement& placement) {
  const auto box_around = [&](const Shape& shape) { return placed_box(slightly_larger(shape), placement); };
  Rect box = placement.box();
  for (const Shape& shape : shapes) box = united(box, box_around(shape));
  if (std::max(box.w, box.h) > Mask::max_side)
    throw std::length_error("a hitbox is over the limit of 16384 pixels a side");
  std::vector<std::uint8_t> pixels(area_of(box));
  for (const Shape& shape : shapes) {
    if (box_around(shape).empty()) continue;
    if (shape.round()) {
      fill_round(shape, placement, box, pixels);
      continue;
    }
    std::vector<Ring> rings = rings_of(shape);
    for (Ring& ring : rings) {
      // Kept within the box, which rounds halves the other way.
      for (Vec2& point : ring)
        point = {placement.to_placed(point).x,
                 std::clamp<double>(placement.to_placed(point).y, box.y, box.y + box.h)};
    }
    fill_rings(rings, box, pixels);
  }
  return {Mask::from_alpha(pixels, box.w, box.h), box.origin()};
}

PlacedMask rasterize(Shapes shapes, const Image& frame, const Transform& transform) {
  // A pixel holds its left and top edges, as they are after the flips. x is nudged more, which decides
  // diagonals. Both nudges are far too small to carry an edge past a centre that does not lie on it.
  const Vec2 lean{transform.flip_x ? 1e-6 : -1e-6, transform.flip_y ? 1e-9 : -1e-9};
  for (Shape& shape : shapes) shape.move(shape.round() ? Vec2{} : lean);
  return rasterize(shapes, Placement(frame.w, frame.h, transform));
}

Mask rasterize_within(const Shapes& polygons, Rect area) {
  std::vector<std::uint8_t> pixels(area_of(area));
  for (const Shape& polygon : polygons) fill_rings(rings_of(polygon), area, pixels);
  return Mask::from_alpha(pixels, area.w, area.h);
}

Misfit misfit_of(const PlacedMask& shapes, const PlacedMask& art) {
  Misfit misfit{art, shapes};
  misfit.missed.mask.erase(shapes.mask, shapes.origin - art.origin);
  misfit.added.mask.erase(art.mask, art.origin - shapes.origin);
  return misfit;
}

Misfit misfit_of(const Shapes& shapes, const Mask& art) {
  return misfit_of(rasterize(shapes, Placement(art.width(), art.height(), {})), {art});
}

}  // namespace hitlens::app
