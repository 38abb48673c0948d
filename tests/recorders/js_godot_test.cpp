// The JavaScript and Godot recorders, in Node.js, in Phaser in Chromium, and in Godot 3.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "common/chromium.hpp"
#include "recorders/recorded_game.hpp"

namespace hitlens::app {

class ScriptedGame : public testing::Test {
 protected:
  using Command = std::vector<std::string>;
  /// The games draw their posed sprites within a square of this size.
  static constexpr int view = 160;

  Command node(const std::string& mode) {
    scratch.solid("block.png", 8, 8);
    return {"env", "-C", scratch / "", "node", games / "js/node_game.js", mode};
  }

  Command godot(const std::string& mode) {
    Command command = godot_game(scratch, games / "godot/game.gd");
    command.insert(command.begin() + 1, "GAME_MODE=" + mode);
    return command;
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

  std::vector<std::string> rules() {
    std::vector<std::string> found = audited_findings(file);
    for (std::string& finding : found) finding.resize(finding.find(' '));
    return found;
  }

  std::set<std::string> tests_that_hit() {
    std::set<std::string> places;
    for (const Json& line : recorded_lines(file))
      for (const Json& hit : line.value("hits", Json::array())) places.insert(hit["by"].get<std::string>());
    return places;
  }

  /// Compares the pixels that hitlens gives the first tick's sprites in the view with the engine's.
  void expect_placed_as(const std::string& drawn) {
    std::vector<std::string> rows;
    for (std::size_t start = 0; start < drawn.size(); start += view)
      rows.push_back(drawn.substr(start, view));
    scratch.png("drawn.png", image_of(rows));
    ASSERT_EQ(cli({"extract", file, "--tick", "0", "-o", scratch / "tick.json"}).status, 0);
    Json scene = json_file(scratch / "tick.json");
    scene.erase("tests");
    scene["sprites"].push_back({{"name", "drawn"}, {"asset", "drawn.png"}});
    const Json report = cli({"report", scratch.text("both.json", scene.dump()), "--format", "json"}).json();
    double shared = 0;
    for (const Json& pair : report["pairs"])
      if (pair["b"] == "drawn") shared += pair["overlap_pixels"].get<double>();
    const auto solid = static_cast<double>(std::ranges::count(drawn, '#'));
    EXPECT_GT(solid, 300);
    // A shift by one pixel loses a tenth.
    EXPECT_GT(shared, 0.97 * solid);
  }

  void expect_outlives_a_full_disk(const Command& game) {
    // The limit is on the size of files, in blocks of 512 bytes, so the game's output goes through a pipe.
    Command command{"sh", "-c", R"((trap '' XFSZ; ulimit -f 4; exec "$@") 2>&1 | cat)", "sh"};
    command.insert(command.end(), game.begin(), game.end());
    const std::string out = run_recorded(file, command).out;
    EXPECT_THAT(out, HasSubstr("game over"));
    EXPECT_THAT(out, HasSubstr("has stopped"));
    EXPECT_EQ(out.find("hitlens: "), out.rfind("hitlens: "));
  }

  void expect_whole_ticks_when_killed(const Command& game) {
    Process process(recording_to(file, game));
    ASSERT_TRUE(eventually([&] { return fs::exists(file) && fs::file_size(file) > 20000; }));
    process.kill();
    int next = 0;
    for (const Json& line : recorded_lines(file)) {
      if (!line.contains("tick")) continue;
      EXPECT_EQ(line["tick"], next++);
    }
    EXPECT_GT(next, 10);
  }

  void expect_runs_added_and_path_replaced(const Command& game) {
    scratch.text("game.jsonl", "old\n");
    EXPECT_THAT(run_recorded(file, game).err,
                testing::Not(testing::AnyOf(HasSubstr("hitlens: "), HasSubstr("SCRIPT ERROR"))));
    EXPECT_THAT(notes_by_run(file), testing::ElementsAre("first", "second"));
    EXPECT_THAT(notes_by_run(scratch / "own.jsonl"), testing::ElementsAre("own"));
    EXPECT_THAT(rules(), testing::IsEmpty());
  }

  Scratch scratch;
  const fs::path games = source_folder() / "tests/recorders";
  const fs::path file = scratch / "game.jsonl";
};

TEST_F(ScriptedGame, NodeFaultsAreFound) {
  EXPECT_EQ(run_recorded(file, node("faulty")).err, "");
  EXPECT_THAT(audited_findings(file),
              testing::ElementsAre("missed-hit 3 4", "phantom-hit 1 2", "tunnel 5 6"));
  EXPECT_THAT(tests_that_hit(), testing::ElementsAre("node_game.js:21"));
}

TEST_F(ScriptedGame, NodeLosesOnlyTheBadCalls) {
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

TEST_F(ScriptedGame, NodeIsOffByDefault) {
  const CliResult game = run_recorded({}, node("careless"));
  EXPECT_EQ(game.out + game.err, "game over\n");
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch / ""), {}), 1);
}

TEST_F(ScriptedGame, NodeWritesTheUnfinishedTickAtStop) {
  EXPECT_EQ(run_recorded(file, node("last")).err, "");
  const Json tick = recorded_lines(file).back();
  EXPECT_EQ(tick.at("tick"), 30);
  EXPECT_EQ(tick.at("hits"), Json::parse(R"([{"a": 1, "b": 2, "by": "the end"}])"));
  EXPECT_EQ(tick.at("note"), "x");
}

