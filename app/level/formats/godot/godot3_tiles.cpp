// Godot 3's TileSet and TileMap. A cell's origin is where Godot starts to draw it.
#include <fmt/core.h>

#include "base/text.hpp"
#include "level/formats/godot/godot_tiles.hpp"

namespace hitlens::app {
namespace {

struct Godot3Flips {
  bool x = false;
  bool y = false;
  bool transposes = false;
};

class Godot3TileSet {
 public:
  Godot3TileSet(GodotFiles& files, GodotResource set, const GodotNode& node)
      : files_(&files),
        set_(std::move(set)),
        size_(node["cell_size"].vector({64, 64})),
        half_offset_(static_cast<int>(node["cell_half_offset"].number(no_half_offset))),
        centres_(node["centered_textures"].flag(false)),
        is_compatible_(node["compatibility_mode"].flag(false) && !centres_),
        tile_origin_(static_cast<int>(node["cell_tile_origin"].number(0))),
        physics_(GodotPhysics::of(node)) {
    const double mode = node["mode"].number(0);
    steps_ = mode == 1   ? ShapeTransform{size_ * 0.5, {-size_.x / 2, size_.y / 2}}
             : mode == 2 ? godot_transform(node["cell_custom_transform"], ShapeTransform::scaling({64, 64}))
                         : ShapeTransform::scaling(size_);
    draw_offset_ = {std::min({steps_.x.x, steps_.y.x, 0.0}), std::min({steps_.x.y, steps_.y.y, 0.0})};
  }

  void describe(GodotTileLayer& layer) const {
    layer.cell_size = size_;
    layer.is_square = steps_.x.y == 0 && steps_.y.x == 0 && half_offset_ == no_half_offset;
    layer.cell_shape = ShapeTransform{steps_.x, steps_.y, draw_offset_ * -1}.polygon(Shape::of({0, 0, 1, 1}));
    layer.has_physics =
        set_.section != nullptr && std::ranges::any_of(set_.section->properties, [](const auto& key) {
          return key.first.ends_with("/shapes") && !key.second.items.empty();
        });
    layer.origin_of = [set = *this](Point cell) { return set.origin_of(cell); };
    layer.tile_of = [set = *this](std::uint64_t tile) { return set.tile_of(tile); };
  }

 private:
  /// The other values of `cell_half_offset` are along x, along y, and then both the other way.
  static constexpr int no_half_offset = 2;
  // Of `cell_tile_origin`, which only counts in compatibility mode.
  static constexpr int origin_centre = 1;
  static constexpr int origin_bottom_left = 2;

  [[nodiscard]] Vec2 origin_of(Point cell) const {
    const double half = half_offset_ < no_half_offset ? 0.5 : -0.5;
    Vec2 place = vec_of(cell);
    if (half_offset_ % 3 == 0 && (cell.y & 1) != 0) place.x += half;
    if (half_offset_ % 3 == 1 && (cell.x & 1) != 0) place.y += half;
    return vec_of(pixel_at(steps_.point(place) + draw_offset_));
  }

  /// In compatibility mode an oblong tile that is turned moves along its longer side.
  static Vec2 oblong_shift(Vec2 size, Godot3Flips flips) {
    const auto moves = [&](bool along, bool across) {
      return (across && (along || flips.transposes)) || (along && !flips.transposes);
    };
    if (size.y > size.x) return {0, moves(flips.y, flips.x) ? size.y - size.x : 0};
    return {moves(flips.x, flips.y) ? size.x - size.y : 0, 0};
  }

  /// Where a point at `offset` in a tile of that size ends up, with the flips about it.
  [[nodiscard]] ShapeTransform flipped_at(Vec2 offset, Vec2 size, Godot3Flips flips) const {
    const int origin = is_compatible_ ? tile_origin_ : 0;
    if (origin == origin_centre) offset = offset + size_ * 0.5;
    if (origin == origin_bottom_left) offset.y += size_.y;
    if (is_compatible_) offset = offset + oblong_shift(size, flips);
    if (flips.transposes) std::tie(offset, size) = std::pair(Vec2{offset.y, offset.x}, Vec2{size.y, size.x});
    if (flips.x) offset.x = size.x - (origin == origin_centre ? offset.x / 2 : offset.x);
    if (flips.y) offset.y = origin == 0 ? size.y - offset.y : size.y + offset.y;
    if (centres_) offset = offset + (size_ - size) * 0.5;
    return ShapeTransform::moving(offset) * godot_flips(flips.transposes, flips.x, flips.y);
  }

