// The real program, used through the X server with xdotool.

#include <thread>

#include "base/text.hpp"
#include "common/driver.hpp"
#include "common/process.hpp"

namespace hitlens::app {

class Program : public testing::Test {
 protected:
  Program() {
    scratch.solid("s.png", 10, 10);
    const Driver layout({scene});  // The program lays its window out the same way.
    on_mover = layout.on_canvas({5, 5});
    on_wall = layout.on_canvas({30, 5});
  }

  void start() {
    program.emplace(std::vector<std::string>{"env", "XDG_DATA_HOME=" + (scratch / "data").string(),
                                             "HITLENS_SCALE=1", program_path(), scene});
    ASSERT_TRUE(titled("^scene.json - hitlens$"));
    xdotool({"windowfocus", window});
  }
  bool titled(const std::string& pattern) {
    return eventually([&] {
      return !(window = trimmed(run_program({"xdotool", "search", "--name", pattern}).out)).empty();
    });
  }
  static void xdotool(std::vector<std::string> words) {
    words.insert(words.begin(), "xdotool");
    ASSERT_EQ(run_program(words).status, 0);
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
  }
  void point_at(ImVec2 p) {
    xdotool({"mousemove", "--window", window, number_text(p.x - 1, 0), number_text(p.y, 0),
             "mousemove_relative", "1", "0"});
  }
  void drag_into_wall() {
    point_at(on_mover);
    xdotool({"mousedown", "1"});
    point_at(on_wall);
    xdotool({"mouseup", "1"});
    ASSERT_TRUE(titled("^scene.json \\* - hitlens$"));
  }

  Scratch scratch;
  fs::path scene =
      scratch.scene(R"({"name": "mover", "asset": "s.png"}, {"name": "wall", "asset": "s.png", "x": 30})");
  ImVec2 on_mover;
  ImVec2 on_wall;
  std::optional<Process> program;
  std::string window;
};

TEST_F(Program, ASavedDragReachesTheReport) {
  ASSERT_NO_FATAL_FAILURE(start());
  ASSERT_NO_FATAL_FAILURE(drag_into_wall());
  xdotool({"key", "ctrl+s"});
  ASSERT_TRUE(titled("^scene.json - hitlens$"));
  EXPECT_EQ(json_file(scene)["sprites"][0]["x"], 25);
  const Json pair = run_program({program_path(), "report", scene, "--format", "json"}).json()["pairs"].at(0);
  EXPECT_EQ(pair["verdict"], "hit");
  EXPECT_EQ(pair["overlap_pixels"], 50);
}

TEST_F(Program, UnsavedWorkSurvivesAKill) {
  ASSERT_NO_FATAL_FAILURE(start());
  ASSERT_NO_FATAL_FAILURE(drag_into_wall());
  ASSERT_TRUE(eventually([&] {
    bool kept = false;
    walk_folder(
        scratch / "data/hitlens/recovery",
        [&](const fs::path& file) { kept = json_file(file)["sprites"][0]["x"] == 25; },
        [](const Diagnostic&) {});
    return kept;
  }));
  program->kill();
  EXPECT_FALSE(json_file(scene)["sprites"][0].contains("x"));

  ASSERT_NO_FATAL_FAILURE(start());
  xdotool({"key", "Return"});
  ASSERT_TRUE(titled("^scene.json \\* - hitlens$"));
  xdotool({"key", "ctrl+s"});
  ASSERT_TRUE(titled("^scene.json - hitlens$"));
  EXPECT_EQ(json_file(scene)["sprites"][0]["x"], 25);
}

TEST_F(Program, SaysSoWhenThereIsNoDisplay) {
  const CliResult result =
      run_program({"env", "-u", "DISPLAY", "-u", "SDL_VIDEODRIVER", "-u", "XDG_RUNTIME_DIR",
                   "XDG_DATA_HOME=" + (scratch / "data").string(), program_path()});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("the window cannot be opened"));
}

}  // namespace hitlens::app
