#include "level/formats/tiled_tiles.hpp"

#include <fmt/core.h>

#include <numbers>

#include "art/formats/formats.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

constexpr std::uint32_t gid_mirrors_x = 1U << 31;
constexpr std::uint32_t gid_mirrors_y = 1U << 30;
constexpr std::uint32_t gid_transposes = 1U << 29;  ///< On a hexagonal map: turns by 60 degrees.
constexpr std::uint32_t gid_turns_120 = 1U << 28;
constexpr std::uint32_t gid_number = gid_turns_120 - 1;

/// The flips, about the tile's centre.
ShapeTransform gid_flips(std::uint32_t gid, bool hexagonal) {
  const auto has = [&](std::uint32_t flag) { return (gid & flag) != 0; };
  const auto mirror =
      ShapeTransform::scaling({has(gid_mirrors_x) ? -1.0 : 1.0, has(gid_mirrors_y) ? -1.0 : 1.0});
  if (!hexagonal) return has(gid_transposes) ? mirror * ShapeTransform{{0, 1}, {1, 0}} : mirror;
  const int sixths = (has(gid_transposes) ? 1 : 0) + (has(gid_turns_120) ? 2 : 0);
  if (sixths == 3) return ShapeTransform::scaling({-1, -1}) * mirror;  // Exactly, which sin and cos are not.
  return ShapeTransform::turning(sixths * std::numbers::pi / 3) * mirror;
}

