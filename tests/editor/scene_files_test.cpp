#include "editor_fixture.hpp"
#include "io/installation.hpp"
#include "os/os.hpp"
#include "scene/report/report.hpp"

namespace hitlens::app {

TEST_F(Editing, UnsavedWorkIsAskedAbout) {
  drag({1, 1}, {3, 1});
  run_action(front(), "close_tab");
  editor.answer(2);  // Cancel
  EXPECT_EQ(sprite_count(editor), 2);
  run_action(front(), "quit");
  editor.answer(0);  // Save
  EXPECT_TRUE(editor.has_quit());
  EXPECT_EQ(json_file(scratch / "scene.json")["sprites"][0]["x"], 2);
}

TEST_F(Editing, AFailedSaveKeepsTheWorkAndDoesNotQuit) {
  drag({1, 1}, {3, 1});
  tab().origin.file = scratch / "no/such/folder.json";
  run_action(front(), "quit");
  editor.answer(0);
  EXPECT_FALSE(editor.has_quit());
  EXPECT_TRUE(tab().session.document.unsaved());
  EXPECT_THAT(editor.prompts.questions.at(0).text, HasSubstr("folder.json: cannot be written"));
}

TEST_F(Editing, BadFilesLeaveTheOpenSceneAlone) {
  drop_files(editor, {scratch.text("bad.json", "{")});
  drop_files(editor, {scratch.text("bad.png", "text")});
  settle();
  ASSERT_EQ(editor.prompts.questions.size(), 2U);
  EXPECT_THAT(editor.prompts.questions[0].text, HasSubstr("bad.json: line 1"));
  EXPECT_THAT(editor.prompts.questions[1].text, HasSubstr("bad.png: is not"));
  EXPECT_EQ(sprite_count(editor), 2);
}

TEST_F(Editing, AMissingImageSurvivesASaveAndCanBeRelinked) {
  open(R"({"asset": "art/gone.png", "x": 5})");
  EXPECT_THAT(text_of(body_at(editor, 0).raster->error), HasSubstr("gone.png"));
  run_action(front(), "save");
  EXPECT_EQ(json_file(scratch / "scene.json")["sprites"][0]["asset"], "art/gone.png");
  drag({6, 1}, {6, 1});
  run_action(front(), "relink");
  editor.choose_files({scratch / "ring.png"});
  settle();
  EXPECT_EQ(body_at(editor, 0).box, (Rect{5, 0, 6, 6}));
}

TEST_F(Editing, TheExportHasTheCommandsBytes) {
  drag({1, 1}, {9, 1});
  run_action(front(), "save");
  for (const ReportFormat& format : report_formats()) {
    const TestPath file = scratch / (std::string("export") + format.extension);
    run_action(front(), "export");
    editor.choose_files({file});
    settle();
    EXPECT_EQ(read_file(file), cli({"report", scratch / "scene.json", "--format", format.name}).out)
        << format.name;
  }
}

TEST_F(Editing, TheFirstStartShowsTheDemoAndLaterOnesTheLastScene) {
  Editor first;
  open_at_start(first, {});
  EXPECT_EQ(front_as<SceneWorkspace>(first).origin.file, demo_scene());
  run_action(first.front(), "save");
  EXPECT_TRUE(first.prompts.file_request) << "the demo must not be saved over";
  Editor later(scratch / "prefs");
  open_at_start(later, {});
  EXPECT_EQ(front_as<SceneWorkspace>(later).origin.file, scratch / "scene.json");
}

TEST_F(Editing, ThePickerStartsAmongTheUsersFilesAndNotHitlenssOwn) {
  open_alone(editor, demo_scene());
  const fs::path before = fs::current_path();
  const auto picker_folder_from = [&](const fs::path& current) {
    fs::current_path(current);
    run_action(front(), "add");
    return editor.prompts.file_request.value().folder;
  };
  EXPECT_TRUE(fs::equivalent(picker_folder_from(scratch / "prefs"), scratch / "prefs"));
  EXPECT_EQ(picker_folder_from(os::program_file().parent_path()), os::user_home());
  fs::current_path(before);
}

}  // namespace hitlens::app
