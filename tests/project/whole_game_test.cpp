// `hitlens audit` on folders and on the project.
#include <thread>

#include "project/game_fixture.hpp"
#include "project/project_audit.hpp"

namespace hitlens::app {
namespace {

using WholeGame = Game;

TEST_F(WholeGame, EveryKindOfFileIsAudited) {
  add_one_fault_of_each_kind();
  EXPECT_THAT(warnings_of(), ElementsAre("art/ship.png stray-pixel", "scene.json check", "cave.tmx lip",
                                         "run.jsonl phantom-hit"));
  const CliResult result = run({"audit", "-o", "audit.json"});
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.err, "");
  const Json report = json_file(scratch / "audit.json");
  std::vector<std::string> kinds;
  for (const Json& file : report["files"]) kinds.push_back(file["kind"]);
  EXPECT_THAT(kinds, ElementsAre("art", "art", "scene", "level", "recording"));
  EXPECT_EQ(report["project"], "hitlens.json");
  EXPECT_TRUE(fits_schema("audit", {scratch / "audit.json"}));
}

TEST_F(WholeGame, WithNoPathItIsTheProjectFromAnyOfItsFolders) {
  add_one_fault_of_each_kind();
  EXPECT_THAT(
      run({"audit"}, "art").out,
      AllOf(HasSubstr("../cave.tmx"), HasSubstr("Project: ../hitlens.json"), HasSubstr("4 warnings")));
}

TEST_F(WholeGame, ACleanGamePasses) {
  scene_expecting(false);
  EXPECT_EQ(run({"audit"}).status, 0);
}

TEST_F(WholeGame, AFolderWithNothingToJudgeFails) {
  scratch.text("main.lua", "print(1)\n");
  const CliResult result = run({"audit"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("nothing was judged"));
}

TEST_F(WholeGame, OneBadFileDoesNotStopTheRest) {
  add_one_fault_of_each_kind();
  for (const auto& [name, content] : {std::pair{"bad.png", "not a picture"},
                                      {"bad.tmx", "<map"},
                                      {"bad.json", R"({"format": "hitlens-scene", )"}})
    scratch.text(name, content);
  const CliResult result = run({"audit", "--format", "json"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, AllOf(HasSubstr("bad.png: "), HasSubstr("bad.tmx: "), HasSubstr("bad.json: ")));
  EXPECT_EQ(result.json()["warning_count"], 4);
  EXPECT_EQ(result.json()["passed"], false);
}

TEST_F(WholeGame, AGamesOwnDataIsPassedOver) {
  scene_expecting(false);
  scratch.text("save.json", R"({"sprites": [{"name": "hero"}]})");
  scratch.text("template.json", "{ {{name}} }");
  scratch.text("log.jsonl", "{\"tick\": 1, \"fps\": 60}\n{\"tick\": 2, \"fps\": 59}\n");
  const CliResult result = run({"audit"});
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.err, "");
}

TEST_F(WholeGame, ItsOwnReportsAreNotAuditedNextTime) {
  add_one_fault_of_each_kind();
  const std::string first = run({"audit"}).out;
  for (int round = 0; round < 2; ++round) {
    for (const char* output : {"a.json", "a.html", "a.xml", "a.sarif", "a.txt"})
      EXPECT_EQ(run({"audit", "-o", output}).status, 1) << output;
    EXPECT_EQ(run({"audit", "--format", "github", "-o", "annotations"}).status, 1);
  }
  EXPECT_EQ(run({"audit"}).out, first);
}

TEST_F(WholeGame, AFileThatTwoPathsLeadToIsAuditedOnce) {
  add_one_fault_of_each_kind();
  EXPECT_EQ(warnings_of({"audit", ".", "art", "cave.tmx", "art/ship.png"}).size(), 4);
}

TEST_F(WholeGame, NoOutputReplacesAFileOfTheGame) {
  add_one_fault_of_each_kind();
  for (const char* name : {"hitlens.json", "scene.json", "cave.tmx", "t.tsx", "run.jsonl", "block.png"}) {
    const std::string before = read_file(scratch / name);
    EXPECT_EQ(run({"audit", "-o", name}).status, 2) << name;
    EXPECT_EQ(read_file(scratch / name), before) << name;
  }
}

TEST_F(WholeGame, EachCommandTakesDisableAndExclude) {
  add_one_fault_of_each_kind();
  EXPECT_THAT(warnings_of({"audit", "--disable", "lip,check", "--exclude", "art/"}),
              ElementsAre("run.jsonl phantom-hit"));
  EXPECT_EQ(run({"lint", ".", "--disable", "stray-pixel"}).status, 0);
  EXPECT_EQ(run({"check", ".", "--disable", "check"}).status, 0);
  scene_expecting(false, "good.json");
  EXPECT_EQ(run({"check", ".", "--exclude", "scene.json"}).status, 0);
}

TEST_F(WholeGame, AnUnknownRuleInAFlagIsNamedWithTheNearest) {
  const CliResult result = run({"audit", "--disable", "tunel"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr(R"(--disable: there is no rule "tunel"; did you mean "tunnel"?)"));
}

TEST_F(WholeGame, ALipInATilesetIsOneRowForAllLevels) {
  floor("a.tmx", "_v");
  floor("b.tmx", "__v");
  const std::string text = run({"audit", "a.tmx", "b.tmx"}).out;
  EXPECT_EQ(count_of_text(text, "[lip]"), 1);
  EXPECT_THAT(text, HasSubstr("2 warnings with this cause, in 2 files; also b.tmx"));
}

TEST_F(WholeGame, PicturesOnOneKeyAreOneRowWithTheEntryThatSettlesIt) {
  for (int i = 0; i < 94; ++i) picture_on_magenta(fmt::format("art/set{}/{}.png", i % 3, i));
  scratch.png("art/set0/clear.png", image_of({"#."}));
  const std::string text = run({"audit"}).out;
  EXPECT_EQ(count_of_text(text, "[missing-color-key]"), 1);
  EXPECT_THAT(text, AllOf(HasSubstr("in 94 files"),
                          HasSubstr(R"({"files": "art/**/*.png", "color_key": "#ff00ff"})")));
  EXPECT_EQ(count_of_text(run({"audit", "--format", "html"}).out, R"(class="cause")"), 1);

  const Json report = run({"audit", "--format", "json"}).json();
  ASSERT_EQ(report["findings"].size(), 94);
  EXPECT_EQ(report["findings"][0]["cause"], report["findings"][93]["cause"]);
  project(R"("art": [)" + report["remedies"][0]["art"].dump() + "]");
  EXPECT_EQ(run({"audit"}).status, 0);
}

TEST_F(WholeGame, APictureOnAPlainBackgroundDoesNotSplitTheEntryForMagenta) {
  for (const char* name : {"a.png", "b.png"}) picture_on_magenta(name);
  picture_on(0x102030, "title.png");
  EXPECT_THAT(run({"audit"}).out, HasSubstr(R"({"files": "**/*.png", "color_key": "#ff00ff"})"));
}

TEST_F(WholeGame, TheEntriesForTwoKeysSpareEachOthersFiles) {
  for (const char* name : {"art/a.png", "art/b.png", "art/old/c.png"}) picture_on_magenta(name);
  for (const char* name : {"art/d.png", "art/water/e.png", "f.png"}) picture_on(0x00FFFF, name);
  scratch.png("art/water/clear.png", image_of({"#."}));
  const Json report = run({"audit", "--format", "json"}).json();
  const Json entries{report["remedies"][0]["art"], report["remedies"][1]["art"]};
  EXPECT_EQ(entries,
            Json::parse(R"([{"files": ["/*.png", "art/d.png", "art/water/e.png"], "color_key": "#00ffff"},
                                     {"files": ["art/a.png", "art/b.png", "art/old/**/*.png"], "color_key": "#ff00ff"}])"));
  project(R"("art": )" + entries.dump());
  EXPECT_EQ(run({"audit"}).status, 0);
}

TEST_F(WholeGame, AnEntryKeepsTheThresholdThatItsFilesHad) {
  picture_on_magenta("a.png");
  project(R"("art": [{"files": "**", "alpha_threshold": 128}])");
  EXPECT_EQ(run({"audit", "--format", "json"}).json()["remedies"][0]["art"],
            Json::parse(R"({"files": "/a.png", "color_key": "#ff00ff", "alpha_threshold": 128})"));
}

TEST_F(WholeGame, TheLastProgressIsWhole) {
  add_one_fault_of_each_kind();
  Progress progress;
  audit_files({.files{.paths{scratch / ""}}}, ProjectFinder(), progress);
  EXPECT_EQ(progress.fraction(), 1);
}

TEST_F(WholeGame, CancellingReachesTheFilesInHand) {
  scratch.solid("a.png", 4, 4);
  scratch.solid("b.png", 4, 4);
  Progress progress;
  AuditRequest request{.files{.paths{scratch / ""}}};
  // Stands for a file that takes for ever. Without the cancel, the test runs into its time limit.
  request.guard_inputs = [&](const std::vector<fs::path>&) {
    progress.cancel();
    for (;; std::this_thread::yield()) stop_if_cancelled();
  };
  EXPECT_THROW(audit_files(request, ProjectFinder(), progress), Cancelled);
}

TEST_F(WholeGame, ACancelledRunGivesNoReport) {
  add_one_fault_of_each_kind();
  Progress progress;
  progress.cancel();
  EXPECT_THROW(audit_files({.files{.paths{scratch / ""}}}, ProjectFinder(), progress), Cancelled);
}

TEST_F(WholeGame, ARecordingWithNothingInItFails) {
  scene_expecting(false);
  for (const char* content : {"", R"({"format": "hitl)"}) {
    scratch.text("run.jsonl", content);
    const CliResult result = run({"audit"});
    EXPECT_NE(result.status, 0) << content;
    EXPECT_THAT(result.err, HasSubstr("run.jsonl")) << content;
  }
}

TEST_F(WholeGame, JsonThatWasDamagedBeyondRecognitionFails) {
  scene_expecting(false);
  for (const char* content : {"", R"({"format": "hit)", "<<<<<<< HEAD\n{}\n=======\n{}\n>>>>>>> theirs\n"}) {
    scratch.text("was-a-scene.json", content);
    const CliResult result = run({"audit"});
    EXPECT_EQ(result.status, 2) << content;
    EXPECT_THAT(result.err, HasSubstr("was-a-scene.json")) << content;
  }
}

TEST_F(WholeGame, PicturesThatNeedDifferentEntriesAreDifferentRows) {
  for (const char* name : {"a/x.png", "a/y.png", "a/z.png"}) picture_on_magenta(name);
  const std::string own = R"({"files": "x.png", "alpha_threshold": 9})";
  project(R"("art": [)" + own + "]");
  const Json remedies = run({"audit", "--format", "json"}).json()["remedies"];
  ASSERT_EQ(remedies.size(), 2);
  project(fmt::format(R"("art": [{}, {}, {}])", own, remedies[0]["art"].dump(), remedies[1]["art"].dump()));
  EXPECT_EQ(run({"audit"}).status, 0);
}

TEST_F(WholeGame, EachOfSeveralProjectsGetsItsOwnEntry) {
  for (const std::string game : {"one", "two"}) {
    picture_on_magenta(game + "/ship.png");
    scratch.text(game + "/hitlens.json", "{}");
  }
  const Json remedies = run({"audit", "one", "two", "--format", "json"}).json()["remedies"];
  ASSERT_EQ(remedies.size(), 2);
  for (const Json& remedy : remedies) scratch.text(remedy["project"], Json{{"art", {remedy["art"]}}}.dump());
  EXPECT_EQ(run({"audit", "one", "two"}).status, 0);
}

TEST_F(WholeGame, AFailedCheckThatIsTurnedOffIsNotCalledPassed) {
  scene_expecting(true);
  EXPECT_THAT(run({"check", ".", "--disable", "check"}).out,
              HasSubstr("0 passed, 0 failed, 1 accepted or turned off"));
  EXPECT_THAT(run({"check", ".", "--disable", "check", "--format", "junit"}).out, HasSubstr("<skipped"));
}

}  // namespace
}  // namespace hitlens::app
