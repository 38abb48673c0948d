// The colour of each role, in the window and in pictures.
#pragma once

#include "art/report/palette.hpp"
#include "level/roles/level_role.hpp"

namespace hitlens::app {

constexpr Color color_of(LevelRole role) {
  constexpr Color colors[] = {palette::level_solid, palette::one_way, palette::ladder,    palette::spring,
                              palette::mover,       palette::hazard,  palette::reachable, palette::door,
                              palette::goal,        palette::box,     palette::box};
  return colors[static_cast<std::size_t>(role)];
}

}  // namespace hitlens::app
