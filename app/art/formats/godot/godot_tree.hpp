// A Godot scene's nodes.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "art/formats/godot/godot_project.hpp"
#include "base/shape_transform.hpp"

namespace hitlens::app {

/// One node, with the overrides of every scene that holds it applied.
struct GodotNode {
  std::string_view name;
  std::string_view type;  ///< Empty when it comes from a scene that could not be read.
  int parent = -1;
  bool instanced = false;            ///< It and its art are those of a scene that this one merely places.
  const GodotFile* scene = nullptr;  ///< The one that it is an instance of, or inherits.
  std::vector<std::string_view> groups;
  std::map<std::string_view, GodotProperty> properties;
  std::map<std::string_view, int> children;

  [[nodiscard]] GodotProperty operator[](std::string_view property) const;
  [[nodiscard]] bool is_animated_sprite() const {
    return type == "AnimatedSprite" || type == "AnimatedSprite2D";
  }
  [[nodiscard]] bool is_sprite() const {
    return type == "Sprite" || type == "Sprite2D" || is_animated_sprite();
  }
  [[nodiscard]] bool is_shape() const { return type == "CollisionShape2D" || type == "CollisionPolygon2D"; }
  /// A body or an area: what shapes belong to.
  [[nodiscard]] bool is_body() const {
    return type == "Area2D" || type.ends_with("Body2D") || type == "PhysicalBone2D";
  }
  /// Whether it has the cells of a tile map.
  [[nodiscard]] bool has_cells() const;
  /// A sprite's texture, or an animated one's SpriteFrames.
  [[nodiscard]] GodotProperty art() const;
  /// For messages.
  [[nodiscard]] std::string place() const;
};

/// The nodes of a scene, with the scenes that it inherits and instances filled in. The root is the first, and
/// a parent comes before its children.
class GodotTree {
 public:
  GodotTree(GodotProject& project, const GodotFile& scene);

  [[nodiscard]] int size() const { return static_cast<int>(nodes_.size()); }
  [[nodiscard]] const GodotNode& operator[](int node) const { return nodes_[node]; }
  /// Follows a path such as "../Body/Sprite" or "%Sprite".
  [[nodiscard]] std::optional<int> find(int from, std::string_view path) const;
  /// For each node, from its own space to the scene's.
  [[nodiscard]] std::vector<ShapeTransform> transforms() const;

 private:
  void add_scene(const GodotFile& scene, int root, bool instanced);
  std::optional<int> node_for(const GodotSection& section, int root, bool instanced);

  GodotProject& project_;
  std::vector<GodotNode> nodes_;
  std::map<std::string_view, int> unique_names_;
  std::vector<const GodotFile*> open_scenes_;  ///< Each holds the next.
};

/// Whether a scene has cells in a tile map of its own, or of a scene that it inherits or instances.
bool holds_godot_tile_map(const fs::path& file);

}  // namespace hitlens::app
