// Setting up a game's levels with the mouse.

#include "common/driver.hpp"
#include "common/level_files.hpp"
#include "editor/workspaces/level/level_workspace.hpp"

namespace hitlens::app {
namespace {

class LevelRolesInput : public testing::Test {
 protected:
  [[nodiscard]] Json saved() const { return Json::parse(read_file(scratch / "hitlens.json"))["levels"]; }
  static std::int64_t count(const Driver& window, LevelRole role) {
    return window.tab<LevelWorkspace>().picker.roles()->count(role);
  }
  static Rect probe(const Driver& window) {
    return window.front().stage.body(window.tab<LevelWorkspace>().probe()).box;
  }

  Scratch scratch;
};

TEST_F(LevelRolesInput, AClickGivesARoleToEveryLevelAndUndoTakesItBack) {
  const TestPath other = write_test_map(scratch, {"art_only,block"}, "", "other.tmx");
  const TestPath file = write_test_map(scratch, {"air,art_only,art_only", "block,block,block"});
  const std::string before = read_file(file);
  Driver window({file});
  window.click(window.on_canvas({40, 8}));
  window.click("role hazard");
  EXPECT_EQ(count(window, LevelRole::hazard), 2);
  ASSERT_EQ(saved()["roles"].size(), 1U);
  EXPECT_EQ(cli({"inspect", other, "--format", "json"}).json()["assets"][0]["levels"][0]["roles"]["hazard"],
            1);

  window.click("role ladder");
  EXPECT_EQ(saved()["roles"].size(), 1U);
  EXPECT_EQ(count(window, LevelRole::ladder), 2);
  window.key(SDLK_z, KMOD_CTRL);
  EXPECT_EQ(saved()["roles"][0]["role"], "hazard");
  window.key(SDLK_z, KMOD_CTRL);
  EXPECT_EQ(count(window, LevelRole::hazard), 0);
  window.key(SDLK_z, KMOD_CTRL | KMOD_SHIFT);
  EXPECT_EQ(count(window, LevelRole::hazard), 2);
  window.click("Guess");
  EXPECT_EQ(count(window, LevelRole::hazard), 0);
  EXPECT_EQ(read_file(file), before);
}

TEST_F(LevelRolesInput, TheRangeOfTilesCanBeTyped) {
  Driver window({write_test_map(scratch, {"1,2,3,4,5"})});
  window.click(R"(kind tile 1 of "t" on g)");
  window.click("Role tiles");
  window.key(SDLK_END);
  window.type("-3");
  window.click("role one-way");
  EXPECT_EQ(saved()["roles"][0]["tiles"], "1-3");
  EXPECT_EQ(count(window, LevelRole::one_way), 3);
}

TEST_F(LevelRolesInput, TheClosedSidesAreSavedAndUndone) {
  Driver window({write_test_map(scratch, {"air,air", "block,block"}, spawn_at(2, 4))});
  window.click("Closed Right");
  EXPECT_EQ(saved()["closed"], Json::array({"right"}));
  EXPECT_EQ(cli({"audit", scratch / "m.tmx"}).status, 1);
  window.key(SDLK_z, KMOD_CTRL);
  EXPECT_EQ(cli({"audit", scratch / "m.tmx"}).status, 0);
}

TEST_F(LevelRolesInput, ASolidDragGoesUpThroughAPlatformAndDownOnlyByALadder) {
  Driver window({write_test_map(
      scratch, {"air,air,air,air", "air,air,air,air", "air,air,air,air", "block,block,block,block"},
      spawn_at(2, 36) +
          R"(<objectgroup name="things"><object id="2" type="one-way" y="20" width="64" height="4"/>
      <object id="3" type="ladder" x="44" y="20" width="20" height="28"/></objectgroup>)")});
  run_action(window.front(), "solid_drag");
  const auto drag_by = [&](Vec2 by) {
    window.drag_world(centre_of(probe(window)), centre_of(probe(window)) + by);
  };
  drag_by({0, -34});
  EXPECT_EQ(probe(window).y, 2);
  drag_by({0, 30});
  EXPECT_EQ(probe(window).y, 8);
  drag_by({46, 0});
  drag_by({0, 28});
  EXPECT_EQ(probe(window), (Rect{48, 36, 12, 12}));
}

TEST_F(LevelRolesInput, ASearchFindsADoorAndGoesThere) {
  Driver window({write_test_map(
      scratch, {"air,air,air,air", "block,block,block,block"},
      spawn_at(2, 4) +
          R"(<objectgroup name="things"><object id="2" type="door" name="attic" x="20" width="8" height="16"/>
      <object id="3" type="door" name="cellar" x="52" width="8" height="16"/></objectgroup>)")});
  window.click("Starts and Goals");

  window.click("Search spots");
  window.type("cell");

  window.click("spot 0");
  EXPECT_EQ(pixel_at(window.front().view.camera.centre), (Point{56, 8}));
}

}  // namespace
}  // namespace hitlens::app
