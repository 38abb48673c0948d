// The JavaScript recorder, in Node.js and in Phaser in Chromium.
#include <fmt/core.h>

#include <algorithm>

#include "common/chromium.hpp"
#include "recorders/scripted_game.hpp"

namespace hitlens::app {

class JsGame : public ScriptedGame {
 protected:
  Command node(const std::string& mode) {
    scratch.solid("block.png", 8, 8);
    return {"env", "-C", scratch / "", "node", games / "js/node_game.js", mode};
  }

  /// Plays the Phaser game, writes what the page saved to `file`, and gives what Phaser drew.
  std::string play_phaser(const std::string& query) {
    scratch.solid("foreign.png", 4, 4);
    const fs::path page =
        scratch.text("page.html", fmt::format(R"(<!doctype html><body><img src="foreign.png">
        <script src="file://{0}/tests/consumers/node_modules/phaser/dist/phaser.min.js"></script>
        <script src="file://{0}/recorders/js/hitlens_recorder.js"></script>
        <script src="file://{0}/tests/recorders/js/phaser_game.js"></script>)",
                                              source_folder().string()));
    const std::string shown = page_in_chromium(page.string() + query);
    const std::size_t start = shown.find("RESULT ");
    if (start == std::string::npos) throw Error("the game did not finish: " + shown);
    const std::string result = shown.substr(start + 7, shown.rfind(" END") - start - 7);
    const std::size_t pixels = std::size_t{view} * view;
    scratch.text("game.jsonl",
                 run_program({"base64", "-d", scratch.text("saved", result.substr(pixels))}).out);
    return result.substr(0, pixels);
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

TEST_F(JsGame, PhaserFaultsAreFound) {
  play_phaser("?hitlens&faulty");
  EXPECT_THAT(rules(), testing::ElementsAre("missed-hit", "phantom-hit", "phantom-hit", "tunnel"));
}

TEST_F(JsGame, PhaserCleanPlayIsRecordedAsDrawn) {
  expect_placed_as(play_phaser("?hitlens"));
  EXPECT_THAT(rules(), testing::IsEmpty());
  EXPECT_THAT(tests_that_hit(),
              testing::ElementsAre("Matter", "phaser_game.js:33", "phaser_game.js:36", "phaser_game.js:38"));
  // The atlas's three frames are one picture once they are upright.
  EXPECT_EQ(
      std::ranges::count_if(recorded_lines(file), [](const Json& line) { return line.contains("png"); }), 2);
}

TEST_F(JsGame, PhaserSaysWhatItCannotRecord) {
  play_phaser("?hitlens&unusual");
  EXPECT_THAT(unjudged_hits(file),
              testing::ElementsAre(testing::MatchesRegex("Matter: 1, one of the two has no image.*"),
                                   HasSubstr("as with a zone"), HasSubstr("cropped or skewed"),
                                   HasSubstr("tile maps are not recorded")));
  EXPECT_THAT(lost_reasons(file), testing::Contains(HasSubstr("SecurityError"))) << "the tainted picture";
}

TEST_F(JsGame, PhaserFindsATunnelInTheStepBeforeABulletIsFirstDrawn) {
  play_phaser("?hitlens&first-step");
  EXPECT_THAT(rules(), testing::ElementsAre("tunnel"));
}

TEST_F(JsGame, PhaserIsOffByDefault) {
  play_phaser("");
  EXPECT_EQ(read_file(file), "");
}

}  // namespace hitlens::app
