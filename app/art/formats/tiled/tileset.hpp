// A Tiled tileset as a plain value.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "art/asset.hpp"
#include "art/formats/tiled/tiled_objects.hpp"

namespace hitlens::app {

/// A tile that the tileset says something about. A sheet's other tiles are just its cells.
struct TilesetTile {
  struct Step {
    int tile = 0;
    int duration_ms = 0;
  };
  int id = 0;
  std::string label;       ///< Its class, or "".
  std::string frame_name;  ///< Its "frame" property, which hitlens exports.
  std::string image;       ///< As written; only in a collection.
  std::string embedded;    ///< The bytes of an image that lies in the file, in place of `image`.
  Rect part;               ///< Of that image. A size of 0 is the whole image's.
  Point image_size;        ///< As the file states it, for when the image is missing.
  Properties properties;
  std::vector<Step> animation;
  std::vector<TiledObject> objects;  ///< In pixels from the top-left corner of the tile's picture.
};

/// Either one sheet that a grid cuts, or a collection whose tiles each name an image.
struct Tileset {
  std::string name;
  fs::path folder;       ///< Where the images' paths start.
  std::string sheet;     ///< As written; "" in a collection.
  std::string embedded;  ///< The bytes of a sheet that lies in the file, in place of `sheet`.
  Grid grid;
  std::optional<Color> key;      ///< Of the sheet.
  Point offset;                  ///< How far every tile is drawn from its place.
  std::string object_alignment;  ///< Which point of a tile object its x, y is: "bottomleft", or "".
  bool fits_grid = false;        ///< Tiles are drawn at the map's tile size.
  bool keeps_aspect = false;     ///< A tile that is resized keeps its proportions.
  std::vector<TilesetTile> tiles;
  std::vector<fs::path> templates;
};

/// The colour under a key of Tiled's, "#RRGGBB" or "#AARRGGBB", with or without the "#". Nothing for "".
std::optional<Color> tiled_color(const TiledElement& element, const std::string& written);
/// The colour that an image's element makes transparent.
inline std::optional<Color> tiled_color_key(const TiledElement& element) {
  const auto key = tiled_color(element, element.image_text("trans", "transparentcolor"));
  return key ? std::optional(key->with_alpha(255)) : std::nullopt;
}

/// The bytes of the image that an element holds as base64, or none.
std::string tiled_embedded_image(const TiledElement& element);

/// From the root of a tileset's own file, or from an element inside a map.
Tileset read_tileset(const TiledElement& element);
Tileset read_tileset(ParseContext& context);

/// Whether a file is a tileset that hitlens exported: each of its tiles names a frame.
bool is_exported_tileset(const fs::path& file);

/// A tile's shapes, grouped by their class. Each object that has no area gets a warning.
std::vector<OwnCollider> tile_colliders(const TilesetTile& tile, ParseContext& context);

}  // namespace hitlens::app
