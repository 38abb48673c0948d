// One frame of a drag, apart from OpenGL's drawing; and what the window costs at rest.

#include <fmt/core.h>
#include <unistd.h>

#include <fstream>
#include <numbers>
#include <thread>

#include "base/rects.hpp"
#include "base/text.hpp"
#include "bench/harness.hpp"
#include "bench/scenes.hpp"
#include "bench/shapes.hpp"
#include "bench/shared_window.hpp"
#include "common/process.hpp"
#include "editor/workspaces/scene/sprite_drags.hpp"

namespace hitlens::app::bench {
namespace {

Image picture_of(const oracle::Grid& grid) {
  Image image(grid.w, grid.h);
  for (std::size_t i = 0; i < image.pixels.size(); ++i)
    image.pixels[i] = rgb(0x708060).with_alpha(grid.alpha[i]);
  return image;
}

void build_frame(Driver& window, ImVec2 mouse) {
  window.point(mouse);
  window.app.build_frame();
  window.app.ui.textures.end_frame();
}

/// Drags the topmost sprite to and fro. A zoom of 0 fits the whole scene.
Sides drag_frames(const Scene& scene, double zoom) {
  Driver& window = window_with(scene);

  const Body top = window.tab().session.evaluation().bodies.back();
  if (zoom > 0) window.front().view.camera = {centre_of(top.box), zoom, window.front().view.camera.size};
  const ImVec2 grip = window.on_canvas(centre_of(top.box));
  window.move(grip);
  window.press(true);
  window.move({grip.x + 9, grip.y});
  if (!window.tab().session.document.scene().sprites.back().name.starts_with("dragged") ||
      window.tab().session.evaluation().bodies.back().at == top.at)
    throw Error("the drag did not start");
  constexpr int frames = 32;
  return {frames,
          [grip, &window] {
            for (int i = 0; i < frames; ++i) {
              build_frame(window, {grip.x + static_cast<float>(i * 5 % 61),
                                   grip.y + static_cast<float>(i * 7 % 83 - 40)});
            }
            return window.front().stage.pairs_tested();
          },
          nullptr, nullptr,
          fmt::format("{} of {} pairs tested in a frame", window.front().stage.pairs_tested(),
                      window.tab().session.evaluation().pairs.size())};
}

/// Takes the rotation handle of a sprite that overlaps another round its pivot, to a new angle in each frame.
Sides rotation_frames(int side) {
  Scratch scratch;
  const fs::path art = scratch.png("art.png", picture_of(sprites_of(side)[0].grid));
  Scene scene;
  scene.sprites = {sprite_of("still", art), sprite_of("turned", art, side, side / 2.0)};
  scene.sprites[1].appearance.pivot = {Pivot::Kind::center};
  Driver& window = window_with(scene);
  const Vec2 pivot = vec_of(window.tab().session.evaluation().bodies.back().at);
  window.front().view.camera = {pivot, 256.0 / side, window.front().view.camera.size};
  window.click(window.on_canvas(pivot));
  const std::vector<Handle> handles = handles_of(window.tab());
  const auto handle = std::ranges::find(handles, Handle::Kind::rotate, &Handle::kind);
  if (handle == handles.end()) throw Error("the sprite has no rotation handle");
  window.move(window.on_canvas(handle->at));
  window.press(true);
  constexpr int frames = 24;  // The handle snaps to 15 degrees.
  const auto turn_to = [=, &window](int step) {
    const double angle = step * 2 * std::numbers::pi / frames;
    build_frame(window, window.on_canvas(pivot + Vec2{-std::sin(angle), std::cos(angle)} * side));
    return window.tab().session.evaluation().bodies.back().raster->transform.rotation;
  };
  window.settle();
  if (turn_to(1) != 15) throw Error("the rotation did not start");
  return {frames, [=] {
            double sum = 0;
            for (int step = 0; step < frames; ++step) sum += std::abs(turn_to(step));
            return static_cast<std::uint64_t>(sum);
          }};
}

Sprite dragged_at(double x, double y) {
  return sprite_of("dragged", source_folder() / "assets/sprites/rock.png", x, y);
}

double cpu_seconds(int pid) {
  std::string line;
  std::getline(std::ifstream(fmt::format("/proc/{}/stat", pid)), line);
  const auto fields = split(line, ' ');
  return (parse_number(fields.at(13)).value() + parse_number(fields.at(14)).value()) /
         static_cast<double>(sysconf(_SC_CLK_TCK));
}

}  // namespace

Driver& window_with(const Scene& scene) {
  static Driver window;  // There can be only one.
  Scratch scratch;
  save_scene(scene, scratch / "s.json");
  window.press(false);
  window.settle();
  open_alone(window.editor, scratch / "s.json");
  window.settle();
  return window;
}

void add_window_benchmarks() {
  for (const double zoom : {0.0, 0.5, 2.0}) {
    measure(zoom == 0 ? "drag among 10000, all in view" : fmt::format("drag among 10000, at {}x", zoom),
            [zoom] {
              Scene scene = crowded_scene(9999);
              scene.sprites.push_back(dragged_at(3200, 3200));
              return drag_frames(scene, zoom);
            });
  }
  measure("drag over a 4096 px terrain", [] {
    Scratch scratch;
    Scene scene;
    scene.sprites = {sprite_of("terrain", scratch.png("terrain.png", picture_of(terrain()[0].grid))),
                     dragged_at(1280, 1500)};
    return drag_frames(scene, 2);
  });
  for (const int side : {256, 1024, 4096})
    measure(fmt::format("rotation handle, {} px", side), [side] { return rotation_frames(side); });
  measure("window at rest", [] {
    Scratch scratch;
    const Process program({"env", "XDG_DATA_HOME=" + (scratch / "").string(), program_path()});
    std::this_thread::sleep_for(std::chrono::seconds(3));
    const double before = cpu_seconds(program.pid());
    std::this_thread::sleep_for(std::chrono::seconds(10));
    return Sides{.note =
                     fmt::format("{:.1f}% of a core over 10 s", (cpu_seconds(program.pid()) - before) * 10)};
  });
}

}  // namespace hitlens::app::bench
