#include "level/map_grid.hpp"

#include "base/rects.hpp"

namespace hitlens::app {

/// How far a hexagon's slanted sides reach across and down. Tiled rounds these halves down.
Point MapGrid::slope() const {
  return {(tile.x - (staggers_x ? side_length : 0)) / 2, (tile.y - (staggers_x ? 0 : side_length)) / 2};
}

Point MapGrid::stride() const {
  return slope() + (staggers_x ? Point{side_length, 0} : Point{0, side_length});
}

Point MapGrid::cell_size() const {
  return kind == Kind::orthogonal || kind == Kind::isometric ? tile : stride() + slope();
}

Point MapGrid::corner_of(Point cell) const {
  if (kind == Kind::orthogonal)
    return {cell.x * tile.x + (cell.y + 1) * skew.x, cell.y * tile.y + cell.x * skew.y};
  if (kind == Kind::isometric)
    return {floor_div((cell.x - cell.y - 1 + rows) * tile.x, 2), floor_div((cell.x + cell.y) * tile.y, 2)};
  const Point step = stride();
  const Point size = cell_size();
  if (staggers_x) return {cell.x * step.x, cell.y * size.y + (is_shifted(cell.x) ? step.y : 0)};
  return {cell.x * size.x + (is_shifted(cell.y) ? step.x : 0), cell.y * step.y};
}

Point MapGrid::cell_at(Point corner) const {
  if (kind == Kind::orthogonal && skew == Point{})
    return {floor_div(corner.x, tile.x), floor_div(corner.y, tile.y)};
  if (kind == Kind::orthogonal || kind == Kind::isometric) {
    // Two cells along, because one step of an isometric grid may end on half a pixel.
    const Point first = corner_of({0, 0});
    const ShapeTransform steps{vec_of(corner_of({2, 0}) - first) * 0.5,
                               vec_of(corner_of({0, 2}) - first) * 0.5, vec_of(first)};
    return rounded(steps.inverse().value_or(ShapeTransform{}).point(vec_of(corner)));
  }
  const Point step = staggers_x ? Point{stride().x, cell_size().y} : Point{cell_size().x, stride().y};
  return {floor_div(corner.x, std::max(step.x, 1)), floor_div(corner.y, std::max(step.y, 1))};
}

Shape MapGrid::cell_shape() const {
  const Vec2 size = vec_of(cell_size());
  if (kind == Kind::isometric)
    return {.points{{size.x / 2, 0}, {size.x, size.y / 2}, {size.x / 2, size.y}, {0, size.y / 2}}};
  if (kind == Kind::orthogonal) {
    const Vec2 first{-vec_of(skew).x, 0};
    const Vec2 across{size.x, vec_of(skew).y};
    const Vec2 down{vec_of(skew).x, size.y};
    return {.points{first, first + across, first + across + down, first + down}};
  }
  const Vec2 near = vec_of(slope());
  const Vec2 far = vec_of(stride());
  Ring ring{{0, near.y},     {near.x, 0},     {far.x, 0},       {size.x, near.y},
            {size.x, far.y}, {far.x, size.y}, {near.x, size.y}, {0, far.y}};
  ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
  if (ring.back() == ring.front()) ring.pop_back();
  return {.points = std::move(ring)};
}

ShapeTransform MapGrid::projection() const {
  const Vec2 size = vec_of(tile);
  if (kind != Kind::isometric) return {{1, skew.y / size.x}, {skew.x / size.y, 1}};
  // Both axes run along the diamond, in units of a tile's height.
  const double across = size.x / size.y / 2;
  return {{across, 0.5}, {-across, 0.5}, {std::floor(rows * size.x / 2), 0}};
}

}  // namespace hitlens::app
