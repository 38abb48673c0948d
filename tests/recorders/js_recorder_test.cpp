// The JavaScript recorder's calls, in Node.js.
#include "recorders/camera_view.hpp"
#include "recorders/scripted_game.hpp"

namespace hitlens::app {

class JsGame : public ScriptedGame {
 protected:
  Command node(const std::string& mode) {
    scratch.solid("block.png", 8, 8);
    return {"env", "-C", scratch / "", "node", games / "js/node_game.js", mode};
  }

  Command level_game() {
    scratch.solid("sheet.png", 7, 4);
    return {"env", "-C", scratch / "", "node", games / "js/node_level.js"};
  }
};

TEST_F(JsGame, NodeFaultsAreFound) {
  EXPECT_EQ(run_recorded(file, node("faulty")).err, "");
  EXPECT_THAT(audited_findings(file),
              testing::ElementsAre("missed-hit 3 4", "phantom-hit 1 2", "tunnel 5 6"));
  EXPECT_THAT(tests_that_hit(), testing::ElementsAre("node_game.js:21"));
}

TEST_F(JsGame, NodeLosesOnlyTheBadCalls) {
  const CliResult game = run_recorded(file, node("careless"));
  EXPECT_EQ(game.out, "game over\n");
  EXPECT_THAT(game.err, HasSubstr("a number is NaN"));
  EXPECT_THAT(findings_despite_losses(file), testing::IsEmpty());
  EXPECT_THAT(lost_reasons(file),
              testing::ElementsAre("a call is left out: a TypeError",
                                   HasSubstr("a hit or a miss names a sprite that was not given"),
                                   HasSubstr("a number is NaN"), HasSubstr("id must be a whole number")));
  EXPECT_FALSE(recorded_lines(file).back().contains("set"));
}

TEST_F(JsGame, NodeIsOffByDefault) {
  const CliResult game = run_recorded({}, node("careless"));
  EXPECT_EQ(game.out + game.err, "game over\n");
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch / ""), {}), 1);
}

TEST_F(JsGame, NodeWritesTheUnfinishedTickAtStop) {
  EXPECT_EQ(run_recorded(file, node("last")).err, "");
  const Json tick = recorded_lines(file).back();
  EXPECT_EQ(tick.at("tick"), 30);
  EXPECT_EQ(tick.at("hits"), Json::parse(R"([{"a": 1, "b": 2, "by": "the end"}])"));
  EXPECT_EQ(tick.at("note"), "x");
}

TEST_F(JsGame, NodeAddsRunsOnlyToTheVariablesFile) { expect_runs_added_and_path_replaced(node("runs")); }

TEST_F(JsGame, NodeOutlivesAFullDisk) { expect_outlives_a_full_disk(node("long")); }
TEST_F(JsGame, NodeLeavesWholeTicksWhenKilled) { expect_whole_ticks_when_killed(node("endless")); }

TEST_F(JsGame, NodeJudgesHitsOnALevelAndOnAColliderWithNoPicture) {
  EXPECT_EQ(run_recorded(file, level_game()).err, "");
  EXPECT_THAT(audited_findings(file), testing::ElementsAre("phantom-hit 3 5", "phantom-hit 4 6"));
}

TEST_F(JsGame, NodeWritesALevelAgainOnlyWhenATileHasChanged) {
  run_recorded(file, level_game());
  const std::vector<Json> maps = values_in_lines(file, "tile_map");
  ASSERT_EQ(maps.size(), 2U);
  EXPECT_EQ(maps[1], Json::parse(R"({"cell": [2, 2], "columns": 4, "tiles": [
    {"art": "sheet", "region": [1, 1, 2, 2], "solid": true, "one_way": true},
    {"art": "sheet", "region": [4, 1, 2, 2], "solid": true},
    {"art": "sheet", "region": [4, 1, 2, 2], "transpose": true, "flip_x": true, "solid": true}],
    "cells": [0, 0, 0, 1, 2, 3, 0, 0]})"));
}

TEST_F(JsGame, NodeDrawsSpritesInTheOrderOfTheirCalls) {
  run_recorded(file, level_game());
  EXPECT_THAT(values_in_lines(file, "order"), testing::ElementsAre(Json::array({2, 5, 6})));
  // The backdrop is white and half clear over black, and the level's second row starts with two tiles.
  Image screen(8, 4, rgb(0x808080));
  for (const Point at : {Point{6, 0}, Point{0, 2}, Point{2, 2}})
    for (int i = 0; i < 4; ++i) screen.at(at.x + i % 2, at.y + i / 2) = rgb(0xC08040);
  EXPECT_EQ(pixels_unlike_screenshot(file, scratch.png("screen.png", screen)), 0);
}

TEST_F(JsGame, NodeSaysWhatIsWrongWithALevel) {
  Command game = level_game();
  game.emplace_back("careless");
  run_recorded(file, game);
  EXPECT_THAT(
      lost_reasons(file),
      testing::ElementsAre(HasSubstr("names a backdrop"), HasSubstr("must have from 1 to 4194304 cells"),
                           HasSubstr("needs sheet_columns"), HasSubstr("cell must be [w, h]"),
                           HasSubstr("must be whole rows"), HasSubstr("must hold whole numbers"),
                           HasSubstr("a sprite needs art or shapes")));
}

}  // namespace hitlens::app
