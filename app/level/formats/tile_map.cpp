// A tile map's JSON, in and out.
#include "level/formats/tile_map.hpp"

#include <fmt/core.h>

#include <utility>

#include "art/hitboxes/hitboxes.hpp"
#include "base/limits.hpp"
#include "io/text_file.hpp"

namespace hitlens::app {
namespace {

constexpr const char* tile_map_format = "hitlens-tile-map";

constexpr std::pair<const char*, bool MapTile::*> map_tile_switches[] = {{"transpose", &MapTile::transpose},
                                                                         {"flip_x", &MapTile::flip_x},
                                                                         {"flip_y", &MapTile::flip_y},
                                                                         {"solid", &MapTile::solid},
                                                                         {"one_way", &MapTile::one_way}};

/// Lua writes an empty list as {}.
bool is_lua_empty_list(const JsonValue& field) { return field.json().is_object() && field.json().empty(); }

std::vector<JsonValue> items_or_none(const JsonValue& field) {
  return is_lua_empty_list(field) ? std::vector<JsonValue>() : field.items();
}

Vec2 two_numbers_within(const JsonValue& field, double lowest, double highest) {
  const auto [x, y] = field.two();
  return {x.number(lowest, highest), y.number(lowest, highest)};
}

Rect read_tile_region(const JsonValue& field) {
  if (!field.json().is_array() || field.json().size() != 4) field.expected("four numbers, as [x, y, w, h]");
  const std::vector<JsonValue> items = field.items();
  return {items[0].integer(0, limits::image_side), items[1].integer(0, limits::image_side),
          items[2].integer(1, limits::image_side), items[3].integer(1, limits::image_side)};
}

MapTile read_map_tile(const JsonValue& item) {
  MapTile tile;
  if (item.json().is_array() && item.json().empty()) return tile;  // Some encoders write an empty object so.
  JsonObject fields(item);
  // A game may number its art instead of naming it.
  if (const auto field = fields.find("art"))
    tile.art = field->json().is_number() ? compact_json(field->json()) : field->text();
  if (const auto field = fields.find("region")) tile.region = read_tile_region(*field);
  if (const auto field = fields.find("offset"))
    tile.offset = two_numbers_within(*field, -limits::image_side, limits::image_side);
  for (const auto& [key, member] : map_tile_switches) {
    if (const auto field = fields.find(key)) tile.*member = field->boolean();
  }
  if (const auto field = fields.find("shapes")) {
    for (const JsonValue& shape : items_or_none(*field)) tile.shapes.push_back(read_shape(JsonObject(shape)));
  }
  fields.unknown();  // It warns of a misspelt key.
  return tile;
}

std::vector<int> read_map_cells(const JsonValue& field, int tiles) {
  if (is_lua_empty_list(field)) return {};
  if (!field.json().is_array()) field.expected("one flat list of numbers");
  std::vector<int> cells;
  cells.reserve(field.json().size());
  for (const Json& cell : field.json()) {
    // Naming each cell's place would take far longer than reading it, so only an unusual one gets that.
    const bool is_plain = cell.is_number_integer() && cell.get<double>() >= 0 && cell.get<double>() <= tiles;
    cells.push_back(is_plain
                        ? cell.get<int>()
                        : JsonValue(cell, field.context(), fmt::format("{}[{}]", field.place(), cells.size()))
                              .integer(0, tiles));
  }
  return cells;
}

Json map_tile_json(const MapTile& tile) {
  Json out = Json::object();
  if (tile.art) out["art"] = *tile.art;
  if (const auto& region = tile.region) out["region"] = {region->x, region->y, region->w, region->h};
  if (tile.offset != Vec2{}) out["offset"] = Json::array({json_of(tile.offset.x), json_of(tile.offset.y)});
  for (const auto& [key, member] : map_tile_switches) {
    if (tile.*member) out[key] = true;
  }
  if (!tile.shapes.empty()) out["shapes"] = json_of(tile.shapes);
  return out;
}

}  // namespace

TileMap parse_tile_map(std::string text, ParseContext& context, const std::string& place) {
  const ListLimit limit{"cells", limits::level_tiles, "there are more than the limit of 2^24 for a tile map"};
  const Json document = parse_json(std::move(text), context, limit);
  JsonObject fields(JsonValue(document, context, place));
  fields.check_format(tile_map_format, 1);
  TileMap map{.cell = two_numbers_within(fields.need("cell"), 1, limits::image_side)};
  if (const auto field = fields.find("scale")) {
    map.scale = two_numbers_within(*field, -limits::level_side, limits::level_side);
    if (map.scale.x == 0 || map.scale.y == 0) field->fail("a scale cannot be 0");
  }
  for (const JsonValue& item : items_or_none(fields.need("tiles"))) map.tiles.push_back(read_map_tile(item));
  const JsonValue cells = fields.need("cells");
  map.cells = read_map_cells(cells, static_cast<int>(map.tiles.size()));
  map.columns = fields.need("columns").integer(map.cells.empty() ? 0 : 1, limits::level_side);
  if (!map.cells.empty() && std::ssize(map.cells) % map.columns != 0)
    cells.fail(fmt::format("its {} cells are not whole rows of {} columns", map.cells.size(), map.columns));
  fields.unknown();  // It warns of a misspelt key.
  return map;
}

Json json_of(const TileMap& map) {
  Json tiles = Json::array();
  for (const MapTile& tile : map.tiles) tiles.push_back(map_tile_json(tile));
  return {{"cell", Json::array({json_of(map.cell.x), json_of(map.cell.y)})},
          {"columns", map.columns},
          {"tiles", std::move(tiles)},
          {"cells", map.cells}};
}

std::string tile_map_file_text(const TileMap& map) {
  Json document{{"format", tile_map_format}, {"version", 1}};
  if (map.scale != Vec2{1, 1}) document["scale"] = Json::array({json_of(map.scale.x), json_of(map.scale.y)});
  document.update(json_of(map));
  return compact_json(document) + "\n";
}

LevelBuilder read_tile_map_file(FileLoad& load) {
  const fs::path& file = load.context().file;
  LevelImages images(load);
  return build_tile_map(parse_tile_map(read_level_text(load.context()), load.context()), file,
                        file.stem().string(),
                        [&](const std::string& art) { return images.open(art, home_folder(file), {}); });
}

}  // namespace hitlens::app
