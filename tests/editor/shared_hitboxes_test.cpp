// One file of hitboxes in two tabs: a scene that shows the square, and the square by itself.

#include "editor_fixture.hpp"

namespace hitlens::app {

class SharedHitboxes : public Editing {
 protected:
  SharedHitboxes() {
    open_path(editor, scratch / "square.png");
    settle();
  }

  void show(const char* file) {
    open_path(editor, scratch / file);
    select(editor, {0});
  }
  /// Makes a box of this width the group's one shape, in the tab that shows.
  void draw(const std::string& group, int width) {
    auto& editing = tab<EditingWorkspace>();
    editing.hitbox_tool.set_settings({.group = group});
    set_shapes(editing.session.document, editing.hitbox_tool.target().value(), {Shape::of({0, 0, width, 1})});
    editing.commit("Draw");
  }
  /// "hit 2, hurt 3": each group, with the width of its box.
  static std::string widths_in(const Hitboxes& hitboxes) {
    std::string text;
    for (const auto& group : hitboxes.groups)
      text += fmt::format("{}{} {}", text.empty() ? "" : ", ", group.first,
                          hitboxes.of(group.first, "square").at(0).points[1].x);
    return text;
  }
  [[nodiscard]] std::string shown() const {
    return widths_in(
        *front().stage.evaluation().rules.hitboxes_of(sprite_at(editor, 0).appearance.asset.path));
  }
  std::string on_disk() {
    ParseContext context{scratch / "square.png.hitboxes.json"};
    return widths_in(read_hitbox_file(context));
  }
};

TEST_F(SharedHitboxes, AnEditInTheArtTabShowsInTheSceneWithoutChangingIt) {
  draw("hit", 2);
  show("scene.json");
  EXPECT_EQ(shown(), "hit 2");
  EXPECT_THAT(tab_titles(editor), testing::ElementsAre("scene.json", "square.png *"));
  EXPECT_FALSE(can_run(front(), "undo"));
}

TEST_F(SharedHitboxes, UndoTakesBackOnlyItsOwnTabsEdit) {
  draw("hit", 2);
  show("scene.json");
  draw("hurt", 3);
  show("square.png");
  run_action(front(), "undo");
  EXPECT_EQ(shown(), "hurt 3");
  EXPECT_FALSE(front().unsaved());
  run_action(front(), "redo");
  EXPECT_EQ(shown(), "hit 2, hurt 3");
}

TEST_F(SharedHitboxes, UndoLeavesAFrameThatTheOtherTabHasChangedSince) {
  draw("hit", 2);
  show("scene.json");
  draw("hit", 3);
  show("square.png");
  run_action(front(), "undo");
  EXPECT_EQ(shown(), "hit 3");
  EXPECT_THAT(editor.prompts.status, HasSubstr("changed elsewhere"));
}

TEST_F(SharedHitboxes, DiscardingATabBringsBackTheEditThatItCovered) {
  draw("hit", 2);
  show("scene.json");
  draw("hit", 3);
  run_action(front(), "close_tab");
  editor.answer(1);  // Discard
  EXPECT_EQ(shown(), "hit 2");
  EXPECT_TRUE(front().unsaved());
}

TEST_F(SharedHitboxes, EitherSaveWritesBothTabsEdits) {
  draw("hit", 2);
  show("scene.json");
  draw("hurt", 3);
  run_action(front(), "save");
  EXPECT_EQ(on_disk(), "hit 2, hurt 3");
  EXPECT_THAT(tab_titles(editor), testing::ElementsAre("scene.json", "square.png"));
}

TEST_F(SharedHitboxes, AnEditThatIsDiscardedOnQuitIsNotSavedByTheNextTab) {
  show("scene.json");
  draw("hurt", 3);
  show("square.png");
  draw("hit", 2);
  run_action(front(), "quit");
  editor.answer(1);  // Discard the art's
  editor.answer(0);  // Save the scene's
  EXPECT_TRUE(editor.has_quit());
  EXPECT_EQ(on_disk(), "hurt 3");
}

TEST_F(SharedHitboxes, UndoAfterASaveIsUnsavedAgain) {
  draw("hit", 2);
  for (const char* id : {"save", "undo"}) run_action(front(), id);
  EXPECT_TRUE(front().unsaved());
  run_action(front(), "save");
  EXPECT_EQ(on_disk(), "");
}

TEST_F(SharedHitboxes, AChangeOnDiskJoinsTheUnsavedEdits) {
  draw("hit", 2);
  scratch.text("square.png.hitboxes.json", R"({"groups": {
    "hit": {"square": [{"type": "rect", "from": [0, 0], "to": [9, 1]}]},
    "push": {"square": [{"type": "rect", "from": [0, 0], "to": [4, 1]}]}}})");
  editor.watch_files();
  EXPECT_EQ(shown(), "hit 2, push 4");
  run_action(front(), "save");
  EXPECT_THAT(read_file(scratch / "square.png.hitboxes.json.orig"), HasSubstr("[9, 1]"));
}

TEST_F(SharedHitboxes, AHalfWrittenFileLosesNoEdit) {
  draw("hurt", 3);
  run_action(front(), "save");
  draw("hit", 2);
  scratch.text("square.png.hitboxes.json", "{");
  editor.watch_files();
  run_action(front(), "save");
  EXPECT_EQ(on_disk(), "hit 2, hurt 3");
}

}  // namespace hitlens::app
