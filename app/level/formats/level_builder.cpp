#include "level/formats/level_builder.hpp"

#include <fmt/core.h>

#include "art/formats/formats.hpp"
#include "art/formats/image/codecs.hpp"
#include "base/limits.hpp"
#include "base/rects.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

Rect rounded_box(const Ring& corners) {
  const auto [left, right] = std::ranges::minmax(corners, {}, &Vec2::x);
  const auto [top, bottom] = std::ranges::minmax(corners, {}, &Vec2::y);
  const Point corner = rounded({left.x, top.y});
  const Point size = rounded({right.x - left.x, bottom.y - top.y});
  return {corner.x, corner.y, size.x, size.y};
}

}  // namespace

std::shared_ptr<const Image> LevelImages::decode(const fs::path& file, std::optional<Color> key) {
  OpenPage page = format_of(load_.noted(file)) == Format::aseprite
                      ? OpenPage{load_asset({file.string()}).frames[0].image}
                      : load_.open(file);
  if (!key && !page.key) return page.image;
  const auto keyed = std::make_shared<Image>(*page.image);
  remove_color(*keyed, key);
  remove_color(*keyed, page.key);
  return keyed;
}

const LevelImages::Opened& LevelImages::open(const std::string& written, const fs::path& folder,
                                             std::optional<Color> key) {
  const auto [entry, is_new] =
      opened_.try_emplace({folder / written, key ? ColorKey::of(*key).color : std::nullopt});
  Opened& opened = entry->second;
  if (!is_new) return opened;
  const fs::path file = resolve_path(written, folder, load_.context());
  if (!is_on_disk(load_.noted(file))) {
    opened.failure = "the image " + in_quotes(written) + " is missing";
    return opened;
  }
  if (const auto failure = failure_of([&] { opened.image = decode(file, key); }))
    opened.failure = failure->text();
  count_pixels(opened);
  return opened;
}

const LevelImages::Opened& LevelImages::open_embedded(const std::string& bytes, std::optional<Color> key) {
  const auto [entry, is_new] = embedded_.try_emplace(bytes);
  Opened& opened = entry->second;
  if (!is_new) return opened;
  const auto failure = failure_of([&] {
    const auto image =
        std::make_shared<Image>(std::move(decode_image(bytes, "an embedded image").at(0).image));
    remove_color(*image, key);
    opened.image = image;
  });
  if (failure) opened.failure = failure->text();
  count_pixels(opened);
  return opened;
}

void LevelImages::count_pixels(const Opened& opened) {
  pixels_ += opened.image ? area_of(opened.image->rect()) : 0;
  if (pixels_ > limits::asset_pixels)
    throw OverLimit(load_.context().file, "its images are over the limit of 2^28 pixels");
}

LevelLayer& LevelBuilder::add_layer(const std::string& name, int depth, bool visible) {
  constexpr std::size_t most_layers = 10'000;
  if (nodes_.size() >= most_layers) refuse("has more than the limit of 10,000 layers");
  nodes_.push_back({name, depth, false, visible});
  LevelLayer& layer = level.layers.emplace_back();
  layer.name = name;
  return layer;
}

int LevelBuilder::add_stamp(LevelLayer& layer, Stamp stamp) {
  constexpr std::int64_t most_stamps = 1 << 19;
  if (++stamps_ > most_stamps) refuse("has more than the limit of 2^19 objects and different tiles");
  for (const Shapes* shapes : {&stamp.shapes, &stamp.whole}) {
    for (const Shape& shape : *shapes) points_ += std::ssize(shape.points);
    stamp.box = united(stamp.box, pixel_bounds(*shapes));
  }
  Ring corners;
  for (const Shape& shape : stamp.whole)
    corners.insert(corners.end(), shape.points.begin(), shape.points.end());
  for (const Ring& line : stamp.lines) {
    points_ += std::ssize(line);
    if (stamp.whole.empty()) corners.insert(corners.end(), line.begin(), line.end());
    stamp.box = united(stamp.box, pixel_bounds({{.points = line}, Shape::of(pixel_rect(pixel_at(line[0])))}));
  }
  if (!corners.empty()) stamp.area = rounded_box(corners);
  if (points_ > limits::level_tiles) refuse("its shapes are over the limit of 2^24 points");
  stamp.box = united(stamp.box, stamp.art_box);
  if (stamp.box.empty()) stamp.box = pixel_rect({});
  const Rect allowed{-limits::coordinate, -limits::coordinate, 2 * limits::coordinate,
                     2 * limits::coordinate};
  if (!stamp.box.empty() && intersection(stamp.box, allowed) != stamp.box)
    refuse(stamp.name + " reaches past the limit of 2^18 pixels a side");
  layer.stamps.push_back(std::move(stamp));
  return static_cast<int>(layer.stamps.size()) - 1;
}

void LevelBuilder::add_single(LevelLayer& layer, Stamp stamp, Point at) {
  layer.placed.push_back({at, add_stamp(layer, std::move(stamp))});
  const Stamp& added = layer.stamps.back();
  if (!added.id.empty())
    level.markers.push_back({added.own_name, added.label, added.id, added.area.moved(at)});
}

void LevelBuilder::count_cells(std::int64_t cells) {
  if (cells > limits::level_tiles)
    refuse(fmt::format("has a layer of {} cells, which is over the limit of 2^24 tiles", cells));
  // Empty cells take no memory, but they take time to unpack.
  if ((cells_ += cells) > 8 * limits::level_tiles)
    refuse("its layers are over the limit of 2^27 cells together");
}

void LevelBuilder::count_tiles(std::int64_t tiles) {
  if ((tiles_ += tiles) > limits::level_tiles) refuse("has more than the limit of 2^24 tiles");
}

void LevelBuilder::check_size(std::int64_t w, std::int64_t h) const {
  if (std::max(w, h) > limits::level_side)
    refuse(fmt::format("is {} x {} pixels, which is over the limit of 2^18 (262144) a side", w, h));
}

void LevelBuilder::fault(const std::string& place, const std::string& cause) {
  constexpr std::size_t most_faults = 50;
  if (causes_.size() > most_faults || !causes_.insert(cause).second) return;
  level.faults.push_back(causes_.size() > most_faults
                             ? Diagnostic{{level.file}, "further faults are left out"}
                             : Diagnostic{{level.file, place}, cause});
}

std::pair<Level, std::vector<ArtLayer>> LevelBuilder::finish(const LayerChoice& choice) && {
  std::vector<ArtLayer> chosen = choose_layers(nodes_, choice, level.file);
  level.extent = level.bounds;
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    LevelLayer& layer = level.layers[i];
    layer.name = chosen[i].name;
    layer.visible = chosen[i].visible;
    layer.shown = chosen[i].shown;
    level.extent = united(level.extent, layer.index());
  }
  // A map at the limit may still have art that overhangs it.
  if (std::max(level.extent.w, level.extent.h) > limits::level_side + 2 * limits::image_side)
    check_size(level.extent.w, level.extent.h);
  if (level.bounds.empty()) level.bounds = level.extent;
  return {std::move(level), std::move(chosen)};
}

std::string cell_place(const std::string& layer, Point cell) {
  return fmt::format("layer {}, cell ({}, {})", in_quotes(layer), cell.x, cell.y);
}

}  // namespace hitlens::app
