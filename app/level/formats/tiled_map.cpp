// A Tiled map, in XML or JSON.
#include <fmt/core.h>

#include <unordered_map>

#include "base/limits.hpp"
#include "base/rects.hpp"
#include "base/text.hpp"
#include "level/formats/tiled_cells.hpp"
#include "level/formats/tiled_tiles.hpp"

namespace hitlens::app {
namespace {

MapGrid tiled_grid(const TiledElement& map) {
  MapGrid grid{.tile{map.integer("tilewidth"), map.integer("tileheight")}, .rows = map.integer("height", 0)};
  if (std::min(grid.tile.x, grid.tile.y) < 1 || std::max(grid.tile.x, grid.tile.y) > limits::image_side)
    map.fail("the tile size must be within the limits 1 to 16384");
  const std::string orientation = lower_case(map.text("orientation"));
  if (orientation == "isometric") {
    grid.kind = MapGrid::Kind::isometric;
  } else if (orientation == "staggered") {
    grid.kind = MapGrid::Kind::staggered;
  } else if (orientation == "hexagonal") {
    grid.kind = MapGrid::Kind::hexagonal;
    grid.side_length = std::clamp(map.integer("hexsidelength", 0), 0, limits::image_side);
  } else if (orientation == "oblique") {
    const auto skew = [&](const char* key) {
      return std::clamp(map.integer(key, 0), -limits::image_side, limits::image_side);
    };
    grid.skew = {skew("skewx"), skew("skewy")};
  } else if (!orientation.empty() && orientation != "orthogonal") {
    map.fail("the orientation " + in_quotes(orientation) + " is not one that Tiled has");
  }
  grid.staggers_x = lower_case(map.text("staggeraxis")) == "x";
  grid.staggers_even = lower_case(map.text("staggerindex")) == "even";
  return grid;
}

/// What a layer takes over from the groups around it.
struct TiledGroupEffect {
  int depth = 0;
  Vec2 offset;
  Vec2 parallax{1, 1};
  Color tint = rgb(0xFFFFFF);
  Properties properties;

  [[nodiscard]] TiledGroupEffect with(const TiledElement& layer, const TiledClasses& classes) const {
    const Color own = tiled_color(layer, layer.text("tintcolor")).value_or(rgb(0xFFFFFF));
    const double opacity = std::clamp(layer.number("opacity").value_or(1), 0.0, 1.0);
    const auto times = [](double a, double b) { return static_cast<std::uint8_t>(std::lround(a * b / 255)); };
    const auto moved = [&](double by, const char* key) {
      return std::clamp<double>(by + layer.number(key).value_or(0), -limits::coordinate, limits::coordinate);
    };
    return {
        depth + 1,
        {moved(offset.x, "offsetx"), moved(offset.y, "offsety")},
        {parallax.x * layer.number("parallaxx").value_or(1),
         parallax.y * layer.number("parallaxy").value_or(1)},
        {times(tint.r, own.r), times(tint.g, own.g), times(tint.b, own.b), times(tint.a * opacity, own.a)},
        with_defaults(classes.complete(layer.properties(), layer.text("class")), properties)};
  }
};

/// One reading of one map.
class TiledMapReader {
 public:
  TiledMapReader(FileLoad& load, const TiledElement& map, LevelImages& images)
      : load_(load),
        map_(map),
        grid_(tiled_grid(map)),
        size_{map.integer("width", 0), map.integer("height", 0)},
        builder_(map.context().file),
        classes_(load, map.context().file),
        tiles_(load, map, grid_, classes_, images),
        images_(images) {}

  LevelBuilder read() && {
    Level& level = builder_.level;
    level.name = level.file.stem().string();
    level.all_names = {level.name};
    level.cells = size_;
    level.tile_size = std::min(grid_.tile.x, grid_.tile.y);
    is_infinite_ = map_.flag("infinite").value_or(false);
    if (grid_.kind == MapGrid::Kind::isometric) check_cells({0, 0, 1, size_.y});
    if (!is_infinite_) {
      if (std::min(size_.x, size_.y) < 0) map_.fail("the map's size cannot be negative");
      if (std::int64_t{size_.x} * size_.y > limits::level_tiles)
        builder_.refuse(fmt::format("is {} x {} tiles, which is over the limit of 2^24", size_.x, size_.y));
      level.bounds = pixels_of({0, 0, size_.x, size_.y});
    }
    read_layers(map_, {});
    for (const auto& [index, repeats] : repeated_) repeat_image(level.layers[index], repeats);
    for (const fs::path& file : objects_.template_files()) load_.noted(file);
    return std::move(builder_);
  }

