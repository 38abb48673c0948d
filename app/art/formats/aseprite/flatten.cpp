// Flattens an Aseprite frame. Every blend mode gives the alpha that the normal mode does, so all layers
// are drawn as normal: masks are exact, and only the colours of the other modes differ.
#include <zlib.h>

#include <algorithm>

#include "art/formats/aseprite/aseprite.hpp"

namespace hitlens::app::aseprite {
namespace {

/// a b / 255, to the nearest.
int times(int a, int b) { return (a * b + 127) / 255; }

/// Rounds as Aseprite does, so that the result equals its export.
Color normal_blend(Color under, Color over, int opacity) {
  const int alpha = times(over.a, opacity);
  if (under.a == 0) return over.with_alpha(alpha);
  const int total = alpha + under.a - times(under.a, alpha);
  const auto mix = [&](int from, int to) {
    return static_cast<std::uint8_t>(from + (to - from) * alpha / total);
  };
  return {mix(under.r, over.r), mix(under.g, over.g), mix(under.b, over.b), static_cast<std::uint8_t>(total)};
}

/// Draws the cels of a sheet's last frame onto a canvas.
class Flattener {
 public:
  explicit Flattener(const Sheet& sheet) : sheet_(sheet) {}

  /// Draws the layers [first, end). The layers of a group with no opacity of its own are drawn one by one.
  void draw_layers(Image& canvas, std::size_t first, std::size_t end) const {
    struct Item {
      int order;
      int z_index;
      std::size_t layer;
    };
    std::vector<Item> items;
    for (std::size_t i = first; i < end;) {
      const Layer& layer = sheet_.layers[i];
      const auto cel = sheet_.cels.back().find(i);
      const bool whole_group = layer.is_group && sheet_.groups_have_opacity && layer.opacity < 255;
      const int z_index = cel != sheet_.cels.back().end() ? cel->second.z_index : 0;
      if (layer.visible && (whole_group || (!layer.is_group && cel != sheet_.cels.back().end())))
        items.push_back({static_cast<int>(i) + z_index, z_index, i});
      i = layer.is_group && (!layer.visible || whole_group) ? end_of_group(i) : i + 1;
    }
    // Aseprite's rule: a z-index moves a cel by that many layers, and in a tie the lower z-index is below.
    std::ranges::stable_sort(items, {}, [](const Item& item) { return std::pair(item.order, item.z_index); });
    for (const Item& item : items) {
      const Layer& layer = sheet_.layers[item.layer];
      if (!layer.is_group) {
        draw_cel(canvas, layer, sheet_.cels.back().at(item.layer));
        continue;
      }
      Image group(canvas.w, canvas.h);
      draw_layers(group, item.layer + 1, end_of_group(item.layer));
      for (std::size_t i = 0; i < group.pixels.size(); ++i)
        canvas.pixels[i] = normal_blend(canvas.pixels[i], group.pixels[i], layer.opacity);
    }
  }

 private:
  [[nodiscard]] std::size_t end_of_group(std::size_t group) const {
    std::size_t end = group + 1;
    while (end < sheet_.layers.size() && sheet_.layers[end].level > sheet_.layers[group].level) ++end;
    return end;
  }

  [[nodiscard]] Color color_at(std::string_view pixels, std::size_t index, const Layer& layer) const {
    const auto* p = reinterpret_cast<const std::uint8_t*>(pixels.data()) + index * sheet_.pixel_bytes;
    if (sheet_.pixel_bytes == 4) return {p[0], p[1], p[2], p[3]};
    if (sheet_.pixel_bytes == 2) return {p[0], p[0], p[0], p[1]};
    return p[0] == sheet_.transparent_index && !layer.background ? Color{} : sheet_.palette[p[0]];
  }

