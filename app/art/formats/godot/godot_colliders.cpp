#include "art/formats/godot/godot_colliders.hpp"

#include <algorithm>
#include <utility>

namespace hitlens::app {
namespace {

/// Segments that each start where the last one ends, and so come back to the first. Else it has no points.
Shape godot_segment_loop(const GodotProperty& segments) {
  const Ring ends = godot_polygon(segments).points;
  Shape polygon;
  for (std::size_t i = 0; i + 1 < ends.size(); i += 2) {
    if (ends[i + 1] != ends[(i + 2) % ends.size()]) return {};
    polygon.points.push_back(ends[i]);
  }
  return polygon;
}

std::optional<Shape> godot_node_shape(GodotProject& project, const GodotNode& node) {
  Shape shape = godot_polygon(node["polygon"]);
  bool hollow = node["build_mode"].flag(false);
  if (node.type == "CollisionShape2D") {
    const auto resource = project.follow(node["shape"]);
    if (!resource) return std::nullopt;
    shape = godot_resource_shape(*resource);
    hollow = resource->type == "ConcavePolygonShape2D";
  }
  project.spend(shape.points.size());
  if (shape.kind == Shape::Kind::polygon && shape.points.size() < 3) {
    project.warn(node.place(), "its shape has no area, and is left out");
    return std::nullopt;
  }
  if (hollow) project.warn(node.place(), "in Godot only its edges collide; here it is filled");
  return shape;
}

void warn_if_godot_shape_moves(GodotProject& project, const GodotNode& node, const GodotTracks& tracks) {
  for (const auto& entry : tracks) {
    for (const char* part : {"position", "rotation", "scale", "shape", "polygon"}) {
      if (entry.first.starts_with(part))
        project.warn(node.place(),
                     "an animation changes its " + std::string(part) + "; the saved one is used");
    }
  }
}

}  // namespace

Shape godot_polygon(const GodotProperty& points) {
  const std::vector<double> n = points.numbers();
  Shape polygon;
  for (std::size_t i = 0; i + 1 < n.size(); i += 2) polygon.points.push_back({n[i], n[i + 1]});
  return polygon;
}

// The fallbacks are Godot's defaults.
Shape godot_resource_shape(const GodotResource& shape) {
  if (shape.type == "RectangleShape2D") {
    const Vec2 half = shape["extents"].vector(shape["size"].vector({20, 20}) * 0.5);
    if (half.x == 0 || half.y == 0) return {};
    return {Shape::Kind::rect, {Vec2{} - half, half}};
  }
  if (shape.type == "ConvexPolygonShape2D") return godot_polygon(shape["points"]);
  if (shape.type == "ConcavePolygonShape2D") return godot_segment_loop(shape["segments"]);
  const double radius = shape["radius"].number(10);
  if (shape.section == nullptr || radius <= 0) return {};
  if (shape.type == "CircleShape2D") return {Shape::Kind::circle, {Vec2{}}, radius};
  if (shape.type != "CapsuleShape2D") return {};
  // The height includes the two caps in Godot 4 only.
  const double between =
      shape.file->format >= 3 ? shape["height"].number(30) - 2 * radius : shape["height"].number(20);
  const Vec2 end{0, std::max(0.0, between) / 2};
  return {Shape::Kind::capsule, {Vec2{} - end, end}, radius};
}

bool GodotCollider::on_during(const std::vector<GodotShowing>& showings) const {
  if (showings.empty()) return !disabled;
  return std::ranges::any_of(showings, [&](const GodotShowing& showing) {
    const auto tracks = showing.clip->nodes.find(node);
    if (tracks == showing.clip->nodes.end() || !tracks->second.contains("disabled")) return !disabled;
    const GodotTrack& track = tracks->second.at("disabled");
    // Before a track's first key, the shape is on or off as the scene saved it.
    bool on = track.begin()->first > showing.from + 1e-4 ? !disabled
                                                         : !godot_value_at(track, showing.from).flag(false);
    for (auto key = track.upper_bound(showing.from);
         !on && key != track.end() && key->first < showing.to - 1e-4; ++key)
      on = !key->second.flag(false);
    return on;
  });
}

std::vector<GodotCollider> read_godot_colliders(GodotProject& project, const GodotTree& tree,
                                                const GodotClips& clips, const std::vector<int>& nodes) {
  std::vector<GodotCollider> colliders;
  std::map<int, std::string> group_of_body;
  std::map<std::string_view, int> uses_of_name;
  for (const int index : nodes) {
    const GodotNode& node = tree[index];
    if (node.parent < 0 || !(tree[node.parent].is_body() || tree[node.parent].type.empty())) {
      project.warn(node.place(),
                   "its parent is no body or area, so it collides with nothing, and is left out");
      continue;
    }
    auto shape = godot_node_shape(project, node);
    if (!shape) continue;
    const auto [group, is_new] = group_of_body.try_emplace(node.parent);
    if (is_new) {
      // The root's name changes with each instance, so its group has the name of its first shape.
      const std::string_view name = node.parent == 0 ? node.name : tree[node.parent].name;
      group->second = name;
      if (const int use = ++uses_of_name[name]; use > 1) group->second += "_" + std::to_string(use);
    }
    for (const GodotClip* clip : clips.of(index))
      warn_if_godot_shape_moves(project, node, clip->nodes.at(index));
    colliders.push_back({index, group->second, *std::move(shape), node["disabled"].flag(false)});
  }
  return colliders;
}

}  // namespace hitlens::app
