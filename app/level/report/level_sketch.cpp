#include "level/report/level_reports.hpp"

#include "art/report/palette.hpp"

namespace hitlens::app {

Image draw_level_view(const LevelMask& solid, const ReachableArea* reachable, Rect view, int side) {
  const Samples samples{view, step_to_fit(view, side)};
  Image picture = draw_level(solid.level(), samples);
  const std::vector<std::uint8_t> walls = solid.sampled(samples);
  const std::vector<std::uint8_t> reached =
      reachable != nullptr ? reachable->sampled(samples) : std::vector<std::uint8_t>(walls.size());
  const auto is_open = [&](int x, int y) {
    return picture.rect().contains({x, y}) && walls[static_cast<std::size_t>(y) * picture.w + x] == 0;
  };
  for (int y = 0; y < picture.h; ++y) {
    for (int x = 0; x < picture.w; ++x) {
      Color& pixel = picture.at(x, y);
      if (!is_open(x, y)) {
        const bool is_rim = is_open(x - 1, y) || is_open(x + 1, y) || is_open(x, y - 1) || is_open(x, y + 1);
        pixel = blend_over(pixel, palette::level_solid.with_alpha(is_rim ? 190 : 45));
      } else if (reached[static_cast<std::size_t>(y) * picture.w + x] != 0) {
        pixel = blend_over(pixel, palette::reachable.with_alpha(45));
      }
    }
  }
  return picture;
}

}  // namespace hitlens::app
