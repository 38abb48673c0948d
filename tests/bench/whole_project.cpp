// `hitlens audit` on a large game, on all cores, and on a tenth of it.
#include "bench/harness.hpp"
#include "bench/long_recording.hpp"
#include "bench/program_cost.hpp"
#include "common/level_files.hpp"

namespace hitlens::app::bench {
namespace {

/// A blob of 32 to 160 pixels a side. Every 50th lies on magenta, and every 20th has a faint speck.
Image project_picture(int number, oracle::Random& random) {
  const int side = random.between(32, 160);
  Image image(side, side, number % 50 == 0 ? rgb(0xFF00FF) : Color{});
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const int across = 2 * x - side;
      const int down = 2 * y - side;
      if (2 * (across * across + down * down) < side * side)
        image.pixels[y * side + x] = rgb(0x402010U + 0x040404U * random.between(0, 15));
    }
  }
  if (number % 20 == 1) image.pixels[0] = rgb(0xFFFFFF).with_alpha(5);
  return image;
}

/// 200 x 40 tiles in a frame, with ledges of which one tile in 40 has a lip.
std::vector<std::string> project_level(oracle::Random& random) {
  constexpr Point size{200, 40};
  std::vector<std::string> lines(size.y);
  for (int y = 0; y < size.y; ++y) {
    bool is_ledge = false;
    for (int x = 0; x < size.x; ++x) {
      if (y % 4 == 3 && random.one_in(6)) is_ledge = !is_ledge;
      const bool is_frame = x == 0 || y == 0 || x == size.x - 1 || y == size.y - 1;
      lines[y] += std::string(x > 0 ? "," : "") + (is_frame            ? "1"
                                                   : !is_ledge         ? "0"
                                                   : random.one_in(40) ? "2"
                                                                       : "1");
    }
  }
  return lines;
}

/// For each tenth: 500 pictures, 20 levels, and a minute of 300 sprites.
ProgramCost cost_of_project(int tenths, const std::string& format) {
  Scratch game;
  oracle::Random random(23);
  for (int i = 0; i < 500 * tenths; ++i)
    game.png(fmt::format("art/{}/{}.png", i / 100, i), project_picture(i, random));
  write_test_tileset(game);
  for (int i = 0; i < 20 * tenths; ++i)
    write_test_map(game, project_level(random), spawn_at(18, 18), fmt::format("{}.tmx", i));
  write_long_recording(game / "play.jsonl", 3600 * tenths);
  game.text("hitlens.json", R"({"exclude": ["t.*"], "art": [{"files": "art/1/**", "alpha_threshold": 26}],
                                "levels": {"actor": "12x24", "closed": ["left", "right", "bottom"]}})");
  ProgramCost quickest;
  for (int run = 0; run < 3; ++run) {
    ProgramCost cost = cost_of_program({"audit", game / "", "--format", format});
    if (!cost.result.err.empty()) throw Error(cost.result.err);
    if (run == 0 || cost.seconds < quickest.seconds) quickest = std::move(cost);
  }
  return quickest;
}

std::string whole_project_note(const std::string& format) {
  const ProgramCost whole = cost_of_project(10, format);
  const ProgramCost tenth = cost_of_project(1, format);
  const double growth = whole.seconds / tenth.seconds;
  const bool is_within = whole.seconds < 30 && whole.peak_mib < 1024 && growth <= 12;
  return fmt::format(
      "{:.1f} s, peak memory {:.0f} MiB, {:.1f} MB written; {:.1f} times the time and {:.1f} times the "
      "memory of a tenth{}",
      whole.seconds, whole.peak_mib, static_cast<double>(whole.result.out.size()) / 1e6, growth,
      whole.peak_mib / tenth.peak_mib, is_within ? "" : "; MISSES 30 s, 1 GiB or 12 times");
}

}  // namespace

void add_whole_project_benchmarks() {
  for (const std::string format : {"text", "html"}) {
    measure(
        "project, 5,000 pictures, 200 levels and 10 minutes, as " + format,
        [format] { return Sides{.note = whole_project_note(format)}; }, 0, true);
  }
}

}  // namespace hitlens::app::bench
