#include "level/formats/godot/godot_nodes.hpp"

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

/// The part that does not depend on where the node stands.
GodotPlacedNode godot_node_under(const GodotPlacedNode& parent, const GodotNode& node) {
  constexpr double process_disabled = 4;
  constexpr int highest_z = 4096;
  const bool is_apart =
      node.type.starts_with("Parallax") || node.type == "CanvasLayer" || node.type.ends_with("Viewport");
  const double process = node["process_mode"].number(0);
  const int z =
      static_cast<int>(node["z_index"].number(0)) + (node["z_as_relative"].flag(true) ? parent.z : 0);
  return {.node = &node,
          .scene = node.scene,
          .tint = multiplied_by(parent.tint, godot_color(node["modulate"])),
          .z = std::clamp(z, -highest_z, highest_z),
          .is_visible = parent.is_visible && node["visible"].flag(true),
          .is_fixed = parent.is_fixed && !is_apart,
          .is_carried = parent.is_carried || node.type == "PathFollow2D",
          .is_disabled = process == 0 ? parent.is_disabled : process == process_disabled};
}

}  // namespace

GodotNodes::GodotNodes(GodotFiles& files, const GodotFile& scene) : files_(files) {
  add_scene(scene, -1, {}, "");
  // Tiles that are scenes add nodes on the way, and those may have tile maps too.
  for (int i = 0; i < size(); ++i) add_tile_layers(i);
  for (int i = size() - 1; i > 0; --i) nodes_[nodes_[i].parent].holds_cells |= nodes_[i].holds_cells;
}

void GodotNodes::add_scene(const GodotFile& scene, int parent, const ShapeTransform& placing,
                           const std::string& path) {
  const GodotTree& tree = trees_.try_emplace(&scene, files_.project, scene).first->second;
  if (nodes_.size() + tree.size() > limits::sprites)
    throw OverLimit(files_.project.context().file, "is over the limit of 200,000 nodes");
  const std::vector<ShapeTransform> transforms = tree.transforms();
  const int first = size();
  for (int i = 0; i < tree.size(); ++i) {
    const int above = i == 0 ? parent : first + tree[i].parent;
    GodotPlacedNode placed = godot_node_under(above >= 0 ? nodes_[above] : GodotPlacedNode(), tree[i]);
    placed.parent = above;
    placed.to_level = placing * transforms[i];
    placed.path = i == 0 ? path
                         : fmt::format("{}{}{}", nodes_[above].path, nodes_[above].path.empty() ? "" : "/",
                                       tree[i].name);
    constexpr std::size_t longest_path = 4096;  // It also ends a tile that places its own scene.
    if (placed.path.size() > longest_path)
      throw OverLimit(files_.project.context().file, "a node's path is longer than the limit of 4,096 bytes");
    if (i == 0) placed.scene = parent >= 0 ? &scene : nullptr;
    if (above >= 0) nodes_[above].children.push_back(size());
    nodes_.push_back(std::move(placed));
  }
}

void GodotNodes::add_tile_layers(int node) {
  GodotPlacedNode& own = nodes_[node];
  if (!own.node->has_cells()) return;
  own.holds_cells = true;
  if ((*own.node)["tile_data"])
    own.tile_layers.push_back(godot3_tile_layer(files_, *own.node));
  else
    own.tile_layers = godot4_tile_layers(files_, *own.node);
  for (const GodotTileLayer& layer : own.tile_layers) {
    // Cells cost far less than nodes and keys, so 16 of them count as one.
    files_.project.spend(layer.cells.size() / 16);
    if (!layer.has_scenes || !layer.is_enabled) continue;
    std::map<std::uint64_t, const GodotFile*> scenes;
    for (const GodotCell& cell : layer.cells) {
      const auto [known, is_new] = scenes.try_emplace(cell.tile);
      if (is_new) known->second = layer.tile_of(cell.tile).value_or(GodotTile()).scene;
      if (known->second != nullptr)
        add_scene(*known->second, node, own.to_level * ShapeTransform::moving(layer.origin_of(cell.cell)),
                  fmt::format("{}/{}", own.path, point_text(cell.cell)));
    }
  }
}

bool GodotNodes::any_below(int node, const std::function<bool(const GodotNode&)>& accepts) const {
  for (std::vector<int> waiting{node}; !waiting.empty();) {
    const GodotPlacedNode& next = nodes_[waiting.back()];
    waiting.pop_back();
    files_.project.spend(1);
    if (accepts(*next.node)) return true;
    waiting.insert(waiting.end(), next.children.begin(), next.children.end());
  }
  return false;
}

}  // namespace hitlens::app
