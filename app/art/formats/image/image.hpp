// Pixels in memory.
#pragma once

#include <cstdint>
#include <hitlens/mask.hpp>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"

namespace hitlens::app {

/// Straight (not premultiplied) colour.
struct Color {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 0;

  [[nodiscard]] constexpr Color with_alpha(int alpha) const {
    return {r, g, b, static_cast<std::uint8_t>(alpha)};
  }
  friend bool operator==(Color, Color) = default;
};

/// An opaque colour from 0xRRGGBB.
constexpr Color rgb(std::uint32_t hex) {
  return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
          static_cast<std::uint8_t>(hex), 255};
}

/// `top` drawn over `bottom`.
Color blend_over(Color bottom, Color top);
/// Each channel times the tint's, so opaque white changes nothing.
constexpr Color multiplied_by(Color color, Color tint) {
  const auto times = [](int a, int b) { return static_cast<std::uint8_t>((a * b + 127) / 255); };
  return {times(color.r, tint.r), times(color.g, tint.g), times(color.b, tint.b), times(color.a, tint.a)};
}

/// A picture as 8-bit RGBA, with (0, 0) at the top left.
struct Image {
  int w = 0;
  int h = 0;
  std::vector<Color> pixels;  ///< Row by row.

  Image() = default;
  Image(int width, int height, Color fill = {})
      : w(width), h(height), pixels(static_cast<std::size_t>(width) * height, fill) {}

  [[nodiscard]] Rect rect() const { return {0, 0, w, h}; }
  [[nodiscard]] Color& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * w + x]; }
  [[nodiscard]] const Color& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * w + x]; }
  /// Solid where the alpha is at least `threshold`.
  [[nodiscard]] Mask mask(int threshold) const;

  friend bool operator==(const Image&, const Image&) = default;
};

/// Makes the pixels of the key's colour transparent, whatever their alpha. No key changes nothing.
void remove_color(Image& image, std::optional<Color> key);

/// Refuses a size that is empty or past the limits, for `frames` pictures of that size.
void check_image_size(const fs::path& file, std::int64_t w, std::int64_t h, std::int64_t frames = 1,
                      const std::string& place = {});

}  // namespace hitlens::app
