// A backdrop has no mask to agree with, so the graphics card places its picture. Its textures then last
// however it is moved, scaled or turned, and a stretched pixel stays one texel.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "base/rects.hpp"
#include "ui/canvas/painter.hpp"

namespace hitlens::app {
namespace {

/// A rectangle in a frame's pixels, with fractions.
struct FramePart {
  Vec2 low;
  Vec2 high;

  [[nodiscard]] FramePart within(Rect area) const {
    return {{std::max<double>(low.x, area.x), std::max<double>(low.y, area.y)},
            {std::min<double>(high.x, area.x + area.w), std::min<double>(high.y, area.y + area.h)}};
  }
};

/// The part of the flipped frame that holds all that lies in `world`.
FramePart frame_part_in(const Body& body, Rect world) {
  FramePart part{{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
  for (const Point corner : {Point{0, 0}, {world.w, 0}, {0, world.h}, {world.w, world.h}}) {
    const Vec2 p = body.raster->placement.to_frame(vec_of(world.origin() + corner - body.at));
    part = {{std::min(part.low.x, p.x), std::min(part.low.y, p.y)},
            {std::max(part.high.x, p.x), std::max(part.high.y, p.y)}};
  }
  return part.within(body.raster->art->rect());
}

Image flipped_frame_tile(const Image& frame, const Transform& transform, const Samples& tile) {
  Image image(tile.size().x, tile.size().y);
  for (int y = 0; y < image.h; ++y) {
    for (int x = 0; x < image.w; ++x) {
      const Point p = nearest_in(tile.area, tile.pixel(x, y));
      image.at(x, y) =
          frame.at(transform.flip_x ? frame.w - 1 - p.x : p.x, transform.flip_y ? frame.h - 1 - p.y : p.y);
    }
  }
  return image;
}

}  // namespace

void Painter::backdrop(const Body& body, Color tint) {
  if (!sees(body.box)) return;
  const SpriteRaster& raster = *body.raster;
  const Transform& transform = raster.transform;
  const double pixel_on_screen = zoom_ * std::max(std::abs(transform.scale.x), std::abs(transform.scale.y));
  const int step =
      static_cast<int>(std::bit_floor(static_cast<unsigned>(std::clamp(1 / pixel_on_screen, 1.0, 16384.0))));
  const int span = sprite_tile_side * step;
  const std::uint64_t key =
      key_of(ui_.textures.key_for(raster.art), 'b', transform.flip_x, transform.flip_y, step);
  const FramePart seen = frame_part_in(body, intersection(body.box, visible_));
  const auto corner = [&](double x, double y) {
    return to_screen(vec_of(body.at) + raster.placement.to_placed({x, y}));
  };
  const auto draw_tile = [&](Rect tile) {
    ImTextureID texture = ui_.textures.get(key_of(key, tile.x, tile.y), [&] {
      return flipped_frame_tile(*raster.art, transform, {tile, step});
    });
    const auto uv = [&](Vec2 p) {
      return ImVec2{static_cast<float>((p.x - tile.x) / tile.w), static_cast<float>((p.y - tile.y) / tile.h)};
    };
    // Only what is in view, since corners far off the screen would lose precision.
    const auto [low, high] = seen.within(tile);
    bridge::add_crisp_quad(
        *list_, texture,
        {corner(low.x, low.y), corner(high.x, low.y), corner(high.x, high.y), corner(low.x, high.y)}, uv(low),
        uv(high), packed(tint));
  };
  if (seen.low.x >= seen.high.x || seen.low.y >= seen.high.y) return;
  for (int top = static_cast<int>(seen.low.y) / span * span; top < seen.high.y; top += span) {
    for (int left = static_cast<int>(seen.low.x) / span * span; left < seen.high.x; left += span)
      draw_tile(intersection({left, top, span, span}, raster.art->rect()));
  }
}

}  // namespace hitlens::app
