// An editor with a small saved scene: a square, and a ring to its right.
#pragma once

#include <atomic>
#include <thread>

#include "common/editor_helpers.hpp"
#include "common/fixtures.hpp"
#include "editor/workspaces/scene/scene_workspace.hpp"

namespace hitlens::app {

class Editing : public testing::Test {
 protected:
  Editing() {
    scratch.solid("square.png", 4, 4);
    scratch.png("ring.png", image_of({"######", "#....#", "#....#", "#....#", "#....#", "######"}));
    open(R"({"asset": "square.png"}, {"asset": "ring.png", "x": 10})");
  }

  void open(const std::string& sprites, const std::string& more = "") {
    open_alone(editor, scratch.scene(sprites, more));
    settle();
  }
  [[nodiscard]] Workspace& front() const { return editor.front(); }
  template <class Kind = SceneWorkspace>
  [[nodiscard]] Kind& tab() const {
    return front_as<Kind>(editor);
  }
  void settle() { editor.finish_work(); }
  void drag(Vec2 from, Vec2 to, Modifiers modifiers = {}) {
    press_at(editor, from, modifiers);
    move_to(editor, (from + to) * 0.5, modifiers);
    move_to(editor, to, modifiers);
    release(editor);
  }
  [[nodiscard]] Vec2 position(int index) const {
    return {sprite_at(editor, index).x, sprite_at(editor, index).y};
  }
  [[nodiscard]] const PairDetail& detail() const { return front().pair().value().detail; }

  /// Fills a lane with jobs that end only when `gate` is set, or when they are cancelled.
  void block(Editor& e, Lane lane) {
    for (std::size_t i = 0; i < Executor::width(lane); ++i) {
      const auto wait = [open = gate](Progress& progress) {
        for (; !*open; std::this_thread::yield()) progress.report(0, 1);
        return 0;
      };
      (lane == Lane::exporting ? e.exports : e.front().jobs).start(lane, "Waiting", wait, [](Outcome<int>&) {
      });
    }
  }

  std::shared_ptr<std::atomic<bool>> gate = std::make_shared<std::atomic<bool>>();
  Scratch scratch;
  Editor editor{(scratch.text("prefs/keep", "")).parent_path()};
};

}  // namespace hitlens::app
