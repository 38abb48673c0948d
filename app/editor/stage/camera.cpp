#include "editor/stage/camera.hpp"

#include <algorithm>
#include <vector>

#include "base/limits.hpp"

namespace hitlens::app {
namespace {

/// From 1 up they are whole numbers, so that every pixel is drawn equally wide.
const std::vector<double>& zoom_levels() {
  static const std::vector<double> levels = [] {
    std::vector<double> all;
    for (int power = -16; power < 0; ++power)
      all.insert(all.end(), {std::ldexp(1, power), std::ldexp(1.5, power)});
    all.insert(all.end(), {1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 48, Camera::max_zoom});
    return all;
  }();
  return levels;
}

/// The position of the largest level that is at most `zoom`.
int level_under(double zoom) {
  return std::max(
      0, static_cast<int>(std::ranges::upper_bound(zoom_levels(), zoom) - zoom_levels().begin()) - 1);
}

}  // namespace

void Camera::pan(Vec2 view_delta) {
  constexpr double far = 2.0 * limits::coordinate;
  centre = centre - view_delta * (1 / zoom);
  centre = {std::clamp(centre.x, -far, far), std::clamp(centre.y, -far, far)};
}

void Camera::zoom_about(Vec2 view, int steps) {
  const Vec2 from_middle = view - size * 0.5;
  pan(from_middle * -1);
  zoom = zoom_levels()[std::clamp(level_under(zoom) + steps, 0, static_cast<int>(zoom_levels().size()) - 1)];
  pan(from_middle);
}

void Camera::fit(Rect area, double margin) {
  if (area.empty()) area = {0, 0, 128, 96};
  centre = centre_of(area);
  zoom = zoom_levels()[level_under(
      std::min(std::max(size.x - 2 * margin, 1.0) / area.w, std::max(size.y - 2 * margin, 1.0) / area.h))];
}

}  // namespace hitlens::app
