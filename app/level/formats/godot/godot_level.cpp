// From a Godot scene to a level.
#include <fmt/core.h>

#include <unordered_map>

#include "art/hitboxes/polygons.hpp"
#include "base/key.hpp"
#include "base/limits.hpp"
#include "base/rects.hpp"
#include "base/text.hpp"
#include "level/formats/godot/godot_objects.hpp"

namespace hitlens::app {
namespace {

/// The frame that a sprite shows when the scene is opened.
GodotPicture godot_sprite_picture(GodotFiles& files, const GodotNode& sprite) {
  if (sprite.is_animated_sprite()) {
    const auto frames = files.project.follow(sprite.art());
    const GodotProperty list = frames ? (*frames)["animations"] : GodotProperty();
    const std::string wanted = sprite["animation"] ? sprite["animation"].word() : "default";
    for (const GodotValue& animation : list.items()) {
      const std::vector<GodotValue>& entries = animation.at("frames").items;
      if (animation.at("name").text != wanted || entries.empty()) continue;
      const GodotProperty first = list.inner(entries[0]);
      return files.picture_of(first.at("texture") ? first.at("texture") : first);
    }
    return {};
  }
  GodotPicture sheet = files.picture_of(sprite.art());
  if (sprite["region_enabled"].flag(false)) sheet = sheet.cut(godot_region(sprite["region_rect"]));
  const int columns = std::max(1, static_cast<int>(sprite["hframes"].number(1)));
  const int rows = std::max(1, static_cast<int>(sprite["vframes"].number(1)));
  const int frame = std::max(0, static_cast<int>(sprite["frame"].number(0)));
  const Point size{sheet.part.w / columns, sheet.part.h / rows};
  return sheet.cut({frame % columns * size.x, frame / columns % rows * size.y, size.x, size.y});
}

/// One reading of one scene.
class GodotLevelReader {
 public:
  GodotLevelReader(GodotFiles& files, const GodotFile& scene)
      : files_(files),
        nodes_(files, scene),
        objects_(godot_objects_of(files, nodes_)),
        builder_(scene.path),
        is_godot3_(scene.format < 3) {
    const auto player =
        std::ranges::find_if(objects_, [](const GodotObject& one) { return one.about.is_players_body; });
    // A mask that meets no wall at all is one that a script sets.
    if (player != objects_.end()) player_ = player->physics;
    if (player_ && !does_anything_stop_the_player()) player_.reset();
  }

  LevelBuilder read() && {
    Level& level = builder_.level;
    level.name = level.file.stem().string();
    level.all_names = {level.name};
    level.has_no_edges = true;
    std::vector<std::tuple<int, int, int>> drawn;  // Each one's z, its node, and its tile layer or -1.
    for (int i = 0; i < nodes_.size(); ++i) {
      const GodotPlacedNode& own = nodes_[i];
      for (int k = 0; k < std::ssize(own.tile_layers); ++k)
        drawn.emplace_back(own.z + own.tile_layers[k].z, i, k);
      if (own.node->is_sprite() && own.is_visible && own.is_fixed) drawn.emplace_back(own.z, i, -1);
    }
    std::ranges::sort(drawn);
    for (const auto& [z, node, layer] : drawn)
      layer < 0 ? add_sprite(nodes_[node]) : add_tiles(nodes_[node], nodes_[node].tile_layers[layer]);
    builder_.check_size(level.bounds.w, level.bounds.h);
    level.cells = {(level.bounds.w + level.tile_size - 1) / level.tile_size,
                   (level.bounds.h + level.tile_size - 1) / level.tile_size};
    add_objects();
    return std::move(builder_);
  }

 private:
  /// In Godot 3 it is enough that either one's mask has a layer of the other.
  [[nodiscard]] bool stops_the_player(GodotPhysics wall) const {
    return player_ ? (wall.layers & player_->mask) != 0 || (is_godot3_ && (wall.mask & player_->layers) != 0)
                   : wall.layers != 0 || (is_godot3_ && wall.mask != 0);
  }

  [[nodiscard]] bool does_anything_stop_the_player() const {
    for (int i = 0; i < nodes_.size(); ++i) {
      for (const GodotTileLayer& layer : nodes_[i].tile_layers) {
        std::set<std::uint64_t> seen;
        for (const GodotCell& cell : layer.cells) {
          if (!layer.has_physics || !seen.insert(cell.tile).second) continue;
          const GodotTile tile = layer.tile_of(cell.tile).value_or(GodotTile());
          if (std::ranges::any_of(
                  tile.shapes, [&](const GodotTileShape& shape) { return stops_the_player(shape.physics); }))
            return true;
        }
      }
    }
    return std::ranges::any_of(objects_, [&](const GodotObject& one) {
      return collides(one.about.stated_role.value_or(LevelRole::none)) && stops_the_player(one.physics);
    });
  }

