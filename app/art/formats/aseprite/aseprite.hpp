// Aseprite's own files (.aseprite, .ase).
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "art/asset.hpp"

namespace hitlens::app {

/// The signature follows the file's size.
inline bool is_aseprite(std::string_view bytes) {
  return bytes.size() >= 6 && bytes.substr(4, 2) == "\xE0\xA5";
}
/// Each frame is the chosen layers, flattened; see choose_layers().
Asset read_aseprite(std::string_view bytes, const fs::path& file, Progress& progress,
                    const LayerChoice& choice = {});
std::vector<ArtLayer> read_aseprite_layers(std::string_view bytes, const fs::path& file);

namespace aseprite {

/// A layer or a group. The file lists them from the bottom up, each group just before its members.
struct Layer {
  bool visible = true;  ///< After the LayerChoice. Never for a reference layer.
  bool background = false;
  bool is_group = false;
  int level = 0;  ///< How many groups it is inside.
  int opacity = 255;
  std::uint32_t tileset = 0;
};

/// What one layer shows on one frame.
struct Cel {
  enum class Kind : std::uint8_t { raw, compressed, tilemap };
  Kind kind = Kind::raw;
  Point at;
  Point size;  ///< In pixels, or in tiles.
  int opacity = 255;
  int z_index = 0;
  std::string_view data;  ///< Points into the file's bytes.
  int tile_bytes = 4;
  std::array<std::uint32_t, 4> tile_masks{};  ///< The id, then the flips in x, in y and across the diagonal.
};

/// The pictures that the cells of a tilemap cel refer to.
struct Tileset {
  Point tile_size;
  std::uint32_t count = 0;
  std::optional<std::string> pixels;  ///< Tile after tile; absent when they are in another file.
};

/// The file as far as it has been read.
struct Sheet {
  fs::path file;
  Point size;
  int pixel_bytes = 4;  ///< 4 for RGBA, 2 for greyscale, 1 for indexed.
  int transparent_index = 0;
  bool groups_have_opacity = false;
  std::array<Color, 256> palette{};
  std::vector<Layer> layers;
  std::map<std::uint32_t, Tileset> tilesets;
  std::vector<std::map<std::size_t, Cel>> cels;  ///< By frame, then by layer.
};

/// Refuses data that gives more or fewer bytes than `size`.
std::string inflate_exactly(std::string_view compressed, std::size_t size, const fs::path& file);
/// Flattens the last frame that was read.
Image flatten(const Sheet& sheet);

}  // namespace aseprite
}  // namespace hitlens::app
