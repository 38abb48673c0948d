#include "editor_fixture.hpp"

namespace hitlens::app {

TEST_F(Editing, HitboxesAreDrawnReshapedSavedAndUndone) {
  front().front_pane = Pane::hitboxes;
  front().view.camera.zoom = 32;
  select(editor, {1});
  run_action(front(), "tool_rect");
  drag({11.1, 0.9}, {14.2, 4.1});
  run_action(front(), "tool_select");
  drag({14, 4}, {15, 5});
  drag({13, 3}, {14, 3});
  EXPECT_EQ(current_shapes(editor), Shapes{Shape::of({2, 1, 4, 4})});
  EXPECT_EQ(measured_shapes(editor)->misfit.added.mask.count(), 12);
  run_action(front(), "tool_polygon");
  for (const Vec2 corner : {Vec2{10, 0}, {13, 0}, {10, 3}, {10, 0}}) drag(corner, corner);
  run_action(front(), "save");
  const Shapes saved = current_shapes(editor);
  EXPECT_EQ(saved.at(1).points, (Ring{{0, 0}, {3, 0}, {0, 3}}));
  run_action(front(), "undo");
  EXPECT_EQ(current_shapes(editor).size(), 1U);
  open_alone(editor, tab().origin.file);
  settle();
  select(editor, {1});
  EXPECT_EQ(current_shapes(editor), saved);
}

TEST_F(Editing, AColliderFollowsTheTransformAndTheReportJudgesIt) {
  open(R"({"asset": "square.png", "scale": 0.25, "x": -3, "y": 2}, {"asset": "ring.png", "rotation": 90})",
       R"("expect": [{"a": "square", "b": "ring", "hit": true}])");
  select(editor, {1});
  tab().hitbox_tool.set_settings({.fit{{FitKind::tight_box}}});
  run_action(front(), "fit_frame");
  settle();
  run_action(front(), "collider");
  run_action(front(), "save");
  EXPECT_EQ(cli({"check", tab().origin.file.string()}).status, 0);
  const Json report = cli({"report", tab().origin.file.string(), "--format", "json"}).json();
  EXPECT_EQ(report["sprites"][1]["added_pixels"], 16);
  EXPECT_EQ(json_line(report["pairs"][0]["fairness"]),
            R"({"false_hits": 16, "worst_false_hit": 2, "false_misses": 0, "worst_false_miss": 0})");
  run_action(front(), "export_shapes");
  editor.choose_files({scratch / "out.tscn"}, 2);
  settle();
  EXPECT_EQ(read_file(scratch / "out.tscn"), cli({"shapes", scratch / "ring.png", "--hitboxes",
                                                  scratch / "ring.png.hitboxes.json", "--to", "godot"})
                                                 .out);
}

TEST_F(Editing, HitboxesCopyAcrossFramesAndADamagedFileIsLeftAlone) {
  scratch.text("square.png.hitboxes.json", "{");
  open(R"({"asset": "square.png"}, {"asset": "ring.png", "grid": {"w": 3, "h": 6}})");
  select(editor, {0});
  EXPECT_FALSE(run_action(front(), "fit_frame"));
  select(editor, {1});
  set_shapes(tab().session.document, tab().hitbox_tool.target().value(), {Shape::of({0, 0, 1, 1})});
  run_action(front(), "copy_hitboxes");
  run_action(front(), "save");
  EXPECT_EQ(json_file(scratch / "ring.png.hitboxes.json")["groups"]["hit"].size(), 2U);
  EXPECT_EQ(read_file(scratch / "square.png.hitboxes.json"), "{");
}

TEST_F(Editing, ASpriteOpensOnItsOwnGroupAndKeysMoveTheSelectedShape) {
  scratch.text("ring.png.hitboxes.json",
               R"({"groups": {"body": {"ring": [{"type": "rect", "from": [1, 1], "to": [5, 5]}]}}})");
  open(R"({"asset": "ring.png", "flip_x": true})");
  select(editor, {0});
  ASSERT_EQ(tab().hitbox_tool.settings().group, "body");
  front().front_pane = Pane::hitboxes;
  drag({3, 3}, {3, 3});
  run_shortcut(front(), "Right");
  EXPECT_EQ(current_shapes(editor).at(0).points[0], (Vec2{0, 1}));
  EXPECT_EQ(position(0), Vec2{});

  run_action(front(), "export_shapes");
  editor.choose_files({scratch / "typed.tscn"});
  settle();
  EXPECT_THAT(read_file(scratch / "typed.tscn"), testing::StartsWith("[gd_scene"));
}

TEST_F(Editing, DeletingTheLastGroupOfAnAddedSpriteIsSaved) {
  scratch.solid("new.png", 2, 2);
  const TestPath file = scratch.text("new.png.hitboxes.json", R"({"groups": {"hit": {}}})");
  drop_files(editor, {scratch / "new.png"});
  settle();
  ASSERT_TRUE(run_action(front(), "delete_group"));
  run_action(front(), "save");
  EXPECT_TRUE(json_file(file)["groups"].empty());
}

TEST_F(Editing, TheSceneIsSavedEvenWhenItsHitboxesCannotBe) {
  drag({1, 1}, {3, 1});
  run_action(front(), "fit_frame");
  settle();
  fs::create_directory(scratch / "square.png.hitboxes.json");
  run_action(front(), "quit");
  editor.answer(0);
  EXPECT_EQ(json_file(scratch / "scene.json")["sprites"][0]["x"], 2);
  EXPECT_THAT(editor.prompts.questions.at(0).text, HasSubstr("square.png.hitboxes.json: is a folder"));
  EXPECT_TRUE(front().unsaved());
  EXPECT_FALSE(editor.has_quit());
}

}  // namespace hitlens::app
