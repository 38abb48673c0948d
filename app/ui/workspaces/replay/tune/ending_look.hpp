// How the end of an encounter is shown.
#pragma once

#include <array>

#include "art/report/palette.hpp"
#include "recording/tuning/play.hpp"
#include "ui/canvas/canvas_colors.hpp"
#include "ui/theme.hpp"

namespace hitlens::app {

struct EndingLook {
  const char* name;
  Color color;
  float height;  ///< Of its mark, as a share of the lane's. So colour is not the only sign.
};

inline EndingLook look_of(Ending ending) {
  // In the order of the endings.
  constexpr std::array<EndingLook, 5> looks{{{"miss", theme::muted, 0},
                                             {"graze", theme::muted, 0.3F},
                                             {"missed hit", canvas_color::missed, 1},
                                             {"hit", palette::hit, 0.55F},
                                             {"unfair hit", theme::warning, 1}}};
  return looks.at(static_cast<std::size_t>(ending));
}

}  // namespace hitlens::app
