// The collision objects of a Tiled tileset, for art that is opened without it.
#include <fmt/core.h>

#include <utility>

#include "art/formats/tiled/tileset.hpp"
#include "art/hitboxes/import/importers.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

/// Whether `grid` cuts just the asset's frames from the sheet. A colour key changes only alpha.
bool grid_gives_frames(const Grid& grid, const Image& sheet, const Asset& asset) {
  const Point cells = grid.cells_in(sheet);
  if (cells.x * cells.y != std::ssize(asset.frames)) return false;
  for (int i = 0; i < cells.x * cells.y; ++i) {
    const Image& frame = *asset.frames[i].image;
    const Rect cell = grid.cell(i % cells.x, i / cells.x);
    for (int y = 0; y < grid.h; ++y) {
      for (int x = 0; x < grid.w; ++x) {
        if (frame.at(x, y).with_alpha(0) != sheet.at(cell.x + x, cell.y + y).with_alpha(0)) return false;
      }
    }
  }
  return true;
}

/// How an image was cut into an asset's frames.
struct SheetCut {
  Grid grid;
  Point cells;  ///< None when no grid gives the frames.
};

/// An asset does not keep its grid, so this finds it again from the pixels.
SheetCut cut_that_made(const Asset& asset) {
  constexpr int widest_gap = 32;
  const Asset whole = load_asset({asset.files[0].string()});
  if (whole.frames.size() > 1) return {};
  const Image& sheet = *whole.frames[0].image;
  Grid grid{asset.frames[0].image->w, asset.frames[0].image->h};
  for (grid.margin = 0; grid.margin <= widest_gap; ++grid.margin) {
    for (grid.spacing = 0; grid.spacing <= widest_gap; ++grid.spacing) {
      if (grid_gives_frames(grid, sheet, asset)) return SheetCut{grid, grid.cells_in(sheet)};
    }
  }
  return {};
}

/// Finds where an asset shows each tile of a tileset.
class TileFinder {
 public:
  /// The frame that shows a tile, if any does, and the tile's corner in that frame.
  struct Place {
    std::optional<int> frame;
    Point corner;
  };

  TileFinder(const Tileset& tileset, const Asset& asset, FrameFinder& frames, ParseContext& context)
      : tileset_(tileset), asset_(asset), frames_(frames), context_(context) {}

  Place find(const TilesetTile& tile) {
    if (const auto named = frames_.with_key(tile.frame_name)) return {named, {}};
    if (!tile.image.empty()) return in_collection(tile);
    const auto by_id = tile.id < std::ssize(asset_.frames) ? std::optional(tile.id) : std::nullopt;
    if (tileset_.sheet.empty()) return {by_id, {}};
    if (!is_the_art(tileset_.sheet)) return {};
    const Grid& grid = tileset_.grid;
    const Image& first = *asset_.frames[0].image;
    if (first.w == grid.w && first.h == grid.h) return {by_id, {}};
    if (asset_.frames.size() > 1)
      throw Error(context_.file,
                  fmt::format("its tiles are {}x{}; cut the art with that grid", grid.w, grid.h));
    // The art is the whole sheet, uncut, so each tile is a part of its one frame.
    const Point cells = grid.cells_in(first);
    if (tile.id >= cells.x * cells.y) return {};
    return {0, grid.cell(tile.id % cells.x, tile.id / cells.x).origin()};
  }

 private:
  [[nodiscard]] bool is_the_art(const std::string& image) const {
    return same_ignoring_case(image.substr(image.find_last_of("/\\") + 1),
                              asset_.files[0].filename().string());
  }

  /// The tile may be a part of its image, and the art may be that image cut by a grid.
  Place in_collection(const TilesetTile& tile) {
    const Point corner = tile.part.origin();
    const bool may_be_cut = asset_.frames.size() > 1 && is_the_art(tile.image);
    if (may_be_cut && !std::exchange(cut_sought_, true)) cut_ = cut_that_made(asset_);
    if (may_be_cut && cut_.cells.x > 0) {
      const Grid& grid = cut_.grid;
      const int column = std::max(0, corner.x - grid.margin) / (grid.w + grid.spacing);
      const int row = std::max(0, corner.y - grid.margin) / (grid.h + grid.spacing);
      if (column >= cut_.cells.x || row >= cut_.cells.y) return {};
      return {row * cut_.cells.x + column, corner - grid.cell(column, row).origin()};
    }
    std::string image = tile.image;
    std::ranges::replace(image, '\\', '/');
    return {frames_.called(image, context_), corner};
  }

  const Tileset& tileset_;
  const Asset& asset_;
  FrameFinder& frames_;
  ParseContext& context_;
  bool cut_sought_ = false;
  SheetCut cut_;
};

}  // namespace

Hitboxes import_tiled(ParseContext& context, const Asset& asset) {
  if (real_path(context.file) == real_path(asset.files[0])) return import_own_shapes(asset, asset);
  const Tileset tileset = read_tileset(context);
  FrameFinder frames(asset);
  TileFinder finder(tileset, asset, frames, context);
  Hitboxes hitboxes;
  for (const TilesetTile& tile : tileset.tiles) {
    const auto [frame, corner] = finder.find(tile);
    if (!frame) continue;
    for (OwnCollider& collider : tile_colliders(tile, context)) {
      collider.shape.move(vec_of(corner));
      hitboxes.groups[imported_group_name(collider.group, "collision")][frames.key(*frame)].push_back(
          std::move(collider.shape));
    }
  }
  return hitboxes;
}

}  // namespace hitlens::app
