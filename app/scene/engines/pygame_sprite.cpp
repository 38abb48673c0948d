#include "scene/engines/pygame_sprite.hpp"

#include <cmath>
#include <cstdint>
#include <utility>

#include "base/vec.hpp"

namespace hitlens::app {
namespace {

constexpr int pygame_fraction_bits = 16;
constexpr int pygame_one = 1 << pygame_fraction_bits;
constexpr int pygame_half = pygame_one / 2;

/// The whole pixels between a Rect's edge and its anchor, which gives `w // 2` for the middle.
int pygame_anchor(double pivot, double scale, int frame_side, int scaled_side) {
  return static_cast<int>(std::floor((scale < 0 ? frame_side - pivot : pivot) * scaled_side / frame_side));
}

}  // namespace

PygameSprite::PygameSprite(const Body& body, int threshold, Point (*whole)(Vec2))
    : image_(body.raster->collision.get()), threshold_(threshold) {
  const Transform& transform = body.raster->transform;
  choose_solid(body.raster->source);
  mirror_x_ = transform.flip_x != (transform.scale.x < 0);
  mirror_y_ = transform.flip_y != (transform.scale.y < 0);
  scaled_.w = static_cast<int>(image_->w * std::abs(transform.scale.x));
  scaled_.h = static_cast<int>(image_->h * std::abs(transform.scale.y));
  if (scaled_.empty()) return;
  turn(transform.rotation);
  box_ = box_.moved(corner_for(body, whole));
}

void PygameSprite::choose_solid(const RasterSource& source) {
  const AssetRef& ref = source.appearance.asset;
  // A mask asset is keyed only when it is opaque, and then its alpha says the same as the key.
  if (!ref.color_key || source.mask_asset) return;
  // Removing a key keeps the pixels' colours. But an atlas's trimmed margins never had one, and the sheet's
  // corner may be in no frame. There, the visible pixels have to do.
  threshold_ = 1;
  if (source.asset->files.size() > 1 && !ref.sequence) return;
  if (ref.color_key->color) {
    key_ = rgb(*ref.color_key->color);
  } else if (!ref.grid || ref.grid->margin == 0) {
    key_ = source.asset->frames[0].image->at(0, 0).with_alpha(255);
  }
}

void PygameSprite::turn(double clockwise) {
  // pygame takes the angle as a float.
  const double degrees = static_cast<float>(-clockwise);
  box_ = scaled_;
  if (std::fmod(degrees, 90) == 0) {
    const int quarters = (static_cast<int>(std::fmod(degrees, 360) / 90) + 4) % 4;
    if (quarters % 2 == 1) std::swap(box_.w, box_.h);
    quarter_turns_ = quarters;
    return;
  }
  constexpr double radians_a_degree = 0.01745329251994329;  // To pygame's own number of digits.
  const double sine = std::sin(degrees * radians_a_degree);
  const double cosine = std::cos(degrees * radians_a_degree);
  box_.w = static_cast<int>(std::abs(cosine * scaled_.w) + std::abs(sine * scaled_.h));
  box_.h = static_cast<int>(std::abs(sine * scaled_.w) + std::abs(cosine * scaled_.h));
  const double to_middle = (box_.w - 1.0) * pygame_half;
  start_ = {scaled_.w * pygame_half - static_cast<int>(cosine * to_middle),
            scaled_.h * pygame_half - static_cast<int>(sine * to_middle)};
  step_ = {static_cast<int>(cosine * pygame_one), static_cast<int>(sine * pygame_one)};
}

Point PygameSprite::corner_for(const Body& body, Point (*whole)(Vec2)) const {
  const Transform& transform = body.raster->transform;
  if (quarter_turns_ == 0) {
    return whole(body.position) -
           Point{pygame_anchor(transform.pivot.x, transform.scale.x, image_->w, scaled_.w),
                 pygame_anchor(transform.pivot.y, transform.scale.y, image_->h, scaled_.h)};
  }
  // `rotate` has no pivot, so a game works out where the centre goes and places that.
  const Vec2 centre = body.raster->placement.to_placed({image_->w / 2.0, image_->h / 2.0});
  return whole(body.position + centre) - Point{box_.w / 2, box_.h / 2};
}

Point PygameSprite::before_turn(Point pixel) const {
  if (quarter_turns_ == 0) return pixel;
  if (quarter_turns_ == 1) return {scaled_.w - 1 - pixel.y, pixel.x};
  if (quarter_turns_ == 2) return {scaled_.w - 1 - pixel.x, scaled_.h - 1 - pixel.y};
  if (quarter_turns_ == 3) return {pixel.y, scaled_.h - 1 - pixel.x};
  const std::int64_t along = pixel.x;
  const std::int64_t down = pixel.y - box_.h / 2;
  return {static_cast<int>((start_.x + along * step_.x - down * step_.y) >> pygame_fraction_bits),
          static_cast<int>((start_.y + along * step_.y + down * step_.x) >> pygame_fraction_bits)};
}

bool PygameSprite::solid_at(Point world) const {
  const Point pixel = before_turn(world - box_.origin());
  if (!scaled_.contains(pixel)) return false;
  // `scale` takes the source pixel under a new pixel's top-left corner, not under its centre.
  const int x = pixel.x * image_->w / scaled_.w;
  const int y = pixel.y * image_->h / scaled_.h;
  const Color color = image_->at(mirror_x_ ? image_->w - 1 - x : x, mirror_y_ ? image_->h - 1 - y : y);
  return key_ ? color.with_alpha(255) != *key_ : color.a >= threshold_;
}

}  // namespace hitlens::app
