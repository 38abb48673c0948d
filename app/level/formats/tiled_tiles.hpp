// From a gid to a stamp, through a map's tilesets.
#pragma once

#include <deque>

#include "art/formats/tiled/tileset.hpp"
#include "level/formats/level_builder.hpp"
#include "level/formats/tiled_project.hpp"

namespace hitlens::app {

/// The tilesets of one map. Their images are opened only when a tile is used.
class TiledTiles {
 public:
  /// A stamp, and what is wrong with it if anything.
  struct Made {
    Stamp stamp;
    std::string fault;
  };

  TiledTiles(FileLoad& load, const TiledElement& map, const MapGrid& grid, const TiledClasses& classes,
             LevelImages& images);

  /// For a cell of a tile layer.
  Made cell(std::uint32_t gid);
  /// For a tile object, whose x, y is at `anchor` in the stamp.
  Made object(const TiledFields& fields, Vec2 anchor);

 private:
  struct Set {
    Tileset tileset;
    std::map<int, std::size_t> entries;  ///< Places in `tileset.tiles`, by id.
    std::string failure;
  };
  /// One tile of a set, before it is placed.
  struct Tile {
    const Tileset* tileset = nullptr;
    const TilesetTile* entry = nullptr;
    std::shared_ptr<const Image> image;
    Rect part;
    std::string name;
    std::string fault;
    int id = -1;
  };

  Set& add_set(const std::function<Tileset()>& read);
  const Set& external_set(const fs::path& file, const std::string& written);
  Tile tile_in(const Set& set, int id);
  Tile tile_of(std::uint32_t gid);
  /// `placing` takes the box of that size, in which the tile is drawn, to the stamp's coordinates.
  Made stamp_of(const Tile& tile, std::uint32_t gid, Vec2 size, const ShapeTransform& placing);

  FileLoad& load_;
  MapGrid grid_;
  const TiledClasses& classes_;
  LevelImages& images_;
  std::deque<Set> sets_;
  std::map<fs::path, const Set*> by_file_;
  std::map<std::int64_t, const Set*> by_first_gid_;
};

}  // namespace hitlens::app