/// Where a tile object's x, y lies in its box, from (0, 0) to (1, 1).
Vec2 tile_object_pivot(const std::string& alignment, bool isometric) {
  if (alignment.empty() || alignment == "unspecified") return {isometric ? 0.5 : 0, 1};
  const auto share = [](bool first, bool last) { return first ? 0 : last ? 1 : 0.5; };
  return {share(alignment.ends_with("left"), alignment.ends_with("right")),
          share(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

}  // namespace

TiledTiles::TiledTiles(FileLoad& load, const TiledElement& map, const MapGrid& grid,
                       const TiledClasses& classes, LevelImages& images)
    : load_(load), grid_(grid), classes_(classes), images_(images) {
  ParseContext& context = map.context();
  for (const TiledElement& element : map.children("tileset", "tilesets")) {
    const std::string written = element.text("source");
    by_first_gid_[element.integer("firstgid", 1)] =
        written.empty() ? &add_set([&] { return read_tileset(element); })
                        : &external_set(resolve_path(written, home_folder(context.file), context), written);
  }
}

TiledTiles::Set& TiledTiles::add_set(const std::function<Tileset()>& read) {
  Set& set = sets_.emplace_back();
  if (const auto failure = failure_of([&] { set.tileset = read(); })) set.failure = failure->text();
  for (std::size_t i = 0; i < set.tileset.tiles.size(); ++i) set.entries[set.tileset.tiles[i].id] = i;
  for (const fs::path& file : set.tileset.templates) load_.noted(file);
  return set;
}

const TiledTiles::Set& TiledTiles::external_set(const fs::path& file, const std::string& written) {
  const Set*& known = by_file_[file];
  if (known != nullptr) return *known;
  Set& set = add_set([&] {
    if (!is_on_disk(load_.noted(file))) throw Error("the tileset " + in_quotes(written) + " is missing");
    ParseContext context{file};
    return read_tileset(context);
  });
  if (set.tileset.name.empty()) set.tileset.name = file.stem().string();
  known = &set;
  return set;
}

TiledTiles::Tile TiledTiles::tile_in(const Set& set, int id) {
  const Tileset& tileset = set.tileset;
  Tile tile{.name = fmt::format("tile {} of {}", id, in_quotes(tileset.name)), .fault = set.failure};
  if (!set.failure.empty()) return tile;
  const auto entry = set.entries.find(id);
  const TilesetTile* listed = entry != set.entries.end() ? &tileset.tiles[entry->second] : nullptr;
  const auto out_of_range = [&](const std::string& has) {
    return Tile{.name = tile.name,
                .fault = fmt::format("tile id {} is out of range: the tileset {} has {}", id,
                                     in_quotes(tileset.name), has)};
  };
  const bool is_collection = tileset.sheet.empty() && tileset.embedded.empty();
  if (is_collection && (listed == nullptr || (listed->image.empty() && listed->embedded.empty())))
    return out_of_range("no such tile");
  const std::string& embedded = is_collection ? listed->embedded : tileset.embedded;
  const auto& opened = embedded.empty() ? images_.open(is_collection ? listed->image : tileset.sheet,
                                                       tileset.folder, tileset.key)
                                        : images_.open_embedded(embedded, tileset.key);
  tile = {&tileset,       listed, opened.image, {0, 0, tileset.grid.w, tileset.grid.h}, tile.name,
          opened.failure, id};
  if (is_collection) {
    const Point size = opened.image ? Point{opened.image->w, opened.image->h} : listed->image_size;
    const Rect part = listed->part;
    tile.part = {part.x, part.y, part.w > 0 ? part.w : size.x, part.h > 0 ? part.h : size.y};
  } else if (opened.image) {
    const Point cells = tileset.grid.cells_in(*opened.image);  // Like Tiled, whatever the file says.
    if (id < 0 || id >= cells.x * cells.y)
      return out_of_range(counted(std::int64_t{cells.x} * cells.y, "tile"));
    tile.part = tileset.grid.cell(id % cells.x, id / cells.x);
  }
  return tile;
}

TiledTiles::Tile TiledTiles::tile_of(std::uint32_t gid) {
  const std::int64_t number = gid & gid_number;
  const auto after = by_first_gid_.upper_bound(number);
  if (after == by_first_gid_.begin())
    return {.name = fmt::format("tile {}", number),
            .fault = fmt::format("tile id {} is out of range: no tileset has it", number)};
  const auto& [first, set] = *std::prev(after);
  return tile_in(*set, static_cast<int>(number - first));
}

TiledTiles::Made TiledTiles::stamp_of(const Tile& tile, std::uint32_t gid, Vec2 size,
                                      const ShapeTransform& placing) {
  Made made{.fault = tile.fault};
  Stamp& stamp = made.stamp;
  stamp.name = tile.name;
  if (!tile.image) stamp.fill = missing_tile_fill;
  if (tile.tileset == nullptr || tile.part.empty()) return made;

  stamp.tileset = tile.tileset->name;
  stamp.tile_id = tile.id;
  const bool hexagonal = grid_.kind == MapGrid::Kind::hexagonal;
  const auto into_box = [&](Rect part) {
    Vec2 scale{size.x / part.w, size.y / part.h};
    if (tile.tileset->keeps_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
    // The offset is not flipped, and a transposed oblong keeps its bottom-left corner.
    const double swap = !hexagonal && (gid & gid_transposes) != 0 ? (size.y - size.x) / 2 : 0;
    const Vec2 offset{tile.tileset->offset.x * scale.x + swap, tile.tileset->offset.y * scale.y + swap};
    return placing * ShapeTransform::moving(size * 0.5 + offset) * gid_flips(gid, hexagonal) *
           ShapeTransform::scaling(scale) * ShapeTransform::moving(vec_of({part.w, part.h}) * -0.5);
  };
  Tile shown = tile;
  if (tile.entry != nullptr) {
    stamp.label = tile.entry->label;
    stamp.properties = classes_.complete(tile.entry->properties, stamp.label);
    for (const TiledObject& object : tile.entry->objects) {
      if (object.shape) stamp.shapes.push_back(into_box(tile.part).polygon(*object.shape));
      if (!object.line.empty())
        stamp.lines.push_back(into_box(tile.part).polygon({.points = object.line}).points);
      if (!object.label.empty()) stamp.tags.push_back(object.label);
      // What is said of a tile's only shape is said of the tile.
      if (tile.entry->objects.size() == 1)
        stamp.properties =
            with_defaults(stamp.properties, classes_.complete(object.properties, object.label));
    }
    if (!tile.entry->animation.empty()) {  // It shows its first frame, which may be another tile.
      const auto set = std::ranges::find(sets_, tile.tileset, [](const Set& one) { return &one.tileset; });
      if (Tile first = tile_in(*set, tile.entry->animation[0].tile); first.image) shown = std::move(first);
    }
  }
  if (shown.image) stamp.show(shown.image, shown.part, into_box(shown.part));
  return made;
}

TiledTiles::Made TiledTiles::cell(std::uint32_t gid) {
  const Tile tile = tile_of(gid);
  const bool fits_grid = tile.tileset != nullptr && tile.tileset->fits_grid;
  const Vec2 size = vec_of(fits_grid ? grid_.tile : Point{tile.part.w, tile.part.h});
  // A tile stands on its cell's bottom-left corner.
  Made made = stamp_of(tile, gid, size, ShapeTransform::moving({0, grid_.cell_size().y - size.y}));
  made.stamp.whole = {grid_.cell_shape()};
  return made;
}

TiledTiles::Made TiledTiles::object(const TiledFields& fields, Vec2 anchor) {
  const Tile tile = fields.tileset.empty()
                        ? tile_of(fields.gid)
                        : tile_in(external_set(fields.tileset, fields.tileset.filename().string()),
                                  static_cast<int>(fields.gid & gid_number) - fields.first_gid);
  const Vec2 size{fields.size.x != 0 ? fields.size.x : tile.part.w,
                  fields.size.y != 0 ? fields.size.y : tile.part.h};
  const Vec2 pivot = tile_object_pivot(tile.tileset != nullptr ? tile.tileset->object_alignment : "",
                                       grid_.kind == MapGrid::Kind::isometric);
  const ShapeTransform placing = ShapeTransform::moving(anchor) * fields.turn() *
                                 ShapeTransform::moving({-pivot.x * size.x, -pivot.y * size.y});
  Made made = stamp_of(tile, fields.gid, size, placing);
  // The tileset's offset moves the object's box with its picture, and is scaled with it.
  const Vec2 offset = tile.tileset == nullptr || tile.part.empty()
                          ? Vec2{}
                          : Vec2{tile.tileset->offset.x * size.x / tile.part.w,
                                 tile.tileset->offset.y * size.y / tile.part.h};
  made.stamp.whole = {placing.polygon({Shape::Kind::rect, {offset, offset + size}})};
  return made;
}

}  // namespace hitlens::app
