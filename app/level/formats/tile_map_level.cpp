// From a tile map to a level.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "base/rects.hpp"
#include "level/formats/tile_map.hpp"

namespace hitlens::app {
namespace {

/// Where the edge before a column or a row lies: at the first pixel whose centre is past it. So at any scale,
/// neighbours neither overlap nor leave a gap.
int cell_edge(int index, double step) { return static_cast<int>(std::ceil(index * step - 0.5)); }

/// Takes pixels from the corner of a tile's region to pixels from the corner of its cell.
ShapeTransform tile_art_placing(const MapTile& tile, Rect region) {
  const Vec2 size = vec_of(tile.transpose ? Point{region.h, region.w} : Point{region.w, region.h});
  const ShapeTransform flips{{tile.flip_x ? -1.0 : 1.0, 0},
                             {0, tile.flip_y ? -1.0 : 1.0},
                             Vec2{tile.flip_x ? size.x : 0, tile.flip_y ? size.y : 0} + tile.offset};
  return tile.transpose ? flips * ShapeTransform{{0, 1}, {1, 0}} : flips;
}

/// One making of one level.
class TileMapBuilder {
 public:
  TileMapBuilder(const TileMap& map, const fs::path& file, const SheetOpener& open_sheet)
      : map_(map),
        open_sheet_(open_sheet),
        step_{map.cell.x * map.scale.x, map.cell.y * map.scale.y},
        size_{map.columns, map.cells.empty() ? 0 : static_cast<int>(map.cells.size()) / map.columns},
        builder_(file) {}

  LevelBuilder build(const std::string& name) && {
    builder_.check_size(std::llround(std::abs(std::max(size_.x, 1) * step_.x)),
                        std::llround(std::abs(std::max(size_.y, 1) * step_.y)));
    Level& level = builder_.level;
    level.name = name;
    level.all_names = {name};
    level.states_solids = true;
    level.cells = size_;
    const Point far = corner_of(size_);
    level.bounds = {std::min(far.x, 0), std::min(far.y, 0), std::abs(far.x), std::abs(far.y)};
    LevelLayer& layer = builder_.add_layer(name, 0, true);
    layer.grid.tile = rounded({std::max(std::abs(step_.x), 1.0), std::max(std::abs(step_.y), 1.0)});
    layer.exact_cell = step_;
    level.tile_size = std::min(layer.grid.tile.x, layer.grid.tile.y);
    for (int y = 0; y < size_.y; ++y) {
      stop_if_cancelled();
      for (int x = 0; x < size_.x; ++x) place(layer, {x, y});
    }
    return std::move(builder_);
  }

 private:
  [[nodiscard]] Point corner_of(Point cell) const {
    return {cell_edge(cell.x, step_.x), cell_edge(cell.y, step_.y)};
  }

  /// At a scale with a fraction, cells differ by a pixel in size. A tile has a stamp for each size.
  void place(LevelLayer& layer, Point cell) {
    const int number = map_.cells[static_cast<std::size_t>(cell.y) * size_.x + cell.x];
    if (number == 0) return;
    const Point at = corner_of(cell);
    const Point size = corner_of(cell + Point{1, 1}) - at;
    if (size.x == 0 || size.y == 0) return;  // It is shrunk to less than a pixel.
    const auto [stamp, is_new] = stamps_.try_emplace({number, size.x, size.y});
    if (is_new) stamp->second = builder_.add_stamp(layer, stamp_of(number, size));
    layer.placed.push_back({at, stamp->second});
  }

  Stamp stamp_of(int number, Point size) {
    const MapTile& tile = map_.tiles[number - 1];
    const auto into_cell = ShapeTransform::scaling({size.x / map_.cell.x, size.y / map_.cell.y});
    Stamp stamp{.name = fmt::format("{}tile {}", tile.one_way ? "one-way " : "", number), .tile_id = number};
    if (tile.solid || !tile.shapes.empty())
      stamp.stated_role = tile.one_way ? LevelRole::one_way : LevelRole::solid;
    stamp.whole = {{.points = Shape{Shape::Kind::rect, {{}, vec_of(size)}}.outline()}};
    for (const Shape& shape : tile.shapes) {
      Shape& polygon = stamp.shapes.emplace_back(into_cell.polygon(shape));
      for (const Ring& hole : shape.holes)
        polygon.holes.push_back(into_cell.polygon({.points = hole}).points);
    }
    if (tile.art) show_art(stamp, tile, into_cell);
    return stamp;
  }

  void show_art(Stamp& stamp, const MapTile& tile, const ShapeTransform& into_cell) {
    const auto [sheet, is_new] = sheets_.try_emplace(tile.art.value());
    if (is_new) sheet->second = open_sheet_(sheet->first);
    const std::shared_ptr<const Image>& image = sheet->second.image;
    if (!image) {
      stamp.fill = missing_tile_fill;
      return builder_.fault(stamp.name, sheet->second.failure);
    }
    const Rect region = tile.region.value_or(image->rect());
    // A cell's rounding would grow with art that reaches far beyond it, so that takes the exact scale.
    const bool is_large = std::max(region.w, region.h) > std::max(map_.cell.x, map_.cell.y);
    stamp.show(image, region,
               (is_large ? ShapeTransform::scaling(map_.scale) : into_cell) * tile_art_placing(tile, region));
  }

  const TileMap& map_;
  const SheetOpener& open_sheet_;
  Vec2 step_;   ///< From one cell to the next, in pixels.
  Point size_;  ///< In cells.
  LevelBuilder builder_;
  std::map<std::tuple<int, int, int>, int> stamps_;  ///< By the tile's number and the cell's size.
  std::map<std::string, LevelImages::Opened> sheets_;
};

}  // namespace

LevelBuilder build_tile_map(const TileMap& map, const fs::path& file, const std::string& name,
                            const SheetOpener& open_sheet) {
  return TileMapBuilder(map, file, open_sheet).build(name);
}

}  // namespace hitlens::app
