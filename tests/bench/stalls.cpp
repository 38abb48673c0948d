// Ordinary inputs that invite quadratic work, each beside a like input that does not.
#include <fmt/format.h>

#include <cmath>
#include <memory>

#include "bench/harness.hpp"
#include "common/process.hpp"
#include "hitboxes/grainy.hpp"

namespace hitlens::app::bench {
namespace {

using Inputs = std::shared_ptr<Scratch>;

/// Runs the program. It keeps the inputs alive, and throws unless the program ends with `status`.
std::function<void()> program_run(const Inputs& inputs, std::vector<std::string> arguments, int status = 0) {
  arguments.insert(arguments.begin(), program_path());
  return [inputs, arguments, status] {
    const CliResult result = run_program(arguments);
    if (result.status != status)
      throw Error(fmt::format("{} ended with {}: {}", arguments[1], result.status, result.err));
  };
}

Image drawn_where(int w, int h, const std::function<bool(int, int)>& solid) {
  Image image(w, h);
  for (int y = 0; y < h; ++y) {
    for (int x = 0; x < w; ++x) image.at(x, y) = rgb(0x808080).with_alpha(solid(x, y) ? 255 : 0);
  }
  return image;
}

Image sheet_of_balls(int side, int columns, int lines) {
  const double radius = side / 2.0;
  return drawn_where(side * columns, side * lines, [&](int x, int y) {
    return std::hypot(x % side + 0.5 - radius, y % side + 0.5 - radius) < radius;
  });
}

Image rolling_hills() {
  return drawn_where(2048, 2048, [](int x, int y) { return y > 1024 + 170 * std::sin(x / 100.0); });
}

/// `item(0)`, `item(1)` and so on, with commas between them.
std::string comma_list(int count, const std::function<std::string(int)>& item) {
  std::string text;
  for (int i = 0; i < count; ++i) text += (i > 0 ? ", " : "") + item(i);
  return text;
}

fs::path scene_of_sprites(const Inputs& inputs, const std::string& name, int count,
                          const std::function<std::string(int)>& sprite) {
  return inputs->text(name + ".json", R"({"sprites": [)" + comma_list(count, sprite) + "]}");
}

CpuPair pile_renders() {
  const auto inputs = std::make_shared<Scratch>();
  inputs->png("ball.png", sheet_of_balls(48, 1, 1));
  const auto render = [&](int count) {
    const fs::path scene = scene_of_sprites(inputs, fmt::format("pile{}", count), count, [](int i) {
      return fmt::format(R"({{"asset": "ball.png", "x": {}, "y": {}}})", i % 7, i % 5);
    });
    return program_run(inputs, {"render", scene, "-o", *inputs / "out.png"});
  };
  return {render(60), render(2)};
}

CpuPair terrain_reports() {
  constexpr int frames = 24;
  const auto inputs = std::make_shared<Scratch>();
  inputs->png("hills.png", rolling_hills());
  inputs->png("walk.png", sheet_of_balls(32, frames, 1));
  const std::string boxes = comma_list(frames, [](int i) {
    return fmt::format(R"("{}": [{{"type": "rect", "from": [2, 2], "to": [30, 30]}}])", i);
  });
  inputs->text("walk.png.hitboxes.json",
               R"({"format": "hitlens-hitboxes", "version": 1, "groups": {"hurt": {)" + boxes + "}}}");
  const auto report = [&](const std::string& collider) {
    const auto sprite = [&](int i) -> std::string {
      if (i == 0) return R"({"asset": "hills.png"})";
      return fmt::format(R"({{"asset": "walk.png", "grid": {{"w": 32, "h": 32}}, "frame": {}, )"
                         R"("collider": "{}", "x": {}, "y": 500}})",
                         i - 1, collider, (i - 1) * 80);
    };
    return program_run(inputs, {"report", scene_of_sprites(inputs, collider, frames + 1, sprite)});
  };
  return {report("hurt"), report("pixels")};
}

CpuPair grainy_fits(int side) {
  const auto inputs = std::make_shared<Scratch>();
  const fs::path art = inputs->png("grainy.png", grainy_glow(side));
  return {program_run(inputs, {"shapes", art, "--max-vertices", "64"}), program_run(inputs, {"shapes", art})};
}

/// A report on one sprite for each frame of an atlas. Wrong names lack the extension, and are refused.
std::function<void()> report_by_name(int count, bool right_names) {
  constexpr int columns = 500;
  const auto inputs = std::make_shared<Scratch>();
  inputs->png("page.png", sheet_of_balls(8, columns, 200));
  const std::string frames = comma_list(count, [](int i) {
    return fmt::format(R"("f{:06}.png": {{"frame": {{"x": {}, "y": {}, "w": 8, "h": 8}}}})", i,
                       i % columns * 8, i / columns * 8);
  });
  inputs->text("atlas.json", R"({"meta": {"image": "page.png"}, "frames": {)" + frames + "}}");
  const fs::path scene = scene_of_sprites(inputs, "scene", count, [&](int i) {
    return fmt::format(R"({{"asset": "atlas.json", "frame": "f{:06}{}", "x": {}, "y": {}}})", i,
                       right_names ? ".png" : "", i % columns * 10, i / columns * 10);
  });
  return program_run(inputs, {"report", scene}, right_names ? 0 : 2);
}

CpuPair shared_page_reports() {
  const auto inputs = std::make_shared<Scratch>();
  inputs->png("hills.png", rolling_hills());
  const auto report = [&](int count) {
    const auto sprite = [&](int i) {
      const std::string atlas = fmt::format("part{}.json", i);
      inputs->text(atlas, fmt::format(R"({{"meta": {{"image": "hills.png"}}, "frames": )"
                                      R"({{"f": {{"frame": {{"x": {}, "y": 1500, "w": 32, "h": 32}}}}}}}})",
                                      i * 32));
      return fmt::format(R"({{"asset": "{}", "x": {}}})", atlas, i * 40);
    };
    return program_run(inputs,
                       {"report", scene_of_sprites(inputs, fmt::format("shared{}", count), count, sprite)});
  };
  return {report(50), report(1)};
}

}  // namespace

void add_stall_benchmarks() {
  compare_cpu_time("stall: render a pile of 60, over 2", 5, pile_renders);
  compare_cpu_time("stall: terrain with hitboxes, over pixels", 4, terrain_reports);
  for (const int side : {128, 512})
    compare_cpu_time(fmt::format("stall: fit grainy {} px on a budget, over none", side), 4,
                     [side] { return grainy_fits(side); });
  compare_cpu_time("stall: 100,000 frames by name, over 10,000", 15, [] {
    return CpuPair{report_by_name(100'000, true), report_by_name(10'000, true)};
  });
  compare_cpu_time("stall: 10,000 wrong names, over right ones", 3, [] {
    return CpuPair{report_by_name(10'000, false), report_by_name(10'000, true)};
  });
  compare_cpu_time("stall: 50 atlases of one image, over 1", 2, shared_page_reports);
}

}  // namespace hitlens::app::bench
