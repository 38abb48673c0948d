// Levels for the tests and the benchmark.
#pragma once

#include <fmt/format.h>

#include "common/fixtures.hpp"

namespace hitlens::app {

/// Writes t.tsx and t.png, with tiles of 16 px. By gid: 1 is whole; 2 has a shape 1 px too low; 3 has a shape
/// and no art; 4 has art and no shape; 5 is 4 x 8 in its top-left corner; 6 has a shape 1 px too narrow; 7 is
/// a slope that rises to the right.
void write_test_tileset(Scratch& scratch);

/// A map of those tiles with one layer, "g", whose rows are gids with commas. `more` follows the layer.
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
