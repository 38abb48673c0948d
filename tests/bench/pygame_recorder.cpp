// What the pygame recorder adds to a frame of a game with 300 moving sprites.
#include <fmt/core.h>

#include <fstream>

#include "bench/harness.hpp"
#include "common/process.hpp"
#include "common/pythons.hpp"

namespace hitlens::app::bench {
namespace {

constexpr int crowd_frames = 300;

struct CrowdRun {
  double seconds = 0;  ///< The CPU time of the game's frames, as it counts it itself.
  int pictures = 0;    ///< That the recording holds.
};

CrowdRun run_pygame_crowd(const std::string& style, bool recorded) {
  const Scratch scratch;
  std::vector<std::string> command{"env", "SDL_VIDEODRIVER=dummy", "PYGAME_HIDE_SUPPORT_PROMPT=1"};
  if (recorded)
    command.insert(command.end(), {program_path(), "record", "-o", scratch / "crowd.jsonl", "--"});
  command.insert(command.end(), {python_with_old_pygame, source_folder() / "tests/bench/pygame_crowd.py",
                                 style, std::to_string(crowd_frames)});
  const CliResult result = run_program(command);
  if (result.status != 0 || recorded != fs::exists(scratch / "crowd.jsonl")) throw Error(result.err);
  CrowdRun run{std::stod(result.out)};
  std::ifstream recording(scratch / "crowd.jsonl");
  for (std::string line; std::getline(recording, line);)
    run.pictures += line.starts_with(R"({"art")") ? 1 : 0;
  return run;
}

Sides pygame_crowd_sides(const std::string& style) {
  double with = 1e9;
  double without = 1e9;
  int pictures = 0;
  for (int run = 0; run < 5; ++run) {
    const CrowdRun recorded = run_pygame_crowd(style, true);
    with = std::min(with, recorded.seconds);
    without = std::min(without, run_pygame_crowd(style, false).seconds);
    pictures = recorded.pictures;
  }
  const double percent = (with - without) / crowd_frames * 60 * 100;
  return {.note = fmt::format("{:.1f}% of a 60 Hz frame (at most 15){}; {} pictures", percent,
                              percent > 15 ? " OVER" : "", pictures)};
}

}  // namespace

void add_pygame_recorder_benchmarks() {
  for (const std::string style : {"group", "blit", "turning", "hitbox", "fresh", "tiles"})
    measure(
        "pygame recorder, 300 sprites, " + style, [style] { return pygame_crowd_sides(style); }, 0, true);
}

}  // namespace hitlens::app::bench
