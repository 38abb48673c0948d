// hitlens.json: finding it, what its keys do, its mistakes, and saving it.
#include "project/game_fixture.hpp"
#include "project/project.hpp"

namespace hitlens::app {
namespace {

class ProjectFile : public Game {
 protected:
  /// Of a.png, by `inspect`.
  Json solid_pixels(const std::vector<std::string>& flags = {}) {
    std::vector<std::string> arguments{"inspect", "art/a.png", "--format", "json"};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    return run(arguments).json()["assets"][0]["frames"][0]["solid_pixels"];
  }
  /// One pixel each of alpha 255, 90 and 10.
  void add_fading_picture() { scratch.png("art/a.png", image_of({"#91"})); }
};

TEST_F(ProjectFile, ItIsFoundUpwardsFromTheInput) {
  picture_on_magenta("art/deep/a.png");
  project(R"("art": [{"files": "art/**", "color_key": "#ff00ff"}])");
  const CliResult result = cli({"lint", scratch / "art/deep/a.png"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, HasSubstr("Project: " + (scratch / "hitlens.json").string()));
}

TEST_F(ProjectFile, FlagsChooseAnotherOrNone) {
  add_fading_picture();
  project(R"("art": [{"files": "*.png", "alpha_threshold": 50}])");
  scratch.text("strict.json", R"({"art": [{"files": "*.png", "alpha_threshold": 200}]})");
  EXPECT_EQ(solid_pixels(), 2);
  EXPECT_EQ(solid_pixels({"--no-project"}), 3);
  EXPECT_EQ(solid_pixels({"--project", "strict.json"}), 1);
  EXPECT_THAT(run({"inspect", "art/a.png", "--project", "strict.json"}).err,
              HasSubstr("the project file is strict.json"));
  EXPECT_EQ(run({"lint", "art", "--project", "absent.json"}).status, 2);
}

TEST_F(ProjectFile, TheLastEntryThatMatchesWins) {
  add_fading_picture();
  project(
      R"("art": [{"files": "**", "alpha_threshold": 50}, {"files": "art/a.png", "alpha_threshold": 200}, {"files": "*.bmp", "alpha_threshold": 1}])");
  EXPECT_EQ(solid_pixels(), 1);
}

TEST_F(ProjectFile, AFlagWins) {
  add_fading_picture();
  project(R"("art": [{"files": "**", "alpha_threshold": 200}])");
  EXPECT_EQ(solid_pixels({"--threshold", "1"}), 3);
}

TEST_F(ProjectFile, AScenesOwnKeyWins) {
  add_fading_picture();
  project(R"("art": [{"files": "**", "alpha_threshold": 200}])");
  const auto in_scene = [&](const std::string& sprite_keys, const std::string& scene_keys) {
    scratch.scene(R"({"asset": "art/a.png")" + sprite_keys + "}", scene_keys);
    return run({"report", "scene.json", "--format", "json"}).json()["sprites"][0]["solid_pixels"];
  };
  EXPECT_EQ(in_scene("", ""), 1);
  EXPECT_EQ(in_scene("", R"("alpha_threshold": 1)"), 3);
  EXPECT_EQ(in_scene(R"(, "alpha_threshold": 50)", ""), 2);
}

TEST_F(ProjectFile, UpdatingAScenesChecksDoesNotGiveItAThreshold) {
  scene_expecting(true);
  EXPECT_EQ(run({"check", "scene.json", "--update"}).status, 0);
  EXPECT_FALSE(json_file(scratch / "scene.json").contains("alpha_threshold"));
}

TEST_F(ProjectFile, ItsKeyHoldsForChecksShapesAndRecordings) {
  picture_on_magenta("a.png");  // The blocks are apart, and the pictures overlap.
  scratch.scene(R"({"name": "a", "asset": "a.png"}, {"name": "b", "asset": "a.png", "x": 8})",
                R"("expect": [{"a": "a", "b": "b", "hit": false}])");
  scratch.text("run.jsonl", R"({"format": "hitlens-recording", "version": 1}
{"art": "a", "asset": "a.png"}
{"tick": 0, "all": [{"id": 1, "art": "a"}, {"id": 2, "art": "a", "x": 8}], "misses": [{"a": 1, "b": 2}]}
)");
  EXPECT_THAT(warnings_of(),
              ElementsAre("a.png missing-color-key", "scene.json check", "run.jsonl missed-hit"));
  project(R"("art": [{"files": "*.png", "color_key": "#ff00ff"}])");
  EXPECT_THAT(warnings_of(), IsEmpty());
  EXPECT_EQ(run({"shapes", "a.png", "--fit", "box"}).json()["frames"][0]["polygons"][0]["outer"][0],
            Json::parse("[6, 6]"));
}

TEST_F(ProjectFile, RulesTurnOffOrChangeSeverity) {
  add_one_fault_of_each_kind();
  scratch.png("art/holed.png", image_of({"#####", "#####", "##.##", "#####", "#####"}));
  project(
      R"("exclude": ["t.*"], "rules": {"lip": "off", "check": "note", "phantom-hit": "note", "Pinhole": "warning"})");
  EXPECT_THAT(warnings_of(), ElementsAre("art/holed.png pinhole", "art/ship.png stray-pixel"));
  EXPECT_THAT(warnings_of({"audit", "cave.tmx", "--enable", "lip"}), ElementsAre("cave.tmx lip"));
}

TEST_F(ProjectFile, LevelsTakeItsActorAndClosedSides) {
  write_test_tileset(scratch);
  write_test_map(scratch, {"0,0,0", "1,1,1"}, spawn_at(16, 2));  // A floor of whole tiles, with no walls.
  project(R"("levels": {"actor": "6x10", "closed": ["left"]})");
  EXPECT_THAT(warnings_of({"audit", "m.tmx"}), ElementsAre("m.tmx leak"));
  EXPECT_EQ(run({"audit", "m.tmx", "--format", "json"}).json()["actor"]["w"], 6);
  EXPECT_EQ(run({"audit", "m.tmx", "--format", "json", "--actor", "9x9"}).json()["actor"]["w"], 9);
}

TEST_F(ProjectFile, EachGameInAFolderHasItsOwn) {
  for (const char* name : {"one/a.png", "two/a.png"}) picture_on_magenta(name);
  scratch.text("one/hitlens.json", R"({"art": [{"files": "*.png", "color_key": "#ff00ff"}]})");
  EXPECT_THAT(warnings_of(), ElementsAre("two/a.png missing-color-key"));
}

TEST_F(ProjectFile, EachMistakeIsNamedWithTheNearestName) {
  scratch.png("art/ship.png", block_with_speck());
  project(
      R"("exlude": [], "rules": {"crak": "off"}, "art": [{"files": "*.png", "colour_key": "#ff00ff"}], "levels": {"closed": ["lefty"]})");
  const CliResult result = run({"audit"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err,
              AllOf(HasSubstr(R"(hitlens.json: unknown key "exlude" has no effect; did you mean "exclude"?)"),
                    HasSubstr(R"(rules.crak: there is no rule "crak"; did you mean "crack"?)"),
                    HasSubstr(R"(art[0]: unknown key "colour_key" has no effect; did you mean "color_key"?)"),
                    HasSubstr(R"(levels.closed[0]: must be "left" or)")));
  EXPECT_THAT(result.out, HasSubstr("[stray-pixel]"));
}

TEST_F(ProjectFile, WithAMistakeNothingIsSavedByIt) {
  scratch.png("ship.png", block_with_speck());
  project(R"("baseline": "b.json", "art": [{"files": "*.png", "alpha_treshold": 30}])");
  EXPECT_EQ(run({"audit", "--update-baseline"}).status, 2);
  EXPECT_EQ(run({"shapes", "ship.png", "--to", "hitboxes"}).status, 2);
  EXPECT_FALSE(fs::exists(scratch / "b.json"));
  EXPECT_FALSE(fs::exists(scratch / "ship.png.hitboxes.json"));
}

TEST_F(ProjectFile, APatternThatMatchesNothingIsNamedWithTheNearest) {
  scratch.solid("art/enemies/bat.png", 4, 4);
  scratch.solid("art/hero.png", 4, 4);
  project(
      R"("exclude": ["art/enemys/**", "enemies/*.png", "*.txt"], "art": [{"files": "**/*.pgn", "alpha_threshold": 9}])");
  scratch.text("notes.txt", "Words.");
  const CliResult result = run({"audit", "--exclude", "heros.png"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(
      result.err,
      AllOf(HasSubstr(
                R"(exclude[0]: the pattern "art/enemys/**" matches nothing; did you mean "art/enemies/**"?)"),
            HasSubstr(R"(did you mean "**/enemies/*.png"?)"), HasSubstr(R"(did you mean "**/*.png"?)"),
            HasSubstr(R"(--exclude: the pattern "heros.png" matches nothing; did you mean "hero.png"?)"),
            Not(HasSubstr("*.txt"))));
}

TEST_F(ProjectFile, TheNearestPatternIsOneThatCouldHelp) {
  scratch.solid("game/hero.png", 4, 4);
  scratch.text("game/names.tmp", "Words.");
  scratch.text("game/hitlens.json",
               R"({"exclude": ["gam/**"], "art": [{"files": "*.bmp", "color_key": "corner"}]})");
  EXPECT_THAT(run({"audit", "game"}).err,
              AllOf(HasSubstr(R"("gam/**" matches nothing)"), Not(HasSubstr("game/**")),
                    HasSubstr(R"(did you mean "*.png"?)")));
}

TEST_F(ProjectFile, ItReadsAsPeopleTypeIt) {
  picture_on_magenta("art/A.png");
  scratch.text("hitlens.json",
               "\xEF\xBB\xBF{\r\n// Ours.\r\n\"Art\": {\"files\": \".\\\\art\\\\a.PNG\", \"color_key\": "
               "\"#FF00FF\",},\r\n\"exclude\": null,}\r\n");
  const CliResult result = run({"audit"});
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.err, "");
}

TEST_F(ProjectFile, OneThatIsDamagedOrNewerNeverPasses) {
  scene_expecting(false);
  for (const auto& [text, cause] : {std::pair{"{\"art\": [", "invalid JSON"},
                                    {R"({"version": 2})", "update hitlens"},
                                    {"[]", "must be an object"}}) {
    scratch.text("hitlens.json", text);
    for (const char* command : {"audit", "check", "report"}) {
      const CliResult result = run({command, "scene.json"});
      EXPECT_EQ(result.status, 2) << command << text;
      EXPECT_THAT(result.err, AllOf(HasSubstr("hitlens.json: "), HasSubstr(cause)));
    }
  }
}

TEST_F(ProjectFile, SavingKeepsTheUsersOwnKeys) {
  const TestPath file = project(
      R"("studio": {"id": 12345678901234567890123}, "art": [{"files": "*.bmp", "alpha_threshold": 9, "why": "old"}], "z": [1])");
  const Json entry{{"files", "*.png"}, {"color_key", "#ff00ff"}};
  EXPECT_EQ(edit_project(file, [&](Json& document) { add_art_entry(document, entry); }), std::nullopt);
  EXPECT_EQ(read_file(file), R"({
  "studio": {"id": 12345678901234567890123},
  "art": [
    {"files": "*.bmp", "alpha_threshold": 9, "why": "old"},
    {"files": "*.png", "color_key": "#ff00ff"}
  ],
  "z": [
    1
  ]
}
)");
  EXPECT_THAT(read_project(file).mistakes, IsEmpty());
  edit_project(file, [&](Json& document) { remove_art_entry(document, entry); });
  EXPECT_EQ(read_project(file).art.size(), 1);
}

TEST_F(ProjectFile, SavingKeepsACopyOfOneWithComments) {
  const TestPath file = project("/* Ours. */");
  const auto original = edit_project(file, [](Json& document) { add_art_entry(document, {{"files", "*"}}); });
  EXPECT_EQ(read_file(original.value()), "{/* Ours. */}");
}

TEST_F(ProjectFile, InitWritesItsGuessesAndSaysThem) {
  for (const char* name : {"art/a.png", "art/b.png", "art/ui/button.png"}) picture_on_magenta(name);
  floor("cave.tmx", "__");
  const CliResult result = run({"init"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out,
              AllOf(HasSubstr("exclude: art/ui/"), HasSubstr("art: #FF00FF"), HasSubstr("levels: ")));
  const Json written = json_file(scratch / "hitlens.json");
  EXPECT_EQ(written["exclude"], Json::parse(R"(["art/ui/**"])"));
  EXPECT_EQ(written["art"], Json::parse(R"([{"files": "art/**/*.png", "color_key": "#ff00ff"}])"));
  EXPECT_TRUE(fits_schema("project", {scratch / "hitlens.json"}));
  const CliResult audit = run({"audit"});
  EXPECT_EQ(audit.status, 0);
  EXPECT_EQ(audit.err, "");
}

TEST_F(ProjectFile, InitNeverReplacesOne) {
  const TestPath file = scratch.text("hitlens.json", "");
  EXPECT_EQ(cli({"init", scratch / ""}).status, 2);
  EXPECT_EQ(read_file(file), "");
}

TEST_F(ProjectFile, TheSchemaRefusesAWrongValue) {
  EXPECT_FALSE(fits_schema("project", {project(R"("rules": {"lip": "loud"})")}));
}

TEST_F(ProjectFile, AnImagesKeyHoldsForItsAtlas) {
  picture_on_magenta("page.png");
  scratch.text(
      "atlas.json",
      R"({"meta": {"image": "page.png"}, "frames": {"a": {"frame": {"x": 0, "y": 0, "w": 16, "h": 16}}}})");
  project(R"("art": [{"files": "*.png", "color_key": "#ff00ff"}])");
  EXPECT_EQ(
      run({"inspect", "atlas.json", "--format", "json"}).json()["assets"][0]["frames"][0]["solid_pixels"],
      4 * 4);
}

TEST_F(ProjectFile, AFlagsNameIsNotTakenForAKeyOfTheUsers) {
  project(R"("actor": "8x8", "art": [{"files": "*", "threshold": 9}])");
  EXPECT_THAT(run({"audit"}).err, AllOf(HasSubstr(R"(did you mean "levels.actor"?)"),
                                        HasSubstr(R"(did you mean "alpha_threshold"?)")));
}

TEST_F(ProjectFile, WithAMistakeNoCheckIsUpdated) {
  const TestPath scene = scene_expecting(true);
  const std::string before = read_file(scene);
  project(R"("art": [{"files": "*.png", "alpha_treshold": 30}])");
  EXPECT_EQ(run({"check", "scene.json", "--update"}).status, 2);
  EXPECT_EQ(read_file(scene), before);
}

}  // namespace
}  // namespace hitlens::app
