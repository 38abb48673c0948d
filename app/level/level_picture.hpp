// Drawing a part of a level.
#pragma once

#include <functional>

#include "level/level.hpp"

namespace hitlens::app {

/// One pixel from each `step` x `step` block of an area: the one in its middle.
struct Samples {
  Rect area;
  int step = 1;  ///< A power of two.

  [[nodiscard]] Point size() const { return {(area.w + step - 1) / step, (area.h + step - 1) / step}; }
  [[nodiscard]] Point pixel(int column, int row) const {
    return area.origin() + Point{column * step + step / 2, row * step + step / 2};
  }
  /// The columns and rows of those that lie in `box`.
  [[nodiscard]] Rect within(Rect box) const;
};

/// The least step at which an area is at most `side` samples long.
int step_to_fit(Rect area, int side);

/// The layers that are shown, as their editor draws them.
Image draw_level(const Level& level, const Samples& samples);
/// Only the art of the layers for which `wanted` is true.
Image draw_level_art(const Level& level, const Samples& samples,
                     const std::function<bool(const LevelLayer&)>& wanted);

}  // namespace hitlens::app
