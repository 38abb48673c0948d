// A small recording for the tests of the window's replay.
#pragma once

#include <fmt/core.h>

#include "art/report/web_picture.hpp"
#include "common/fixtures.hpp"

namespace hitlens::app::replay_game {

constexpr const char* header = R"({"format": "hitlens-recording", "version": 1, "hz": 50})"
                               "\n";

inline std::string art_line(const std::string& name, int side) {
  const std::string address = png_address(Image(side, side, rgb(0xC08040)));
  return fmt::format(R"({{"art": "{}", "png": "{}"}})", name, address.substr(address.find(',') + 1)) + "\n";
}

/// The ship (1) flies right from x = 0, through a rock (2) at x = 60. A coin (3) is there from tick 10 to 20.
/// Tick 15 has a false hit on the coin, tick 58 a true one on the rock, and ticks 61 to 63 miss a second coin
/// (4), which lies on the ship's way from tick 61 on.
inline std::string tick_line(int tick) {
  std::string more;
  if (tick == 0) {
    more = R"(, "all": [{"id": 1, "art": "block", "layer": "ship", "x": 0, "y": 0},)"
           R"( {"id": 2, "art": "block", "layer": "rocks", "x": 60, "y": 0}])";
  }
  if (tick == 10) more = R"(, "set": [{"id": 3, "art": "coin", "layer": "coins", "x": 15, "y": 30}])";
  if (tick == 15) more = R"(, "hits": [{"a": 1, "b": 3, "by": "game.py:7"}])";
  if (tick == 20) more = R"(, "gone": [3])";
  if (tick == 30) more = R"(, "note": "level %s ##2")";
  if (tick == 58) more = R"(, "hits": [{"a": 1, "b": 2, "by": "game.py:9"}])";
  if (tick == 61) more = R"(, "set": [{"id": 4, "art": "coin", "layer": "coins", "x": 63, "y": 2}])";
  if (tick >= 61 && tick <= 63) more += R"(, "misses": [{"a": 1, "b": 4, "by": "game.py:7"}])";
  return fmt::format(R"({{"tick": {0}{1}, "move": [1, {0}, 0], "camera": [{0}, -20, 100, 60]}})", tick,
                     more) +
         "\n";
}

inline std::string tick_lines(int first, int end) {
  std::string lines;
  for (int tick = first; tick < end; ++tick) lines += tick_line(tick);
  return lines;
}

/// One run of it.
inline std::string text(int ticks = 100) {
  return header + art_line("block", 8) + art_line("coin", 4) + tick_lines(0, ticks);
}

}  // namespace hitlens::app::replay_game
