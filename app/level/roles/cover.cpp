#include "level/roles/cover.hpp"

#include <set>

#include "art/hitboxes/polygons.hpp"
#include "base/rects.hpp"
#include "level/roles/conventions.hpp"

namespace hitlens::app {
namespace {

/// A pointer that owns nothing, to what the level holds.
template <class Value>
std::shared_ptr<const Value> borrowed(const Value& value) {
  return {std::shared_ptr<void>(), &value};
}

/// The pixels of a stamp's art, within its art's box.
Mask art_pixels(const Stamp& stamp) {
  const Rect box = stamp.art_box;
  Mask pixels(box.w, box.h);
  for (int y = 0; y < box.h; ++y) {
    for (int x = 0; x < box.w; ++x) pixels.set({x, y}, stamp.color_at(box.origin() + Point{x, y}).a > 0);
  }
  return pixels;
}

/// The hull of a staircase has a corner on its first and its last step. Without them it is the slope that was
/// drawn. The corners of `box` are kept.
Shape without_steps(Shape hull, Rect box) {
  const Ring fixed = Shape::of(box).outline();
  Ring& ring = hull.points;
  while (ring.size() > 3) {
    std::pair<double, std::size_t> least{1.01, ring.size()};  // A step is at most a pixel off the slope.
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Vec2 before = ring[(i + ring.size() - 1) % ring.size()];
      if (std::ranges::count(fixed, ring[i]) == 0)
        least = std::min(least, {distance_to_segment(ring[i], before, ring[(i + 1) % ring.size()]), i});
    }
    if (least.second == ring.size()) break;
    ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(least.second));
  }
  return hull;
}

/// The outline of some pixels, if they fill a convex shape but for the steps of its slanted sides.
std::optional<Shape> convex_outline(const Mask& pixels) {
  const Rect box = pixels.bounds();
  const Shape hull = convex_hull(trace(pixels));
  const double unfilled = std::abs(signed_area(hull.points)) - static_cast<double>(pixels.count());
  return unfilled < std::max(box.w, box.h) ? std::optional(without_steps(hull, box)) : std::nullopt;
}

bool has_workable_art(const Stamp& stamp) {
  constexpr std::int64_t most_pixels = std::int64_t{2048} * 2048;
  return stamp.image && area_of(stamp.art_box) <= most_pixels &&
         std::max(stamp.art_box.w, stamp.art_box.h) <= Mask::max_side;
}

Cover cover_by_pixels(const Stamp& art) {
  const Mask pixels = art_pixels(art);
  const auto convex = pixels.count() > 0 ? convex_outline(pixels) : std::nullopt;
  Shapes shapes = convex ? Shapes{*convex} : trace(pixels);
  for (Shape& shape : shapes) shape.move(vec_of(art.art_box.origin()));
  return {std::make_shared<const Shapes>(std::move(shapes)), nullptr, &art};
}

bool has_few_colours(const Stamp& stamp) {
  constexpr std::size_t most = 4;
  std::set<std::array<int, 3>> colours;
  for (int y = 0; y < stamp.part.h && colours.size() <= most; ++y) {
    for (int x = 0; x < stamp.part.w; ++x) {
      if (const Color c = stamp.image->at(stamp.part.x + x, stamp.part.y + y); c.a > 0)
        colours.insert({c.r, c.g, c.b});
    }
  }
  return colours.size() <= most;
}

/// Whether a tile is drawn as a slope or as a part of its cell. A cross, a frame or a dot is a sign for all
/// of it.
bool is_shaped_marker(const LevelLayer& layer, const Stamp& stamp) {
  if (!names_collision(layer.name) && !names_markers(stamp.tileset)) return false;
  if (stamp.art_box != stamp.area ||
      !(names_markers(stamp.tileset) || !layer.visible || has_few_colours(stamp)))
    return false;
  const Mask pixels = art_pixels(stamp);
  const auto outline = pixels.count() > 0 ? convex_outline(pixels) : std::nullopt;
  if (!outline || outline->points.size() > 5) return false;
  const Rect box = pixels.bounds();
  const int sides_touched =
      (box.x == 0) + (box.y == 0) + (box.x + box.w == pixels.width()) + (box.y + box.h == pixels.height());
  // A margin of a pixel or two, or a corner that is rounded off, is no part.
  return sides_touched >= 2 && 10 * pixels.count() <= 9 * area_of(stamp.area) &&
         (pixels.count() < area_of(box) || 4 * pixels.count() <= 3 * area_of(stamp.area));
}

