// What the pygame recorder adds to a frame of a game with 300 moving sprites.
#include <fmt/core.h>

#include "bench/harness.hpp"
#include "common/process.hpp"
#include "common/pythons.hpp"

namespace hitlens::app::bench {
namespace {

constexpr int crowd_frames = 300;

/// The CPU seconds of the game's frames, as it counts them itself.
double pygame_crowd_seconds(const std::string& style, bool recorded) {
  const Scratch scratch;
  std::vector<std::string> command{"env", "SDL_VIDEODRIVER=dummy", "PYGAME_HIDE_SUPPORT_PROMPT=1"};
  if (recorded)
    command.insert(command.end(), {program_path(), "record", "-o", scratch / "crowd.jsonl", "--"});
  command.insert(command.end(), {python_with_old_pygame, source_folder() / "tests/bench/pygame_crowd.py",
                                 style, std::to_string(crowd_frames)});
  const CliResult result = run_program(command);
  if (result.status != 0 || recorded != fs::exists(scratch / "crowd.jsonl")) throw Error(result.err);
  return std::stod(result.out);
}

Sides pygame_crowd_sides(const std::string& style) {
  double with = 1e9;
  double without = 1e9;
  for (int run = 0; run < 3; ++run) {
    with = std::min(with, pygame_crowd_seconds(style, true));
    without = std::min(without, pygame_crowd_seconds(style, false));
  }
  const double percent = (with - without) / crowd_frames * 60 * 100;
  return {.note =
              fmt::format("{:.1f}% of a 60 Hz frame (at most 15){}", percent, percent > 15 ? " OVER" : "")};
}

}  // namespace

void add_pygame_recorder_benchmarks() {
  for (const std::string style : {"group", "blit", "turning", "hitbox", "fresh", "tiles"})
    measure(
        "pygame recorder, 300 sprites, " + style, [style] { return pygame_crowd_sides(style); }, 0, true);
}

}  // namespace hitlens::app::bench