 private:
  struct Repeats {
    bool x = false;
    bool y = false;
  };

  /// Within these, no product of a cell's number and a tile's size overflows.
  void check_cells(Rect cells) const {
    const std::int64_t far_x = std::max(std::abs(cells.x), std::abs(cells.x + cells.w));
    const std::int64_t far_y = std::max(std::abs(cells.y), std::abs(cells.y + cells.h));
    const std::int64_t step = std::max(
        {grid_.tile.x, grid_.tile.y, grid_.side_length, std::abs(grid_.skew.x), std::abs(grid_.skew.y)});
    if (std::max(far_x, far_y) * step <= 4 * std::int64_t{limits::coordinate}) return;
    builder_.check_size(far_x * grid_.tile.x, far_y * grid_.tile.y);
    builder_.refuse("has cells beyond the limit of 2^18 pixels a side");
  }

  /// The box around a rectangle of cells.
  [[nodiscard]] Rect pixels_of(Rect cells) const {
    check_cells(cells);
    const Rect one = pixel_bounds({grid_.cell_shape()});
    Rect all;
    // The corners, and on a staggered map their shifted neighbours.
    for (const int x : {0, 1, cells.w - 2, cells.w - 1}) {
      for (const int y : {0, 1, cells.h - 2, cells.h - 1}) {
        const Point cell = cells.origin() + Point{x, y};
        if (cells.contains(cell)) all = united(all, one.moved(grid_.corner_of(cell)));
      }
    }
    builder_.check_size(all.w, all.h);
    return all;
  }

  void read_layers(const TiledElement& parent, const TiledGroupEffect& outer) {
    if (!parent.node()) {
      for (const TiledElement& layer : parent.children("", "layers"))
        read_layer(layer, lower_case(layer.text("type")), outer);
    }
    for (const pugi::xml_node node : parent.node().children())
      read_layer(parent.at_node(node), lower_case(node.name()), outer);
  }

  void read_layer(const TiledElement& element, const std::string& kind, const TiledGroupEffect& outer) {
    const bool has_tiles = kind == "layer" || kind == "tilelayer";
    if (!has_tiles && kind != "objectgroup" && kind != "imagelayer" && kind != "group") return;
    const TiledGroupEffect effect = outer.with(element, classes_);
    const bool visible = element.flag("visible").value_or(true);
    if (kind == "group") {
      builder_.add_group(element.text("name"), outer.depth, visible);
      return read_layers(element, effect);
    }
    LevelLayer& layer = builder_.add_layer(element.text("name"), outer.depth, visible);
    layer.label = element.text("class");
    layer.properties = effect.properties;
    layer.has_no_fixed_place = effect.parallax != Vec2{1, 1};
    layer.tint = effect.tint;
    layer.grid = grid_;
    layer.offset = rounded(effect.offset);
    if (has_tiles) read_tiles(element, layer);
    if (kind == "objectgroup") read_objects(element, layer, effect.offset);
    if (kind == "imagelayer") read_image(element, layer);
  }

  void read_tiles(const TiledElement& element, LevelLayer& layer) {
    std::unordered_map<std::uint32_t, int> stamps;
    const std::vector<TiledChunk> chunks = tiled_chunks(element, size_);
    for (const TiledChunk& chunk : chunks) builder_.count_cells(area_of(chunk.cells));
    if (chunks.empty() && !is_infinite_ && size_.x > 0 && size_.y > 0)
      builder_.fault(cell_place(layer.name, {}), "the layer " + in_quotes(layer.name) + " has no data");
    for (const TiledChunk& chunk : chunks) {
      stop_if_cancelled();
      if (chunk.cells.empty()) continue;
      check_cells(chunk.cells);
      const TiledGids data = tiled_gids(element, chunk);
      if (!data.fault.empty()) {
        const auto at =
            static_cast<int>(std::min<std::int64_t>(std::ssize(data.gids), area_of(chunk.cells) - 1));
        const std::string place =
            cell_place(layer.name, chunk.cells.origin() + Point{at % chunk.cells.w, at / chunk.cells.w});
        builder_.fault("", place + ": " + data.fault);
      }
      const std::int64_t used = std::ssize(data.gids) - std::ranges::count(data.gids, 0U);
      builder_.count_tiles(used);
      if (chunks.size() == 1) layer.placed.reserve(static_cast<std::size_t>(used));
      place_cells(layer, chunk.cells, data.gids, stamps);
    }
    sort_cells(layer.placed);
  }

