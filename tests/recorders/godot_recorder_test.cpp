// The Godot recorder, in the real engine.
#include "recorders/scripted_game.hpp"

namespace hitlens::app {

class GodotGame : public ScriptedGame {
 protected:
  Command godot(const std::string& mode) {
    Command command = godot_game(scratch, games / "godot/game.gd");
    command.insert(command.begin() + 1, "GAME_MODE=" + mode);
    return command;
  }
};

TEST_F(GodotGame, GodotFaultsAreFound) {
  run_recorded(file, godot("faulty"));
  EXPECT_THAT(audited_findings(file),
              testing::ElementsAre("missed-hit 4 5", "phantom-hit 2 3", "tunnel 6 7"));
}

TEST_F(GodotGame, GodotCleanPlayIsRecordedAsDrawn) {
  const CliResult game = run_recorded(file, godot("clean"));
  EXPECT_THAT(game.err, testing::Not(HasSubstr("SCRIPT ERROR")));
  EXPECT_THAT(rules(), testing::IsEmpty());
  EXPECT_THAT(tests_that_hit(), testing::ElementsAre("Area2D", "KinematicBody2D", "RigidBody2D"));
  expect_placed_as(game.out.substr(game.out.find("DRAWN ") + 6, std::size_t{view} * view));
}

TEST_F(GodotGame, GodotSaysWhatItCannotRecord) {
  EXPECT_THAT(run_recorded(file, godot("unusual")).err, testing::Not(HasSubstr("SCRIPT ERROR")));
  EXPECT_THAT(unjudged_hits(file),
              testing::ElementsAre(testing::MatchesRegex("OnTiles: .*tile maps are not recorded"),
                                   testing::MatchesRegex("Ray: .*rays are not recorded"),
                                   testing::MatchesRegex("Skewed: .*a sprite is skewed"),
                                   testing::MatchesRegex("Zone: .*shows no sprite.*"),
                                   "no art: 1, one of the two shows no sprite"));
  EXPECT_THAT(lost_reasons(file), testing::ElementsAre(HasSubstr("needs two nodes")));
}

TEST_F(GodotGame, GodotFindsATunnelInAStepOverMaxStep) {
  run_recorded(file, godot("fast"));
  EXPECT_THAT(audited_findings(file), testing::ElementsAre("tunnel 6 7"));
}

TEST_F(GodotGame, GodotIsOffByDefault) {
  const CliResult game = run_recorded({}, godot("clean"));
  EXPECT_THAT(game.out, HasSubstr("game over"));
  EXPECT_THAT(game.err, testing::Not(testing::AnyOf(HasSubstr("hitlens: "), HasSubstr("SCRIPT ERROR"))));
  for (const auto& entry : fs::recursive_directory_iterator(scratch / ""))
    EXPECT_NE(entry.path().extension(), ".jsonl");
}

TEST_F(GodotGame, GodotAddsRunsOnlyToTheVariablesFile) {
  expect_runs_added_and_path_replaced(godot("runs"));
  EXPECT_EQ(recorded_lines(file).at(0).at("max_step"), 64) << "the autoload's empty run is dropped";
}

TEST_F(GodotGame, GodotOutlivesAFullDisk) { expect_outlives_a_full_disk(godot("clean")); }
TEST_F(GodotGame, GodotLeavesWholeTicksWhenKilled) { expect_whole_ticks_when_killed(godot("endless")); }

}  // namespace hitlens::app
