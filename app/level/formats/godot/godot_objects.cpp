#include "level/formats/godot/godot_objects.hpp"

#include "art/formats/godot/godot_colliders.hpp"
#include "base/text.hpp"
#include "level/roles/conventions.hpp"

namespace hitlens::app {
namespace {

bool is_godot_character(const GodotNode& node) {
  return node.type == "CharacterBody2D" || node.type == "KinematicBody2D" || node.type == "RigidBody2D";
}

bool is_godot_drawing(const GodotNode& node) {
  return node.is_sprite() || node.type.ends_with("Rect") || node.type == "Polygon2D" ||
         node.type == "Line2D" || node.type == "MeshInstance2D" || node.type.starts_with("Panel");
}

/// The file's name, without its extension.
std::string godot_script_name(const GodotNode& node) {
  const GodotProperty script = node["script"];
  if (!script || script.value->text != "ExtResource") return "";
  const auto entry = script.file->external.find(script.word());
  return entry != script.file->external.end() ? fs::path(entry->second.attribute("path")).stem().string()
                                              : "";
}

class GodotObjectFinder {
 public:
  GodotObjectFinder(GodotFiles& files, const GodotNodes& nodes) : files_(files), nodes_(nodes) {}

  std::vector<GodotObject> find() && {
    std::vector<int> owners(nodes_.size(), -1);
    std::vector<bool> is_carried_by_character(nodes_.size());
    for (int i = 0; i < nodes_.size(); ++i) {
      const GodotPlacedNode& own = nodes_[i];
      if (own.parent >= 0) {
        owners[i] = owners[own.parent];
        is_carried_by_character[i] =
            is_carried_by_character[own.parent] ||
            (is_godot_character(*nodes_[own.parent].node) && !nodes_[own.parent].holds_cells);
      }
      if (is_carried_by_character[i] || !own.is_fixed) continue;
      // An instance that only gathers others, such as a room's furniture, names none of them.
      const bool gathers = owners[i] >= 0 && !nodes_[owners[i]].node->is_body() && own.node->is_body();
      if (own.scene != nullptr && !own.holds_cells && (owners[i] < 0 || gathers)) owners[i] = i;
      add_node(i, owners[i] >= 0 ? owners[i] : i);
    }
    return std::move(objects_);
  }

 private:
  void add_node(int index, int owner) {
    const GodotPlacedNode& own = nodes_[index];
    const std::string_view type = own.node->type;
    if (own.node->is_body()) return own.is_disabled ? void() : add_body(index, owner);
    if (index != owner || index == 0 || own.holds_cells) return;
    const bool is_marker =
        type == "Marker2D" || type == "Position2D" || (type == "Node2D" && own.children.empty());
    const bool is_placed = type.ends_with("2D") || own.node->is_sprite();
    if (is_marker || (own.scene != nullptr && is_placed && !nodes_.any_below(index, &GodotNode::is_body)))
      objects_.push_back(object_of(index, owner));
  }

  [[nodiscard]] GodotObject object_of(int index, int owner) const {
    const GodotPlacedNode& own = nodes_[index];
    const GodotPlacedNode& named = nodes_[owner];
    GodotObject object{named.parent > 0 ? std::string(nodes_[named.parent].node->name) : "Nodes",
                       {},
                       own.to_level.origin,
                       {},
                       GodotPhysics::of(*own.node)};
    Stamp& about = object.about;
    about.id = own.path.empty() ? "." : own.path;
    about.name = "node " + in_quotes(about.id);
    about.own_name = named.node->name;
    if (named.scene != nullptr) about.label = named.scene->path.stem().string();
    if (index != owner) about.tags.emplace_back(own.node->name);
    for (const GodotNode* node : {named.node, own.node}) {
      about.tags.insert(about.tags.end(), node->groups.begin(), node->groups.end());
      if (const std::string script = godot_script_name(*node); !script.empty()) about.tags.push_back(script);
      // A script's exported variables are among these.
      for (const auto& [name, property] : node->properties) {
        if (property && (property.value->kind == GodotValue::Kind::number ||
                         property.value->kind == GodotValue::Kind::text))
          about.properties[std::string(name)] = property.word();
      }
    }
    about.properties["node"] = own.node->type;
    about.is_drawn_by_game = !named.holds_cells && nodes_.any_below(owner, is_godot_drawing);
    return object;
  }

