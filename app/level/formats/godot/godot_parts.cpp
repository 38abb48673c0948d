#include "level/formats/godot/godot_parts.hpp"

#include "art/formats/godot/godot_colliders.hpp"

namespace hitlens::app {

GodotOutline GodotOutline::placed(const ShapeTransform& by) const {
  GodotOutline moved;
  for (const Shape& area : areas) moved.areas.push_back(by.polygon(area));
  for (const Ring& line : lines) moved.lines.push_back(by.polygon({.points = line}).points);
  if (half_plane) moved.half_plane = by * *half_plane;
  return moved;
}

void GodotOutline::add(const GodotOutline& more) {
  areas.insert(areas.end(), more.areas.begin(), more.areas.end());
  lines.insert(lines.end(), more.lines.begin(), more.lines.end());
}

GodotPhysics GodotPhysics::of(const GodotNode& node) {
  return {godot_bits(node["collision_layer"], 1), godot_bits(node["collision_mask"], 1)};
}

std::uint32_t godot_bits(const GodotProperty& bits, std::uint32_t fallback) {
  if (!bits || !(std::abs(bits.value->number) <= UINT32_MAX)) return fallback;
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(bits.value->number));
}

Color godot_color(const GodotProperty& color) {
  if (!color) return rgb(0xFFFFFF);
  const std::vector<double> n = color.numbers(4);
  const auto byte = [&](std::size_t i) {
    return static_cast<std::uint8_t>(std::lround(255 * std::clamp(n[i], 0.0, 1.0)));
  };
  return {byte(0), byte(1), byte(2), byte(3)};
}

Rect godot_region(const GodotProperty& rect) {
  const std::vector<double> n = rect.numbers(4);
  const Point corner = rounded({n[0], n[1]});
  const Point size = rounded({n[2], n[3]});
  return {corner.x, corner.y, size.x, size.y};
}

ShapeTransform godot_transform(const GodotProperty& transform, const ShapeTransform& fallback) {
  if (!transform) return fallback;
  const std::vector<double> n = transform.numbers(6);
  return {{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}};
}

ShapeTransform godot_flips(bool transposes, bool flips_x, bool flips_y) {
  const auto mirror = ShapeTransform::scaling({flips_x ? -1.0 : 1.0, flips_y ? -1.0 : 1.0});
  return transposes ? mirror * ShapeTransform{{0, 1}, {1, 0}} : mirror;
}

GodotPicture GodotFiles::picture_of(const GodotProperty& texture, int depth) {
  constexpr int deepest = 8;  // It ends a circle of textures that wrap each other.
  const auto found = depth < deepest ? project.follow(texture) : std::nullopt;
  if (!found) return {};
  if (found->section == nullptr) {
    const auto& opened =
        images_.open(found->path.filename().string(), found->path.parent_path(), std::nullopt);
    return {opened.image, opened.image ? opened.image->rect() : Rect{}, found->path.stem().string(),
            opened.failure};
  }
  if (found->type == "CanvasTexture") return picture_of((*found)["diffuse_texture"], depth + 1);
  if (found->type == "AnimatedTexture") return picture_of((*found)["frame_0/texture"], depth + 1);
  if (found->type != "AtlasTexture") return {};
  const GodotPicture whole = picture_of((*found)["atlas"], depth + 1);
  const Rect region = godot_region((*found)["region"]);
  return region.empty() ? whole : whole.cut(region);
}

GodotOutline GodotFiles::outline_of(const GodotProperty& shape) {
  const auto found = project.follow(shape);
  if (!found) return {};
  const GodotResource& resource = *found;
  if (resource.type == "SegmentShape2D")
    return {.lines{{resource["a"].vector(), resource["b"].vector({0, 10})}}};
  if (resource.type == "WorldBoundaryShape2D" || resource.type == "LineShape2D") {
    const Vec2 normal = resource["normal"].vector({0, -1});
    const double distance = resource["distance"].number(resource["d"].number(0));
    return {.half_plane = ShapeTransform{{-normal.y, normal.x}, normal * -1, normal * distance}};
  }
  GodotOutline outline;
  if (resource.type == "ConcavePolygonShape2D") {
    const Ring ends = godot_polygon(resource["segments"]).points;
    project.spend(ends.size());
    for (std::size_t i = 0; i + 1 < ends.size(); i += 2) {
      if (outline.lines.empty() || outline.lines.back().back() != ends[i]) outline.lines.push_back({ends[i]});
      outline.lines.back().push_back(ends[i + 1]);
    }
    return outline;
  }
  const Shape area = godot_resource_shape(resource);
  project.spend(area.points.size());
  if (area.kind != Shape::Kind::polygon || area.points.size() > 2) outline.areas.push_back(area);
  return outline;
}

}  // namespace hitlens::app
