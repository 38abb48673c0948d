// The Hitboxes tab's shape list and groups, used through injected events.

#include "art/report/group_colors.hpp"
#include "common/driver.hpp"
#include "editor/editing/hitbox_commands.hpp"
#include "io/installation.hpp"
#include "ui/ui.hpp"

namespace hitlens::app {

/// The fighting demo, with the "hit" group of the first boxer's frame "jab 3" in the shape list.
class ShapeEditing : public testing::Test {
 protected:
  ShapeEditing() {
    select(w.editor, {0});
    w.click("Hitboxes");
    w.click("Shapes");
  }

  [[nodiscard]] HitboxTarget target() const { return w.tab().hitbox_tool.target().value(); }
  [[nodiscard]] Hitboxes saved() const {
    return *w.tab().session.scene().rules.hitboxes_of(target().asset_path());
  }
  void retype(const std::string& field, const std::string& content) {
    w.click(field);
    w.key(SDLK_a, KMOD_LCTRL);
    for (const char c : content) w.type({c});
    w.key(SDLK_RETURN);
  }
  void expect_one_step() {
    EXPECT_TRUE(w.tab().session.scene() != opened);
    run_action(w.front(), "undo");
    w.settle();
    EXPECT_TRUE(w.tab().session.scene() == opened);
  }
  [[nodiscard]] int pixels_near(Color color) {
    const Image shot = w.screenshot();
    const Area canvas = w.app.ui.places.at("canvas");
    int count = 0;
    // The upper half is enough: it holds the heads.
    for (int y = static_cast<int>(canvas.min.y); y < static_cast<int>(canvas.middle().y); ++y) {
      for (int x = static_cast<int>(canvas.min.x); x < static_cast<int>(canvas.max.x); ++x) {
        const Color c = shot.at(x, y);
        if (std::abs(c.r - color.r) + std::abs(c.g - color.g) + std::abs(c.b - color.b) < 90) ++count;
      }
    }
    return count;
  }