  [[nodiscard]] GodotOutline outline_of(const GodotPlacedNode& shape) const {
    const GodotNode& node = *shape.node;
    if (node.type == "CollisionShape2D") return files_.outline_of(node["shape"]).placed(shape.to_level);
    Shape polygon = godot_polygon(node["polygon"]);
    files_.project.spend(polygon.points.size());
    const bool is_hollow = node["build_mode"].flag(false);
    if (polygon.points.size() < (is_hollow ? 2U : 3U)) return {};
    if (!is_hollow) return GodotOutline{.areas{polygon}}.placed(shape.to_level);
    polygon.points.push_back(polygon.points[0]);
    return GodotOutline{.lines{polygon.points}}.placed(shape.to_level);
  }

  /// A wall is an object for each shape, since each may be one-way, and they may lie far apart.
  void add_body(int index, int owner) {
    const GodotPlacedNode& own = nodes_[index];
    const bool is_wall = own.node->type == "StaticBody2D" && !own.is_carried;
    GodotObject object = object_of(index, owner);
    Stamp& about = object.about;
    // A script or an animation may take a wall away, as from a door.
    about.may_not_stop =
        is_wall && !nodes_[owner].holds_cells && nodes_.any_below(owner, [](const GodotNode& node) {
          return node["script"] || node.type == "AnimationPlayer";
        });
    for (const int child : own.children) {
      const GodotPlacedNode& shape = nodes_[child];
      if (!shape.node->is_shape() || (*shape.node)["disabled"].flag(false)) continue;
      const GodotOutline outline = outline_of(shape);
      if (outline.empty()) continue;
      if (!is_wall) {
        object.outline.add(outline);
        if (outline.half_plane) object.outline.half_plane = outline.half_plane;
        continue;
      }
      GodotObject& wall = objects_.emplace_back(object);
      wall.outline = outline;
      wall.at = shape.to_level.origin;
      wall.about.id = shape.path;
      wall.about.name = "node " + in_quotes(shape.path);
      const bool is_one_way = (*shape.node)["one_way_collision"].flag(false);
      wall.about.stated_role = is_one_way ? LevelRole::one_way : LevelRole::solid;
      // A one-way shape may be turned, and a script may let the player drop through it.
      wall.about.may_not_stop |= is_one_way;
    }
    if (is_wall) return;
    if (own.node->type == "AnimatableBody2D" || own.node->type == "StaticBody2D")
      about.stated_role = LevelRole::mover;
    about.is_character = is_godot_character(*own.node);
    if (about.is_character && is_the_player(about, index)) {
      about.stated_role = LevelRole::start;
      about.is_players_body = !object.outline.areas.empty();
    }
    objects_.push_back(std::move(object));
  }

  [[nodiscard]] bool is_the_player(const Stamp& about, int index) const {
    const auto says_player = [](const std::string& name) { return start_likeness(name) >= 2; };
    return says_player(about.own_name) || says_player(about.label) ||
           std::ranges::any_of(about.tags, says_player) ||
           nodes_.any_below(index, [](const GodotNode& node) { return node.type == "Camera2D"; });
  }

  GodotFiles& files_;
  const GodotNodes& nodes_;
  std::vector<GodotObject> objects_;
};

}  // namespace

std::vector<GodotObject> godot_objects_of(GodotFiles& files, const GodotNodes& nodes) {
  return GodotObjectFinder(files, nodes).find();
}

}  // namespace hitlens::app
