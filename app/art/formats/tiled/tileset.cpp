#include "art/formats/tiled/tileset.hpp"

#include "base/base64.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

/// The size of the diamond on which an isometric tileset's shapes are drawn.
std::optional<Vec2> tileset_diamond(const TiledElement& tileset) {
  const auto grid = tileset.child("grid");
  if (!grid || !same_ignoring_case(grid->text("orientation"), "isometric")) return std::nullopt;
  const Point size{grid->integer("width"), grid->integer("height")};
  if (std::min(size.x, size.y) < 1) grid->fail("the grid's sizes must be positive");
  return vec_of(size);
}

/// Both axes run along the diamond, in units of its height. It stands in the picture's bottom-left corner.
ShapeTransform diamond_projection(Vec2 diamond, double picture_height) {
  const double across = diamond.x / diamond.y / 2;
  return {{across, 0.5}, {-across, 0.5}, {diamond.x / 2, picture_height - diamond.y}};
}

TilesetTile tileset_tile(const TiledElement& element) {
  TilesetTile tile;
  tile.id = element.integer("id");
  if (tile.id < 0) element.fail("a tile's id cannot be negative");
  tile.label = element.label();
  tile.properties = element.properties();
  const auto stated = [&](const char* attribute, const char* key) {
    return static_cast<int>(std::clamp<double>(parse_number(element.image_text(attribute, key)).value_or(0),
                                               0, limits::image_side));
  };
  tile.image_size = {stated("width", "imagewidth"), stated("height", "imageheight")};
  if (tile.properties.contains("frame")) tile.frame_name = tile.properties.at("frame");
  tile.embedded = tiled_embedded_image(element);
  tile.image = element.image_text("source", "image");
  tile.part = {element.integer("x", 0), element.integer("y", 0), element.integer("width", 0),
               element.integer("height", 0)};
  for (const TiledElement& step : element.wrapped("frame", "animation"))
    tile.animation.push_back({step.integer("tileid"), step.integer("duration", 0)});
  return tile;
}

/// Before Tiled 1.2, JSON had the tiles' properties in a list of their own.
void add_old_tile_properties(const TiledElement& element, std::vector<TilesetTile>& tiles) {
  const auto list = element.node() ? std::nullopt : element.member("tileproperties");
  if (!list) return;
  std::map<int, std::size_t> places;
  for (std::size_t i = 0; i < tiles.size(); ++i) places[tiles[i].id] = i;
  for (const TiledElement& entry : element.children("", "tileproperties")) {
    const int id = entry.integer("id");
    const auto [place, is_new] = places.try_emplace(id, tiles.size());
    if (is_new) tiles.push_back({.id = id});
    for (const auto& [name, value] : entry.keys()) tiles[place->second].properties[name] = value;
  }
}

}  // namespace

std::optional<Color> tiled_color(const TiledElement& element, const std::string& written) {
  if (written.empty()) return std::nullopt;
  const std::string digits = written.substr(written.starts_with('#') ? 1 : 0);
  const bool has_alpha = digits.size() == 8;
  const auto color = ColorKey::parse(digits.substr(has_alpha ? 2 : 0));
  const auto alpha = ColorKey::parse(has_alpha ? "0000" + digits.substr(0, 2) : "0000FF");
  if (!color || !color->color || !alpha || !alpha->color)
    element.fail(in_quotes(written) + " is not a colour such as #FF00FF");
  return rgb(*color->color).with_alpha(static_cast<int>(*alpha->color));
}

std::string tiled_embedded_image(const TiledElement& element) {
  const auto image = element.node() ? element.child("image") : std::nullopt;
  const auto data = image ? image->child("data") : std::nullopt;
  if (!data) return {};
  auto bytes = from_base64(data->node().text().get());
  if (!bytes) data->fail("the image's data is not base64");
  return *std::move(bytes);
}

Tileset read_tileset(const TiledElement& element) {
  Tileset tileset;
  tileset.folder = home_folder(element.context().file);
  tileset.sheet = element.image_text("source", "image");
  tileset.embedded = tiled_embedded_image(element);
  const bool is_sheet = !tileset.sheet.empty() || !tileset.embedded.empty();
  tileset.key = tiled_color_key(element);
  tileset.name = element.text("name");
  tileset.object_alignment = lower_case(element.text("objectalignment"));
  tileset.fits_grid = element.text("tilerendersize") == "grid";
  tileset.keeps_aspect = element.text("fillmode") == "preserve-aspect-fit";
  const auto default_size = is_sheet ? std::nullopt : std::optional(0);
  const Grid grid{element.integer("tilewidth", default_size), element.integer("tileheight", default_size),
                  element.integer("margin", 0), element.integer("spacing", 0)};
  if (is_sheet && (std::min(grid.w, grid.h) < 1 || std::min(grid.margin, grid.spacing) < 0))
    element.fail("the tileset's sizes must be positive");
  tileset.grid = grid;
  if (const auto offset = element.child("tileoffset"))
    tileset.offset = {offset->integer("x", 0), offset->integer("y", 0)};

  const auto diamond = tileset_diamond(element);
  const std::vector<TiledElement> entries = element.children("tile", "tiles");
  check_image_size(element.context().file, 1, 1, std::ssize(entries));
  TiledObjectReader objects;
  for (const TiledElement& entry : entries) {
    TilesetTile& tile = tileset.tiles.emplace_back(tileset_tile(entry));
    const auto layer = entry.child("objectgroup");
    if (!layer) continue;
    const double height = tile.part.h > 0
                              ? tile.part.h
                              : parse_number(entry.image_text("height", "imageheight")).value_or(grid.h);
    const ShapeTransform projection =
        ShapeTransform::moving({layer->number("offsetx").value_or(0), layer->number("offsety").value_or(0)}) *
        (diamond ? diamond_projection(*diamond, height) : ShapeTransform{});
    for (const TiledElement& object : layer->children("object", "objects"))
      tile.objects.push_back(objects.read(object, projection));
  }
  add_old_tile_properties(element, tileset.tiles);
  tileset.templates = objects.template_files();
  return tileset;
}

Tileset read_tileset(ParseContext& context) {
  const TiledDocument document(context);
  if (!document.root().is("tileset")) document.root().fail("is not a Tiled tileset");
  return read_tileset(document.root());
}

bool is_exported_tileset(const fs::path& file) {
  bool exported = false;
  // A file that cannot be read as a tileset is no export of ours.
  static_cast<void>(failure_of([&] {
    ParseContext context{file};
    const std::vector<TilesetTile> tiles = read_tileset(context).tiles;
    exported = !tiles.empty() &&
               std::ranges::none_of(tiles, [](const TilesetTile& tile) { return tile.frame_name.empty(); });
  }));
  return exported;
}

std::vector<OwnCollider> tile_colliders(const TilesetTile& tile, ParseContext& context) {
  std::vector<OwnCollider> colliders;
  for (const TiledObject& object : tile.objects) {
    if (object.shape)
      colliders.push_back({object.label.empty() ? "collision" : object.label, *object.shape});
    else
      context.warn("tile " + std::to_string(tile.id), object.left_out);
  }
  return colliders;
}

}  // namespace hitlens::app
