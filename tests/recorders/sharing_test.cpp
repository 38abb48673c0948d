// How every recorder treats its file. The games in sharing/ claim one true hit a tick, and read these
// variables:
//   GAME_TICKS      How many ticks to play. With 0 the game crashes after it has started the recorder.
//   GAME_NOTE       The note of each tick.
//   GAME_LAST_NOTE  A note for a tick that the game neither ends nor stops.
//   GAME_PATH       The path to give to `start`.
//   GAME_WAITS      After its first tick the game waits for a file named "go".
//   GAME_FORKS      After its first tick the game forks, and both processes play on.
#include <sys/stat.h>

#include "common/pythons.hpp"
#include "recorders/godot_game.hpp"
#include "recorders/recorded_game.hpp"

namespace hitlens::app {
namespace {

using testing::ElementsAre;

class AnyRecorder : public testing::TestWithParam<std::string> {
 protected:
  using Words = std::vector<std::string>;
  static constexpr const char* older =
      "{\"format\":\"hitlens-recording\"}\n{\"tick\":0,\"note\":\"older\"}\n";

  void SetUp() override {
    scratch.solid("art/block.png", 4, 4);
    fs::create_directories(scratch / "out");
    scratch.text("out/game.jsonl", older);
    const fs::path games = source_folder() / "tests/recorders/sharing";
    const fs::path recorders = source_folder() / "recorders";
    if (GetParam() == "c") {
      const CliResult built =
          run_program({"cc", "-std=c99", "-I", recorders / "c", games / "game.c", "-o", scratch / "c"});
      ASSERT_EQ(built.status, 0) << built.err;
      program = {scratch / "c"};
    } else if (GetParam() == "node") {
      program = {"node", games / "game.js"};
    } else if (GetParam() == "pygame") {
      program = {"PYTHONPATH=" + (recorders / "python").string(), "PYTHONDONTWRITEBYTECODE=1",
                 python_with_old_pygame, games / "game.py"};
    } else if (GetParam() == "love") {
      SKIP_WITHOUT_PROGRAM("love");
      program = {"love", games / "love", games / "game.lua", recorders / "love/hitlens_recorder.lua"};
    } else {
      const int version = GetParam() == "godot3" ? 3 : 4;
      SKIP_WITHOUT_GODOT(version);
      write_godot_game(scratch, version, read_file(games / "game.gd"));
      program = godot_command(version, scratch);
    }
  }

  /// A script in which `game` plays, with its arguments as variables, and `record` is `hitlens record -o`.
  Words script(const std::string& text) {
    std::string game = R"(exec env "$@")";
    for (const std::string& word : program) game += " '" + word + "'";
    fs::permissions(scratch.text("bin/game", "#!/bin/sh\n" + game), fs::perms::owner_all);
    fs::permissions(scratch.text("bin/record", "#!/bin/sh\nexec '" + program_path() + R"(' record -o "$@")"),
                    fs::perms::owner_all);
    const std::string folder = scratch / "";
    Words words{"env",
                "-C",
                folder,
                "HOME=" + folder,
                "XDG_RUNTIME_DIR=" + folder,
                "GAME_TICKS=3",
                "GAME_NOTE=a",
                "GAME_ART=" + (scratch / "art/block.png").string()};
    if (GetParam() == "love") words.push_back(source_folder() / "scripts/with-display");
    words.insert(words.end(), {"sh", "-c", "PATH=$PWD/bin:$PATH; " + text});
    return recording_to({}, words);
  }
  CliResult run(const std::string& text) { return run_program(script(text)); }

  [[nodiscard]] std::ptrdiff_t files_in_out() const {
    return std::distance(fs::directory_iterator(scratch / "out"), {});
  }