  void place_cells(LevelLayer& layer, Rect cells, const std::vector<std::uint32_t>& gids,
                   std::unordered_map<std::uint32_t, int>& stamps) {
    const Rect one = pixel_bounds({grid_.cell_shape()});
    Rect& bounds = builder_.level.bounds;
    for (int i = 0; i < std::ssize(gids); ++i) {
      if (gids[i] << 4 == 0) continue;  // An empty cell may have flips too.
      const Point cell = cells.origin() + Point{i % cells.w, i / cells.w};
      const auto [stamp, is_new] = stamps.try_emplace(gids[i]);
      if (is_new) {
        TiledTiles::Made made = tiles_.cell(gids[i]);
        if (!made.fault.empty()) builder_.fault(cell_place(layer.name, cell), made.fault);
        stamp->second = builder_.add_stamp(layer, std::move(made.stamp));
      }
      layer.placed.push_back({grid_.corner_of(cell) + layer.offset, stamp->second});
      if (is_infinite_) bounds = united(bounds, one.moved(layer.placed.back().at));
    }
    builder_.check_size(bounds.w, bounds.h);
  }

  /// Into the order in which Tiled draws them, which shows where tiles overlap.
  void sort_cells(std::vector<Placed>& placed) const {
    const std::string order = grid_.kind == MapGrid::Kind::orthogonal ? map_.text("renderorder") : "";
    const Point way{order.starts_with("left") ? -1 : 1, order.ends_with("up") ? -1 : 1};
    const auto key = [&](const Placed& one) { return std::pair(one.at.y * way.y, one.at.x * way.x); };
    if (!std::ranges::is_sorted(placed, {}, key)) std::ranges::stable_sort(placed, {}, key);
  }

  void read_objects(const TiledElement& element, LevelLayer& layer, Vec2 offset) {
    layer.kind = LevelLayer::Kind::object;
    for (const TiledElement& object : element.children("object", "objects")) {
      stop_if_cancelled();
      read_object(object, layer, offset);
    }
    if (element.text("draworder") != "index")
      std::ranges::stable_sort(layer.placed, {}, [](const Placed& one) { return one.at.y; });
  }

  void read_object(const TiledElement& object, LevelLayer& layer, Vec2 offset) {
    const int id = object.integer("id", 0);
    const auto fault = [&](const std::string& cause) {
      builder_.fault(fmt::format("layer {}, object {}", in_quotes(layer.name), id), cause);
    };
    std::optional<TiledFields> fields;
    const auto failure = failure_of([&] { fields = objects_.fields_of(object); });
    if (!fields)
      return fault(failure ? failure->text()
                           : "the template " + in_quotes(object.text("template")) + " is missing");

    const Vec2 place =
        grid_.projection().point({object.number("x").value_or(0), object.number("y").value_or(0)}) + offset;
    if (std::max(std::abs(place.x), std::abs(place.y)) > 2.0 * limits::coordinate)
      builder_.refuse(fmt::format("object {} lies beyond the limit of 2^18 pixels a side", id));
    const Point at = pixel_at(place);
    const Vec2 anchor = place - vec_of(at);
    Stamp stamp;
    if (fields->gid != 0) {
      TiledTiles::Made made = tiles_.object(*fields, anchor);
      if (!made.fault.empty()) fault(made.fault);
      stamp = std::move(made.stamp);
      stamp.tile = stamp.name;
    } else if (const auto area = fields->area(grid_.projection())) {
      stamp.whole = {(ShapeTransform::moving(anchor) * area->second).polygon(area->first)};
    }
    if (const Ring line = fields->line(grid_.projection()); !line.empty())
      stamp.lines = {ShapeTransform::moving(anchor).polygon({.points = line}).points};
    if (!fields->label.empty()) stamp.label = fields->label;
    stamp.own_name = fields->name;
    // Before Tiled 0.11 objects had no ids.
    stamp.id = id > 0 ? std::to_string(id) : fmt::format("{},{}", at.x, at.y);
    stamp.properties = classes_.complete(with_defaults(fields->properties, stamp.properties), stamp.label);
    stamp.alpha = static_cast<int>(std::lround(255 * std::clamp(fields->opacity, 0.0, 1.0)));
    if (!fields->visible) stamp.image.reset();
    stamp.name = fmt::format("object {}{}{}", id, stamp.title().empty() ? "" : " " + in_quotes(stamp.title()),
                             stamp.tile.empty() ? "" : " (" + stamp.tile + ")");
    const Point point = rounded(anchor);
    stamp.area = {point.x, point.y, 0, 0};
    builder_.add_single(layer, std::move(stamp), at);
  }

