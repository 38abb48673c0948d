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

/// Fills by the even-odd rule. An edge counts in the rows from its top up to but not at its bottom, so each
/// row has an even number of crossings, and sorting them all pairs them up.
void fill_rings(const std::vector<Ring>& rings, Rect box, std::vector<std::uint8_t>& pixels) {
  std::vector<std::pair<int, int>> crossings;  // The row, and the column from which inside and outside swap.
  for (const Ring& ring : rings) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Vec2 p = ring[i];
      const Vec2 q = ring[(i + 1) % ring.size()];
      const int end = std::min(first_centre(std::max(p.y, q.y)), box.y + box.h);
      for (int y = std::max(first_centre(std::min(p.y, q.y)), box.y); y < end; ++y) {
        crossings.emplace_back(y - box.y,
                               std::clamp(first_centre(crossing(p, q, y + 0.5)) - box.x, 0, box.w));
      }
    }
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

}  // namespace

std::size_t vertex_count(const Shapes& shapes) {
  std::size_t count = 0;
  for (const Shape& shape : shapes) {
    for (const Ring& ring : shape.round() ? std::vector<Ring>{} : rings_of(shape)) count += ring.size();
  }
  return count;
}

PlacedMask rasterize(const Shapes& shapes, const Placement& placement) {
  // A round shape's outline lies just inside it, so its box comes from one a little larger.
  const auto box_around = [&](Shape shape) {
    // A little more than the 0.12% by which outline() falls short.
    shape.radius *= 1.002;
    return placed_box(shape, placement);
  };
  Rect box = placement.box();
  for (const Shape& shape : shapes) box = united(box, box_around(shape));
  if (std::max(box.w, box.h) > Mask::max_side)
    throw std::length_error("a hitbox is over the limit of 16384 pixels a side");
  std::vector<std::uint8_t> pixels(area_of(box));
  for (const Shape& shape : shapes) {
    const Rect own = box_around(shape);
    if (own.empty()) continue;
    if (!shape.round()) {
      std::vector<Ring> rings = rings_of(shape);
      for (Ring& ring : rings) {
        // Kept within the box, which rounds halves the other way.
        for (Vec2& point : ring)
          point = {placement.to_placed(point).x,
                   std::clamp<double>(placement.to_placed(point).y, box.y, box.y + box.h)};
      }
      fill_rings(rings, box, pixels);
      continue;
    }
    for (int y = own.y; y < own.y + own.h; ++y) {
      for (int x = own.x; x < own.x + own.w; ++x) {
        if (shape.contains(placement.to_frame(centre_of(Point{x, y}))))
          pixels[static_cast<std::size_t>(y - box.y) * box.w + (x - box.x)] = 1;
      }
    }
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