  Scratch scratch;
  Words program;
  const fs::path file = scratch / "out/game.jsonl";
};

INSTANTIATE_TEST_SUITE_P(All, AnyRecorder, testing::Values("c", "node", "pygame", "love", "godot3", "godot4"),
                         [](const auto& which) { return which.param; });

TEST_P(AnyRecorder, ACrashBeforeTheFirstTickKeepsTheOlderRecording) {
  EXPECT_NE(run("game GAME_TICKS=0 HITLENS_RECORD=out/game.jsonl").status, 0);
  EXPECT_NE(run("game GAME_TICKS=0 GAME_PATH=out/game.jsonl").status, 0);
  EXPECT_EQ(read_file(file), older);
  EXPECT_EQ(files_in_out(), 1);
}

TEST_P(AnyRecorder, AFirstWriteThatFailsKeepsTheOlderRecording) {
  // The limit is on the size of files, so the game's output goes through a pipe.
  const CliResult result =
      run("(trap '' XFSZ; ulimit -f 1; game GAME_NOTE=$(printf %0600d 0) HITLENS_RECORD=out/game.jsonl; echo "
          "status $?) 2>&1 | cat");
  EXPECT_THAT(result.out, AllOf(HasSubstr("stopped"), HasSubstr("status 0")));
  EXPECT_EQ(read_file(file), older);
  EXPECT_EQ(files_in_out(), 1);
}

TEST_P(AnyRecorder, ARecordingThatIsCutShortSaysSo) {
  run("(trap '' XFSZ; ulimit -f 4; game GAME_TICKS=99 HITLENS_RECORD=out/game.jsonl) 2>&1 | cat");
  EXPECT_THAT(read_file(file), testing::EndsWith("\"lost\":[\"the recorder could not go on\"]}\n"));
  EXPECT_EQ(cli({"audit", file}).status, 2);
}

TEST_P(AnyRecorder, RecordFailsAtAFileSizeLimit) {
  const CliResult result =
      run("ulimit -f 400; record out/game.jsonl -- game GAME_TICKS=99 GAME_NOTE=$(printf %09000d 0)");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("was cut short"));
  EXPECT_EQ(cli({"audit", file}).status, 2);
}

TEST_P(AnyRecorder, WritesToADeviceInPlace) {
  for (const auto& [name, status] : {std::pair("full", 2), std::pair("null", 0)}) {
    const fs::path device = harmless_device(scratch, name);
    SKIP_WITHOUT_DEVICE(device);
    EXPECT_EQ(run("record " + device.string() + " -- game").status, status);
    EXPECT_EQ(run("game HITLENS_RECORD=" + device.string()).status, 0);
    EXPECT_TRUE(fs::is_character_file(device));
  }
}

TEST_P(AnyRecorder, GamesInTurnUnderRecordKeepAllTheirRuns) {
  const CliResult result = run(
      "record out/game.jsonl -- sh -c 'game; game GAME_NOTE=b; game GAME_NOTE=c GAME_PATH=out/game.jsonl'");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(notes_by_run(file), ElementsAre("aaa", "bbb", "ccc"));
  EXPECT_THAT(audited_findings(file), testing::IsEmpty());
  EXPECT_EQ(files_in_out(), 1);
}

TEST_P(AnyRecorder, AGameThatOutlivesRecordLeavesItsRunsAlone) {
  // The second game gets the variables of a `record` that has ended.
  const CliResult result =
      run("record out/game.jsonl -- sh -c 'game; env | grep ^HITLENS_ > variables'; game GAME_NOTE=b $(cat "
          "variables)");
  EXPECT_THAT(notes_by_run(file), ElementsAre("aaa"));
  EXPECT_EQ(files_in_out(), 2);
  EXPECT_THAT(result.err, HasSubstr("so this run goes to"));
}

TEST_P(AnyRecorder, ReplacesOnlyARecordingWhateverItsName) {
  const std::string scene = R"({"sprites": []})";
  scratch.text("out/scene.json", scene);
  scratch.text("out/play.log", older);
  EXPECT_EQ(run("game HITLENS_RECORD=out/scene.json && game HITLENS_RECORD=out/play.log").status, 0);
  EXPECT_EQ(read_file(scratch / "out/scene.json"), scene);
  EXPECT_THAT(notes_by_run(scratch / "out/play.log"), ElementsAre("aaa"));
  EXPECT_EQ(files_in_out(), 4);
}

/// The second game plays from start to end between the first one's first and second ticks.
constexpr const char* two_games_at_once = R"(game GAME_WAITS=1 &
  while kill -0 $! && ! grep -qs '"note":"a"' out/game.jsonl; do sleep 0.02; done
  game GAME_NOTE=b; touch go; wait $!)";

TEST_P(AnyRecorder, GamesAtOnceUnderRecordKeepAllTheirRuns) {
  scratch.text("both", two_games_at_once);
  const CliResult result = run("record out/game.jsonl -- sh both");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(notes_by_run(file), ElementsAre("aaa", "bbb"));
}

