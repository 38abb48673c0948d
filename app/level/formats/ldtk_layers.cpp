#include "level/formats/ldtk_layers.hpp"

#include <fmt/core.h>

#include <array>

#include "base/limits.hpp"
#include "base/rects.hpp"
#include "base/text.hpp"
#include "level/formats/ldtk_json.hpp"

namespace hitlens::app {
namespace {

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

/// Gives each cell of an IntGrid the first tile that `shown` draws on it. Cells of one value that look
/// different get a stamp each.
void add_looks(LevelBuilder& builder, LevelLayer& grid, const LevelLayer& shown) {
  const int side = grid.grid.tile.x;
  const Point size{builder.level.bounds.w / side + 1, builder.level.bounds.h / side + 1};
  if (shown.grid.tile != grid.grid.tile || area_of({0, 0, size.x, size.y}) > 2 * limits::level_tiles) return;
  std::vector<int> tile_at(static_cast<std::size_t>(size.x) * size.y, -1);
  const auto slot = [&](const LevelLayer& layer, const Placed& one) {
    const Point cell = layer.grid.cell_at(one.at - layer.offset + Point{side / 2, side / 2});
    return Rect{0, 0, size.x, size.y}.contains(cell)
               ? &tile_at[static_cast<std::size_t>(cell.y) * size.x + cell.x]
               : nullptr;
  };
  for (const Placed& one : shown.placed) {
    int* const tile = shown.stamps[one.stamp].value == 0 ? slot(shown, one) : nullptr;
    if (tile != nullptr && *tile < 0) *tile = one.stamp;
  }
  std::map<std::pair<int, int>, int> stamps;
  for (Placed& one : grid.placed) {
    const bool wants_look = grid.stamps[one.stamp].value > 0 && !grid.stamps[one.stamp].look;
    const int* const tile = wants_look ? slot(grid, one) : nullptr;
    if (tile == nullptr || *tile < 0) continue;
    const auto [known, is_new] = stamps.try_emplace({one.stamp, *tile});
    if (is_new) {
      Stamp stamp = grid.stamps[one.stamp];
      stamp.look = std::make_shared<const Stamp>(shown.stamps[*tile]);
      known->second = builder.add_stamp(grid, std::move(stamp));
    }
    one.stamp = known->second;
  }
}

}  // namespace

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
  builder.level.is_ldtk = builder.level.is_one_of_many = true;
  builder.level.bounds = {0, 0, fields.need("pxWid").integer(0, INT32_MAX),
                          fields.need("pxHei").integer(0, INT32_MAX)};
  builder.check_size(builder.level.bounds.w, builder.level.bounds.h);
  const std::vector<JsonValue> instances = ldtk_list(fields, "layerInstances");
  // LDtk lists the top layer first.
  for (std::size_t index = instances.size(); index-- > 0;) read_layer(builder, instances[index]);
  std::map<int, std::size_t> by_definition;
  const auto instance_of = [&](std::size_t layer) {
    return JsonObject(instances[instances.size() - 1 - layer]);
  };
  for (std::size_t i = 0; i < instances.size(); ++i) {
    JsonObject instance = instance_of(i);
    by_definition[ldtk_integer(instance, "layerDefUid", -1)] = i;
    LevelLayer& layer = builder.level.layers[i];
    if (layer.kind == LevelLayer::Kind::int_grid) add_looks(builder, layer, layer);
  }
  for (std::size_t i = 0; i < instances.size(); ++i) {
    JsonObject instance = instance_of(i);
    auto definition = definition_of(instance);
    const auto source =
        by_definition.find(definition ? ldtk_integer(*definition, "autoSourceLayerDefUid", -2) : -2);
    if (source != by_definition.end())
      add_looks(builder, builder.level.layers[source->second], builder.level.layers[i]);
  }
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
  const auto tiles = instance.find(layer.kind == Kind::ldtk_tiles ? "gridTiles" : "autoLayerTiles");
  const std::vector<LdtkTile> listed = tiles ? ldtk_tiles_in(*tiles) : std::vector<LdtkTile>();
  if (layer.kind == Kind::entities) read_entities(builder, instance);
  if (layer.kind == Kind::int_grid) read_values(builder, instance, !listed.empty());
  if (layer.kind != Kind::entities && !listed.empty()) read_tiles(builder, instance, listed);
  if (auto definition = definition_of(instance)) check_offset(builder, instance, *definition);
}