  void read_image(const TiledElement& element, LevelLayer& layer) {
    layer.kind = LevelLayer::Kind::image;
    const Repeats repeats{element.flag("repeatx").value_or(false), element.flag("repeaty").value_or(false)};
    layer.has_no_fixed_place = layer.has_no_fixed_place || repeats.x || repeats.y;
    const std::string written = element.image_text("source", "image");
    if (written.empty()) return;
    const auto& opened = images_.open(written, home_folder(builder_.level.file), tiled_color_key(element));
    // It is never solid, so the collision is whole without it.
    if (!opened.image) return load_.context().lose("layer " + in_quotes(layer.name), opened.failure);
    Stamp stamp{.name = "the image " + in_quotes(written)};
    stamp.show(opened.image, opened.image->rect(), {});
    // Before Tiled 0.15, x and y were the offset.
    builder_.add_single(
        layer, std::move(stamp),
        layer.offset + rounded({element.number("x").value_or(0), element.number("y").value_or(0)}));
    if (repeats.x || repeats.y) repeated_.emplace_back(builder_.level.layers.size() - 1, repeats);
  }

  /// Such a layer has no end, so it is drawn as far as the map goes.
  void repeat_image(LevelLayer& layer, Repeats repeats) {
    constexpr std::int64_t most_copies = 1 << 16;
    const Rect image = layer.box_of(layer.placed[0]);
    const Rect map = builder_.level.bounds.moved(-image.origin());
    const Point first{repeats.x ? floor_div(map.x, image.w) : 0, repeats.y ? floor_div(map.y, image.h) : 0};
    const Point last{repeats.x ? floor_div(map.x + map.w - 1, image.w) : 0,
                     repeats.y ? floor_div(map.y + map.h - 1, image.h) : 0};
    const std::int64_t copies = area_of({0, 0, last.x - first.x + 1, last.y - first.y + 1});
    if (map.empty() || copies > most_copies) return;
    builder_.count_tiles(copies);
    layer.placed.clear();
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x)
        layer.placed.push_back({image.origin() + Point{x * image.w, y * image.h}});
    }
  }

  FileLoad& load_;
  TiledElement map_;
  MapGrid grid_;
  Point size_;
  bool is_infinite_ = false;
  LevelBuilder builder_;
  TiledClasses classes_;
  TiledTiles tiles_;
  LevelImages& images_;
  TiledObjectReader objects_;
  std::vector<std::pair<std::size_t, Repeats>> repeated_;  ///< Image layers, by their place in the level.
};

}  // namespace

Point tiled_map_size(const fs::path& file) {
  ParseContext context{file};
  const TiledDocument document(read_level_text(context), context);
  const auto side = [&](const char* cells, const char* tile) {
    return static_cast<int>(std::clamp<std::int64_t>(
        std::int64_t{document.root().integer(cells)} * document.root().integer(tile), 0, limits::level_side));
  };
  return {side("width", "tilewidth"), side("height", "tileheight")};
}

LevelBuilder read_tiled_map(FileLoad& load, ParseContext& map, LevelImages& images) {
  const TiledDocument document(read_level_text(map), map);
  if (!document.root().is("map")) document.root().fail("is not a Tiled map");
  return TiledMapReader(load, document.root(), images).read();
}

}  // namespace hitlens::app
