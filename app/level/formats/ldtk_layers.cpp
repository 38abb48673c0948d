#include "level/formats/ldtk_layers.hpp"

#include <fmt/core.h>

#include <array>
#include <cstring>

#include "art/formats/tiled/tiled_element.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "level/formats/conventions.hpp"

namespace hitlens::app {
namespace {

/// One entry of `gridTiles` or `autoLayerTiles`.
struct LdtkTile {
  Point at;
  Point source;
  int flips = 0;
  int id = 0;
  int alpha = 255;
};

/// Keeps a sound tile as the bytes of an LdtkTile, which is a sixth of its memory as JSON.
void pack_ldtk_tile(std::string_view list, Json& item) {
  if (list != "gridTiles" && list != "autoLayerTiles") return;
  bool sound = item.contains("px") && item.contains("src");
  const auto whole = [&](const Json& value, double scale = 1) {
    const double number = number_in(value).value_or(1e9) * scale;
    sound = sound && std::abs(number) <= limits::coordinate;
    return sound ? static_cast<int>(std::lround(number)) : 0;
  };
  const auto point = [&](const Json& value) {
    sound = sound && value.is_array() && value.size() == 2;
    return sound ? Point{whole(value[0]), whole(value[1])} : Point{};
  };
  LdtkTile tile;
  for (const auto& [key, value] : item.get_ref<const Json::object_t&>()) {
    if (key == "px") tile.at = point(value);
    if (key == "src") tile.source = point(value);
    if (key == "f") tile.flips = whole(value) & 3;
    if (key == "t") tile.id = whole(value);
    if (key == "a") tile.alpha = std::clamp(whole(value, 255), 0, 255);
  }
  if (!sound) return;
  std::vector<std::uint8_t> bytes(sizeof tile);
  std::memcpy(bytes.data(), &tile, sizeof tile);
  item = Json::binary(std::move(bytes));
}

std::optional<LdtkTile> unpacked_ldtk_tile(const Json& item) {
  // A long number is binary too, but it has a subtype.
  if (!item.is_binary() || item.get_binary().has_subtype()) return std::nullopt;
  LdtkTile tile;
  std::memcpy(&tile, item.get_binary().data(), sizeof tile);
  return tile;
}

double ldtk_number(JsonObject& object, std::string_view key, double fallback = 0) {
  const auto value = object.find(key);
  return value ? value->number(-limits::coordinate, limits::coordinate) : fallback;
}

int ldtk_integer(JsonObject& object, std::string_view key, int fallback = 0) {
  return static_cast<int>(std::lround(ldtk_number(object, key, fallback)));
}

std::string ldtk_text(JsonObject& object, std::string_view key) {
  const auto value = object.find(key);
  return value ? value->text() : "";
}

Vec2 ldtk_point(const JsonValue& value, double limit) {
  const auto [x, y] = value.two();
  return {x.number(-limit, limit), y.number(-limit, limit)};
}

Color ldtk_color(JsonObject& object, std::string_view key) {
  constexpr std::uint32_t grey = 0x9AA4B5;
  return rgb(ColorKey::parse(ldtk_text(object, key)).value_or(ColorKey{}).color.value_or(grey));
}

}  // namespace

Json parse_ldtk(ParseContext& context) {
  return parse_json_packing(read_level_text(context), context, pack_ldtk_tile);
}

std::vector<JsonValue> ldtk_list(JsonObject& object, std::string_view key) {
  const auto list = object.find(key);
  return list ? list->items() : std::vector<JsonValue>();
}

LdtkLayers::LdtkLayers(FileLoad& load, const JsonValue& definitions) : load_(load), images_(load) {
  JsonObject all(definitions);
  for (const auto& [key, by_uid] : {std::pair{"layers", &layers_}, {"tilesets", &tilesets_}}) {
    for (const JsonValue& value : ldtk_list(all, key)) {
      JsonObject definition(value);
      by_uid->emplace(ldtk_integer(definition, "uid"), value);
    }
  }
}

LevelBuilder LdtkLayers::read(const JsonValue& level, const std::string& name) {
  JsonObject fields(level);
  LevelBuilder builder(load_.context().file);
  builder.level.name = name;
  builder.level.is_ldtk = true;
  builder.level.bounds = {0, 0, fields.need("pxWid").integer(0, INT32_MAX),
                          fields.need("pxHei").integer(0, INT32_MAX)};
  builder.check_size(builder.level.bounds.w, builder.level.bounds.h);
  const std::vector<JsonValue> instances = ldtk_list(fields, "layerInstances");
  // LDtk lists the top layer first.
  for (std::size_t index = instances.size(); index-- > 0;) read_layer(builder, instances[index]);
  // Grids differ between layers, and it is an IntGrid's that the collision has.
  const std::vector<LevelLayer>& layers = builder.level.layers;
  const auto int_grid = std::ranges::find(layers, LevelLayer::Kind::int_grid, &LevelLayer::kind);
  if (!layers.empty())
    builder.level.tile_size = (int_grid != layers.end() ? *int_grid : layers[0]).grid.tile.x;
  const Rect size = builder.level.bounds;
  const int tile = builder.level.tile_size;
  builder.level.cells = {(size.w + tile - 1) / tile, (size.h + tile - 1) / tile};
  return builder;
}

std::optional<JsonObject> LdtkLayers::definition_of(JsonObject& instance) {
  const auto found = layers_.find(ldtk_integer(instance, "layerDefUid", -1));
  return found != layers_.end() ? std::optional(JsonObject(found->second)) : std::nullopt;
}

void LdtkLayers::read_layer(LevelBuilder& builder, const JsonValue& value) {
  using Kind = LevelLayer::Kind;
  stop_if_cancelled();
  JsonObject instance(value);
  const auto visible = instance.find("visible");
  LevelLayer& layer =
      builder.add_layer(instance.need("__identifier").text(), 0, !visible || visible->boolean());
  constexpr std::array kinds{Kind::ldtk_tiles, Kind::auto_layer, Kind::int_grid, Kind::entities};
  layer.kind = kinds[instance.need("__type").choice({"Tiles", "AutoLayer", "IntGrid", "Entities"})];
  const int grid = instance.need("__gridSize").integer(1, limits::image_side);
  layer.grid.tile = {grid, grid};
  layer.offset = {ldtk_integer(instance, "__pxTotalOffsetX"), ldtk_integer(instance, "__pxTotalOffsetY")};
  layer.tint.a = static_cast<std::uint8_t>(
      std::lround(255 * std::clamp(ldtk_number(instance, "__opacity", 1), 0.0, 1.0)));
  if (auto definition = definition_of(instance))
    layer.has_no_fixed_place =
        ldtk_number(*definition, "parallaxFactorX") != 0 || ldtk_number(*definition, "parallaxFactorY") != 0;
  if (layer.kind == Kind::entities) return read_entities(builder, instance);

  const auto tiles = instance.find(layer.kind == Kind::ldtk_tiles ? "gridTiles" : "autoLayerTiles");
  if (tiles && !tiles->json().is_array()) tiles->expected("a list");
  const bool has_tiles = tiles && !tiles->json().empty();
  if (layer.kind == Kind::int_grid) read_values(builder, instance, has_tiles);
  if (has_tiles) read_tiles(builder, instance, *tiles);
}

void LdtkLayers::read_values(LevelBuilder& builder, JsonObject& instance, bool has_tiles) {
  LevelLayer& layer = builder.level.layers.back();
  std::map<int, int> stamps;
  const auto add_value = [&](int value, const std::string& name, Color color) {
    layer.values.push_back({value, name});
    Stamp stamp{.name = fmt::format("value {}{}", value, name.empty() ? "" : " " + in_quotes(name)),
                .label = name,
                .value = value};
    if (!has_tiles) stamp.fill = color;  // As in the editor, where tiles take the colours' place.
    stamp.whole = {layer.grid.cell_shape()};
    stamps[value] = builder.add_stamp(layer, std::move(stamp));
  };
  if (auto definition = definition_of(instance)) {
    for (const JsonValue& item : ldtk_list(*definition, "intGridValues")) {
      JsonObject value(item);
      // Before LDtk 0.8 the values were just counted.
      add_value(ldtk_integer(value, "value", static_cast<int>(stamps.size()) + 1),
                ldtk_text(value, "identifier"), ldtk_color(value, "color"));
    }
  }
  const int columns = instance.need("__cWid").integer(0, INT32_MAX);
  const int rows = instance.need("__cHei").integer(0, INT32_MAX);
  const int grid = layer.grid.tile.x;
  builder.check_size((std::int64_t{columns} - 1) * grid, (std::int64_t{rows} - 1) * grid);
  const std::int64_t wanted = std::int64_t{columns} * rows;
  builder.count_cells(wanted);
  const JsonValue list = instance.need("intGridCsv");
  if (!list.json().is_array()) list.expected("a list");
  const std::int64_t count = std::min<std::int64_t>(wanted, std::ssize(list.json()));
  const auto cell_of = [&](std::int64_t i) {
    return Point{static_cast<int>(i % columns), static_cast<int>(i / columns)};
  };
  if (wanted > 0 && std::ssize(list.json()) != wanted) {
    builder.fault("", fmt::format("{}: the data has {} cells, where {} are needed",
                                  cell_place(layer.name, cell_of(std::min(count, wanted - 1))),
                                  list.json().size(), wanted));
  }
  for (std::int64_t i = 0; i < count; ++i) {
    const double number = number_in(list.json()[static_cast<std::size_t>(i)]).value_or(-1);
    if (number == 0) continue;
    if (number < 1 || number > limits::coordinate) {
      builder.fault(cell_place(layer.name, cell_of(i)), "this is not an IntGrid value");
      continue;
    }
    const auto value = static_cast<int>(number);
    if (!stamps.contains(value)) add_value(value, "", missing_tile_fill);
    builder.count_tiles(1);
    layer.placed.push_back({layer.grid.corner_of(cell_of(i)) + layer.offset, stamps[value]});
  }
}

LevelImages::Opened LdtkLayers::picture_of(JsonObject& tileset) {
  const std::string written = ldtk_text(tileset, "relPath");
  if (!written.empty()) return images_.open(written, home_folder(load_.context().file), std::nullopt);
  // LDtk's own icons are in no file, and a project that uses them is sound.
  return {nullptr, tileset.find("embedAtlas")
                       ? ""
                       : "the tileset " + in_quotes(ldtk_text(tileset, "identifier")) + " has no image"};
}

LdtkLayers::Sheet LdtkLayers::sheet_of(JsonObject& instance, int grid) {
  const int uid = ldtk_integer(instance, "overrideTilesetUid", ldtk_integer(instance, "__tilesetDefUid", -1));
  const auto found = tilesets_.find(uid);
  if (found == tilesets_.end())
    return {"", {nullptr, fmt::format("the tileset with the uid {} is missing", uid)}, grid};
  JsonObject tileset(found->second);
  Sheet sheet{ldtk_text(tileset, "identifier"), picture_of(tileset),
              tileset.need("tileGridSize").integer(1, limits::image_side)};
  if (auto definition = definition_of(instance)) {
    const auto share = [&](const char* key) { return std::clamp(ldtk_number(*definition, key), 0.0, 1.0); };
    sheet.shift = rounded(Vec2{share("tilePivotX"), share("tilePivotY")} * (grid - sheet.size));
  }
  for (const JsonValue& item : ldtk_list(tileset, "enumTags")) {
    JsonObject tag(item);
    if (!names_collision(ldtk_text(tag, "enumValueId"))) continue;
    for (const JsonValue& id : ldtk_list(tag, "tileIds")) sheet.solid_ids.insert(id.integer(0, INT32_MAX));
  }
  return sheet;
}

void LdtkLayers::read_tiles(LevelBuilder& builder, JsonObject& instance, const JsonValue& tiles) {
  LevelLayer& layer = builder.level.layers.back();
  const Sheet sheet = sheet_of(instance, layer.grid.tile.x);
  builder.count_tiles(std::ssize(tiles.json()));
  const auto stamp_for = [&](const LdtkTile& tile) {
    Stamp stamp{.name = fmt::format("tile {} of {}", tile.id, in_quotes(sheet.name)), .alpha = tile.alpha};
    if (sheet.solid_ids.contains(tile.id)) stamp.says_solid = true;
    stamp.whole = {layer.grid.cell_shape()};
    const Rect part{tile.source.x, tile.source.y, sheet.size, sheet.size};
    std::string fault = sheet.opened.failure;
    if (sheet.opened.image && !intersects(part, sheet.opened.image->rect()))
      fault = fmt::format("tile id {} is out of range: it lies outside the image of {}", tile.id,
                          in_quotes(sheet.name));
    if (!fault.empty()) builder.fault(cell_place(layer.name, layer.grid.cell_at(tile.at)), fault);
    if (!fault.empty()) stamp.fill = missing_tile_fill;
    const Point flips{tile.flips & 1, tile.flips >> 1};  // They mirror within the cell.
    if (sheet.opened.image) {
      stamp.show(sheet.opened.image, part,
                 ShapeTransform::moving(vec_of(flips) * layer.grid.tile.x) *
                     ShapeTransform::scaling(Vec2{1, 1} - vec_of(flips) * 2) *
                     ShapeTransform::moving(vec_of(sheet.shift)));
    }
    return builder.add_stamp(layer, std::move(stamp));
  };
  std::map<std::array<int, 4>, int> stamps;
  for (std::size_t i = 0; i < tiles.json().size(); ++i) {
    const auto tile = unpacked_ldtk_tile(tiles.json()[i]);
    if (!tile) {
      builder.fault(fmt::format("layer {}, tile {} of the list", in_quotes(layer.name), i),
                    "a tile needs px and src, each as [x, y]");
      continue;
    }
    const auto [stamp, is_new] =
        stamps.try_emplace({tile->source.x, tile->source.y, tile->flips, tile->alpha});
    if (is_new) stamp->second = stamp_for(*tile);
    layer.placed.push_back({tile->at + layer.offset, stamp->second});
  }
}

void LdtkLayers::read_entities(LevelBuilder& builder, JsonObject& instance) {
  constexpr int see_through = 90;  // An entity is no art, and must not hide what is under it.
  LevelLayer& layer = builder.level.layers.back();
  for (const JsonValue& item : ldtk_list(instance, "entityInstances")) {
    JsonObject entity(item);
    const std::string name = entity.need("__identifier").text();
    const Point size{ldtk_integer(entity, "width", layer.grid.tile.x),
                     ldtk_integer(entity, "height", layer.grid.tile.y)};
    const auto given_pivot = entity.find("__pivot");
    const Vec2 pivot = given_pivot ? ldtk_point(*given_pivot, 4) : Vec2{};
    const Vec2 place = ldtk_point(entity.need("px"), limits::coordinate);
    const Vec2 corner = place - Vec2{pivot.x * size.x, pivot.y * size.y} + vec_of(layer.offset);
    const Point at = pixel_at(corner);
    Stamp stamp{.name = fmt::format("entity {} at ({}, {})", in_quotes(name), place.x, place.y),
                .label = name};
    stamp.fill = ldtk_color(entity, "__smartColor").with_alpha(see_through);
    stamp.whole = {ShapeTransform::moving(corner - vec_of(at)).polygon(Shape::of({0, 0, size.x, size.y}))};
    for (const JsonValue& value : ldtk_list(entity, "fieldInstances")) {
      JsonObject field(value);
      const auto said = field.find("__value");
      if (!said || !said->json().is_boolean()) continue;
      if (const auto solid =
              property_says_solid(ldtk_text(field, "__identifier"), compact_json(said->json())))
        stamp.says_solid = solid;
    }
    builder.level.markers.push_back({name, "", 0, {at.x, at.y, size.x, size.y}});
    builder.add_single(layer, std::move(stamp), at);
  }
}

}  // namespace hitlens::app