  Driver w{{demo_scene("fighting")}};
  const Scene opened = w.tab().session.scene();
  const Shapes fist{{Shape::Kind::capsule, {{57, 24}, {65, 24}}, 4.5}};
};

TEST_F(ShapeEditing, AFigureIsTypedAndAHeldDeleteStopsAtTheShape) {
  retype("shape 0 r", "12.25");
  EXPECT_EQ(current_shapes(w.editor).at(0).radius, 12.25);
  expect_one_step();
  retype("shape 0 x", "1e30");
  EXPECT_EQ(current_shapes(w.editor).at(0).points[0].x, shape_limit / 2);
  expect_one_step();
  w.hold(SDLK_DELETE, 3);
  ASSERT_EQ(sprite_count(w.editor), 4);
  EXPECT_TRUE(current_shapes(w.editor).empty());
  expect_one_step();
}

TEST_F(ShapeEditing, ShapesAreCopiedToOtherFramesAndMirrored) {
  w.key(SDLK_c, KMOD_LCTRL);
  w.click("hitbox frame");
  w.click("hitbox frame jab 0");
  w.key(SDLK_v, KMOD_LCTRL);
  EXPECT_EQ(saved().of("hit", "jab 0"), fist);
  expect_one_step();
  for (int i = 0; i < 3; ++i) w.click("later frame");
  w.click("To Range...");
  w.click("range last");
  w.click("range last jab 1");
  w.click("Copy##range");
  EXPECT_EQ(saved().groups.at("hit"), (HitboxGroup{{"jab 1", fist}, {"jab 2", fist}, {"jab 3", fist}}));
  expect_one_step();
  w.click("mirror_x");
  EXPECT_EQ(current_shapes(w.editor).at(0).points[0], (Vec2{target().raster->art->w - 57.0, 24}));
  expect_one_step();
  w.click("copy_to_next");
  EXPECT_EQ(target().key_of_frame(target().raster->frame), "jab 4");
  EXPECT_EQ(current_shapes(w.editor), fist);
  expect_one_step();
}

TEST_F(ShapeEditing, ARenameTakesAlongWhatMeansOnlyThisArt) {
  w.click("edit group");
  retype("group name", "fist");
  EXPECT_EQ(saved().of("fist", "jab 3"), fist);
  EXPECT_FALSE(saved().groups.contains("hit"));
  const Scene& scene = w.tab().session.scene();
  EXPECT_EQ(written_conditions(scene.expect[0])["collider_a"], "fist");
  EXPECT_EQ(scene.expect[1].collider_a, "hit");
  EXPECT_EQ(scene.tests->at(0).collider_a, "hit");
  EXPECT_THAT(w.editor.prompts.status, HasSubstr("stays in 1 test"));
  for (const char* name : {"", "pixels", "hurt"}) EXPECT_TRUE(rename_obstacle(scene.rules, target(), name));

  select(w.editor, {1});
  w.tab().hitbox_tool.set_settings({.group = "hit"});
  rename_group(w.tab(), target(), "fist");
  EXPECT_EQ(scene.tests->at(0).collider_a, "fist");
  run_action(w.front(), "undo");
  EXPECT_EQ(target().group, "hit");
  expect_one_step();
}

TEST_F(ShapeEditing, AGroupIsRecolouredAndDeleted) {
  const Color usual = GroupColors().of("hit");
  w.click("edit group");
  const ImVec2 picker = w.place("group colour");
  w.drag(picker, {picker.x - 20, picker.y - 20});
  EXPECT_NE(GroupColors(saved()).of("hit"), usual);
  expect_one_step();
  w.click("Delete Group");
  EXPECT_FALSE(saved().groups.contains("hit"));
  expect_one_step();
}

TEST_F(ShapeEditing, EachGroupHasItsColourAndItsSwitch) {
  constexpr Color odd = rgb(0x0000FF);
  HitboxTarget hurt = target();
  hurt.group = "hurt";
  set_group_color(w.tab().session.document, hurt, odd);
  w.tab().session.commit("Recolour Group");
  w.settle();
  EXPECT_GT(pixels_near(odd), 20);
  w.click("show group hurt");
  EXPECT_EQ(pixels_near(odd), 0);
  w.click("Pairs");
  w.click("Hitbox");
  w.click("Groups Shown");
  w.click("menu group hurt");
  EXPECT_TRUE(w.front().view.hidden_groups.empty());
}

TEST_F(ShapeEditing, TheOnionSkinShowsTheFrameBefore) {
  constexpr Color odd = rgb(0x0000FF);
  set_group_color(w.tab().session.document, target(), odd);
  w.tab().session.commit("Recolour Group");
  w.front().view.hidden_groups = {"hit"};
  w.click("later frame");
  ASSERT_TRUE(current_shapes(w.editor).empty());
  const Image before = w.screenshot();
  w.click("neighbour_shapes");
  const Image after = w.screenshot();
  const Area canvas = w.app.ui.places.at("canvas");
  int bluer = 0;
  for (int y = static_cast<int>(canvas.min.y); y < static_cast<int>(canvas.max.y); ++y) {
    for (int x = static_cast<int>(canvas.min.x); x < static_cast<int>(canvas.max.x); ++x) {
      if (after.at(x, y).b > before.at(x, y).b + 30) ++bluer;
    }
  }
  EXPECT_GT(bluer, 10);
}

TEST_F(ShapeEditing, TheFitThatWasAskedForLastWins) {
  // Whichever job ends first, the circle is on the one frame and the boxes are on the others.
  w.tab().hitbox_tool.set_settings({.fit{{FitKind::tight_box}}});
  apply_fit(w.tab(), true);
  w.tab().hitbox_tool.set_settings({.fit{{FitKind::circle}}});
  apply_fit(w.tab(), false);
  w.settle();
  EXPECT_EQ(saved().of("hit", "jab 3").at(0).kind, Shape::Kind::circle);
  EXPECT_EQ(saved().of("hit", "jab 0").at(0).kind, Shape::Kind::rect);

  FitOrder order;
  const std::uint64_t slow = order.start();
  EXPECT_TRUE(order.take_frame(order.start(), target(), "jab 3"));
  EXPECT_FALSE(order.take_frame(slow, target(), "jab 3"));
  EXPECT_TRUE(order.take_frame(slow, target(), "jab 0"));
}

}  // namespace hitlens::app
