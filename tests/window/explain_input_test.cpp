#include "common/driver.hpp"
#include "editor/workspaces/scene/sprite_drags.hpp"
#include "io/installation.hpp"

namespace hitlens::app {

TEST(Window, ResolvesThenSolidDragsAlongTheWall) {
  Driver w({demo_scene("stuck")});
  w.click("resolve");
  EXPECT_EQ(w.front().pair()->detail.gap.value().distance, 0);
  const Point freed = body_at(w.editor, 0).at;
  w.key(SDLK_s);
  const Vec2 grip = centre_of(body_at(w.editor, 0).tight_box());
  w.drag_world(grip, grip + Vec2{20, -8});
  EXPECT_EQ(body_at(w.editor, 0).at, (freed + Point{0, -8}));
}

TEST(Window, ThePlotSetsTheThresholdAndAPresetApplies) {
  Driver w({demo_scene("glow")});
  w.click("Engines");
  w.click("alpha plot");
  EXPECT_NEAR(w.tab().session.scene().rules.alpha_threshold, 128, 2);
  EXPECT_EQ(w.tab().session.evaluation().count(Verdict::hit), 0);
  w.click("apply godot");
  EXPECT_EQ(w.tab().session.scene().rules.alpha_threshold, 26);
}

TEST(Window, DragsTheMoveHandle) {
  Driver w({demo_scene("tunnelling")});
  w.click("sprite 0");
  const Vec2 handle = handles_of(w.tab()).at(0).at;
  w.drag_world(handle, handle - Vec2{44, 0});
  EXPECT_FALSE(w.front().pair()->detail.sweep.value().tunnels);
}

TEST(Window, FindsAndRunsAnActionByName) {
  Driver w;
  w.key(SDLK_p, KMOD_LCTRL);
  w.type("cont map");
  w.key(SDLK_RETURN);
  EXPECT_TRUE(w.front().view.contact_map);
  w.key(SDLK_F1);
  w.click("Close");
  EXPECT_EQ(w.editor.prompts.window_request, WindowRequest::none);
}

}  // namespace hitlens::app