  /// The pixel that holds a place of the level, which must be within the limit.
  [[nodiscard]] Point pixel_of(Vec2 place, const GodotPlacedNode* node = nullptr) const {
    if (!(std::max(std::abs(place.x), std::abs(place.y)) <= limits::coordinate))
      builder_.refuse((node != nullptr ? node->node->place() : "a node") +
                      " lies beyond the limit of 2^24 pixels");
    return pixel_at(place);
  }

  void add_sprite(const GodotPlacedNode& sprite) {
    const GodotNode& node = *sprite.node;
    const GodotPicture picture = godot_sprite_picture(files_, node);
    if (!picture.image || picture.part.empty()) return;
    const Vec2 half = vec_of({picture.part.w, picture.part.h}) * 0.5;
    const Point at = pixel_of(sprite.to_level.origin, &sprite);
    Stamp stamp{.name = "node " + in_quotes(sprite.path),
                .alpha = sprite.tint.a * godot_color(node["self_modulate"]).a / 255};
    stamp.show(
        picture.image, picture.part,
        ShapeTransform::moving(vec_of(-at)) * sprite.to_level *
            ShapeTransform::moving(node["offset"].vector() + (node["centered"].flag(true) ? Vec2{} : half)) *
            godot_flips(false, node["flip_h"].flag(false), node["flip_v"].flag(false)) *
            ShapeTransform::moving(half * -1));
    std::vector<LevelLayer>& layers = builder_.level.layers;
    if (layers.empty() || layers.back().kind != LevelLayer::Kind::image)
      builder_.add_layer("Sprites", 0, true).kind = LevelLayer::Kind::image;
    builder_.add_single(layers.back(), std::move(stamp), at);
  }

  /// A tile's polygons may differ in what they stop, so it has a stamp for each way. The first has its art.
  std::vector<int> add_tile_stamps(LevelLayer& layer, const GodotTileLayer& tiles, const GodotCell& cell,
                                   const ShapeTransform& placing) {
    const std::optional<GodotTile> tile = tiles.tile_of(cell.tile);
    if (!tile || tile->scene != nullptr) return {};
    std::map<std::pair<int, LevelRole>, Stamp> parts;
    for (const GodotTileShape& shape : tile->shapes) {
      if (!tiles.collides || !tiles.is_enabled || shape.outline.empty()) continue;
      const LevelRole role = !stops_the_player(shape.physics) ? LevelRole::none
                             : shape.is_one_way               ? LevelRole::one_way
                                                              : LevelRole::solid;
      Stamp& stamp = parts.try_emplace({shape.physics_layer, role}, tile->about).first->second;
      stamp.stated_role = role;
      // Without a player to ask, a later physics layer may be one for enemies or for water. And many a script
      // lets the player drop through a platform.
      stamp.may_not_stop = (!player_ && shape.physics_layer > 0) || shape.is_one_way;
      stamp.properties["physics_layer"] = std::to_string(shape.physics_layer);
      const GodotOutline outline = shape.outline.placed(placing);
      stamp.shapes.insert(stamp.shapes.end(), outline.areas.begin(), outline.areas.end());
      stamp.lines.insert(stamp.lines.end(), outline.lines.begin(), outline.lines.end());
    }
    if (parts.empty()) parts[{}] = tile->about;
    Stamp& first = parts.begin()->second;
    if (tile->picture.image) first.show(tile->picture.image, tile->picture.part, placing * tile->placing);
    if (!tile->picture.failure.empty()) {
      first.fill = missing_tile_fill;
      builder_.fault(cell_place(layer.name, cell.cell), tile->picture.failure);
    }
    std::vector<int> stamps;
    for (auto& [way, stamp] : parts) {
      stamp.whole = {placing.polygon(tiles.cell_shape)};
      stamp.is_drawn_by_game = !tile->picture.image && tile->picture.failure.empty();
      stamps.push_back(builder_.add_stamp(layer, std::move(stamp)));
    }
    return stamps;
  }

  LevelLayer& add_tile_layer(const GodotPlacedNode& node, const GodotTileLayer& tiles) {
    LevelLayer& layer = builder_.add_layer(tiles.name, 0, node.is_visible && tiles.is_enabled);
    const ShapeTransform& to_level = node.to_level;
    const auto side = [](double length) {
      return static_cast<int>(std::lround(std::clamp<double>(std::abs(length), 1, limits::image_side)));
    };
    layer.has_physics = tiles.has_physics;
    layer.has_no_fixed_place = !node.is_fixed;
    layer.tint =
        multiplied_by(multiplied_by(node.tint, tiles.tint), godot_color((*node.node)["self_modulate"]));
    layer.grid.tile = {side(tiles.cell_size.x * length(to_level.x)),
                       side(tiles.cell_size.y * length(to_level.y))};
    const bool is_plain = tiles.is_square && to_level.x.y == 0 && to_level.y.x == 0;
    layer.grid.kind = is_plain ? MapGrid::Kind::orthogonal : MapGrid::Kind::isometric;
    layer.offset = pixel_of(to_level.origin, &node);
    // Layers may differ in the size of their cells. The first that collides speaks for the level.
    if (!std::exchange(has_tile_size_, has_tile_size_ || tiles.has_physics))
      builder_.level.tile_size = std::min(layer.grid.tile.x, layer.grid.tile.y);
    return layer;
  }

