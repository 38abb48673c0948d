// One baseline for every kind of finding. What it does for art alone is tested with the lint.
#include "project/game_fixture.hpp"

namespace hitlens::app {
namespace {

class GameBaseline : public Game {
 protected:
  GameBaseline() { project(R"("exclude": ["t.*"], "baseline": "baseline.json")"); }
  void accept() { EXPECT_EQ(run({"audit", "--update-baseline"}).status, 0); }
};

TEST_F(GameBaseline, ItAcceptsEveryKindOfWarning) {
  add_one_fault_of_each_kind();
  project(R"("exclude": ["t.*"], "baseline": "baseline.json")");
  EXPECT_THAT(run({"audit"}).err, HasSubstr("--update-baseline makes it"));
  accept();
  const Json report = run({"audit", "--format", "json"}).json();
  EXPECT_EQ(report["passed"], true);
  EXPECT_EQ(report["accepted"], 4);
  EXPECT_EQ(run({"lint", "."}).status, 0);
  EXPECT_EQ(run({"check", "."}).status, 0);
  EXPECT_TRUE(fits_schema("baseline", {scratch / "baseline.json"}));
}

TEST_F(GameBaseline, UpdatingItForOneKindKeepsTheOthers) {
  add_one_fault_of_each_kind();
  project(R"("exclude": ["t.*"], "baseline": "baseline.json")");
  accept();
  const std::string whole = read_file(scratch / "baseline.json");
  for (const char* command : {"lint", "check"}) EXPECT_EQ(run({command, ".", "--update-baseline"}).status, 0);
  EXPECT_EQ(run({"audit", "cave.tmx", "--update-baseline", "--disable", "lip"}).status, 0);
  EXPECT_EQ(read_file(scratch / "baseline.json"), whole);
}

TEST_F(GameBaseline, ItSurvivesANewPlaythrough) {
  playthrough("monday.jsonl", {{.tick = 5}});
  accept();
  fs::remove(scratch / "monday.jsonl");
  playthrough("tuesday.jsonl", {{.tick = 30}, {.tick = 70}});
  const Json report = run({"audit", "--format", "json"}).json();
  EXPECT_EQ(report["passed"], true);
  EXPECT_THAT(report["mended"], IsEmpty());
}

TEST_F(GameBaseline, ItSurvivesAnEditAboveTheGamesTest) {
  playthrough("run.jsonl", {{.by = "game.py:7"}});
  accept();
  playthrough("run.jsonl", {{.by = "game.py:19"}});
  EXPECT_THAT(warnings_of(), IsEmpty());
}

TEST_F(GameBaseline, AnotherEnemyOrASecondTestIsNew) {
  playthrough("run.jsonl", {{.tick = 1, .enemy = "fly", .by = "game.py:7"}});
  accept();
  playthrough("run.jsonl", {{.tick = 1, .enemy = "bat", .by = "game.py:7"}});
  EXPECT_EQ(warnings_of().size(), 1);
  playthrough("run.jsonl", {{.tick = 1, .enemy = "fly", .by = "game.py:7"},
                            {.tick = 9, .enemy = "fly", .by = "game.py:50"}});
  EXPECT_EQ(warnings_of().size(), 1);
}

TEST_F(GameBaseline, AnAbsentRecordingKeepsItsEntries) {
  playthrough("run.jsonl", {{}});
  accept();
  fs::remove(scratch / "run.jsonl");
  accept();
  playthrough("run.jsonl", {{}});
  EXPECT_THAT(warnings_of(), IsEmpty());
}

TEST_F(GameBaseline, ItSurvivesALevelThatIsEditedElsewhere) {
  floor("cave.tmx", "_v___ _");
  accept();
  for (const char* edited : {"_v__   ", "_v___ ______", "____v___ _"}) {
    floor("cave.tmx", edited);
    EXPECT_THAT(warnings_of(), IsEmpty()) << edited;
  }
}

TEST_F(GameBaseline, TheSameFaultAtAnotherPlaceOfALevelIsNew) {
  floor("cave.tmx", "_v______");
  accept();
  floor("cave.tmx", "_v___v__");
  const Json findings = run({"audit", "--format", "json"}).json()["findings"];
  ASSERT_EQ(findings.size(), 1);
  EXPECT_EQ(findings[0]["at"]["x"], 5 * 16);
}

TEST_F(GameBaseline, ItSurvivesARepackedAtlas) {
  const auto pack = [&](int x, const std::string& frames) {
    Image page(64, 32);
    const Image ship = block_with_speck();
    for (int y = 0; y < 32; ++y)
      std::copy_n(&ship.pixels[32 * static_cast<std::size_t>(y)], 32, &page.pixels[64 * y + x]);
    scratch.png("page.png", page);
    scratch.text("atlas.json", R"({"meta": {"image": "page.png"}, "frames": {)" + frames + "}}");
  };
  pack(
      0,
      R"("ship": {"frame": {"x": 0, "y": 0, "w": 32, "h": 32}}, "gap": {"frame": {"x": 32, "y": 0, "w": 8, "h": 8}})");
  accept();
  pack(
      32,
      R"("gap": {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}, "ship": {"frame": {"x": 32, "y": 0, "w": 32, "h": 32}})");
  EXPECT_EQ(run({"audit", "--format", "json"}).json()["accepted"], 1);
  EXPECT_THAT(warnings_of(), IsEmpty());
}

TEST_F(GameBaseline, AMendedWarningIsReportedAndThenDropped) {
  floor("cave.tmx", "_v");
  accept();
  floor("cave.tmx", "__");
  const CliResult result = run({"audit"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, HasSubstr("cave.tmx: mended"));
  accept();
  EXPECT_THAT(json_file(scratch / "baseline.json")["warnings"], IsEmpty());
}

TEST_F(GameBaseline, ALintBaselineOfVersion1StillAccepts) {
  scratch.png("ship.png", block_with_speck());
  scratch.text("baseline.json", R"({"format": "hitlens-lint-baseline", "version": 1,
    "warnings": [{"path": "ship.png", "rule": "stray-pixel", "at": {"x": 20, "y": 20, "w": 1, "h": 1}}]})");
  EXPECT_EQ(run({"audit"}).status, 0);
  EXPECT_EQ(run({"audit", "--no-project"}).status, 1);
}

TEST_F(GameBaseline, NoOutputReplacesIt) {
  scratch.png("ship.png", block_with_speck());
  EXPECT_THAT(run({"audit", "--update-baseline", "-o", "baseline.json", "--force"}).err,
              HasSubstr("is the baseline"));
}

TEST_F(GameBaseline, ASecondTestInAnotherPlaythroughIsNew) {
  playthrough("a.jsonl", {{.by = "game.py:7"}});
  accept();
  playthrough("b.jsonl", {{.by = "game.py:900"}});
  EXPECT_THAT(warnings_of(), ElementsAre("b.jsonl phantom-hit"));
}

TEST_F(GameBaseline, ATestThatMovedLeavesNoEntryBehind) {
  playthrough("a.jsonl", {{.by = "game.py:7"}});
  accept();
  fs::remove(scratch / "a.jsonl");
  playthrough("b.jsonl", {{.by = "game.py:19"}});
  EXPECT_EQ(run({"audit", "b.jsonl", "--update-baseline"}).status, 0);
  EXPECT_EQ(json_file(scratch / "baseline.json")["warnings"].size(), 1);
}

TEST_F(GameBaseline, APlaythroughThatWasNotJudgedMendsNothing) {
  playthrough("a.jsonl", {{}});
  accept();
  const std::string before = read_file(scratch / "baseline.json");
  fs::remove(scratch / "a.jsonl");
  playthrough("b.jsonl", {});
  EXPECT_EQ(run({"audit", "--update-baseline"}).status, 1);
  EXPECT_EQ(read_file(scratch / "baseline.json"), before);
}

TEST_F(GameBaseline, FilesBehindALinkToNothingKeepTheirEntries) {
  scratch.png("art/ship.png", block_with_speck());
  accept();
  const std::string before = read_file(scratch / "baseline.json");
  fs::remove_all(scratch / "art");
  fs::create_symlink("unmounted", scratch / "art");
  EXPECT_EQ(run({"audit", "--update-baseline"}).status, 2);
  EXPECT_EQ(read_file(scratch / "baseline.json"), before);
}

TEST_F(GameBaseline, ItHoldsWhenTheProjectIsNamedThroughALink) {
  Scratch outside;
  outside.png("art/ship.png", block_with_speck());
  fs::create_directory_symlink(outside / "art", scratch / "art");
  fs::create_directory_symlink(scratch / "", outside / "game");
  accept();
  EXPECT_THAT(warnings_of({"audit", "art", "--project", outside / "game/hitlens.json"}), IsEmpty());
}

TEST_F(GameBaseline, ALevelMayGrowOnBothSides) {
  floor("cave.tmx", "_v______");
  accept();
  floor("cave.tmx", "__v________");
  EXPECT_THAT(warnings_of(), IsEmpty());
}

TEST_F(GameBaseline, ResizingALevelDoesNotHideAFaultFarAway) {
  floor("cave.tmx", "_v______");
  accept();
  floor("cave.tmx", "______v__");
  EXPECT_THAT(warnings_of(), ElementsAre("cave.tmx lip"));
}

TEST_F(GameBaseline, AnUpdateDoesNotPassWarningsThatItCouldNotAccept) {
  scratch.png("other/ship.png", block_with_speck());
  scratch.text("other/hitlens.json", "{}");
  EXPECT_EQ(run({"audit", "--update-baseline"}).status, 2);
}

TEST_F(GameBaseline, ANameThatIsNotUtf8IsAccepted) {
  scratch.png("caf\xE9.png", block_with_speck());
  accept();
  accept();
  const Json report = run({"audit", "--format", "json"}).json();
  EXPECT_EQ(report["accepted"], 1);
  EXPECT_THAT(report["mended"], IsEmpty());
}

}  // namespace
}  // namespace hitlens::app