TEST_F(ScriptedGame, NodeAddsRunsOnlyToTheVariablesFile) {
  expect_runs_added_and_path_replaced(node("runs"));
}

TEST_F(ScriptedGame, NodeOutlivesAFullDisk) { expect_outlives_a_full_disk(node("long")); }
TEST_F(ScriptedGame, NodeLeavesWholeTicksWhenKilled) { expect_whole_ticks_when_killed(node("endless")); }

TEST_F(ScriptedGame, PhaserFaultsAreFound) {
  play_phaser("?hitlens&faulty");
  EXPECT_THAT(rules(), testing::ElementsAre("missed-hit", "phantom-hit", "phantom-hit", "tunnel"));
}

TEST_F(ScriptedGame, PhaserCleanPlayIsRecordedAsDrawn) {
  expect_placed_as(play_phaser("?hitlens"));
  EXPECT_THAT(rules(), testing::IsEmpty());
  EXPECT_THAT(tests_that_hit(),
              testing::ElementsAre("Matter", "phaser_game.js:33", "phaser_game.js:36", "phaser_game.js:38"));
  // The atlas's three frames are one picture once they are upright.
  EXPECT_EQ(
      std::ranges::count_if(recorded_lines(file), [](const Json& line) { return line.contains("png"); }), 2);
}

TEST_F(ScriptedGame, PhaserSaysWhatItCannotRecord) {
  play_phaser("?hitlens&unusual");
  EXPECT_THAT(unjudged_hits(file),
              testing::ElementsAre(testing::MatchesRegex("Matter: 1, one of the two has no image.*"),
                                   HasSubstr("as with a zone"), HasSubstr("cropped or skewed"),
                                   HasSubstr("tile maps are not recorded")));
  EXPECT_THAT(lost_reasons(file), testing::Contains(HasSubstr("SecurityError"))) << "the tainted picture";
}

TEST_F(ScriptedGame, PhaserFindsATunnelInTheStepBeforeABulletIsFirstDrawn) {
  play_phaser("?hitlens&first-step");
  EXPECT_THAT(rules(), testing::ElementsAre("tunnel"));
}

TEST_F(ScriptedGame, PhaserIsOffByDefault) {
  play_phaser("");
  EXPECT_EQ(read_file(file), "");
}

TEST_F(ScriptedGame, GodotFaultsAreFound) {
  run_recorded(file, godot("faulty"));
  EXPECT_THAT(audited_findings(file),
              testing::ElementsAre("missed-hit 4 5", "phantom-hit 2 3", "tunnel 6 7"));
}

TEST_F(ScriptedGame, GodotCleanPlayIsRecordedAsDrawn) {
  const CliResult game = run_recorded(file, godot("clean"));
  EXPECT_THAT(game.err, testing::Not(HasSubstr("SCRIPT ERROR")));
  EXPECT_THAT(rules(), testing::IsEmpty());
  EXPECT_THAT(tests_that_hit(), testing::ElementsAre("Area2D", "KinematicBody2D", "RigidBody2D"));
  expect_placed_as(game.out.substr(game.out.find("DRAWN ") + 6, std::size_t{view} * view));
}

TEST_F(ScriptedGame, GodotSaysWhatItCannotRecord) {
  EXPECT_THAT(run_recorded(file, godot("unusual")).err, testing::Not(HasSubstr("SCRIPT ERROR")));
  EXPECT_THAT(unjudged_hits(file),
              testing::ElementsAre(testing::MatchesRegex("OnTiles: .*tile maps are not recorded"),
                                   testing::MatchesRegex("Ray: .*rays are not recorded"),
                                   testing::MatchesRegex("Skewed: .*a sprite is skewed"),
                                   testing::MatchesRegex("Zone: .*shows no sprite.*"),
                                   "no art: 1, one of the two shows no sprite"));
  EXPECT_THAT(lost_reasons(file), testing::ElementsAre(HasSubstr("needs two nodes")));
}

TEST_F(ScriptedGame, GodotFindsATunnelInAStepOverMaxStep) {
  run_recorded(file, godot("fast"));
  EXPECT_THAT(audited_findings(file), testing::ElementsAre("tunnel 6 7"));
}

TEST_F(ScriptedGame, GodotIsOffByDefault) {
  const CliResult game = run_recorded({}, godot("clean"));
  EXPECT_THAT(game.out, HasSubstr("game over"));
  EXPECT_THAT(game.err, testing::Not(testing::AnyOf(HasSubstr("hitlens: "), HasSubstr("SCRIPT ERROR"))));
  for (const auto& entry : fs::recursive_directory_iterator(scratch / ""))
    EXPECT_NE(entry.path().extension(), ".jsonl");
}

TEST_F(ScriptedGame, GodotAddsRunsOnlyToTheVariablesFile) {
  expect_runs_added_and_path_replaced(godot("runs"));
  EXPECT_EQ(recorded_lines(file).at(0).at("max_step"), 64) << "the autoload's empty run is dropped";
}

TEST_F(ScriptedGame, GodotOutlivesAFullDisk) { expect_outlives_a_full_disk(godot("clean")); }
TEST_F(ScriptedGame, GodotLeavesWholeTicksWhenKilled) { expect_whole_ticks_when_killed(godot("endless")); }

}  // namespace hitlens::app
