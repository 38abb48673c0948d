#include "art/hitboxes/likely_grid.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include <utility>
#include "base/progress.hpp"

namespace hitlens::app {
namespace {

/// The pixels that all the groups together cover, for a few cells.
using CellMasks = std::map<int, PlacedMask>;

CellMasks sample_cells(const std::map<int, Shapes>& cells) {
  constexpr std::size_t samples = 8;  // Spread over the sheet, as only later rows tell two widths apart.
  const std::size_t stride = (cells.size() + samples - 1) / samples;
  CellMasks masks;
  std::size_t seen = 0;
  for (const auto& cell : cells) {
    if (seen++ % stride != 0) continue;
    // Shapes past the size limit say nothing about a grid.
    static_cast<void>(failure_of([&] { masks[cell.first] = rasterize(cell.second, Placement(0, 0, {})); }));
  }
  return masks;
}

/// The pixels that the shapes and their cells' art share, as a part of those that either has.
double likeness_on_grid(const CellMasks& masks, const Image& sheet, const Grid& grid) {
  const Point cells = grid.cells_in(sheet);
  double both = 0;
  double either = 0;
  for (const auto& [index, shapes] : masks) {
    stop_if_cancelled();
    either += static_cast<double>(shapes.mask.count());
    if (index >= cells.x * cells.y) continue;
    const Rect cell = grid.cell(index % cells.x, index / cells.x);
    for (int y = 0; y < cell.h; ++y) {
      for (int x = 0; x < cell.w; ++x) {
        if (sheet.at(cell.x + x, cell.y + y).a == 0) continue;
        (shapes.mask.get(Point{x, y} - shapes.origin) ? both : either) += 1;
      }
    }
  }
  return either > 0 ? both / either : 0;
}

/// The cell lengths that fill a side between two margins, the longest first.
std::vector<int> even_cell_lengths(int side, int margin, int spacing) {
  constexpr int most_cells = 128;  // Along one side; it bounds the search.
  const int room = side - 2 * margin + spacing;
  std::vector<int> lengths;
  for (int cells = 1; cells <= most_cells; ++cells) {
    if (room % cells == 0 && room / cells > spacing) lengths.push_back(room / cells - spacing);
  }
  return lengths;
}

/// The plainest come first, and so win a tie.
std::vector<Grid> even_grids(const Image& sheet) {
  std::vector<Grid> grids;
  // The margins and spacings that tools give sheets. (1, 2) is that of extruded tiles.
  for (const auto& [margin, spacing] : {std::pair{0, 0}, {0, 1}, {1, 1}, {1, 2}, {0, 2}, {2, 2}}) {
    for (const int w : even_cell_lengths(sheet.w, margin, spacing)) {
      for (const int h : even_cell_lengths(sheet.h, margin, spacing))
        grids.push_back({w, h, margin, spacing});
    }
  }
  return grids;
}

}  // namespace

std::optional<int> cell_of_key(const std::string& key) {
  constexpr std::size_t most_digits = 9;  // What an int always holds.
  if (key.empty() || key.size() > most_digits || key.find_first_not_of("0123456789") != std::string::npos ||
      (key.size() > 1 && key[0] == '0'))
    return std::nullopt;
  return std::stoi(key);
}

std::optional<Grid> likely_grid(const Hitboxes& saved, const Image& sheet, std::optional<Grid> present) {
  std::map<int, Shapes> cells;
  for (const auto& group : saved.groups) {
    for (const auto& [key, shapes] : group.second) {
      if (const auto cell = cell_of_key(key))
        cells[*cell].insert(cells[*cell].end(), shapes.begin(), shapes.end());
    }
  }
  if (cells.empty()) return std::nullopt;
  const CellMasks masks = sample_cells(cells);
  // Fitted outlines score near 1. This is low enough for a box or a circle around a figure.
  constexpr double least = 0.55;
  constexpr double clearly_better = 1.5;
  double best = std::max(least, present ? clearly_better * likeness_on_grid(masks, sheet, *present) : 0);
  std::optional<Grid> found;
  for (const Grid& grid : even_grids(sheet)) {
    const Point size = grid.cells_in(sheet);
    if (size.x * size.y <= cells.rbegin()->first) continue;
    const double likeness = likeness_on_grid(masks, sheet, grid);
    if (likeness <= best) continue;
    // Spacing only trims a cell, which raises the score a little for any shape that leaves out the art's
    // edge.
    constexpr double lead = 1.05;
    if (found && (grid.margin > 0 || grid.spacing > 0) && likeness < lead * best) continue;
    best = likeness;
    found = grid;
  }
  return found;
}

}  // namespace hitlens::app
