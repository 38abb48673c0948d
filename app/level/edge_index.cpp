#include "level/edge_index.hpp"

#include <algorithm>
#include <utility>

#include "art/hitboxes/shape.hpp"
#include "base/rects.hpp"

namespace hitlens::app {
namespace {

/// A stretch of this many edges is not halved: copying it is as quick as testing its halves.
constexpr std::size_t shortest_stretch = 8;

}  // namespace

bool EdgeIndex::is_worthwhile(const Shapes& polygons) {
  constexpr std::size_t most_without_index = 128;  // Twice the corners of an ellipse.
  return vertex_count(polygons) > most_without_index;
}

EdgeIndex::EdgeIndex(Shapes polygons) {
  std::vector<BoxTree::Item> items;
  const auto add = [&](Ring points, bool is_hole) {
    IndexedRing& ring = rings_.emplace_back(IndexedRing{std::move(points), is_hole});
    if (!ring.points.empty())
      items.push_back({ring.measure(1, 0, ring.points.size()), static_cast<int>(rings_.size()) - 1});
  };
  for (Shape& polygon : polygons) {
    add(polygon.outline(), false);
    for (Ring& hole : polygon.holes) add(std::move(hole), true);
  }
  tree_ = BoxTree(std::move(items));
}

Rect EdgeIndex::IndexedRing::measure(std::size_t stretch, std::size_t first, std::size_t last) {
  Rect box;
  if (last - first <= shortest_stretch) {
    for (std::size_t i = first; i <= last; ++i)
      box = united(box, pixel_rect(pixel_at(points[i % points.size()])));
  } else {
    const std::size_t middle = (first + last) / 2;
    box = united(measure(2 * stretch, first, middle), measure(2 * stretch + 1, middle, last));
  }
  boxes.resize(std::max(boxes.size(), stretch + 1));
  return boxes[stretch] = box;
}

/// Adds all but corner `last`, with which the next stretch starts.
void EdgeIndex::IndexedRing::add_corners(std::size_t stretch, std::size_t first, std::size_t last, Rect area,
                                         Ring& to) const {
  if (!intersects(boxes[stretch], area)) {
    // The stretch and a shortcut between its ends both stay in its box, so swapping them changes no point
    // outside that box. The shortcut is bent a little, so that it never runs along another edge: the polygon
    // library would count the two as one.
    constexpr double bend = 0.37;
    const Vec2 along = points[last % points.size()] - points[first];
    if (along == Vec2{}) return;
    to.push_back(points[first]);
    to.push_back(points[first] + along * 0.5 + Vec2{along.y, -along.x} * (bend / length(along)));
  } else if (last - first <= shortest_stretch) {
    for (std::size_t i = first; i < last; ++i) to.push_back(points[i]);
  } else {
    const std::size_t middle = (first + last) / 2;
    add_corners(2 * stretch, first, middle, area, to);
    add_corners(2 * stretch + 1, middle, last, area, to);
  }
}

Shapes EdgeIndex::around(Rect area) const {
  area = inflated(area, 2);  // So that a bent shortcut stays clear of it.
  std::vector<int> found;
  tree_.query(area, [&](int ring) { found.push_back(ring); });
  std::ranges::sort(found);
  Shapes polygons;
  for (const int index : found) {
    const IndexedRing& ring = rings_[index];
    Ring corners;
    ring.add_corners(1, 0, ring.points.size(), area, corners);
    // A hole lies within its outer ring's box, so that ring was found just before.
    if (ring.is_hole && !polygons.empty())
      polygons.back().holes.push_back(std::move(corners));
    else
      polygons.push_back({.points = std::move(corners)});
  }
  for (Shape& polygon : polygons)
    std::erase_if(polygon.holes, [](const Ring& hole) { return hole.size() < 3; });
  std::erase_if(polygons, [](const Shape& polygon) { return polygon.points.size() < 3; });
  return polygons;
}

}  // namespace hitlens::app
