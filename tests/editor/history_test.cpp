#include "editor_fixture.hpp"

namespace hitlens::app {
namespace {

Scene scene_of_many(int sprites, int hitboxes) {
  Scene scene;
  for (int i = 0; i < sprites; ++i) scene.sprites.push_back({"s" + std::to_string(i), {{"a.png"}}});
  Hitboxes boxes{.groups{{"empty", {}}}, .unknown = R"({"own":1})"};
  for (int i = 0; i < hitboxes; ++i) boxes.groups["hit"][std::to_string(i)] = {Shape::of({0, 0, i, 1})};
  scene.rules.hitboxes["a.png"] = Shared(boxes);
  return scene;
}

}  // namespace

TEST(History, StepsShareWhatTheyDoNotChange) {
  HitboxLibrary library;
  Document document(library);
  const Scene first = scene_of_many(10'000, 2000);
  document.reset(first);
  const std::size_t one_scene = document.history_bytes();
  for (int i = 0; i < 20; ++i) {
    ++document.edit_sprite(first.sprites[5000].id).x;
    document.commit("Nudge");
    change_hitboxes(document, "a.png", [](Hitboxes& all) { all.groups["hit"]["7"][0].move({1, 0}); });
    document.commit("Move Hitbox");
    std::vector<Sprite>& sprites = document.edit().sprites;
    sprites.erase(sprites.begin());
    document.commit("Delete");
  }
  EXPECT_GT(one_scene, 10'000 * sizeof(Sprite));
  EXPECT_LT(document.history_bytes(), 4 * one_scene) << "for 60 steps";
  while (document.can_undo()) document.undo();
  EXPECT_EQ(document.scene(), first);
  EXPECT_FALSE(document.unsaved());
}

TEST(History, PastItsBudgetTheOldestStepsGo) {
  constexpr std::size_t budget = 2 << 20;
  HitboxLibrary library;
  Document document(library, budget);
  document.reset(scene_of_many(200, 0));
  for (int step = 1; step <= 50; ++step) {
    for (Sprite& sprite : document.edit().sprites) sprite.x = step;
    document.commit("Move");
    ASSERT_LE(document.history_bytes(), budget);
  }
  int undone = 0;
  for (; document.can_undo(); ++undone) document.undo();
  EXPECT_GT(undone, 5);
  EXPECT_EQ(document.scene().sprites[0].x, 50 - undone);
  EXPECT_TRUE(document.unsaved()) << "the saved scene is no longer among them";

  Document tight(library, 1);
  tight.reset(scene_of_many(1, 0));
  for (const double x : {1, 2}) {
    tight.edit().sprites[0].x = x;
    tight.commit("Move");
  }
  EXPECT_EQ(tight.undo(), "Undo Move");
  EXPECT_FALSE(tight.can_undo());
}

TEST_F(Editing, AHeldKeyIsOneUndoStep) {
  select(editor, {0, 1});
  for (int press = 0; press < 2; ++press) {
    for (int repeat = 0; repeat < 30; ++repeat) run_shortcut(front(), "Right", repeat > 0);
  }
  drag({61, 1}, {61, 5});  // The key is still down.
  run_shortcut(front(), "Right", true);
  for (const Vec2 expected : {Vec2{60, 4}, {60, 0}, {30, 0}, {0, 0}}) {
    ASSERT_TRUE(run_shortcut(front(), "Ctrl+Z", true));
    EXPECT_EQ(position(0), expected);
  }
  EXPECT_FALSE(tab().session.document.can_undo());
}

TEST_F(Editing, TheSelectionAndThePosesStayWithTheirSprites) {
  open(R"({"name": "a", "asset": "square.png"}, {"name": "b", "asset": "ring.png", "grid": {"w": 3, "h": 6}},
          {"name": "c", "asset": "ring.png", "x": 30})");
  const SpriteId b = sprite_at(editor, 1).id;
  tab().timeline.show_frame(b, 1);
  select(editor, {0});
  run_action(front(), "delete");
  EXPECT_EQ(tab().session.body(b).raster->frame, 1);
  select(editor, {0});
  rename_sprite(tab().session, editor.prompts, b, "a");
  run_action(front(), "to_front");
  EXPECT_EQ(front().pair().value().name_b, "a");
  for (int i = 0; i < 3; ++i) run_action(front(), "undo");
  EXPECT_EQ(front().selection.ids(), SpriteIds{b});
  EXPECT_EQ(selected(editor), std::vector{1});
}

TEST_F(Editing, AHeldKeyThatEndsWhereItBeganLeavesNoStep) {
  select(editor, {0});
  run_shortcut(front(), "Right", false);
  for (const int presses : {4, 3}) {
    for (int press = 0; press < presses; ++press) run_shortcut(front(), "H", press > 0);
    EXPECT_EQ(sprite_at(editor, 0).hidden, presses == 3);
  }
  EXPECT_EQ(tab().session.document.undo(), "Undo Hide");
  EXPECT_EQ(tab().session.document.undo(), "Undo Nudge");
  EXPECT_FALSE(tab().session.document.can_undo());
}

}  // namespace hitlens::app
