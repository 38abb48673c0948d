// Ways in which the editor could lose what the user did or asked for.

#include "common/process.hpp"
#include "editor_fixture.hpp"
#include "scene/scene_file.hpp"

namespace hitlens::app {

class LostWork : public Editing {
 protected:
  static void export_report(Editor& e, const TestPath& file) {
    run_action(e.front(), "export");
    e.choose_files({file});
  }
};

TEST_F(LostWork, RecoveryDoesNotWaitForAnalysisAndQuittingDoesNotEither) {
  block(editor, Lane::analysis);
  select(editor, {0});
  nudge_by(editor, {8, 0});
  editor.watch_files();
  EXPECT_TRUE(eventually([&] {
    bool kept = false;
    walk_folder(
        scratch / "prefs/recovery",
        [&](const TestPath& file) { kept = json_file(file)["sprites"][0]["x"] == 8; },
        [](const Diagnostic&) {});
    return kept;
  }));
  run_action(front(), "quit");
  editor.answer(1);  // Discard
  EXPECT_TRUE(editor.has_quit());
}

TEST_F(LostWork, QuitWaitsForTheExportOfAClosedTab) {
  block(editor, Lane::exporting);
  export_report(editor, scratch / "report.txt");
  run_action(front(), "close_tab");
  run_action(front(), "quit");
  EXPECT_FALSE(editor.has_quit());
  *gate = true;
  settle();
  EXPECT_TRUE(editor.has_quit());
  EXPECT_THAT(read_file(scratch / "report.txt"), HasSubstr("2 sprites"));
}

TEST_F(LostWork, AnEditorThatEndsWritesItsExportsAndStopsItsLint) {
  {
    Editor brief;
    open_alone(brief, scratch / "scene.json");
    brief.finish_work();
    block(brief, Lane::exporting);
    export_report(brief, scratch / "report.txt");
    EXPECT_EQ(brief.front().findings().found, nullptr);
    *gate = true;
  }
  EXPECT_TRUE(fs::exists(scratch / "report.txt"));
}

TEST_F(LostWork, AnExportThatFailsOrIsCancelledSaysSo) {
  block(editor, Lane::exporting);
  export_report(editor, scratch / "cancelled.txt");
  editor.cancel_work();
  settle();
  EXPECT_EQ(editor.prompts.status, "The export of cancelled.txt was cancelled");
  EXPECT_FALSE(fs::exists(scratch / "cancelled.txt"));

  export_report(editor, scratch / "no/folder.txt");
  run_action(front(), "quit");
  settle();
  EXPECT_THAT(editor.prompts.questions.at(0).text, HasSubstr("folder.txt: cannot be written"));
  editor.answer(0);
  settle();
  EXPECT_FALSE(editor.has_quit());
}

TEST_F(LostWork, WorkDoneWhileQuitWaitsKeepsTheWindowOpen) {
  block(editor, Lane::exporting);
  run_action(front(), "quit");
  drag({1, 1}, {3, 1});
  *gate = true;
  settle();
  EXPECT_FALSE(editor.has_quit());
}

TEST_F(LostWork, ACancelledLintCanBeTriedAgain) {
  block(editor, Lane::analysis);
  EXPECT_EQ(front().findings().advice, "Working it out...");
  front().jobs.cancel();
  settle();

  EXPECT_EQ(front().findings().advice, "This was cancelled.");
  run_action(front(), "retry");
  EXPECT_NE(finished_findings(editor).found, nullptr);
}

TEST_F(LostWork, AFailedAnalysisGivesItsCause) {
  for (const bool quick : {true, false}) {
    const auto ask = [&] {
      return front().analyses.ask({"Failing"}, quick ? 1 : 2, [&] {
        return Plan{quick, [](Progress&) -> int { throw std::bad_alloc(); }};
      });
    };
    ask();
    settle();
    EXPECT_EQ(ask().why_absent(), "This could not be worked out: there is not enough memory");
  }
}

TEST_F(LostWork, CancelledArtCanBeLoadedAgain) {
  open_alone(editor, scratch / "scene.json");
  editor.cancel_work();
  settle();
  EXPECT_THAT(text_of(body_at(editor, 0).raster->error), HasSubstr("cancelled"));
  run_action(front(), "retry");
  settle();
  EXPECT_EQ(body_at(editor, 0).mask().count(), 16);
}

TEST_F(LostWork, PinningAnotherFrameAddsACheck) {
  scratch.png("sheet.png", image_of({"#..#"}));
  open(R"({"asset": "sheet.png", "grid": {"w": 2, "h": 1}}, {"asset": "square.png", "x": -3})");
  for (const char* id : {"pin", "step", "pin", "pin", "save"}) ASSERT_TRUE(run_action(front(), id));
  const Json saved = json_file(scratch / "scene.json");
  EXPECT_EQ(saved["version"], 2);
  EXPECT_EQ(json_line(saved["expect"]),
            R"([{"a": "sheet", "b": "square", "verdict": "hit", "overlap_pixels": 1}, )"
            R"({"a": "sheet", "b": "square", "frame_a": 1, "verdict": "boxes_only", "gap": 0}])");
  EXPECT_THAT(cli({"check", scratch / "scene.json"}).out, HasSubstr("2 passed"));

  // The first is judged on the scene's own frame, although the timeline shows the other.
  const auto results = tab().check_results();
  EXPECT_EQ(std::ranges::count(*results, CheckResult::Status::passed, &CheckResult::status), 2);
  for (const int index : {0, 1}) {
    tab().go_to_check(results->at(index).check);
    EXPECT_EQ(body_at(editor, 0).raster->frame, index);
  }
}

TEST_F(LostWork, FramesThatShareANameEachGetTheirOwnFit) {
  scratch.png("s.png", image_of({"#.##"}));
  scratch.text("dup.xml",
               R"(<TextureAtlas imagePath="s.png"><SubTexture name="idle" x="0" y="0" width="2" height="1"/>
                             <SubTexture name="idle" x="2" y="0" width="2" height="1"/></TextureAtlas>)");
  open(R"({"asset": "dup.xml"})");
  select(editor, {0});
  run_action(front(), "fit_frames");
  settle();
  run_action(front(), "collider");
  for (const int solid : {1, 2}) {
    EXPECT_EQ(body_at(editor, 0).mask().count(), solid);
    EXPECT_EQ(signed_area(current_shapes(editor).at(0).outline()), solid);
    run_action(front(), "step");
  }
}

TEST_F(LostWork, ASaveKeepsAbsolutePathsAndLongNumbers) {
  const std::string square = scratch / "square.png";
  const std::string number = "12345678901234567890123";
  scratch.text("square.png.hitboxes.json", R"({"id": )" + number + R"(, "groups": {}})");
  open(R"({"asset": ")" + square + R"(", "mask_asset": ")" + square + R"(", "id": )" + number + "}",
       R"("id": )" + number);
  select(editor, {0});
  run_action(front(), "fit_frame");
  settle();
  run_action(front(), "save");
  EXPECT_THAT(read_file(scratch / "scene.json"),
              AllOf(HasSubstr(R"("asset": ")" + square), HasSubstr(R"("mask_asset": ")" + square),
                    HasSubstr(number + "}"), HasSubstr(number + ",")));
  EXPECT_THAT(read_file(scratch / "square.png.hitboxes.json"),
              AllOf(HasSubstr(number), HasSubstr("polygon")));
}

TEST_F(LostWork, TwoWindowsBothAddToTheRecentScenes) {
  Preferences other(scratch / "prefs");
  editor.preferences.remember_scene("/one.json");
  other.remember_scene("/two.json");
  EXPECT_THAT(Preferences(scratch / "prefs").recent_scenes(),
              testing::ElementsAre("/two.json", "/one.json", scratch / "scene.json"));
}

}  // namespace hitlens::app
