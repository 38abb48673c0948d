#include <set>

#include "base/text.hpp"
#include "editor/stage/queries.hpp"
#include "editor_fixture.hpp"

namespace hitlens::app {

using Names = std::vector<std::string>;

TEST_F(Editing, ADragIsLiveAndOneUndoStep) {
  press_at(editor, {1, 1});
  move_to(editor, {9, 1});
  EXPECT_EQ(detail().pair.verdict, Verdict::hit);
  move_to(editor, {12, 2});
  EXPECT_EQ(detail().pair.verdict, Verdict::boxes_only);
  release(editor);
  EXPECT_EQ(editor.title(), "scene.json * - hitlens");
  run_shortcut(front(), "Ctrl+Z");
  EXPECT_EQ(position(0), (Vec2{0, 0}));
  EXPECT_FALSE(tab().session.document.unsaved() || tab().session.document.can_undo());
  run_shortcut(front(), "Ctrl+Y");
  EXPECT_EQ(position(0), (Vec2{11, 1}));
}

TEST_F(Editing, EscapeCancelsADrag) {
  press_at(editor, {1, 1});
  move_to(editor, {30, 30});
  run_shortcut(front(), "Escape");
  EXPECT_EQ(position(0), (Vec2{0, 0}));
  EXPECT_FALSE(tab().session.document.can_undo());
}

TEST_F(Editing, AClickPrefersASolidPixelToABoxAboveIt) {
  drag({1, 1}, {13, 3});
  EXPECT_EQ(pick(tab(), {13, 3}), sprite_at(editor, 0).id);
  EXPECT_EQ(pick(tab(), {15, 3}), sprite_at(editor, 1).id);
  EXPECT_EQ(pick(tab(), {11, 1}), sprite_at(editor, 1).id);
  EXPECT_EQ(pick(tab(), {40, 1}), std::nullopt);
  EXPECT_THAT(describe_pixel(tab().session.evaluation(), {13, 3}),
              AllOf(HasSubstr("ring (3, 3) alpha 0"), HasSubstr("square (1, 1) alpha 255")));
}

TEST_F(Editing, ABackdropCanBeMadeToCollideAgain) {
  open(R"({"asset": "square.png", "backdrop": true}, {"asset": "square.png", "x": 1})");
  EXPECT_TRUE(front().stage.evaluation().pairs.empty());
  front().select({sprite_at(editor, 0).id});
  run_action(front(), "backdrop");
  EXPECT_EQ(front().stage.evaluation().count(Verdict::hit), 1);
}

TEST_F(Editing, BandSelectionMovesTogetherButLockedSpritesStay) {
  drag({-5, -5}, {11, 1});
  EXPECT_EQ(selected(editor), (std::vector<int>{0, 1}));
  drag({1, 1}, {1, 6});
  EXPECT_EQ(position(1), (Vec2{10, 5}));
  toggle_flag(tab().session, {sprite_at(editor, 1).id}, &Sprite::locked);
  run_shortcut(front(), "Shift+Left");
  run_shortcut(front(), "Down");
  EXPECT_EQ(position(0), (Vec2{-10, 6}));
  run_shortcut(front(), "Delete");
  EXPECT_EQ(sprite_names(tab().session.scene()), Names{"ring"});
  EXPECT_EQ(position(0), (Vec2{10, 5}));
}

TEST_F(Editing, ShiftClickTogglesAndNudgingKeepsFractionsShort) {
  open(R"({"asset": "square.png", "x": 0.1}, {"asset": "ring.png", "x": 10})");
  drag({1, 1}, {1, 1});
  drag({10, 0}, {10, 0}, {.shift = true});
  EXPECT_EQ(front().selection.ids().size(), 2U);
  drag({10, 0}, {10, 0}, {.shift = true});
  EXPECT_EQ(selected(editor), std::vector<int>{0});
  nudge_by(editor, {10, 0});
  nudge_by(editor, {-10, 0});
  EXPECT_FALSE(tab().session.document.unsaved());
}

TEST_F(Editing, DuplicateReorderRenameAndDelete) {
  open(R"({"asset": "square.png"}, {"asset": "ring.png"})",
       R"("expect": [{"a": "square", "b": "ring", "hit": true}])");
  select(editor, {0});
  run_action(front(), "duplicate");
  run_action(front(), "duplicate");
  run_action(front(), "to_back");
  run_action(front(), "raise");
  EXPECT_EQ(sprite_names(tab().session.scene()), (Names{"square", "square_3", "ring", "square_2"}));
  EXPECT_EQ(selected(editor), std::vector<int>{1});
  rename_sprite(tab().session, editor.prompts, sprite_at(editor, 0).id, "ring");
  EXPECT_THAT(editor.prompts.questions.at(0).text, HasSubstr("already named"));
  rename_sprite(tab().session, editor.prompts, sprite_at(editor, 0).id, "tuğla");
  EXPECT_EQ(tab().session.scene().expect[0].a, "tuğla");
  select(editor, {0});
  run_action(front(), "delete");
  EXPECT_TRUE(tab().session.scene().expect.empty());
}

TEST_F(Editing, ZoomKeepsThePointUnderTheCursorAndStopsAt64) {
  const Vec2 before = front().view.camera.to_world({100, 50});
  front().view.camera.zoom_about({100, 50}, 99);
  EXPECT_EQ(front().view.camera.zoom, 64);
  EXPECT_LT(length(front().view.camera.to_world({100, 50}) - before), 0.2);
}

}  // namespace hitlens::app
