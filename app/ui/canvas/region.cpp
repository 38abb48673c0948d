// Areas that let the art show through: light or hatched, with an outline.

#include <cstdint>
#include <vector>

#include "base/rects.hpp"
#include "ui/canvas/painter.hpp"

namespace hitlens::app {
namespace {

/// White with the area's opacity, at `fine` texels to each block of `step` pixels.
/// `inside` is a copy, so that what it holds is not read again after each texel is written.
template <class Inside>
Image region_tile(Rect tile, int step, int fine, Inside inside, Painter::Swatch swatch) {
  constexpr int period = 7;  // Texels from one hatch line to the next.
  const Point blocks{(tile.w + step - 1) / step, (tile.h + step - 1) / step};
  const int ground = swatch == Painter::Swatch::light ? 45 : swatch == Painter::Swatch::hatch ? 20 : 0;
  // Where a texel is a whole pixel, an opaque outline would hide thin art.
  const int edge = fine > 2 ? 235 : 170;
  Image image(blocks.x * fine, blocks.y * fine);
  for (int row = 0; row < blocks.y; ++row) {
    for (int column = 0; column < blocks.x; ++column) {
      const Point p = tile.origin() + Point{column * step, row * step};
      if (!inside(p, step)) continue;
      const bool left = !inside({p.x - step, p.y}, step);
      const bool right = !inside({p.x + step, p.y}, step);
      const bool top = !inside({p.x, p.y - step}, step);
      const bool bottom = !inside({p.x, p.y + step}, step);
      const int phase = swatch == Painter::Swatch::hatch ? (p.x / step + p.y / step) % period * fine : 0;
      for (int y = 0; y < fine; ++y) {
        for (int x = 0; x < fine; ++x) {
          const bool rim =
              (left && x == 0) || (right && x == fine - 1) || (top && y == 0) || (bottom && y == fine - 1);
          const Point texel{p.x / step * fine + x, p.y / step * fine + y};
          const bool stripe = swatch == Painter::Swatch::hatch    ? (phase + x + y) % period == 0
                              : swatch == Painter::Swatch::dashed ? texel.y % (period - 2) == 0
                                                                  : swatch == Painter::Swatch::chequer &&
                                                                        (texel.x / 2 + texel.y / 2) % 2 == 0;
          image.at(column * fine + x, row * fine + y) = palette::white.with_alpha(rim      ? edge
                                                                                  : stripe ? 160
                                                                                           : ground);
        }
      }
    }
  }
  return image;
}

}  // namespace

bool Painter::region(std::uint64_t key, Rect world, const Inside& inside, Color color, Swatch swatch) {
  const auto within = [&](Point p, int step) {
    return Rect{0, 0, world.w, world.h}.contains(p) && inside(p, step);
  };
  const int fine = fineness();
  return tiles(
      key_of(key, 'r', swatch, fine), world, std::max(1, sprite_tile_side / fine),
      [&](const Samples& tile) { return region_tile(tile.area, step_, fine, within, swatch); }, color);
}

bool Painter::region(std::uint64_t key, Rect area, Point origin, const Sampler& sample, Color color,
                     Swatch swatch) {
  const int fine = fineness();
  const auto make = [&](const Samples& tile) {
    // With a block more on each side, for the outline.
    const Samples around{inflated(tile.area, step_).moved(area.origin()), step_};
    const std::vector<std::uint8_t> inside = sample(around);
    const int shift = std::countr_zero(static_cast<unsigned>(step_));
    const auto within = [cells = inside.data(), corner = around.area.origin() - area.origin(), shift,
                         columns = around.size().x](Point p, int) {
      return cells[((p.y - corner.y) >> shift) * columns + ((p.x - corner.x) >> shift)] != 0;
    };
    return region_tile(tile.area, step_, fine, within, swatch);
  };
  return tiles(key_of(key, 'r', swatch, fine), area.moved(origin), std::max(1, level_tile_side() / fine),
               make, color, Making::in_time);
}

bool Painter::region(const Body& body, Color color, Swatch swatch) {
  if (!body.is_level()) return region(body.raster->id, body.mask(), body.box.origin(), color, swatch);
  const LevelMask& solid = *body.level();
  return region(
      body.raster->id, solid.bounds(), body.at,
      [&](const Samples& samples) { return solid.sampled(samples); }, color, swatch);
}

bool Painter::region(std::uint64_t key, const Mask& mask, Point origin, Color color, Swatch swatch) {
  return mask.count() > 0 && region(
                                 key, {origin.x, origin.y, mask.width(), mask.height()},
                                 [&](Point p, int step) {
                                   return step == 1 ? mask.get(p) : overlaps(mask, {p.x, p.y, step, step});
                                 },
                                 color, swatch);
}

}  // namespace hitlens::app
