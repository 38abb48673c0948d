// What a tile or an object is to the player. docs/levels.md describes the roles.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace hitlens::app {

/// `none` is scenery, of which nothing was said or guessed.
enum class LevelRole : std::uint8_t {
  solid,
  one_way,
  ladder,
  spring,
  mover,
  hazard,
  start,
  door,
  goal,
  ignore,
  none
};

/// Those that can be chosen.
inline constexpr std::array all_level_roles{
    LevelRole::solid,  LevelRole::one_way, LevelRole::ladder, LevelRole::spring, LevelRole::mover,
    LevelRole::hazard, LevelRole::start,   LevelRole::door,   LevelRole::goal,   LevelRole::ignore};

/// As the project file spells them, in the same order.
inline const std::vector<std::string>& level_role_names() {
  static const std::vector<std::string> names{"solid",  "one-way", "ladder", "spring", "mover",
                                              "hazard", "start",   "door",   "goal",   "ignore"};
  return names;
}
inline std::string name_of(LevelRole role) {
  return role == LevelRole::none ? "none" : level_role_names()[static_cast<std::size_t>(role)];
}

constexpr bool collides(LevelRole role) { return role == LevelRole::solid || role == LevelRole::one_way; }
/// Whether it names a place to begin at or to reach.
constexpr bool is_spot(LevelRole role) {
  return role == LevelRole::start || role == LevelRole::door || role == LevelRole::goal;
}

}  // namespace hitlens::app
