// Art with a noisy, nearly clear glow, whose outline is hundreds of specks and holes.
#pragma once

#include <cmath>

#include "common/fixtures.hpp"

namespace hitlens::app {

/// A solid disc in a glow whose alpha falls from 4 to 0, with noise of about one step.
inline Image grainy_glow(int side) {
  oracle::Random random(1);
  Image image(side, side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const double far = std::hypot(x + 0.5 - side / 2.0, y + 0.5 - side / 2.0) / (side / 2.0);
      double alpha = far < 1.0 / 3 ? 255 : 6 * (1 - far);
      // Three even draws add up to nearly a normal one, with a deviation of 0.7.
      for (int draw = 0; draw < 3; ++draw) alpha += random.between(-70, 70) / 100.0;
      image.at(x, y) = rgb(0x808080).with_alpha(std::clamp(static_cast<int>(std::lround(alpha)), 0, 255));
    }
  }
  return image;
}

}  // namespace hitlens::app
