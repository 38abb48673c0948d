#include "art/report/thumbnail.hpp"

#include <algorithm>

#include "base/progress.hpp"

namespace hitlens::app {
namespace {

/// Colours count by their alpha, so that what hides under clear pixels does not bleed into the edges.
Color mean_color(const Image& image, Rect area) {
  std::int64_t red = 0;
  std::int64_t green = 0;
  std::int64_t blue = 0;
  std::int64_t alpha = 0;
  for (int y = area.y; y < area.y + area.h; ++y) {
    for (int x = area.x; x < area.x + area.w; ++x) {
      const Color pixel = image.at(x, y);
      red += pixel.r * pixel.a;
      green += pixel.g * pixel.a;
      blue += pixel.b * pixel.a;
      alpha += pixel.a;
    }
  }
  if (alpha == 0) return {};
  // Five bits a channel are enough for a thumbnail, and compress much better.
  const auto channel = [&](std::int64_t sum) { return static_cast<std::uint8_t>((sum / alpha & 0xF8) | 4); };
  const std::int64_t count = std::int64_t{area.w} * area.h;
  // Alpha rounds up, so that a lone faint pixel still shows in the mask.
  return {channel(red), channel(green), channel(blue),
          static_cast<std::uint8_t>((alpha + count - 1) / count)};
}

}  // namespace

Image shrunk_to_fit(const Image& image, int side) {
  const int longest = std::max(image.w, image.h);
  if (longest <= side) return image;
  Image shrunk(std::max(1, image.w * side / longest), std::max(1, image.h * side / longest));
  for (int y = 0; y < shrunk.h; ++y) {
    stop_if_cancelled();
    const int top = y * image.h / shrunk.h;
    const int bottom = (y + 1) * image.h / shrunk.h;
    for (int x = 0; x < shrunk.w; ++x) {
      const int left = x * image.w / shrunk.w;
      shrunk.at(x, y) = mean_color(image, {left, top, (x + 1) * image.w / shrunk.w - left, bottom - top});
    }
  }
  return shrunk;
}

}  // namespace hitlens::app
