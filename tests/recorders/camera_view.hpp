// Compares a replay with the game's own screenshot.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "recorders/recorded_game.hpp"

namespace hitlens::app {

/// How many pixels of a screenshot differ in what `render --camera` draws of the recording's last tick. That
/// is smaller by the camera's zoom.
inline int pixels_unlike_screenshot(const fs::path& recording, const fs::path& screenshot, int zoom = 1) {
  const fs::path drawn = recording.parent_path() / "camera.png";
  const CliResult result = cli({"render", recording, "--tick",
                                recorded_lines(recording).back().at("tick").dump(), "--camera", "-o", drawn});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, Not(HasSubstr("warning")));
  const Image screen = read_image(screenshot).at(0).image;
  const Image replay = read_image(drawn).at(0).image;
  if (replay.w * zoom != screen.w || replay.h * zoom != screen.h) throw Error("the camera has another size");
  constexpr int rounding = 3;  // Engines round a blend in their own ways.
  int count = 0;
  for (int i = 0; i < screen.w * screen.h; ++i) {
    const Color a = screen.pixels[i];
    const Color b = replay.at(i % screen.w / zoom, i / screen.w / zoom);
    if (std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) > rounding) ++count;
  }
  return count;
}

/// The values of a key in all the lines that have it.
inline std::vector<Json> values_in_lines(const fs::path& recording, const std::string& key) {
  std::vector<Json> values;
  for (const Json& line : recorded_lines(recording)) {
    if (line.contains(key)) values.push_back(line[key]);
  }
  return values;
}

}  // namespace hitlens::app
