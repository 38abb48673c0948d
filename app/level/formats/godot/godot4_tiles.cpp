// Godot 4's TileSet, TileMapLayer and TileMap. A cell's origin is its centre.
#include <fmt/core.h>

#include <charconv>

#include "art/formats/godot/godot_colliders.hpp"
#include "base/base64.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "level/formats/godot/godot_tiles.hpp"

namespace hitlens::app {
namespace {

// The values of TileSet's `tile_shape`.
constexpr int godot_square = 0;
constexpr int godot_isometric = 1;
constexpr int godot_hexagon = 3;

/// Visits the properties whose names start so, with the rest of the name.
template <class Visit>
void for_each_godot_key(const GodotResource& resource, const std::string& start, Visit visit) {
  if (resource.section == nullptr) return;
  const GodotValues& all = resource.section->properties;
  for (auto entry = all.lower_bound(start); entry != all.end() && entry->first.starts_with(start); ++entry)
    visit(std::string_view(entry->first).substr(start.size()),
          GodotProperty{resource.file, &entry->second, entry->first});
}

/// The whole number that a text starts with, or 0.
int leading_number(std::string_view text) {
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

class Godot4TileSet {
 public:
  Godot4TileSet(GodotFiles& files, GodotResource set)
      : files_(&files),
        set_(std::move(set)),
        size_(set_["tile_size"].vector({16, 16})),
        shape_(static_cast<int>(set_["tile_shape"].number(godot_square))),
        layout_(static_cast<int>(set_["tile_layout"].number(0))),
        shifts_columns_(set_["tile_offset_axis"].flag(false)) {}

  void describe(GodotTileLayer& layer) const {
    layer.cell_size = size_;
    layer.is_square = shape_ == godot_square;
    layer.cell_shape = ShapeTransform::scaling(size_ * 0.5).polygon({.points = unit_cell()});
    for_each_godot_key(set_, "sources/", [&](std::string_view, const GodotProperty& entry) {
      const auto source = files_->project.follow(entry);
      if (!source || source->section == nullptr) return;
      layer.has_scenes = layer.has_scenes || source->type == "TileSetScenesCollectionSource";
      layer.has_physics = layer.has_physics ||
                          std::ranges::any_of(source->section->properties,
                                              [](const auto& key) { return key.first.ends_with("/points"); });
    });
    layer.origin_of = [set = *this](Point cell) { return set.centre_of_cell(cell); };
    layer.tile_of = [set = *this](std::uint64_t tile) { return set.tile_of(tile); };
  }

 private:
  [[nodiscard]] Ring unit_cell() const {
    if (shape_ == godot_isometric) return {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    if (shape_ != godot_hexagon) return {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    const Shape pointed{.points{{0, -1}, {1, -0.5}, {1, 0.5}, {0, 1}, {-1, 0.5}, {-1, -0.5}}};
    return godot_flips(shifts_columns_, false, false).polygon(pointed).points;
  }

  /// In cells along the shifted rows, and across them. The cases are those of `tile_layout`.
  [[nodiscard]] Vec2 shifted(Point cell) const {
    const Point own = shifts_columns_ ? Point{cell.y, cell.x} : cell;
    const double along = own.x;
    const double across = own.y;
    const bool is_odd = (own.y & 1) != 0;
    if (layout_ < 2) return {along + (is_odd == (layout_ == 0) ? 0.5 : 0), across};
    if (layout_ < 4)
      return (layout_ == 2) != shifts_columns_ ? Vec2{along + across / 2, across}
                                               : Vec2{along / 2, across * 2 + along};
    return (layout_ == 4) != shifts_columns_ ? Vec2{(along + across) / 2, across - along}
                                             : Vec2{(along - across) / 2, across + along};
  }

  [[nodiscard]] Vec2 centre_of_cell(Point cell) const {
    Vec2 place = vec_of(cell);
    if (shape_ != godot_square) {
      const Vec2 own = shifted(cell);
      const double overlap = shape_ == godot_isometric ? 0.5 : shape_ == godot_hexagon ? 0.75 : 1;
      place = shifts_columns_ ? Vec2{own.y * overlap, own.x} : Vec2{own.x, own.y * overlap};
    }
    return {(place.x + 0.5) * size_.x, (place.y + 0.5) * size_.y};
  }

  /// A key is four 16-bit numbers: the source, the tile's column and row, and its alternative.
  [[nodiscard]] std::optional<GodotTile> tile_of(std::uint64_t key) const {
    const auto part = [&](int index) { return static_cast<int>(key >> (16 * index) & 0xFFFF); };
    const auto source = files_->project.follow(set_[fmt::format("sources/{}", part(0))]);
    const Point place{part(1), part(2)};
    const int alternative = part(3) & 0xFFF;  // The three bits above that are the cell's flips.
    if (!source) return std::nullopt;
    if (source->type == "TileSetScenesCollectionSource") {
      const auto scene = files_->project.follow((*source)[fmt::format("scenes/{}/scene", alternative)]);
      return scene && scene->file != nullptr ? std::optional(GodotTile{.scene = scene->file}) : std::nullopt;
    }
    const std::string own = fmt::format("{}:{}/{}", place.x, place.y, alternative);
    bool is_there = static_cast<bool>((*source)[own]);
    for_each_godot_key(*source, own + "/", [&](std::string_view, const GodotProperty&) { is_there = true; });
    if (!is_there) return std::nullopt;
    const auto flips =
        godot_flips((part(3) >> 14 & 1) != 0, (part(3) >> 12 & 1) != 0, (part(3) >> 13 & 1) != 0);
    GodotTile tile;
    add_picture(tile, *source, place, own, flips);
    if (alternative > 0) tile.about.name += fmt::format(", alternative {}", alternative);
    tile.about.properties["alternative"] = std::to_string(alternative);
    for_each_godot_key(
        *source, own + "/custom_data_", [&](std::string_view number, const GodotProperty& value) {
          tile.about.properties[set_[fmt::format("custom_data_layer_{}/name", number)].word()] = value.word();
        });
    for_each_godot_key(*source, own + "/physics_layer_",
                       [&](std::string_view rest, const GodotProperty& points) {
                         if (rest.ends_with("/points"))
                           add_polygon(tile, *source, leading_number(rest), points, flips);
                       });
    return tile;
  }

  void add_picture(GodotTile& tile, const GodotResource& source, Point place, const std::string& own,
                   const ShapeTransform& flips) const {
    const auto bounded = [](Vec2 v) {
      return rounded(
          {std::clamp<double>(v.x, 0, limits::image_side), std::clamp<double>(v.y, 0, limits::image_side)});
    };
    const GodotPicture sheet = files_->picture_of(source["texture"]);
    const Point margins = bounded(source["margins"].vector());
    const Point gaps = bounded(source["separation"].vector());
    const Point step = bounded(source["texture_region_size"].vector({16, 16})) + gaps;
    const Point cells = bounded(source[fmt::format("{}:{}/size_in_atlas", place.x, place.y)].vector({1, 1}));
    const Point corner = margins + bounded({1.0 * place.x * step.x, 1.0 * place.y * step.y});
    const Point size = bounded({1.0 * cells.x * step.x - gaps.x, 1.0 * cells.y * step.y - gaps.y});
    tile.picture = sheet.cut({corner.x, corner.y, size.x, size.y});
    const auto data = [&](const char* name) { return source[own + "/" + name]; };
    // The alternative's own flips turn its picture, and leave its polygons.
    tile.placing =
        flips * ShapeTransform::moving(data("texture_origin").vector() * -1) *
        godot_flips(data("transpose").flag(false), data("flip_h").flag(false), data("flip_v").flag(false)) *
        ShapeTransform::moving(vec_of(size) * -0.5);
    Stamp& about = tile.about;
    about.tileset = source["resource_name"] ? source["resource_name"].word() : sheet.name;
    about.tile_id =
        place.y * std::max(1, (sheet.part.w - margins.x + gaps.x) / std::max(step.x, 1)) + place.x;
    about.name = fmt::format("tile {} of {}", point_text(place), in_quotes(about.tileset));
    about.alpha = godot_color(data("modulate")).a;
  }

  void add_polygon(GodotTile& tile, const GodotResource& source, int layer, const GodotProperty& points,
                   const ShapeTransform& flips) const {
    const Shape polygon = godot_polygon(points);
    files_->project.spend(polygon.points.size());
    // Godot drops the polygons of a physics layer that the set does not have.
    bool has_layer = false;
    const std::string settings = fmt::format("physics_layer_{}/", layer);
    for_each_godot_key(set_, settings, [&](std::string_view, const GodotProperty&) { has_layer = true; });
    if (polygon.points.size() < 3 || !has_layer) return;
    const std::string_view stem = points.name.substr(0, points.name.rfind('/'));
    tile.shapes.push_back({{.areas{flips.polygon(polygon)}},
                           source[fmt::format("{}/one_way", stem)].flag(false),
                           layer,
                           {godot_bits(set_[settings + "collision_layer"], 1),
                            godot_bits(set_[settings + "collision_mask"], 1)}});
  }

  GodotFiles* files_;
  GodotResource set_;
  Vec2 size_;
  int shape_;
  int layout_;
  bool shifts_columns_;
};

/// `tile_map_data` is two bytes for its version, and twelve for each cell.
std::vector<GodotCell> godot_packed_cells(const GodotProperty& data) {
  constexpr std::size_t cell_bytes = 12;
  if (!data) return {};
  std::optional<std::string> bytes = data.items().empty() ? "" : from_base64(data.items()[0].text);
  if (!bytes) refuse_godot_cells(data, "is not base64");
  for (const double byte : data.value->numbers) {
    if (!(byte >= 0 && byte <= 255)) refuse_godot_cells(data, "has a number that is no byte");
    *bytes += static_cast<char>(static_cast<int>(byte));
  }
  if (bytes->empty()) return {};
  const auto number_at = [&](std::size_t at, int length) {
    std::uint64_t number = 0;
    while (length-- > 0) number = number << 8 | static_cast<unsigned char>((*bytes)[at + length]);
    return number;
  };
  if (bytes->size() % cell_bytes != 2) refuse_godot_cells(data, "ends in the middle of a cell");
  if (number_at(0, 2) != 0)
    refuse_godot_cells(data, fmt::format("has the version {}, and hitlens reads 0", number_at(0, 2)));
  std::vector<GodotCell> cells;
  cells.reserve(bytes->size() / cell_bytes);
  for (std::size_t at = 2; at < bytes->size(); at += cell_bytes)
    cells.push_back(
        {{static_cast<std::int16_t>(number_at(at, 2)), static_cast<std::int16_t>(number_at(at + 2, 2))},
         number_at(at + 4, 8)});
  return cells;
}

}  // namespace

std::vector<GodotTileLayer> godot4_tile_layers(GodotFiles& files, const GodotNode& node) {
  const auto set = files.project.follow(node["tile_set"]);
  if (!set) return {};
  GodotTileLayer shared{.name = std::string(node.name)};
  Godot4TileSet(files, *set).describe(shared);
  if (node["tile_map_data"]) {
    shared.is_enabled = node["enabled"].flag(true);
    shared.collides = node["collision_enabled"].flag(true);
    shared.cells = godot_packed_cells(node["tile_map_data"]);
    return {std::move(shared)};
  }
  std::map<int, GodotTileLayer> by_number;
  for (const auto& [key, data] : node.properties) {
    if (!key.starts_with("layer_") || !key.ends_with("/tile_data")) continue;
    const int number = leading_number(key.substr(key.find('_') + 1));
    const auto setting = [&](const char* name) { return node[fmt::format("layer_{}/{}", number, name)]; };
    if (node["format"].number(2) != 2)
      refuse_godot_cells(data, "is still in Godot 3's form; save the scene in Godot 4");
    GodotTileLayer& layer = by_number[number] = shared;
    if (const std::string name = setting("name").word(); !name.empty() || number > 0)
      layer.name += "/" + (name.empty() ? fmt::format("Layer {}", number) : name);
    layer.is_enabled = setting("enabled").flag(true);
    layer.z = static_cast<int>(setting("z_index").number(0));
    layer.tint = godot_color(setting("modulate"));
    layer.cells = godot_listed_cells(data, 3);
  }
  std::vector<GodotTileLayer> layers;
  layers.reserve(by_number.size());
  for (auto& [number, layer] : by_number) layers.push_back(std::move(layer));
  return layers;
}

}  // namespace hitlens::app
