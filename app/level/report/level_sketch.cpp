#include "level/report/level_reports.hpp"

#include "base/rects.hpp"
#include "level/report/role_colors.hpp"

namespace hitlens::app {
namespace {

/// Tints the samples that are inside, and their rim more.
void tint_samples(Image& picture, const std::vector<std::uint8_t>& inside, Color color, int rim_alpha) {
  const auto is_out = [&](int x, int y) {
    return picture.rect().contains({x, y}) && inside[static_cast<std::size_t>(y) * picture.w + x] == 0;
  };
  for (int y = 0; y < picture.h; ++y) {
    for (int x = 0; x < picture.w; ++x) {
      if (is_out(x, y)) continue;
      const bool is_rim = is_out(x - 1, y) || is_out(x + 1, y) || is_out(x, y - 1) || is_out(x, y + 1);
      picture.at(x, y) = blend_over(picture.at(x, y), color.with_alpha(is_rim ? rim_alpha : 45));
    }
  }
}

void frame_spots(Image& picture, const LevelRoles& roles, const Samples& samples) {
  for (const LevelSpot& spot : roles.spots()) {
    const Rect cells =
        samples.within(inflated(spot.thing.area(), (spot.thing.area().empty() ? 2 : 1) * samples.step));
    for (int y = cells.y; y < cells.y + cells.h; ++y) {
      for (int x = cells.x; x < cells.x + cells.w; ++x) {
        if (!inflated(cells, -1).contains({x, y})) picture.at(x, y) = color_of(spot.role);
      }
    }
  }
}

}  // namespace

Image draw_level_view(const LevelMask& solid, const LevelRoles* roles, const ReachableArea* reachable,
                      Rect view, int side) {
  constexpr int strong = 190;
  const Samples samples{view, step_to_fit(view, side)};
  Image picture = draw_level(solid.level(), samples);
  const std::vector<std::uint8_t> walls =
      (roles != nullptr ? *roles->mask_of(LevelRole::solid) : solid).sampled(samples);
  if (reachable != nullptr) {
    std::vector<std::uint8_t> reached = reachable->sampled(samples);
    std::ranges::transform(reached, walls, reached.begin(), std::greater<>());
    tint_samples(picture, reached, palette::reachable, 45);
  }
  tint_samples(picture, walls, palette::level_solid, strong);
  if (roles == nullptr) return picture;
  for (const LevelRole role :
       {LevelRole::one_way, LevelRole::ladder, LevelRole::spring, LevelRole::mover, LevelRole::hazard}) {
    if (roles->count(role) > 0)
      tint_samples(picture, roles->mask_of(role)->sampled(samples), color_of(role), strong);
  }
  frame_spots(picture, *roles, samples);
  return picture;
}

}  // namespace hitlens::app
