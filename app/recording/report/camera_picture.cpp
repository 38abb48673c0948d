#include "recording/report/camera_picture.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "base/vec.hpp"
#include "collision/raster_cache.hpp"
#include "level/level_picture.hpp"

namespace hitlens::app {
namespace {

/// The pixel of the picture that a sprite's pivot lands on. A game rounds after it has taken its camera off.
Point pixel_on_screen(const Tick& tick, Vec2 position) {
  const Vec2 exact = position - vec_of(tick.camera.value().origin()) - tick.camera_fraction;
  // 100.3 - 0.3 is a little under 100, and must not be rounded down.
  const auto tidy = [](double value) { return std::round(value * 1e6) / 1e6; };
  return pixel_for({tidy(exact.x), tidy(exact.y)}, tick.run->rounding);
}

/// Draws `color(pixel from the area's corner)` over an area that lies within the image.
template <class ColorAt>
void blend_area(Image& image, Rect area, Color tint, ColorAt color) {
  for (int y = 0; y < area.h; ++y) {
    stop_if_cancelled();
    for (int x = 0; x < area.w; ++x) {
      const Color top = color(Point{x, y});
      Color& under = image.at(area.x + x, area.y + y);
      if (top.a != 0) under = blend_over(under, multiplied_by(top, tint));
    }
  }
}

void draw_on_screen(Image& image, const SpriteRaster& raster, Point at, Color tint) {
  const LevelMask* const level = raster.solid.level();
  const Rect box = (level != nullptr ? level->level().art_extent() : raster.box).moved(at);
  const Rect seen = intersection(box, image.rect());
  if (seen.empty()) return;
  if (level == nullptr)
    return blend_area(image, seen, tint,
                      [&](Point p) { return raster.color_at(p + seen.origin() - box.origin()); });
  const Image tiles = draw_level_art(level->level(), {seen.moved(-at)}, &LevelLayer::shown);
  blend_area(image, seen, tint, [&](Point p) { return tiles.at(p.x, p.y); });
}

}  // namespace

Appearance only_drawn(const Appearance& appearance) {
  Appearance drawn = appearance;
  drawn.backdrop = true;
  drawn.mask_asset.clear();
  if (appearance.masks_itself()) drawn.asset = appearance.picture_ref();
  return drawn;
}

CameraPicture draw_camera_picture(const Tick& tick, AssetCache& assets) {
  CameraPicture picture{Image(tick.camera.value().w, tick.camera.value().h, rgb(0))};
  RasterCache rasters;
  std::set<Diagnostic> told;
  for (const RecordedSprite& sprite : tick.sprites) {
    const SpriteProperties& properties = *sprite.properties;
    if (properties.hidden || properties.appearance.shapes) continue;
    const RasterPtr raster = rasters.get(only_drawn(properties.appearance), {}, {}, assets);
    for (const Diagnostic& fault :
         raster->usable() ? raster->faults() : std::vector{raster->why_unusable()}) {
      if (told.insert(fault).second)
        picture.faults.push_back({{},
                                  fmt::format("{} and any sprite like it are not drawn in full: {}",
                                              sprite.label(), fault.text())});
    }
    if (raster->usable())
      draw_on_screen(picture.image, *raster, pixel_on_screen(tick, sprite.position), properties.tint);
  }
  return picture;
}

}  // namespace hitlens::app
