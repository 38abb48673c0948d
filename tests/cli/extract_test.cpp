// extract, --tick, and the commands that take no recording.
#include "common/faulty_game.hpp"

namespace hitlens::app {
namespace {

class ExtractCommand : public testing::Test {
 protected:
  static std::string refusal(const std::vector<std::string>& arguments) {
    const CliResult result = cli(arguments);
    EXPECT_EQ(result.status, 2) << result.err;
    return result.err;
  }

  Scratch scratch;
  TestPath game = faulty_game(scratch);
  TestPath scene = scratch / "bug.json";
};

TEST_F(ExtractCommand, TheSceneGivesTheResultsOfItsTick) {
  const CliResult extracted = cli({"extract", game, "--tick", "010", "-o", scene});
  ASSERT_EQ(extracted.status, 0) << extracted.err;
  EXPECT_EQ(extracted.err, "");
  const Json pairs = cli({"report", game, "--tick", "10", "--format", "json"}).json()["pairs"];
  const std::string picture = cli({"render", game, "--tick", "10", "--zoom", "1", "-o", "-"}).out;
  ASSERT_THAT(pairs.dump(), HasSubstr(R"("a":"player#1","b":"mist#3")"));
  ASSERT_THAT(picture, HasSubstr("PNG"));
  fs::remove(game);
  EXPECT_EQ(cli({"report", scene, "--format", "json"}).json()["pairs"], pairs);
  EXPECT_EQ(cli({"render", scene, "--zoom", "1", "-o", "-"}).out, picture);
}

TEST_F(ExtractCommand, EveryFormatOfReportTakesATick) {
  for (const char* format : {"text", "json", "csv", "md", "html"}) {
    const CliResult report = cli({"report", game, "--tick", "10", "--format", format});
    EXPECT_EQ(report.err, "");
    EXPECT_THAT(report.out, HasSubstr("player"));
  }
}

TEST_F(ExtractCommand, ATickThatIsNotThereNamesTheNearest) {
  EXPECT_THAT(refusal({"report", game, "--tick", "8"}), HasSubstr("has no tick 8; the nearest are 7 and 10"));
  EXPECT_THAT(refusal({"report", game, "--tick", "-1"}), HasSubstr("the first is 0"));
  EXPECT_THAT(refusal({"extract", game, "--tick", "812", "-o", scene}), HasSubstr("the last is 10"));
  EXPECT_THAT(refusal({"extract", game, "--tick", "8", "--last-tick", "9", "-o", scene}),
              HasSubstr("has no tick from 8 to 9"));
  EXPECT_THAT(refusal({"report", game, "--tick", "1.5"}), HasSubstr("--tick must be a whole number"));
  EXPECT_FALSE(fs::exists(scene));
}

TEST_F(ExtractCommand, RunChoosesAmongSeveral) {
  write_file(game, read_file(game) + R"({"format": "hitlens-recording", "version": 1}
{"art": "again", "asset": "art/ship.png"}
{"tick": 20, "all": [{"id": 7, "art": "again"}]}
)");
  EXPECT_THAT(refusal({"report", game, "--tick", "20"}),
              HasSubstr("in run 1; its last is 10, and --run 2 chooses the next run"));
  EXPECT_THAT(refusal({"report", game, "--tick", "20", "--run", "3"}), HasSubstr("the last run is 2"));
  EXPECT_EQ(cli({"extract", game, "--tick", "20", "--run", "2", "-o", scene}).status, 0);
  EXPECT_EQ(json_file(scene)["sprites"][0]["asset"], "game/art/ship.png");
}

TEST_F(ExtractCommand, ReadsNoFurtherThanTheTick) {
  write_file(game, read_file(game) + "torn\n{\"tick\": 12}\n");
  EXPECT_EQ(cli({"report", game, "--tick", "10"}).err, "");
  EXPECT_THAT(cli({"report", game, "--tick", "12"}).err, HasSubstr("line 17"));
  EXPECT_THAT(refusal({"report", game, "--tick", "11"}), HasSubstr("line 17"));
}

TEST_F(ExtractCommand, ARangeKeepsTheTunnelOfItsFirstTick) {
  const TestPath part = scratch / "part.jsonl";
  EXPECT_EQ(cli({"extract", game, "--tick", "3", "--last-tick", "3", "-o", part}).err, "");
  const Json findings = cli({"audit", part, "--format", "json"}).json()["findings"];
  ASSERT_EQ(findings.size(), 1);
  EXPECT_EQ(findings[0]["rule"], "tunnel");
  const Json all = cli({"audit", game, "--format", "json"}).json()["findings"];
  const auto tunnel = std::ranges::find_if(all, [](const Json& one) { return one["rule"] == "tunnel"; });
  ASSERT_NE(tunnel, all.end());
  Json in_whole = *tunnel;
  in_whole["path"] = findings[0]["path"];
  EXPECT_EQ(findings[0], in_whole);
}

TEST_F(ExtractCommand, ARangeNamesArtThatItCannotEmbed) {
  scratch.text("game/art/ship.png.hitboxes.json",
               R"({"groups": {"core": {"ship": [{"type": "rect", "from": [2, 2], "to": [4, 4]}]}}})");
  write_file(game, read_file(game) + R"({"tick": 11, "set": [{"id": 1, "collider": "core"}]})" + "\n");
  const TestPath part = scratch / "part.jsonl";
  EXPECT_THAT(cli({"extract", game, "--tick", "11", "--last-tick", "99", "-o", part}).err,
              AllOf(HasSubstr("ship.png: is not inside part.jsonl"), HasSubstr("ship.png.hitboxes.json")));
  EXPECT_EQ(cli({"report", part, "--tick", "11", "--format", "json"}).json()["sprites"][1]["solid_pixels"],
            4);
}

TEST_F(ExtractCommand, ASceneKeepsTheGroupsOfArtThatItCopies) {
  scratch.text("game/art/ship.png.hitboxes.json",
               R"({"groups": {"core": {"ship": [{"type": "rect", "from": [2, 2], "to": [4, 4]}]}}})");
  write_file(game, read_file(game) + R"({"tick": 11, "set": [{"id": 1, "collider": "core"}]})" + "\n");
  // In a scene the picture is copied for the sake of the game's shapes, and its own groups go with it.
  EXPECT_EQ(cli({"extract", game, "--tick", "11", "-o", scene}).err, "");
  EXPECT_EQ(cli({"report", scene, "--format", "json"}).json()["sprites"][1]["solid_pixels"], 4);
}

TEST_F(ExtractCommand, TheSceneIsSavedDespiteMissingArt) {
  fs::remove(scratch / "game/art/ship.png");
  const CliResult extracted = cli({"extract", game, "--tick", "1", "-o", scene});
  EXPECT_EQ(extracted.status, 2);
  EXPECT_THAT(extracted.err, HasSubstr("ship.png"));
  EXPECT_EQ(json_file(scene)["sprites"][1]["game_shapes"].size(), 1);
}

TEST_F(ExtractCommand, TheWrongKindOfFileIsNamedForWhatItIs) {
  EXPECT_THAT(refusal({"report", game}), HasSubstr("is a recording; choose a tick with --tick N"));
  EXPECT_THAT(refusal({"render", game, "-o", "-"}), HasSubstr("--tick N"));
  for (const TestPath& other : {scratch.scene(""), scratch / "game/art/ship.png", scratch / "game"})
    EXPECT_THAT(refusal({"report", other, "--tick", "1"}), HasSubstr("is not a recording"));
  EXPECT_THAT(refusal({"extract", scratch.scene(""), "--tick", "1", "-o", scene}),
              HasSubstr("not a recording"));
  EXPECT_THAT(refusal({"report", scratch / "absent", "--tick", "1"}), HasSubstr("cannot be read"));
  for (const char* command : {"check", "inspect", "lint", "shapes"})
    EXPECT_THAT(refusal({command, game}), HasSubstr("is a recording of a game; hitlens audit")) << command;
}

TEST_F(ExtractCommand, NoOutputReplacesTheRecording) {
  const std::string bytes = read_file(game);
  for (const char* command : {"extract", "report"})
    EXPECT_THAT(refusal({command, game, "--tick", "1", "-o", game}), HasSubstr("one of the inputs"));
  EXPECT_THAT(refusal({"extract", game, "--tick", "1", "-o", scratch / "a.jsonl"}), HasSubstr("--last-tick"));
  EXPECT_EQ(read_file(game), bytes);
}

TEST_F(ExtractCommand, FolderWalksPassOverRecordings) {
  scratch.text("game/named_like_an_atlas.json", R"({"format": "hitlens-recording", "version": 1}
{"tick": 0, "note": "frames", "set": [{"id": 1, "frame": 0}]}
)");
  scratch.text("game/scene.json", R"({"sprites": [{"name": "a", "asset": "art/ship.png"},
    {"name": "b", "asset": "art/ship.png"}], "expect": [{"a": "a", "b": "b", "hit": true}]})");
  for (const char* command : {"check", "inspect", "lint"}) {
    const CliResult result = cli({command, scratch / "game"});
    EXPECT_EQ(result.status, 0) << command;
    EXPECT_EQ(result.err, "") << command;
  }
}

}  // namespace
}  // namespace hitlens::app