TEST_P(AnyRecorder, GamesAtOnceWithoutRecordDoNotMixTheirLines) {
  scratch.text("both", two_games_at_once);
  EXPECT_EQ(run("HITLENS_RECORD=out/game.jsonl sh both").status, 0);
  // Only pygame's recorder can tell that the file is in use.
  EXPECT_THAT(notes_by_run(file), ElementsAre(GetParam() == "pygame" ? "aaa" : "bbb"));
  EXPECT_EQ(files_in_out(), GetParam() == "pygame" ? 2 : 1);
}

TEST_P(AnyRecorder, WritesThroughASymbolicLink) {
  fs::create_symlink("out/game.jsonl", scratch / "link $x.jsonl");
  for (const char* text :
       {"game 'HITLENS_RECORD=link $x.jsonl'", "rm out/*; game 'HITLENS_RECORD=link $x.jsonl'",
        "rm out/*; record 'link $x.jsonl' -- game"}) {
    EXPECT_EQ(run(text).status, 0) << text;
    EXPECT_TRUE(fs::is_symlink(scratch / "link $x.jsonl")) << text;
    EXPECT_THAT(notes_by_run(file), ElementsAre("aaa")) << text;
    EXPECT_THAT(audited_findings(file), testing::IsEmpty()) << text;
  }
}

TEST_P(AnyRecorder, WritesToAPipe) {
  ASSERT_EQ(mkfifo((scratch / "pipe").c_str(), 0600), 0);
  EXPECT_EQ(run("cat pipe > copy & record pipe -- sh -c 'game; game GAME_NOTE=b' && wait").status, 0);
  EXPECT_THAT(notes_by_run(scratch / "copy"), ElementsAre("aaa", "bbb"));
  if (!GetParam().starts_with("godot")) {  // It cannot open one.
    run("cat pipe > copy & game HITLENS_RECORD=pipe; wait");
    EXPECT_THAT(notes_by_run(scratch / "copy"), ElementsAre("aaa"));
  }
  EXPECT_TRUE(fs::is_fifo(scratch / "pipe"));
}

TEST_P(AnyRecorder, WritesTheUnfinishedTickAtExit) {
  run("game GAME_LAST_NOTE=end HITLENS_RECORD=out/game.jsonl");
  EXPECT_THAT(notes_by_run(file), ElementsAre(testing::EndsWith("end")));
}

TEST_P(AnyRecorder, WritesTheKindOfAClaim) {
  run("game HITLENS_RECORD=out/game.jsonl");
  EXPECT_EQ(recorded_lines(file).back().at("hits").at(0).at("kind"), "box");
}

TEST_P(AnyRecorder, WritesNoAbsolutePath) {
  run("game HITLENS_RECORD=out/game.jsonl");
  EXPECT_THAT(recorded_lines(file).back().at("hits").at(0).at("by").get<std::string>(),
              testing::MatchesRegex(R"(game\.[a-z]+:[0-9]+)"));
  const Json art = recorded_lines(file).at(1);
  EXPECT_TRUE(art.contains("png") || art.at("asset") == "../art/block.png") << art;
  EXPECT_THAT(read_file(file), Not(HasSubstr(fs::path(scratch / "art").string())));
}

class ForkingRecorder : public AnyRecorder {};

INSTANTIATE_TEST_SUITE_P(Both, ForkingRecorder, testing::Values("c", "pygame"),
                         [](const auto& which) { return which.param; });

TEST_P(ForkingRecorder, AChildMakesARunOfItsOwnUnderRecord) {
  EXPECT_EQ(run("record out/game.jsonl -- game GAME_FORKS=1").status, 0);
  EXPECT_THAT(notes_by_run(file), ElementsAre("aaa", "aa"));
  EXPECT_THAT(audited_findings(file), testing::IsEmpty());
}

TEST_P(ForkingRecorder, AChildWritesAFileOfItsOwnWithoutRecord) {
  EXPECT_THAT(run("game GAME_FORKS=1 HITLENS_RECORD=out/game.jsonl").err, HasSubstr("so this run goes to"));
  ASSERT_EQ(files_in_out(), 2);
  for (const fs::directory_entry& entry : fs::directory_iterator(scratch / "out")) {
    EXPECT_THAT(notes_by_run(entry), ElementsAre(entry.path() == file ? "aaa" : "aa"));
    EXPECT_THAT(audited_findings(entry), testing::IsEmpty());
  }
}

}  // namespace
}  // namespace hitlens::app
