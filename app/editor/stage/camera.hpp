// Which part of the world a view shows.
#pragma once

#include <cmath>

#include "base/vec.hpp"

namespace hitlens::app {

/// "View" coordinates are screen pixels from the view's top-left corner.
struct Camera {
  static constexpr double min_zoom = 1.0 / 65536;
  static constexpr double max_zoom = 64;

  Vec2 centre;      ///< The world point in the middle.
  double zoom = 4;  ///< Screen pixels to a world pixel.
  Vec2 size{800, 600};

  /// The world's origin lies on a whole screen pixel, so that at a whole zoom all pixels are equally wide.
  [[nodiscard]] Vec2 origin() const {
    return {std::round(size.x / 2 - centre.x * zoom), std::round(size.y / 2 - centre.y * zoom)};
  }
  [[nodiscard]] Vec2 to_view(Vec2 world) const { return origin() + world * zoom; }
  [[nodiscard]] Vec2 to_world(Vec2 view) const { return (view - origin()) * (1 / zoom); }
  [[nodiscard]] Rect visible() const { return rect_between(to_world({}), to_world(size)); }

  void pan(Vec2 view_delta);
  /// Goes `steps` zoom levels in or out, keeping the world point under `view` where it is.
  void zoom_about(Vec2 view, int steps);
  /// Shows all of `area`, as large as a zoom level allows.
  void fit(Rect area, double margin = 24);
};

}  // namespace hitlens::app
