// Where a map's cells lie.
#pragma once

#include <cstdint>

#include "base/shape_transform.hpp"

namespace hitlens::app {

/// The arithmetic of one grid, as Tiled does it. LDtk's grids are orthogonal.
struct MapGrid {
  /// A staggered map is a hexagonal one whose hexagons have sides of no length.
  enum class Kind : std::uint8_t { orthogonal, isometric, staggered, hexagonal };
  Kind kind = Kind::orthogonal;
  Point tile{1, 1};
  int rows = 0;  ///< Of the map. An isometric one's first cell lies that many half tiles to the right.
  int side_length = 0;
  bool staggers_x = false;
  bool staggers_even = false;
  Point skew;  ///< Of an oblique map: how far each row moves to the right, and each column down.

  /// The top-left corner of the picture of a tile that has the grid's size.
  [[nodiscard]] Point corner_of(Point cell) const;
  /// The reverse of corner_of(). On a plain grid, any pixel of the cell will do.
  [[nodiscard]] Point cell_at(Point corner) const;
  /// A cell's area, from that corner.
  [[nodiscard]] Shape cell_shape() const;
  /// The size of the box around a cell.
  [[nodiscard]] Point cell_size() const;
  /// Takes an object's coordinates to pixels.
  [[nodiscard]] ShapeTransform projection() const;

 private:
  /// From one column and row of hexagons to the next, along the axis that is staggered.
  [[nodiscard]] Point stride() const;
  [[nodiscard]] Point slope() const;
  [[nodiscard]] bool is_shifted(int index) const { return ((index & 1) != 0) != staggers_even; }
};

}  // namespace hitlens::app
