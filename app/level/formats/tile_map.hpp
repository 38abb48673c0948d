// A grid of tiles as a running game has it: a recording's `tile_map`, and the file that it is saved as.
// docs/recording-format.md describes the keys.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/json_value.hpp"
#include "level/formats/level_builder.hpp"

namespace hitlens::app {

/// One entry of a tile map's `tiles`.
struct MapTile {
  std::optional<std::string> art;  ///< A recording's name for a picture, or in a file its path.
  std::optional<Rect> region;      ///< The whole picture when absent.
  Vec2 offset;                     ///< Of the picture's corner from the cell's.
  bool transpose = false;
  bool flip_x = false;
  bool flip_y = false;
  bool solid = false;
  bool one_way = false;
  Shapes shapes;  ///< From the cell's corner. They collide in place of the whole cell.
};

struct TileMap {
  Vec2 cell;  ///< Its size in pixels, before `scale`.
  int columns = 0;
  std::vector<MapTile> tiles;
  std::vector<int> cells;  ///< Row by row. 0 is empty, and n is tiles[n - 1].
  Vec2 scale{1, 1};        ///< A recording has it on the sprite, and a file among these keys.
};

/// A picture that a recording's tiles are cut from.
struct TileSheet {
  AssetRef ref;
  std::string source;  ///< As on its art line.
};

/// A tile map that lies in a recording. Its cells are read when they are needed, since a game may give the
/// map again in any tick.
struct EmbeddedTileMap {
  std::function<TileMap()> read;            ///< Any thread may call it. Throws Error.
  std::map<std::string, TileSheet> sheets;  ///< By the names that the tiles give.
};

/// Parses the text of a tile map's object. Throws Error, at once when it has too many cells.
TileMap parse_tile_map(std::string text, ParseContext& context, const std::string& place = {});
/// All the keys but `scale`.
Json json_of(const TileMap& map);
/// The text of a file that holds just this level.
std::string tile_map_file_text(const TileMap& map);

using SheetOpener = std::function<LevelImages::Opened(const std::string& art)>;
/// A level of one layer. `file` names it in messages.
LevelBuilder build_tile_map(const TileMap& map, const fs::path& file, const std::string& name,
                            const SheetOpener& open_sheet);
LevelBuilder read_tile_map_file(FileLoad& load);

}  // namespace hitlens::app
