// Breaks hitboxes down into what every engine has: convex polygons and circles.
#include <iterator>

#include "art/hitboxes/export/export.hpp"
#include "art/hitboxes/hitboxes.hpp"
#include "art/hitboxes/polygons.hpp"
#include "io/json.hpp"

namespace hitlens::app {
namespace {

void add_parts(const Shape& shape, Fixture& fixture) {
  if (!shape.round()) {
    std::ranges::move(convex_pieces(shape), std::back_inserter(fixture.convex));
    return;
  }
  const Vec2 a = shape.points.front();
  const Vec2 b = shape.points.back();
  if (shape.radius <= 0) return;
  fixture.circles.push_back({Shape::Kind::circle, {a}, shape.radius});
  if (a == b) return;
  const Vec2 side = Vec2{a.y - b.y, b.x - a.x} * (shape.radius / length(b - a));
  fixture.circles.push_back({Shape::Kind::circle, {b}, shape.radius});
  fixture.convex.push_back({a - side, b - side, b + side, a + side});
}

void scale_shape(Shape& shape, double scale) {
  for (Vec2& point : shape.points) point = point * scale;
  for (Ring& hole : shape.holes) {
    for (Vec2& point : hole) point = point * scale;
  }
  shape.radius *= scale;
}

}  // namespace

std::string AssetShapes::name_of(const std::string& key) const {
  if (name.empty()) return key;
  // A plain image's one frame is called after its file, which need not be said twice.
  const bool is_plain =
      asset->frames.size() == 1 && key == as_json_holds_it(fs::path(ref.path).stem().string());
  return is_plain ? name : name + "/" + key;
}

void make_fixtures(AssetShapes& shapes, const ShapeExport& job) {
  // Turned inside out first, since asking each group about each frame is slow when both are many.
  std::map<std::string_view, std::vector<std::pair<const std::string*, const Shapes*>>> groups_by_key;
  for (const auto& [group, by_key] : shapes.hitboxes.groups) {
    for (const auto& [key, own] : by_key) groups_by_key[key].emplace_back(&group, &own);
  }
  const std::vector<std::string> keys = hitbox_keys(*shapes.asset);
  for (const int index : shapes.frames) {
    std::optional<Vec2> pivot = shapes.asset->frames[index].pivot;
    if (!shapes.pivots.empty()) pivot = shapes.pivots[index];
    if (pivot) pivot = *pivot * job.scale;
    for (const auto& [group, own] : groups_by_key[keys[index]]) {
      Fixture& fixture = shapes.fixtures.emplace_back(
          Fixture{index, keys[index], shapes.name_of(keys[index]), *group, pivot, *own});
      // Cut first, so that the pieces are the same at every scale.
      for (const Shape& shape : *own) add_parts(shape, fixture);
      for (Shape& shape : fixture.shapes) scale_shape(shape, job.scale);
      for (Shape& circle : fixture.circles) scale_shape(circle, job.scale);
      for (Ring& piece : fixture.convex) {
        for (Vec2& point : piece) point = point * job.scale;
      }
    }
  }
}

void make_measured_fixtures(AssetShapes& shapes, const ShapeExport& job) {
  make_fixtures(shapes, job);
  for (Fixture& fixture : shapes.fixtures) {
    const Misfit misfit = misfit_of(shapes.hitboxes.groups.at(fixture.group).at(fixture.key),
                                    shapes.asset->frames[fixture.index].image->mask(shapes.threshold));
    fixture.missed_pixels = misfit.missed.mask.count();
    fixture.added_pixels = misfit.added.mask.count();
  }
}

Json frame_entry(const AssetShapes& shapes, const Fixture& fixture) {
  Json entry{{"name", fixture.name}, {"group", fixture.group}};
  if (!shapes.name.empty()) entry.update({{"asset", shapes.ref.path}, {"frame_name", fixture.key}});
  return entry;
}

}  // namespace hitlens::app
