// LDtk's JSON. Its lists of tiles and cells may have millions of items, so they are kept as plain bytes.
#pragma once

#include <vector>

#include "io/json_value.hpp"

namespace hitlens::app {

/// One entry of `gridTiles` or `autoLayerTiles`.
struct LdtkTile {
  Point at;
  Point source;
  int flips = 0;  ///< Below 0 for an entry that is no sound tile.
  int id = 0;
  int alpha = 255;
};

/// Parses a project or a level's own file. Those lists can then only be read with the two calls below.
Json parse_ldtk(ParseContext& context);
std::vector<LdtkTile> ldtk_tiles_in(const JsonValue& list);
/// Of `intGridCsv`. What is no value is -1.
std::vector<int> ldtk_values_in(const JsonValue& list);

}  // namespace hitlens::app