  /// The colour of a tilemap cel at one of its pixels.
  [[nodiscard]] Color tile_color(const Cel& cel, std::string_view tiles, const Tileset& tileset, Point p,
                                 const Layer& layer) const {
    const Point size = tileset.tile_size;
    const std::size_t start =
        (static_cast<std::size_t>(p.y / size.y) * cel.size.x + p.x / size.x) * cel.tile_bytes;
    std::uint32_t tile = 0;
    for (int i = 0; i < cel.tile_bytes; ++i)
      tile |= std::uint32_t{static_cast<std::uint8_t>(tiles[start + i])} << (8 * i);
    const std::uint32_t id = tile & cel.tile_masks[0];
    Point in_tile{p.x % size.x, p.y % size.y};
    if ((tile & cel.tile_masks[1]) != 0) in_tile.x = size.x - 1 - in_tile.x;
    if ((tile & cel.tile_masks[2]) != 0) in_tile.y = size.y - 1 - in_tile.y;
    if ((tile & cel.tile_masks[3]) != 0) std::swap(in_tile.x, in_tile.y);
    if (id >= tileset.count || in_tile.x >= size.x || in_tile.y >= size.y) return {};
    return color_at(*tileset.pixels, (std::size_t{id} * size.y + in_tile.y) * size.x + in_tile.x, layer);
  }

  void draw_cel(Image& canvas, const Layer& layer, const Cel& cel) const {
    const Tileset* tileset = nullptr;
    if (cel.kind == Cel::Kind::tilemap) {
      const auto found = sheet_.tilesets.find(layer.tileset);
      if (found == sheet_.tilesets.end() || !found->second.pixels)
        throw Error(sheet_.file, "a tilemap's tileset is not inside this file; embed it and save again");
      tileset = &found->second;
    }
    const Point unit = tileset != nullptr ? tileset->tile_size : Point{1, 1};
    const Rect area =
        intersection({cel.at.x, cel.at.y, cel.size.x * unit.x, cel.size.y * unit.y}, canvas.rect());
    if (area.empty()) return;
    const std::size_t bytes = static_cast<std::size_t>(cel.size.x) * cel.size.y *
                              (tileset != nullptr ? cel.tile_bytes : sheet_.pixel_bytes);
    const std::string data =
        cel.kind == Cel::Kind::raw ? std::string(cel.data) : inflate_exactly(cel.data, bytes, sheet_.file);
    const int opacity = times(cel.opacity, layer.opacity);
    for (int y = area.y; y < area.y + area.h; ++y) {
      for (int x = area.x; x < area.x + area.w; ++x) {
        const Point p = Point{x, y} - cel.at;
        const Color color = tileset != nullptr
                                ? tile_color(cel, data, *tileset, p, layer)
                                : color_at(data, static_cast<std::size_t>(p.y) * cel.size.x + p.x, layer);
        if (color.a != 0) canvas.at(x, y) = normal_blend(canvas.at(x, y), color, opacity);
      }
    }
  }

  const Sheet& sheet_;
};

}  // namespace

std::string inflate_exactly(std::string_view compressed, std::size_t size, const fs::path& file) {
  const auto too_short = [&] { return Error(file, "its compressed pixels are truncated or damaged"); };
  if (size / 1032 > compressed.size()) throw too_short();  // Deflate shrinks by at most 1032 to 1.
  // The spare byte shows data that is too long.
  std::string bytes(size + 1, '\0');
  auto written = static_cast<uLongf>(bytes.size());
  const int status =
      uncompress(reinterpret_cast<Bytef*>(bytes.data()), &written,
                 reinterpret_cast<const Bytef*>(compressed.data()), static_cast<uLong>(compressed.size()));
  if (written > size) throw Error(file, "its compressed data outgrows the stated size");
  if (status != Z_OK || written < size) throw too_short();
  bytes.pop_back();
  return bytes;
}

Image flatten(const Sheet& sheet) {
  Image canvas(sheet.size.x, sheet.size.y);
  Flattener(sheet).draw_layers(canvas, 0, sheet.layers.size());
  return canvas;
}

}  // namespace hitlens::app::aseprite