  void add_tiles(const GodotPlacedNode& node, const GodotTileLayer& tiles) {
    // In a scaled or turned layer, cells lie at fractions of a pixel. A tile has stamps for each fraction, to
    // this part of a pixel, which is far less than any lip or crack.
    constexpr double parts_of_pixel = 1024;
    if (tiles.cells.empty()) return;
    builder_.count_tiles(std::ssize(tiles.cells));
    LevelLayer& layer = add_tile_layer(node, tiles);
    const auto hash = [](const std::pair<std::uint64_t, Point>& key) {
      return key_of(key.first, key.second.x, key.second.y);
    };
    std::unordered_map<std::pair<std::uint64_t, Point>, std::vector<int>, decltype(hash)> stamps;
    Rect used;
    for (const GodotCell& cell : in_drawing_order(tiles.cells)) {
      const Vec2 place = node.to_level.point(tiles.origin_of(cell.cell));
      const Point at = pixel_of(place, &node);
      const Point fraction = rounded((place - vec_of(at)) * parts_of_pixel);
      const auto [known, is_new] = stamps.try_emplace({cell.tile, fraction});
      if (is_new) {
        stop_if_cancelled();
        known->second = add_tile_stamps(
            layer, tiles, cell, {node.to_level.x, node.to_level.y, vec_of(fraction) * (1 / parts_of_pixel)});
      }
      for (const int stamp : known->second) {
        layer.placed.push_back({at, stamp});
        layer.cells.push_back(cell.cell);
        used = united(used, layer.stamps[stamp].area.moved(at));
      }
    }
    if (node.is_fixed) builder_.level.bounds = united(builder_.level.bounds, used);
  }

  /// Row by row. Of two entries for one cell the later counts.
  static std::vector<GodotCell> in_drawing_order(std::vector<GodotCell> cells) {
    const auto order = [](const GodotCell& one) { return std::pair(one.cell.y, one.cell.x); };
    if (!std::ranges::is_sorted(cells, {}, order)) std::ranges::stable_sort(cells, {}, order);
    const auto same_cell = [](const GodotCell& a, const GodotCell& b) { return a.cell == b.cell; };
    cells.erase(cells.begin(), std::unique(cells.rbegin(), cells.rend(), same_cell).base());
    return cells;
  }

  /// A world's boundary has no end, so it is cut off two tiles from the level and from its own origin.
  [[nodiscard]] Shapes bounded(const ShapeTransform& half_plane) const {
    const Rect kept = inflated(united(builder_.level.bounds, pixel_rect(pixel_of(half_plane.origin))),
                               2 * builder_.level.tile_size);
    const double far = 2.0 * (kept.w + kept.h);
    if (!half_plane.inverse()) return {};
    const ShapeTransform unscaled{half_plane.x * (1 / length(half_plane.x)),
                                  half_plane.y * (1 / length(half_plane.y)), half_plane.origin};
    return polygon_intersection({unscaled.polygon({Shape::Kind::rect, {{-far, 0}, {far, far}}})},
                                {Shape::of(kept)});
  }

  void add_objects() {
    std::ranges::stable_sort(objects_, {}, &GodotObject::layer);
    LevelLayer* layer = nullptr;
    for (GodotObject& object : objects_) {
      if (layer == nullptr || layer->name != object.layer) {
        layer = &builder_.add_layer(object.layer, 0, true);
        layer->kind = LevelLayer::Kind::object;
        layer->has_physics = true;
      }
      if (object.outline.half_plane) object.outline.add({bounded(*object.outline.half_plane)});
      const Point at = pixel_of(object.at);
      const GodotOutline outline = object.outline.placed(ShapeTransform::moving(vec_of(-at)));
      Stamp& stamp = object.about;
      stamp.whole = outline.areas;
      stamp.lines = outline.lines;
      if (collides(stamp.stated_role.value_or(LevelRole::none)) && !stops_the_player(object.physics))
        stamp.stated_role = LevelRole::none;
      builder_.add_single(*layer, std::move(stamp), at);
    }
  }

  GodotFiles& files_;
  GodotNodes nodes_;
  std::vector<GodotObject> objects_;
  LevelBuilder builder_;
  bool is_godot3_;
  std::optional<GodotPhysics> player_;
  bool has_tile_size_ = false;
};

}  // namespace

LevelBuilder read_godot_level(FileLoad& load) {
  ParseContext& context = load.context();
  GodotFiles files(load);
  const GodotFile& scene = files.project.adopt(parse_godot_file(read_level_text(context), context.file));
  if (scene.format == 1) throw Error(scene.path, "is from Godot 2; hitlens reads the files of Godot 3 and 4");
  return GodotLevelReader(files, scene).read();
}

}  // namespace hitlens::app
