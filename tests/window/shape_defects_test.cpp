// A hitbox's defects in the Hitboxes tab, while it is drawn and afterwards.

#include "common/driver.hpp"

namespace hitlens::app {

TEST(ShapeDefects, ShowWhileAPolygonIsDrawnAndGoWithIt) {
  Scratch scratch;
  scratch.solid("a.png", 40, 40);
  Driver w({scratch.scene(R"({"asset": "a.png", "pivot": [0, 0]})")});
  select(w.editor, {0});
  w.click("Hitboxes");
  w.click("Shapes");
  const auto is_shown = [&] {
    w.app.ui.places.erase("hitbox defect");
    w.move(w.on_canvas({20, 2}));
    return w.app.ui.places.contains("hitbox defect");
  };
  run_action(w.front(), "tool_polygon");
  for (const Vec2 corner : {Vec2{5, 5}, Vec2{35, 35}, Vec2{35, 5}}) w.click(w.on_canvas(corner));
  EXPECT_FALSE(is_shown());
  w.click(w.on_canvas({5, 35}));
  EXPECT_TRUE(is_shown());
  w.key(SDLK_RETURN);
  EXPECT_TRUE(w.tab().hitbox_tool.draft().empty());
  EXPECT_TRUE(is_shown());
  run_action(w.front(), "undo");
  EXPECT_FALSE(is_shown());
}

}  // namespace hitlens::app
