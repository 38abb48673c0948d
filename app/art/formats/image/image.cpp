#include "art/formats/image/image.hpp"

#include <fmt/core.h>

#include "base/limits.hpp"

namespace hitlens::app {

Color blend_over(Color bottom, Color top) {
  if (top.a == 255 || bottom.a == 0) return top;
  // `under` and `total` are alphas times 255, so that only the last step rounds.
  const int under = bottom.a * (255 - top.a);
  const int total = top.a * 255 + under;
  const auto mix = [&](int low, int high) {
    return static_cast<std::uint8_t>((high * top.a * 255 + low * under + total / 2) / total);
  };
  return {mix(bottom.r, top.r), mix(bottom.g, top.g), mix(bottom.b, top.b),
          static_cast<std::uint8_t>((total + 127) / 255)};
}

void remove_color(Image& image, std::optional<Color> key) {
  if (!key) return;
  for (Color& pixel : image.pixels) {
    if (pixel.with_alpha(0) == key->with_alpha(0)) pixel.a = 0;
  }
}

Mask Image::mask(int threshold) const {
  static_assert(sizeof(Color) == 4);
  return Mask::from_rgba({reinterpret_cast<const std::uint8_t*>(pixels.data()), pixels.size() * 4}, w, h,
                         static_cast<std::size_t>(w) * 4, threshold);
}

void check_image_size(const fs::path& file, std::int64_t w, std::int64_t h, std::int64_t frames,
                      const std::string& place) {
  if (w <= 0 || h <= 0) throw Error(file, place, fmt::format("its size, {} x {}, has no pixels", w, h));
  if (w > limits::image_side || h > limits::image_side) {
    throw OverLimit(file, place, fmt::format("{} x {} is over the limit of 16384 pixels a side", w, h));
  }
  if (frames > limits::frames)
    throw OverLimit(file, place,
                    fmt::format("{} frames are over the limit of 262,144 for one asset", frames));
  if (frames > limits::asset_pixels / (w * h)) {
    throw OverLimit(
        file, place,
        fmt::format("{} frames of {} x {} are over the limit of 2^28 pixels for one asset", frames, w, h));
  }
}

}  // namespace hitlens::app
