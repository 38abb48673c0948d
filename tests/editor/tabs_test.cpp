// Several documents at once: opening, going between, closing and recovering them.

#include "common/level_files.hpp"
#include "common/process.hpp"
#include "editor_fixture.hpp"
#include "replay_game.hpp"

namespace hitlens::app {

using testing::ElementsAre;

class Tabs : public Editing {
 protected:
  TestPath other_scene() { return scratch.text("other.json", R"({"sprites": [{"asset": "square.png"}]})"); }
  void open_and_settle(const std::vector<fs::path>& files) {
    open_files(editor, files);
    settle();
  }
  void nudge_first_sprite() {
    select(editor, {0});
    run_shortcut(front(), "Right");
  }
};

TEST_F(Tabs, EachKindOfFileGetsItsOwnWorkspace) {
  scratch.solid("art/a.png", 2, 2);
  open_and_settle(
      {scratch.text("game.jsonl", replay_game::text(3)), scratch / "art", write_test_map(scratch, {"1"})});
  open_and_settle({scratch / "ring.png"});
  EXPECT_THAT(tab_titles(editor), ElementsAre("scene.json", "game.jsonl", "art", "m.tmx", "ring.png"));
  std::vector<Pane> middles;
  for (const auto& open : editor.tabs()) middles.push_back(open->panes().middle);
  EXPECT_THAT(middles, ElementsAre(Pane::scene_canvas, Pane::replay_canvas, Pane::art_sheet,
                                   Pane::level_canvas, Pane::art_canvas));
}

TEST_F(Tabs, NoWorkspaceGivesAnIdOrAKeyTwoMeanings) {
  scratch.solid("art/a.png", 2, 2);
  open_and_settle(
      {scratch.text("game.jsonl", replay_game::text(3)), scratch / "art", write_test_map(scratch, {"1"})});
  open_and_settle({scratch / "ring.png"});
  open_and_settle({scratch.text("tuned.jsonl", replay_game::text(3))});
  run_action(front(), "tune");
  // The keys of each of these are those of another action, which gets them only when this one is disabled.
  const std::set<std::string> sharing{"copy_shapes", "paste_shapes", "toggle_sheet", "keep_tuning"};
  for (const auto& open : editor.tabs()) {
    std::set<std::string_view> seen;
    for (const Action& entry : open->actions()) {
      EXPECT_TRUE(seen.insert(entry.id).second) << open->name() << ": " << entry.id;
      for (const auto keys : split(entry.shortcuts, ' '))
        EXPECT_TRUE(keys.empty() || sharing.contains(entry.id) || seen.insert(keys).second)
            << open->name() << ": " << keys;
    }
  }
}

TEST_F(Tabs, SeveralFilesOfArtOpenAsOneScene) {
  open_and_settle({scratch / "ring.png", scratch / "square.png"});
  EXPECT_THAT(tab_titles(editor), ElementsAre("scene.json", "untitled *"));
  EXPECT_EQ(sprite_count(editor), 2);
}

TEST_F(Tabs, ArtThatIsNamedWithASceneJoinsIt) {
  open_and_settle({other_scene(), scratch / "ring.png"});
  EXPECT_THAT(sprite_names(tab().session.scene()), ElementsAre("square", "ring"));
}

TEST_F(Tabs, ArtThatIsNamedWithALevelIsItsProbe) {
  open_and_settle({write_test_map(scratch, {"0", "1"}), scratch / "ring.png"});
  EXPECT_EQ(front().stage.evaluation().name(tab<LevelWorkspace>().probe()), "ring");
}

TEST_F(Tabs, ArtOpensOnAGroupThatItHoldsItself) {
  open_and_settle(
      {scratch.text("boxer.json", R"({"frames": {"idle": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}},
    "meta": {"image": "square.png",
             "slices": [{"name": "fist", "keys": [{"frame": 0, "bounds": {"x": 0, "y": 0, "w": 2, "h": 2}}]}]}})")});
  EXPECT_EQ(tab<ArtWorkspace>().hitbox_tool.settings().group, "fist");
}

TEST_F(Tabs, AFileThatIsOpenIsNotOpenedAgain) {
  open_and_settle({other_scene(), scratch / "prefs/../scene.json"});
  EXPECT_THAT(tab_titles(editor), ElementsAre("scene.json", "other.json"));
  EXPECT_EQ(front().name(), "scene.json");
}

TEST_F(Tabs, AProjectFileOpensItsFolder) {
  open_and_settle({scratch.text("game/hitlens.json", R"({"format": "hitlens-project", "version": 1})")});
  EXPECT_THAT(tab_titles(editor), ElementsAre("scene.json", "game"));
}

TEST_F(Tabs, AFileThatIsNotThereGetsNoTab) {
  open_and_settle({scratch / "gone.png"});
  EXPECT_THAT(editor.prompts.questions.at(0).text, HasSubstr("gone.png"));
  EXPECT_THAT(tab_titles(editor), ElementsAre("scene.json"));
}

TEST_F(Tabs, EachHasItsOwnHistory) {
  nudge_first_sprite();
  open_and_settle({other_scene()});
  EXPECT_FALSE(run_shortcut(front(), "Ctrl+Z"));
  nudge_first_sprite();
  run_shortcut(front(), "Ctrl+Tab");
  run_shortcut(front(), "Ctrl+Z");
  EXPECT_THAT(tab_titles(editor), ElementsAre("scene.json", "other.json *"));
}

TEST_F(Tabs, ClosingTheLastLeavesABlankSceneThatTheNextFileReplaces) {
  run_shortcut(front(), "Ctrl+W");
  EXPECT_THAT(tab_titles(editor), ElementsAre("untitled"));
  open_and_settle({other_scene()});
  EXPECT_THAT(tab_titles(editor), ElementsAre("other.json"));
}

TEST_F(Tabs, QuittingAsksAboutEachUnsavedOne) {
  nudge_first_sprite();
  open_and_settle({other_scene()});
  nudge_first_sprite();
  run_shortcut(front(), "Ctrl+Q");
  EXPECT_THAT(editor.prompts.questions.at(0).text, HasSubstr("other.json"));
  editor.answer(0);  // Save
  EXPECT_THAT(editor.prompts.questions.at(0).text, HasSubstr("scene.json"));
  editor.answer(2);  // Cancel
  EXPECT_FALSE(editor.has_quit());
  EXPECT_THAT(tab_titles(editor), ElementsAre("scene.json *", "other.json"));
}

TEST_F(Tabs, ASceneIsNotSavedOverAnotherTabsFile) {
  open_and_settle({other_scene()});
  EXPECT_FALSE(tab().save_to(scratch / "scene.json"));
  EXPECT_THAT(editor.prompts.questions.at(0).text, HasSubstr("open in another tab"));
}

TEST_F(Tabs, RecoveryBringsBackEveryTab) {
  const fs::path preferences = scratch / "prefs";
  {
    Editor doomed(preferences);
    open_path(doomed, other_scene());
    select(doomed, {0});
    nudge_by(doomed, {7, 0});
    open_path(doomed, scratch / "ring.png");
    doomed.finish_work();
    run_action(doomed.front(), "fit_frame");
    doomed.finish_work();
    doomed.watch_files();
    ASSERT_TRUE(eventually([&] {
      int kept = 0;
      for (const auto& slot : fs::directory_iterator(preferences / "recovery"))
        kept += fs::exists(slot.path() / "scene.json") ? 1 : 0;
      return kept == 2;
    }));
  }
  offer_recovery(editor);
  for (int slot = 0; slot < 2; ++slot) editor.answer(0);
  settle();
  EXPECT_THAT(tab_titles(editor), testing::UnorderedElementsAre("scene.json", "other.json *", "ring.png *"));
  open_path(editor, scratch / "ring.png");
  EXPECT_FALSE(current_shapes(editor).empty());
  open_path(editor, scratch / "other.json");
  EXPECT_EQ(position(0).x, 7);
}

TEST_F(Tabs, TheRecoveryFileOfRelease11Restores) {
  const std::string square = sprite_at(editor, 0).appearance.asset.path;
  const FileStamp stamp = stamp_of(scratch / "scene.json");
  Json record{{"file", tab().file().string()}, {"stamp", {stamp.inode, stamp.size, stamp.modified_ns}}};
  record["hitboxes"][square] =
      R"({"groups": {"hit": {"square": [{"type": "rect", "from": [0, 0], "to": [2, 2]}]}}})";
  record["hitboxes_before"][square] = R"({"groups": {}})";
  scratch.text("prefs/recovery/a/scene.json",
               R"({"format": "hitlens-scene", "version": 1, "alpha_threshold": 1,
    "sprites": [{"name": "square", "asset": "../../../square.png", "x": 7, "y": 0}], "hitlens_recovery": )" +
                   json_line(record) + "}");
  offer_recovery(editor);
  editor.answer(0);
  settle();
  select(editor, {0});
  EXPECT_THAT(tab_titles(editor), ElementsAre("scene.json *"));
  EXPECT_EQ(position(0).x, 7);
  EXPECT_EQ(current_shapes(editor), Shapes{Shape::of({0, 0, 2, 2})});
}

}  // namespace hitlens::app
