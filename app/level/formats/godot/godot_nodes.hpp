// A Godot level's nodes, each where it stands.
#pragma once

#include <deque>

#include "level/formats/godot/godot_tiles.hpp"

namespace hitlens::app {

/// One node, with what it takes over from those above it.
struct GodotPlacedNode {
  const GodotNode* node = nullptr;
  int parent = -1;
  std::vector<int> children;
  std::string path;
  const GodotFile* scene = nullptr;  ///< The one that it is an instance of.
  ShapeTransform to_level;
  Color tint = rgb(0xFFFFFF);
  int z = 0;
  bool is_visible = true;
  bool is_fixed = true;      ///< It is no part of a parallax or of the screen.
  bool is_carried = false;   ///< Along a path.
  bool is_disabled = false;  ///< Its bodies are out of the world.
  bool holds_cells = false;  ///< It or one below it has a tile map.
  std::vector<GodotTileLayer> tile_layers;
};

/// The nodes of a scene, and of the scenes that its tiles place. A parent comes before its children.
class GodotNodes {
 public:
  GodotNodes(GodotFiles& files, const GodotFile& scene);

  [[nodiscard]] int size() const { return static_cast<int>(nodes_.size()); }
  [[nodiscard]] const GodotPlacedNode& operator[](int node) const { return nodes_[node]; }
  /// Whether `accepts` is true of a node or of any below it.
  [[nodiscard]] bool any_below(int node, const std::function<bool(const GodotNode&)>& accepts) const;

 private:
  void add_scene(const GodotFile& scene, int parent, const ShapeTransform& placing, const std::string& path);
  void add_tile_layers(int node);

  GodotFiles& files_;
  std::map<const GodotFile*, GodotTree> trees_;
  std::deque<GodotPlacedNode> nodes_;
};

}  // namespace hitlens::app
