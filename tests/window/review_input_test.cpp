#include "common/driver.hpp"

namespace hitlens::app {

TEST(Window, PinsAPairAndShowsItFailingLive) {
  Scratch scratch;
  scratch.solid("s.png", 10, 10);
  Driver w({scratch.scene(R"({"asset": "s.png"}, {"asset": "s.png", "x": 8})")});
  w.key(SDLK_p);
  w.key(SDLK_s, KMOD_LCTRL);
  EXPECT_EQ(cli({"check", scratch / "scene.json"}).status, 0);
  w.click("Checks");
  w.drag_world({4, 5}, {5, 5});
  EXPECT_EQ(w.tab().check_results()->at(0).message, "overlap_pixels: expected 20, actual 30");
  w.click("check 0");
  EXPECT_EQ(selected(w.editor), (std::vector{0, 1}));
  w.key(SDLK_p);
  w.click("Replace");
  ASSERT_EQ(w.tab().check_results()->size(), 1U);
  EXPECT_EQ(w.tab().check_results()->at(0).status, CheckResult::Status::passed);
}

TEST(Window, AClickOnAFindingZoomsToItsPixels) {
  Scratch scratch;
  scratch.png("s.png", image_of({"####......", "####......", "####.....#"}));
  Driver w({scratch.scene(R"({"asset": "s.png", "x": 100, "flip_x": true})")});
  w.click("Findings");
  w.click("audit group 0");
  EXPECT_EQ(w.front().view.camera.centre, (Vec2{100.5, 2.5}));
  w.click("Rules");
  w.click("stray-pixel");
  EXPECT_TRUE(w.front().findings().found->groups.empty());
}

TEST(Window, DrawsAHitboxAndPreviewsAFit) {
  Driver w;
  w.click("sprite 1");
  w.click("Hitboxes");
  w.click("tool_circle");
  w.drag_world({56, 46}, {66, 46});
  EXPECT_EQ(measured_shapes(w.editor)->shapes, (Shapes{{Shape::Kind::circle, {{30, 24}}, 10}}));
  w.click("tolerance");
  EXPECT_EQ(measured_shapes(w.editor)->shapes.at(0).kind, Shape::Kind::polygon);
}

}  // namespace hitlens::app
