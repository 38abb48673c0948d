// The project file in each workspace, and the remedies that write to it.

#include "common/level_files.hpp"
#include "editor/workspaces/art/sheet_commands.hpp"
#include "editor_fixture.hpp"
#include "findings/writers.hpp"

namespace hitlens::app {

class WindowProject : public Editing {
 protected:
  /// A body of 4 x 4 in the middle of 8 x 8 pixels of magenta.
  TestPath on_magenta(const std::string& name) {
    Image image(8, 8, rgb(0xFF00FF));
    for (int i = 0; i < 16; ++i) image.at(2 + i % 4, 2 + i / 4) = rgb(0x204060);
    return scratch.png(name, image);
  }
  void write_project(const std::string& keys) {
    scratch.text("hitlens.json", R"({"format": "hitlens-project", "version": 1, )" + keys + "}");
    editor.watch_files();
    settle();
  }
  void apply_first_remedy() {
    const FoldedPtr found = finished_findings(editor).found;
    const Remedy remedy = found->groups.at(0).remedy.value();
    front().apply_remedy(remedy.project_file, remedy.entry);
  }
  std::vector<std::string> headings() { return finding_headings(finished_findings(editor)); }
  std::string exported(const char* action, const std::string& name, std::size_t type = 0) {
    EXPECT_TRUE(run_action(front(), action));
    editor.choose_files({scratch / name}, type);
    settle();
    return read_file(scratch / name);
  }
  std::string by_command(std::vector<std::string> words) {
    words.insert(words.end(), {"-o", scratch / "by-command.out"});
    cli(words);
    return read_file(scratch / "by-command.out");
  }
};

TEST_F(WindowProject, AProjectFileThatAppearsKeysTheOpenScene) {
  on_magenta("hero.png");
  open(R"({"asset": "hero.png"})");
  EXPECT_EQ(body_at(editor, 0).mask().count(), 64);
  write_project(R"("art": [{"files": "hero.png", "color_key": "#ff00ff"}])");
  EXPECT_EQ(body_at(editor, 0).mask().count(), 16);
  EXPECT_EQ(front().project()->file.filename(), "hitlens.json");
  EXPECT_FALSE(front().unsaved());
}

TEST_F(WindowProject, NoProjectLeavesItOut) {
  on_magenta("hero.png");
  write_project(R"("art": [{"files": "hero.png", "color_key": "#ff00ff"}])");
  Editor without({}, {.none = true});
  open_path(without, scratch / "hero.png");
  without.finish_work();
  EXPECT_EQ(body_at(without, 0).mask().count(), 64);
  EXPECT_EQ(without.front().project(), nullptr);
}

TEST_F(WindowProject, ASceneWithItsOwnThresholdOf1WinsOverTheProject) {
  scratch.png("glow.png", image_of({"1#"}));
  open(R"({"asset": "glow.png"})");
  write_project(R"("art": [{"files": "*.png", "alpha_threshold": 128}])");
  EXPECT_EQ(body_at(editor, 0).mask().count(), 1);
  front().set_threshold(1);
  front().commit("Threshold");
  EXPECT_EQ(body_at(editor, 0).mask().count(), 2);
  run_action(front(), "project_threshold");
  EXPECT_EQ(body_at(editor, 0).mask().count(), 1);
}

TEST_F(WindowProject, TheReportOfASceneIsTheCommands) {
  on_magenta("hero.png");
  open(R"({"asset": "hero.png"}, {"asset": "square.png"})");
  write_project(R"("art": [{"files": "hero.png", "color_key": "#ff00ff"}])");
  EXPECT_EQ(exported("export", "out.txt"), cli({"report", scratch / "scene.json"}).out);
}

TEST_F(WindowProject, PicturesOnOneKeyAreOneRowThatItsRemedySettles) {
  for (int i = 0; i < 94; ++i) on_magenta(fmt::format("art/{}.png", i));
  open_path(editor, scratch / "art");
  EXPECT_THAT(headings(), testing::ElementsAre("missing-color-key  (94): 94 files"));
  apply_first_remedy();
  EXPECT_THAT(headings(), testing::IsEmpty());
  EXPECT_EQ(cli({"lint", scratch / "art"}).status, 0);
}

TEST_F(WindowProject, UndoTakesARemedyOutAndKeepsTheUsersKeys) {
  on_magenta("hero.png");
  open(R"({"asset": "hero.png"})");
  write_project(R"("studio": 7)");
  apply_first_remedy();
  EXPECT_THAT(headings(), testing::IsEmpty());
  run_action(front(), "undo");
  EXPECT_EQ(headings().size(), 1U);
  EXPECT_EQ(json_file(scratch / "hitlens.json")["studio"], 7);
  EXPECT_FALSE(front().unsaved());
}

TEST_F(WindowProject, TheSheetLeavesOutWhatIsExcluded) {
  scratch.solid("art/hero.png", 2, 2);
  scratch.solid("art/ui/icon.png", 2, 2);
  open_path(editor, scratch / "art");
  settle();
  write_project(R"("exclude": ["art/ui/**"])");
  ASSERT_EQ(tab<ArtWorkspace>().sheet()->cells().size(), 1U);
  EXPECT_EQ(tab<ArtWorkspace>().sheet()->cells()[0].name, "hero.png");
}

TEST_F(WindowProject, TheSheetFitsTheKeyedPixels) {
  on_magenta("art/hero.png");
  write_project(R"("art": [{"files": "**/*.png", "color_key": "#ff00ff"}])");
  open_path(editor, scratch / "art");
  settle();
  tab<ArtWorkspace>().sheet()->click(0, false, false);
  fit_sheet_selection(tab<ArtWorkspace>(), {.options{FitKind::tight_box}});
  settle();
  EXPECT_EQ(json_line(json_file(scratch / "art/hero.png.hitboxes.json")["groups"]["body"]["hero"][0]["from"]),
            "[2, 2]");
}

TEST_F(WindowProject, AFoldersFindingsAreExportedAsTheCommandWritesThem) {
  for (const char* name : {"art/a.png", "art/b.png"}) on_magenta(name);
  open_path(editor, scratch / "art");
  settle();
  run_action(front(), "export_audit");
  const auto types = editor.prompts.file_request.value().types;
  ASSERT_EQ(types.size(), findings_writers().size());
  for (const FindingsWriter& writer : findings_writers()) {
    const auto type = std::ranges::find(types, writer.label, &FileRequest::Type::label) - types.begin();
    EXPECT_EQ(exported("export_audit", std::string("out-") + writer.name, type),
              by_command({"lint", scratch / "art", "--notes", "--format", writer.name}))
        << writer.name;
  }
}

TEST_F(WindowProject, AScenesListHasItsFailedChecksBesideItsLint) {
  on_magenta("hero.png");
  open(R"({"asset": "hero.png"}, {"asset": "square.png", "x": 20})",
       R"("expect": [{"a": "hero", "b": "square", "hit": true}])");
  EXPECT_THAT(headings(),
              testing::ElementsAre("missing-color-key  (1): hero.png", "check  (1): hero x square"));
  front().go_to_finding(1);
  EXPECT_EQ(selected(editor), (std::vector{0, 1}));
  EXPECT_THAT(exported("export_audit", "out.txt"),
              AllOf(HasSubstr("missing-color-key"), HasSubstr("hero x square")));
}

TEST_F(WindowProject, AScenesMissingArtIsNoCleanList) {
  open(R"({"asset": "gone.png"}, {"asset": "square.png"})");
  EXPECT_EQ(finished_findings(editor).tone, FindingList::Tone::warning);
  EXPECT_EQ(Json::parse(exported("export_audit", "out.json"))["passed"], false);
}

TEST_F(WindowProject, ARecordingIsAuditedAgainWhenItsRuleIsTurnedOff) {
  open_path(editor, scratch.text("game.jsonl", R"({"format": "hitlens-recording", "version": 1}
{"art": "s", "asset": "square.png"}
{"tick": 0, "all": [{"id": 1, "art": "s"}, {"id": 2, "art": "s", "x": 20}], "hits": [{"a": 1, "b": 2}]}
{"tick": 1}
)"));
  EXPECT_THAT(headings(), testing::ElementsAre(HasSubstr("phantom-hit")));
  run_action(front(), "last_tick");
  write_project(R"("rules": {"phantom-hit": "off"})");
  EXPECT_THAT(headings(), testing::IsEmpty());
  EXPECT_EQ(tab<ReplayWorkspace>().tick()->number, 1);
}

TEST_F(WindowProject, ItsActorComesBeforeAScenesFirstSprite) {
  write_test_map(scratch, {"0,0", "1,1"});
  open(R"({"asset": "m.tmx"}, {"asset": "square.png"})");
  tab().choices.start = "2,2";
  write_project(R"("levels": {"actor": "5x9"})");
  EXPECT_EQ(tab().level().value().listed->audit.actor, (Rect{2, 2, 5, 9}));
}

/// A floor of three solid tiles of 16 pixels, under two empty rows. The level has no start object.
class LevelTab : public WindowProject {
 protected:
  LevelTab() {
    constexpr const char* empty = "0,0,0";
    constexpr const char* solid = "1,1,1";
    drop_files(editor, {write_test_map(scratch, {empty, empty, solid})});
    settle();
  }
  [[nodiscard]] Rect probe() const { return front().stage.body(tab<LevelWorkspace>().probe()).box; }
};

TEST_F(LevelTab, ADroppedLevelLeavesTheSceneAlone) {
  EXPECT_THAT(tab_titles(editor), testing::ElementsAre("scene.json", "m.tmx"));
}

TEST_F(LevelTab, ASolidDragStopsTheProbeOnTheFloor) {
  run_action(front(), "solid_drag");
  drag(centre_of(probe()), {24, 60});
  EXPECT_EQ(probe().y + probe().h, 32);
  EXPECT_THAT(front().pair().value().sentence(), HasSubstr("only touch"));
}

TEST_F(LevelTab, UndoPutsTheProbeBack) {
  const Rect first = probe();
  drag({8, 44}, {8, 40});
  EXPECT_EQ(front().pair().value().detail.pair.verdict, Verdict::hit);
  run_action(front(), "resolve");
  EXPECT_NE(front().pair().value().detail.pair.verdict, Verdict::hit);
  for (int step = 0; step < 2; ++step) run_action(front(), "undo");
  EXPECT_EQ(probe(), first);
}

TEST_F(LevelTab, ArtThatIsDroppedOnItIsTheActor) {
  drop_files(editor, {scratch / "ring.png"}, Vec2{4, 4});
  settle();
  EXPECT_EQ(tab<LevelWorkspace>().level().value().listed->audit.actor, (Rect{4, 4, 6, 6}));
}

TEST_F(LevelTab, TheProjectGivesTheActorAndTheClosedSides) {
  write_project(R"("levels": {"actor": "5x9", "closed": ["left"]})");
  drag({20, 14}, {20, 10});
  EXPECT_EQ(size_text(probe()), "5 x 9");
  EXPECT_THAT(headings(), testing::ElementsAre(HasSubstr("leak")));
  const std::string start = fmt::format("{},{}", probe().x, probe().y);
  EXPECT_EQ(exported("export_audit", "out.json"),
            by_command({"audit", scratch / "m.tmx", "--start", start, "--format", "json"}));
}

TEST_F(LevelTab, ClosedSidesWithoutAStartAreNoCleanList) {
  write_project(R"("levels": {"closed": ["left"]})");
  const FindingList list = finished_findings(editor);
  EXPECT_EQ(list.tone, FindingList::Tone::warning);
  EXPECT_THAT(texts_of(list.found->problems), testing::ElementsAre(HasSubstr("needs an actor and a start")));
}

TEST_F(LevelTab, ItCanBeUsedInANewScene) {
  run_action(front(), "as_scene");
  settle();
  EXPECT_TRUE(body_at(editor, 0).is_level());
  EXPECT_TRUE(tab().unsaved());
}

}  // namespace hitlens::app
