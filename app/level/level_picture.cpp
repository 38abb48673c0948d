#include "level/level_picture.hpp"

#include <bit>

namespace hitlens::app {
namespace {

void draw_level_layer(Image& picture, const LevelLayer& layer, const Samples& samples, Rect clip,
                      bool with_fills) {
  layer.for_each_in(clip, [&](const Placed& one) {
    const Stamp& stamp = layer.stamps[one.stamp];
    if (!stamp.image && (!with_fills || stamp.fill.a == 0)) return;
    const Rect cells =
        samples.within(intersection((stamp.image ? stamp.art_box : stamp.box).moved(one.at), clip));
    const Color tint = layer.tint.with_alpha(layer.tint.a * stamp.alpha / 255);
    const bool is_tinted = tint != rgb(0xFFFFFF);
    for (int y = cells.y; y < cells.y + cells.h; ++y) {
      for (int x = cells.x; x < cells.x + cells.w; ++x) {
        Color color = stamp.image ? stamp.color_at(samples.pixel(x, y) - one.at) : stamp.fill;
        if (is_tinted) color = multiplied_by(color, tint);
        Color& under = picture.at(x, y);
        if (color.a != 0) under = color.a == 255 || under.a == 0 ? color : blend_over(under, color);
      }
    }
  });
}

Image draw_level_layers(const Level& level, const Samples& samples,
                        const std::function<bool(const LevelLayer&)>& wanted, bool with_fills) {
  Image picture(samples.size().x, samples.size().y);
  // The last block may reach past the area, and its middle with it.
  const Rect blocks{samples.area.x, samples.area.y, picture.w * samples.step, picture.h * samples.step};
  for (const LevelLayer& layer : level.layers) {
    if (wanted(layer))
      draw_level_layer(picture, layer, samples, intersection(blocks, level.art_extent()), with_fills);
  }
  return picture;
}

}  // namespace

Rect Samples::within(Rect box) const {
  const int shift = std::countr_zero(static_cast<unsigned>(step));
  // The first sample at or past an edge. Shifting rounds down, also below zero.
  const auto first = [&](int edge) { return (edge - step / 2 + step - 1) >> shift; };
  const Point low{first(box.x - area.x), first(box.y - area.y)};
  const Point high{first(box.x + box.w - area.x), first(box.y + box.h - area.y)};
  return intersection({low.x, low.y, high.x - low.x, high.y - low.y},
                      {0, 0, (area.w + step - 1) >> shift, (area.h + step - 1) >> shift});
}

int step_to_fit(Rect area, int side) {
  return static_cast<int>(
      std::bit_ceil(static_cast<unsigned>((std::max({area.w, area.h, 1}) + side - 1) / side)));
}

Image draw_level(const Level& level, const Samples& samples) {
  return draw_level_layers(level, samples, &LevelLayer::shown, true);
}

Image draw_level_art(const Level& level, const Samples& samples,
                     const std::function<bool(const LevelLayer&)>& wanted) {
  return draw_level_layers(level, samples, wanted, false);
}

}  // namespace hitlens::app
