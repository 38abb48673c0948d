// Levels for the tests and the benchmark.
#pragma once

#include <fmt/format.h>

#include "common/fixtures.hpp"

namespace hitlens::app {

/// Writes t.tsx and t.png, with tiles of 16 px. From gid 1 they are:
///   block         whole, in art and shape
///   low_by_1      its shape starts 1 px too low
///   shape_only    a whole shape, and no art
///   art_only      whole art, and no shape
///   small_corner  4 x 8 in its top-left corner
///   narrow_by_1   its shape starts 1 px too far right
///   slope         it rises to the right
void write_test_tileset(Scratch& scratch);

/// Cells with commas, with each of those names, and "air", replaced by its gid. Other cells stay as they are.
std::string gids_of(const std::string& cells);
/// A tile layer with these XML attributes and cells.
std::string tile_layer(const std::string& attributes, const std::string& cells);

/// A map with one layer, "g", whose rows are such cells. `more` follows the layer.
TestPath write_test_map(Scratch& scratch, const std::vector<std::string>& rows, const std::string& more = "",
                        const std::string& name = "m.tmx");

/// An object layer with one object of 12 x 12 that is called "spawn".
inline std::string spawn_at(int x, int y) {
  return fmt::format(
      R"(<objectgroup name="actors"><object id="1" name="spawn" x="{}" y="{}" width="12" height="12"/></objectgroup>)",
      x, y);
}

/// The gids as Tiled's base64, compressed with zlib.
std::string packed_gids(const std::vector<std::uint32_t>& gids);

/// An LDtk project on t.png. Its layer "Collisions" is an IntGrid with the values 1 "dirt" and 2 "ladder".
/// `holder` is the keys that hold its levels.
std::string ldtk_project(const std::string& holder);
/// One of its levels, 3 x 2 cells. `tiles` are that layer's auto-tiles, and `more` the layers above it.
std::string ldtk_level(const std::string& name, const std::string& values, const std::string& tiles = "",
                       const std::string& more = "");

}  // namespace hitlens::app
