// The cells and tiles of Godot's tile maps, in one form for all its versions.
#pragma once

#include <functional>

#include "level/formats/godot/godot_parts.hpp"

namespace hitlens::app {

struct GodotTileShape {
  GodotOutline outline;
  bool is_one_way = false;
  int physics_layer = 0;
  GodotPhysics physics;
};

/// A tile with one set of flips. Coordinates are from its cell's origin.
struct GodotTile {
  Stamp about;  ///< Its names and properties.
  GodotPicture picture;
  ShapeTransform placing;  ///< From the picture's corner.
  std::vector<GodotTileShape> shapes;
  const GodotFile* scene = nullptr;  ///< What it places, in place of all that.
};

struct GodotCell {
  Point cell;
  std::uint64_t tile = 0;  ///< The same for the cells that show one tile in one way.
};

/// A TileMapLayer, or one layer of a TileMap. It lasts as long as its GodotFiles.
struct GodotTileLayer {
  std::string name;
  bool is_enabled = true;
  bool collides = true;
  bool has_physics = false;  ///< Some tile of its set has a shape.
  bool has_scenes = false;
  int z = 0;
  Color tint = rgb(0xFFFFFF);
  Vec2 cell_size;
  Shape cell_shape;  ///< From a cell's origin.
  bool is_square = true;
  std::vector<GodotCell> cells;
  std::function<Vec2(Point cell)> origin_of;
  /// Nothing for a tile that the set has lost, which Godot passes over too.
  std::function<std::optional<GodotTile>(std::uint64_t tile)> tile_of;
};

/// These throw Error for cells that are damaged.
std::vector<GodotTileLayer> godot4_tile_layers(GodotFiles& files, const GodotNode& node);
GodotTileLayer godot3_tile_layer(GodotFiles& files, const GodotNode& node);

/// From whole numbers, `stride` of them for each cell. The first is its place, and the rest its tile.
std::vector<GodotCell> godot_listed_cells(const GodotProperty& data, std::size_t stride);
/// Names the line of the property.
[[noreturn]] void refuse_godot_cells(const GodotProperty& data, const std::string& cause);

}  // namespace hitlens::app
