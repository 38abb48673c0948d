// Actions that must not take more than the user meant: a pin, Undo, Delete and Join.

#include "editor/editor_fixture.hpp"

namespace hitlens::app {

class SideEffects : public Editing {
 protected:
  [[nodiscard]] const std::vector<Expectation>& checks() const { return tab().session.scene().expect; }
  [[nodiscard]] double pinned_overlap(std::size_t check) const {
    return std::get<double>(checks().at(check).conditions.at(1).expected);
  }
  /// Pins two squares that share 8 pixels, and pins them again sharing 4.
  void pin_twice() {
    open(R"({"asset": "square.png"}, {"asset": "square.png", "x": 2})");
    select(editor, {1});
    for (const char* id : {"pin", "nudge_right1", "pin"}) ASSERT_TRUE(run_action(front(), id));
  }
  /// Selects a sprite of six frames, and steps to frame 3.
  void step_to_frame_3() {
    scratch.solid("strip.png", 24, 4);
    open(R"({"asset": "strip.png", "grid": {"w": 4, "h": 4}})");
    select(editor, {0});
    for (int i = 0; i < 3; ++i) run_action(front(), "step");
  }
  [[nodiscard]] int shown_frame(int place = 0) const { return body_at(editor, place).raster->frame; }
};

TEST_F(SideEffects, ASecondPinAsksAndKeepsBothByDefault) {
  pin_twice();
  EXPECT_THAT(editor.prompts.questions.at(0).text,
              AllOf(HasSubstr("overlap_pixels: 8"), HasSubstr("overlap_pixels: 4")));
  editor.answer(0);
  EXPECT_EQ(pinned_overlap(0), 8);
  EXPECT_EQ(pinned_overlap(1), 4);
}

TEST_F(SideEffects, ASecondPinCanReplaceTheFirst) {
  pin_twice();
  editor.answer(1);
  ASSERT_EQ(checks().size(), 1);
  EXPECT_EQ(pinned_overlap(0), 4);
}

TEST_F(SideEffects, APinLeavesAWiderCheckThatStillHolds) {
  open(R"({"name": "a", "asset": "square.png"}, {"name": "b", "asset": "square.png", "x": 2})",
       R"("expect": [{"a": "b", "b": "a", "overlap_pixels": {"min": 1}}])");
  const Expectation written = checks().at(0);
  for (const char* id : {"pin", "pin"}) run_action(front(), id);
  EXPECT_TRUE(editor.prompts.questions.empty());
  ASSERT_EQ(checks().size(), 2);
  EXPECT_TRUE(checks()[0] == written);
}

TEST_F(SideEffects, TheNextBoxAfterAnUndoIsSavedOnTheSameFrame) {
  step_to_frame_3();
  for (const char* id : {"nudge_right1", "undo", "redo", "undo"}) {
    ASSERT_TRUE(run_action(front(), id));
    EXPECT_EQ(shown_frame(), 3) << id;
  }
  front().front_pane = Pane::hitboxes;
  run_action(front(), "tool_rect");
  drag({0, 0}, {4, 4});
  run_action(front(), "save");
  const Json frames = json_file(scratch / "strip.png.hitboxes.json")["groups"]["hit"];
  EXPECT_EQ(frames.size(), 1);
  EXPECT_TRUE(frames.contains("3"));
}

TEST_F(SideEffects, TheShownFrameOutlastsAReloadOfTheScene) {
  step_to_frame_3();
  scratch.scene(R"({"asset": "strip.png", "grid": {"w": 4, "h": 4}, "x": 50})");
  editor.watch_files();
  EXPECT_EQ(position(0).x, 50);
  EXPECT_EQ(shown_frame(), 3);
}

TEST_F(SideEffects, TheShownFrameOutlastsADeleteThatIsUndone) {
  step_to_frame_3();
  for (const char* id : {"delete", "undo"}) run_action(front(), id);
  EXPECT_EQ(shown_frame(), 3);
}

TEST_F(SideEffects, ADuplicateShowsItsOriginalsFrame) {
  step_to_frame_3();
  run_action(front(), "duplicate");
  EXPECT_EQ(shown_frame(1), 3);
}

TEST_F(SideEffects, UndoingAChoiceOfFrameShowsTheOldOne) {
  step_to_frame_3();
  tab().timeline.keep_shown_frames();
  for (const char* id : {"step", "undo"}) run_action(front(), id);
  EXPECT_EQ(shown_frame(), 0);
}

TEST_F(SideEffects, TheShownFrameIsFollowedWhenTheArtGainsAnEarlierOne) {
  const std::string frames = R"(<SubTexture name="a" x="0" y="0" width="1" height="1"/>
                                <SubTexture name="b" x="1" y="0" width="1" height="1"/></TextureAtlas>)";
  scratch.text("atlas.xml", R"(<TextureAtlas imagePath="square.png">)" + frames);
  open(R"({"asset": "atlas.xml"})");
  tab().timeline.show_frame(sprite_at(editor, 0).id, 1);
  scratch.text(
      "atlas.xml",
      R"(<TextureAtlas imagePath="square.png"><SubTexture name="new" x="2" y="0" width="1" height="1"/>)" +
          frames);
  editor.watch_files();
  settle();
  EXPECT_EQ(shown_frame(), 2);
}

TEST_F(SideEffects, NoKeyRemovesASpriteWhileHitboxesAreEdited) {
  select(editor, {0});
  front().front_pane = Pane::hitboxes;
  run_action(front(), "tool_rect");
  drag({0, 0}, {2, 2});
  run_action(front(), "tool_select");
  front().view.handle_reach = 0;
  drag({3.5, 3.5}, {3.5, 3.5});  // On the sprite, just outside the shape.
  for (const char* keys : {"Delete", "Backspace", "Ctrl+X"}) run_shortcut(front(), keys);
  ASSERT_EQ(sprite_count(editor), 2);
  EXPECT_EQ(current_shapes(editor).size(), 1);
  EXPECT_THAT(editor.prompts.status, HasSubstr("No shape is selected"));
  run_action(front(), "delete_sprites");
  EXPECT_EQ(sprite_count(editor), 1);
}

TEST_F(SideEffects, BackspaceTakesBackTheLastCornerOfAnOpenPolygon) {
  select(editor, {0});
  front().front_pane = Pane::hitboxes;
  run_action(front(), "tool_polygon");
  for (const Vec2 corner : {Vec2{0, 0}, Vec2{4, 0}}) drag(corner, corner);
  run_shortcut(front(), "Backspace");
  EXPECT_EQ(tab().hitbox_tool.draft().size(), 1);
}

TEST_F(SideEffects, JoinAsksBeforeItRemovesSprites) {
  for (const char* name : {"bullet0.png", "bullet1.png"}) scratch.solid(name, 1, 1);
  std::string bullets;
  for (int i = 0; i < 600; ++i) {
    bullets += std::string(i > 0 ? "," : "") + R"({"asset": "bullet)" + std::to_string(i % 2) +
               R"(.png", "x": )" + std::to_string(2 * i) + "}";
  }
  open(bullets);
  for (const char* id : {"select_all", "join_images"}) ASSERT_TRUE(run_action(front(), id));
  EXPECT_EQ(editor.prompts.questions.at(0).title, "Remove 599 sprites?");
  editor.answer(editor.prompts.questions[0].on_escape);
  EXPECT_EQ(sprite_count(editor), 600);
}

}  // namespace hitlens::app