std::optional<Cover> cover_of_slope(const Stamp& stamp) {
  if (stamp.whole.size() != 1 || stamp.whole[0].points.size() != 4) return std::nullopt;
  const auto open = names_slope(stamp.label) ? open_corner_of_slope(stamp.label) : std::nullopt;
  if (!open) return std::nullopt;
  Shape triangle = stamp.whole[0];
  const Vec2 corner = vec_of(stamp.area.origin()) + Vec2{open->x * stamp.area.w, open->y * stamp.area.h};
  triangle.points.erase(
      std::ranges::min_element(triangle.points, {}, [&](Vec2 point) { return length(point - corner); }));
  return Cover{std::make_shared<const Shapes>(Shapes{triangle})};
}

Cover cover_by_shapes(const Stamp& stamp, const Shapes& given) {
  // They follow the tile's flips.
  const auto placing = stamp.image ? stamp.to_part.inverse() : std::nullopt;
  Shapes shapes;
  for (const Shape& shape : given)
    shapes.push_back(placing.value_or(ShapeTransform::moving(vec_of(stamp.area.origin()))).polygon(shape));
  return {std::make_shared<const Shapes>(std::move(shapes))};
}

Cover usual_cover(const LevelLayer& layer, const Stamp& stamp, const Stamp& art, LevelRole role) {
  const auto lines = stamp.lines.empty() ? nullptr : borrowed(stamp.lines);
  const bool is_tile = !stamp.tileset.empty() || layer.has_cells();
  if (!stamp.shapes.empty() || (is_tile && lines)) return {borrowed(stamp.shapes), lines};
  if (has_workable_art(art) && !is_spot(role)) {
    const bool is_slope = names_slope(stamp.label) || std::ranges::any_of(stamp.tags, names_slope);
    // Spikes seldom fill their cell, and a game that took all of it would be unfair.
    if (is_slope || role == LevelRole::hazard ||
        (collides(role) && stamp.value == 0 && is_shaped_marker(layer, stamp))) {
      if (Cover pixels = cover_by_pixels(art); !pixels.shapes->empty()) return pixels;
    }
  }
  return cover_of_slope(stamp).value_or(Cover{borrowed(stamp.whole), lines});
}

/// Only a wall can be a line. Any other role takes the pixels under it and to its right.
Cover with_lines_as_areas(const Cover& cover) {
  Shapes shapes = *cover.shapes;
  for (const Vec2 step : {Vec2{0, 1}, Vec2{1, 0}})
    std::ranges::move(swept_lines(*cover.lines, step), std::back_inserter(shapes));
  return {std::make_shared<const Shapes>(std::move(shapes))};
}

}  // namespace

Cover cover_of(const LevelLayer& layer, const Stamp& stamp, LevelRole role, const RoleShape& choice) {
  using Kind = RoleShape::Kind;
  if (role == LevelRole::none || role == LevelRole::ignore) return {};
  const Stamp& art = stamp.look ? *stamp.look : stamp;
  if (choice.kind == Kind::given) return cover_by_shapes(stamp, choice.shapes);
  if (choice.kind == Kind::pixels && has_workable_art(art)) return cover_by_pixels(art);
  if (choice.kind == Kind::cell && !stamp.whole.empty()) return {borrowed(stamp.whole)};
  const Cover cover = usual_cover(layer, stamp, art, role);
  return cover.lines && role != LevelRole::solid ? with_lines_as_areas(cover) : cover;
}

Cover hollow(const Cover& cover) {
  std::vector<Ring> lines;
  for (const Shape& shape : *cover.shapes) lines.emplace_back(shape.points).push_back(shape.points[0]);
  return {std::make_shared<const Shapes>(), std::make_shared<const std::vector<Ring>>(std::move(lines))};
}

}  // namespace hitlens::app
