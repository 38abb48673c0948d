// A recording in which the player is hurt by what has not reached them.
#pragma once

#include <vector>

#include "editor/replay_game.hpp"

namespace hitlens::app::unfair_game {

/// One run. The player is a solid square of 16 px at (0, 0), with a hitbox of just that size. For each of
/// `gaps`, a fly comes from the right at 1 px a tick for 10 ticks, and the game says hit when it is that many
/// pixels away. A fly is a solid square of 16 px, with a hitbox that reaches 7 px past it on every side.
inline std::string text(const std::vector<int>& gaps, const std::string& by = "game.py:88") {
  std::string lines = replay_game::header + replay_game::art_line("square", 16) +
                      R"({"tick": 0, "all": [{"id": 1, "art": "square", "layer": "Player", "x": 0, "y": 0,)"
                      R"( "shapes": [{"type": "rect", "from": [0, 0], "to": [16, 16]}]}]})"
                      "\n";
  int tick = 0;
  int id = 1;
  for (const int gap : gaps) {
    lines +=
        fmt::format(R"({{"tick": {}, "set": [{{"id": {}, "art": "square", "layer": "Fly", "x": {}, "y": 0,)"
                    R"( "shapes": [{{"type": "rect", "from": [-7, -7], "to": [23, 23]}}]}}]}}{})",
                    ++tick, ++id, 16 + gap + 9, '\n');
    for (int left = 8; left >= 0; --left) {
      const std::string hit = fmt::format(
          R"(, "hits": [{{"a": 1, "b": {0}, "by": "{1}", "kind": "box"}}], "gone": [{0}])", id, by);
      lines += fmt::format(R"({{"tick": {}, "move": [{}, {}, 0]{}}}{})", ++tick, id, 16 + gap + left,
                           left == 0 ? hit : "", '\n');
    }
  }
  return lines + fmt::format(R"({{"tick": {}}}{})", ++tick, '\n');
}

}  // namespace hitlens::app::unfair_game