/// LDtk works the total out when it saves. A file that was merged or edited by hand can keep an old one, and
/// a game's loader may read either.
void LdtkLayers::check_offset(const LevelBuilder& builder, JsonObject& instance, JsonObject& definition) {
  const LevelLayer& layer = builder.level.layers.back();
  const auto offset_in = [](JsonObject& object) {
    return Point{ldtk_integer(object, "pxOffsetX"), ldtk_integer(object, "pxOffsetY")};
  };
  const Point defined = offset_in(definition) + offset_in(instance);
  if (!definition.find("pxOffsetY") || defined == layer.offset || layer.placed.empty() ||
      !stale_layers_.insert(layer.name).second)
    return;
  const Point first = layer.placed[0].at;
  load_.context().warn(fmt::format("{}, layer {}", builder.level.place(), in_quotes(layer.name)),
                       fmt::format("its saved offset is out of date: what is read at {} lies at {} by the "
                                   "layer's definition; save the project in LDtk again",
                                   point_text(first), point_text(first - layer.offset + defined)));
}

void LdtkLayers::read_values(LevelBuilder& builder, JsonObject& instance, bool has_tiles) {
  LevelLayer& layer = builder.level.layers.back();
  std::map<int, int> stamps;
  const auto add_value = [&](int value, const std::string& name, Color color) {
    layer.values.push_back({value, name});
    Stamp stamp{.name = fmt::format("value {}{}", value, name.empty() ? "" : " " + in_quotes(name)),
                .label = name,
                .own_name = name,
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
  const std::vector<int> list = ldtk_values_in(instance.need("intGridCsv"));
  const std::int64_t count = std::min<std::int64_t>(wanted, std::ssize(list));
  const auto cell_of = [&](std::int64_t i) {
    return Point{static_cast<int>(i % columns), static_cast<int>(i / columns)};
  };
  if (wanted > 0 && std::ssize(list) != wanted) {
    builder.fault(
        "", fmt::format("{}: the data has {} cells, where {} are needed",
                        cell_place(layer.name, cell_of(std::min(count, wanted - 1))), list.size(), wanted));
  }
  for (std::int64_t i = 0; i < count; ++i) {
    const int value = list[static_cast<std::size_t>(i)];
    if (value == 0) continue;
    if (value < 0) {
      builder.fault(cell_place(layer.name, cell_of(i)), "this is not an IntGrid value");
      continue;
    }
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
    for (const JsonValue& id : ldtk_list(tag, "tileIds"))
      sheet.tags[id.integer(0, INT32_MAX)].push_back(ldtk_text(tag, "enumValueId"));
  }
  return sheet;
}

void LdtkLayers::read_tiles(LevelBuilder& builder, JsonObject& instance, const std::vector<LdtkTile>& tiles) {
  LevelLayer& layer = builder.level.layers.back();
  const Sheet sheet = sheet_of(instance, layer.grid.tile.x);
  builder.count_tiles(std::ssize(tiles));
  const auto stamp_for = [&](const LdtkTile& tile) {
    Stamp stamp{.name = fmt::format("tile {} of {}", tile.id, in_quotes(sheet.name)),
                .tileset = sheet.name,
                .tile_id = tile.id,
                .alpha = tile.alpha};
    if (sheet.tags.contains(tile.id)) stamp.tags = sheet.tags.at(tile.id);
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
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    const LdtkTile& tile = tiles[i];
    if (tile.flips < 0) {
      builder.fault(fmt::format("layer {}, tile {} of the list", in_quotes(layer.name), i),
                    "a tile needs px and src, each as [x, y]");
      continue;
    }
    const auto [stamp, is_new] = stamps.try_emplace({tile.source.x, tile.source.y, tile.flips, tile.alpha});
    if (is_new) stamp->second = stamp_for(tile);
    layer.placed.push_back({tile.at + layer.offset, stamp->second});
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
                .label = name,
                .id = ldtk_text(entity, "iid"),
                .is_drawn_by_game = true};
    if (stamp.id.empty()) stamp.id = fmt::format("{},{}", at.x, at.y);
    for (const JsonValue& tag : ldtk_list(entity, "__tags")) stamp.tags.push_back(tag.text());
    stamp.fill = ldtk_color(entity, "__smartColor").with_alpha(see_through);
    stamp.whole = {ShapeTransform::moving(corner - vec_of(at)).polygon(Shape::of({0, 0, size.x, size.y}))};
    for (const JsonValue& value : ldtk_list(entity, "fieldInstances")) {
      JsonObject field(value);
      const auto said = field.find("__value");
      if (said && !said->json().is_structured())
        stamp.properties[ldtk_text(field, "__identifier")] =
            said->json().is_string() ? said->text() : compact_json(said->json());
    }
    builder.add_single(layer, std::move(stamp), at);
  }
}

}  // namespace hitlens::app
