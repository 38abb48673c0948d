// Takes the documentation's screenshots from the real window: screenshots FOLDER [SCALE]

#include <iostream>

#include "common/driver.hpp"
#include "io/installation.hpp"

namespace hitlens::app {
namespace {

void take_screenshots(const fs::path& folder, float scale) {
  const auto shoot = [&](const std::string& name, const std::string& scene,
                         const std::function<void(Driver&)>& act) {
    Driver window({demo_scene(scene)}, scale);
    act(window);
    write_file(folder / (name + ".png"), encode_png(window.screenshot()));
  };
  shoot("animation", "animation", [](Driver& w) {
    w.click("Timeline");
    w.click("onion_skin");
    for (int i = 0; i < 3; ++i) w.click("step");
    w.move({0, 0});
  });
  shoot("glow", "glow", [](Driver& w) {
    w.click("Engines");
    w.key(SDLK_u);
    w.click("compare godot");
    w.move({0, 0});
  });
  shoot("tunnelling", "tunnelling", [](Driver& w) { w.click("sprite 0"); });
  shoot("stuck", "stuck", [](Driver& w) { w.click("sprite 0"); });
  shoot("rotation", "rotation", [](Driver& w) {
    w.click("sprite 0");
    w.key(SDLK_k);
    w.key(SDLK_MINUS);
  });
  shoot("checks", "demo", [](Driver& w) {
    w.click("Checks");
    w.drag_world({12, 18}, {20, 22});
  });
  shoot("hitboxes", "demo", [](Driver& w) {
    w.click("sprite 1");
    w.click("Hitboxes");
    w.click("tolerance");
    w.click("fit_frame");
    w.click("collider");
    w.click("show_fairness");
    w.front().view.camera.fit({-54, -36, 134, 122});
    w.move({0, 0});
  });
  shoot("shortcuts", "demo", [](Driver& w) { w.key(SDLK_F1); });
  shoot("slicer", "animation", [](Driver& w) {
    w.tab().slicer = AssetRef{data_folder() / "assets/sprites/slime.png", Grid{32, 32}};
    w.move({0, 0});
  });
  shoot("recording", "demo", [](Driver& w) {
    run_action(w.front(), "demo_recording");
    w.settle();
    w.click("audit group 0");  // The death.
    w.front().view.boxes = false;
    w.front().view.camera.zoom = 3;
    w.front().view.camera.centre = {690, 112};
    w.move({0, 0});
  });
  shoot("tune", "demo", [](Driver& w) {
    run_action(w.front(), "demo_recording");
    w.settle();
    w.click("tune group 0");
    w.click("propose");
    w.move({0, 0});
  });
  shoot("level", "demo", [](Driver& w) {
    run_action(w.front(), "demo_level");
    w.settle();
    w.click(w.on_canvas({184, 120}));
    w.front().view.camera.zoom = 1.5;
    w.front().view.camera.centre = {240, 128};
    w.front().view.guides = false;
    w.move({0, 0});
  });
  shoot("folder", "demo", [](Driver& w) {
    open_path(w.editor, data_folder() / "assets/sprites");
    w.move({0, 0});
  });
  shoot("window", "demo", [](Driver& w) {
    w.click(w.on_canvas({20, 20}));
    w.move(w.on_canvas({36.5, 28.5}));
  });
}

}  // namespace
}  // namespace hitlens::app

int main(int argc, char** argv) {
  const auto failure = hitlens::app::failure_of(
      [&] { hitlens::app::take_screenshots(argc > 1 ? argv[1] : ".", argc > 2 ? std::stof(argv[2]) : 1); });
  if (failure) std::cerr << failure->text() << "\n";
  return failure ? 1 : 0;
}
