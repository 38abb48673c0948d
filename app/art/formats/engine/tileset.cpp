// A Tiled tileset as art: each tile is a frame.
#include "art/formats/tiled/tileset.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "art/formats/engine/sheet_set.hpp"
#include "art/formats/formats.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

bool is_tileset_file(const fs::path& file, std::string_view head) {
  const char first = first_character(head);
  if (first == '<') return starts_with_element(head, "tileset");
  if (first != '{') return false;
  // Tiled sorts its keys, so "type" may come too late to be seen.
  const std::set<std::string_view> keys = outer_keys_in_head(head);
  const auto has = [&](const char* key) { return keys.contains(key); };
  if (has("layers") || has("tilesets") || has("frames") || has("sprites")) return false;
  return extension_of(file) == ".tsj" || (has("tileheight") && (has("image") || has("tiles"))) ||
         (has("columns") && has("margin") && (has("imagewidth") || has("grid")));
}

std::vector<fs::path> tileset_images(ParseContext& context) {
  const Tileset tileset = read_tileset(context);
  if (!tileset.sheet.empty()) return {resolve_path(tileset.sheet, tileset.folder, context)};
  std::set<fs::path> images;
  for (const TilesetTile& tile : tileset.tiles) {
    if (!tile.image.empty()) images.insert(resolve_path(tile.image, tileset.folder, context));
  }
  return {images.begin(), images.end()};
}

/// Makes an asset of one tileset.
class TilesetArt {
 public:
  explicit TilesetArt(ArtSource& source)
      : context_(source.context()), tileset_(read_tileset(context_)), sheets_(source) {
    for (const fs::path& file : tileset_.templates) source.noted(file);
  }

  Asset read() {
    if (tileset_.sheet.empty())
      collect_images();
    else
      cut_sheet();
    for (const TilesetTile& tile : tileset_.tiles) annotate(tile);
    if (tileset_.offset != Point{}) {
      for (Region& region : regions_) region.frame.pivot = vec_of(Point{} - tileset_.offset);
    }
    Asset asset = sheets_.unpack(std::move(regions_), std::move(animations_));
    if (!tileset_.key) return asset;
    std::map<std::shared_ptr<const Image>, std::shared_ptr<Image>> keyed;  // Tiles may share their pixels.
    for (Frame& frame : asset.frames) {
      std::shared_ptr<Image>& copy = keyed[frame.image];
      if (!copy) {
        copy = std::make_shared<Image>(*frame.image);
        remove_color(*copy, tileset_.key);
      }
      frame.image = copy;
    }
    return asset;
  }

 private:
  std::optional<Region> open(const std::string& written) {
    return sheets_.whole(resolve_path(written, tileset_.folder, context_));
  }

  void add(int id, Region region, std::string name) {
    frame_of_id_[id] = static_cast<int>(regions_.size());
    region.frame.name = std::move(name);
    regions_.push_back(std::move(region));
  }

  /// Like Tiled, it counts the columns in the image, whatever the file says.
  void cut_sheet() {
    const auto sheet = open(tileset_.sheet);
    if (!sheet) return;
    const Grid& grid = tileset_.grid;
    const Point cells = grid.cells_in(sheets_.image_of(*sheet));
    if (cells.x == 0 || cells.y == 0) {
      throw Error(context_.file, fmt::format("no {} x {} tile fits in its image, which is {} x {}", grid.w,
                                             grid.h, sheet->size.x, sheet->size.y));
    }
    check_image_size(context_.file, grid.w, grid.h, std::int64_t{cells.x} * cells.y);
    for (int id = 0; id < cells.x * cells.y; ++id)
      add(id, part_of_region(*sheet, grid.cell(id % cells.x, id / cells.x)), std::to_string(id));
  }

  void collect_images() {
    for (const TilesetTile& tile : tileset_.tiles) {
      const auto image = tile.image.empty() ? std::nullopt : open(tile.image);
      if (!image) continue;
      const Rect part{tile.part.x, tile.part.y, tile.part.w > 0 ? tile.part.w : image->size.x,
                      tile.part.h > 0 ? tile.part.h : image->size.y};
      if (intersection(part, image->crop) != part)
        context_.warn("tile " + std::to_string(tile.id), "it reaches past its image, and is clear there");
      const fs::path file = tile.image.substr(tile.image.find_last_of("/\\") + 1);
      add(tile.id, part_of_region(*image, part),
          part == image->crop ? file.stem().string() : std::to_string(tile.id));
    }
  }

  void annotate(const TilesetTile& tile) {
    const std::string place = "tile " + std::to_string(tile.id);
    const auto own = frame_of_id_.find(tile.id);
    if (own == frame_of_id_.end()) {
      context_.warn(place, "it has no picture, and is left out");
      return;
    }
    Frame& frame = regions_[own->second].frame;
    if (!tile.frame_name.empty()) frame.name = tile.frame_name;
    frame.colliders = tile_colliders(tile, context_);
    Animation animation{tile.label.empty() ? frame.name : tile.label};
    for (const TilesetTile::Step& step : tile.animation) {
      const auto shown = frame_of_id_.find(step.tile);
      if (shown == frame_of_id_.end()) {
        context_.warn(place, fmt::format("its animation shows tile {}, which has no picture", step.tile));
        continue;
      }
      animation.frames.push_back(shown->second);
      std::optional<int>& duration = regions_[shown->second].frame.duration_ms;
      if (!duration && step.duration_ms > 0) duration = step.duration_ms;
    }
    if (!animation.frames.empty()) animations_.push_back(std::move(animation));
  }

  ParseContext& context_;
  Tileset tileset_;
  SheetSet sheets_;
  std::vector<Region> regions_;
  std::vector<Animation> animations_;
  std::map<int, int> frame_of_id_;
};

Asset read_tileset_art(ArtSource& source) { return TilesetArt(source).read(); }

}  // namespace

const EngineFormat tileset_format{is_tileset_file, tileset_images, read_tileset_art};

}  // namespace hitlens::app