  /// A key has the tile's id in 29 bits, three of flips, and then its column and row within an atlas tile.
  [[nodiscard]] std::optional<GodotTile> tile_of(std::uint64_t key) const {
    const auto id = static_cast<int>(key & ((1U << 29) - 1));
    const Godot3Flips flips{(key >> 29 & 1) != 0, (key >> 30 & 1) != 0, (key >> 31 & 1) != 0};
    const Vec2 part = vec_of({static_cast<std::int16_t>(key >> 32), static_cast<std::int16_t>(key >> 48)});
    const auto data = [&](const char* name) { return set_[fmt::format("{}/{}", id, name)]; };
    if (!data("texture")) return std::nullopt;  // Godot gives such a tile no shapes either.
    const bool is_single = data("tile_mode").number(data("is_autotile").number(0)) == 0;
    GodotTile tile{.picture = files_->picture_of(data("texture"))};
    Rect region = godot_region(data("region"));
    if (!is_single) {
      const Vec2 size = data("autotile/tile_size").vector({64, 64});
      const double gap = data("autotile/spacing").number(0);
      const Point corner = region.origin() + rounded({(size.x + gap) * part.x, (size.y + gap) * part.y});
      region = {corner.x, corner.y, rounded(size).x, rounded(size).y};
    }
    if (region != Rect{}) tile.picture = tile.picture.cut(region);
    const Vec2 size = vec_of({tile.picture.part.w, tile.picture.part.h});
    tile.placing = flipped_at(data("tex_offset").vector(), size, flips);

    Stamp& about = tile.about;
    about.tileset = set_.path.empty() ? tile.picture.name : set_.path.stem().string();
    about.tile_id = id;
    // The editor names a new tile after its picture's file, which says nothing of the tile.
    if (const std::string name = data("name").word(); name.find('.') == std::string::npos) about.label = name;
    about.name = fmt::format("tile {}{} of {}", id, is_single ? "" : " " + point_text(pixel_at(part)),
                             in_quotes(about.tileset));
    about.alpha = godot_color(data("modulate")).a;
    const GodotProperty shapes = data("shapes");
    for (const GodotValue& item : shapes.items()) {
      const GodotProperty entry = shapes.inner(item);
      const bool is_bare = item.kind != GodotValue::Kind::dictionary;
      if (!is_single && entry.at("autotile_coord").vector() != part) continue;
      const ShapeTransform own = godot_transform(entry.at("shape_transform"),
                                                 ShapeTransform::moving(entry.at("shape_offset").vector()));
      const GodotOutline outline = filled(files_->outline_of(is_bare ? entry : entry.at("shape")));
      tile.shapes.push_back(
          {outline.placed(flipped_at(own.origin, size, flips) * ShapeTransform{own.x, own.y}),
           entry.at("one_way").flag(false), 0, physics_});
    }
    return tile;
  }

  /// The editor saves a tile's concave polygon as a loop of segments. Nothing gets inside one.
  static GodotOutline filled(GodotOutline outline) {
    for (Ring& line : std::exchange(outline.lines, {})) {
      if (line.size() > 3 && line.front() == line.back())
        outline.areas.push_back({.points{line.begin(), line.end() - 1}});
      else
        outline.lines.push_back(std::move(line));
    }
    return outline;
  }

  GodotFiles* files_;
  GodotResource set_;
  Vec2 size_;
  int half_offset_;
  bool centres_;
  bool is_compatible_;
  int tile_origin_;
  GodotPhysics physics_;
  ShapeTransform steps_;  ///< From cells to pixels.
  Vec2 draw_offset_;
};

}  // namespace

GodotTileLayer godot3_tile_layer(GodotFiles& files, const GodotNode& node) {
  GodotTileLayer layer{.name = std::string(node.name)};
  const auto set = files.project.follow(node["tile_set"]);
  if (!set) return layer;
  Godot3TileSet(files, *set, node).describe(layer);
  layer.cells = godot_listed_cells(node["tile_data"], node["format"].number(0) == 0 ? 2 : 3);
  return layer;
}

}  // namespace hitlens::app
