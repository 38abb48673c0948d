#include "common/process.hpp"
#include "editor_fixture.hpp"

namespace hitlens::app {

class Safekeeping : public Editing {
 protected:
  void change_on_disk(int ring_x) {
    scratch.scene(R"({"asset": "square.png"}, {"asset": "ring.png", "x": )" + std::to_string(ring_x) + "}");
    editor.watch_files();
  }
  [[nodiscard]] std::vector<fs::path> kept_files() const {
    std::vector<fs::path> files;
    walk_folder(
        scratch / "prefs/recovery", [&](const TestPath& kept) { files.push_back(kept); },
        [](const Diagnostic&) {});
    return files;
  }
  /// Edits in another editor, which then ends without a word once the work is kept.
  Scene lose_work(const std::function<void(Editor&)>& edit) {
    Editor doomed(scratch / "prefs");
    open_alone(doomed, file);
    doomed.finish_work();
    select(doomed, {0});
    edit(doomed);
    doomed.finish_work();
    const std::size_t before = kept_files().size();
    doomed.watch_files();
    EXPECT_TRUE(eventually([&] { return kept_files().size() > before; }));
    Editor beside(scratch / "prefs");
    offer_recovery(beside);
    EXPECT_TRUE(beside.prompts.questions.empty()) << "a running window's work is not offered";
    return front_as<SceneWorkspace>(doomed).session.scene();
  }
  static Scene with_ids_of(const Scene& known, Scene scene) {
    keep_ids(scene, known);
    return scene;
  }
  void start_again() {
    EXPECT_TRUE(eventually([&] { return !abandoned_work(editor.preferences.folder()).empty(); }));
    open_at_start(editor, {});
    settle();
  }

  TestPath file = scratch / "scene.json";
};

TEST_F(Safekeeping, ACleanSceneIsReloadedAndKeepsItsSelection) {
  select(editor, {1});
  change_on_disk(100);
  EXPECT_EQ(position(1).x, 100);
  EXPECT_EQ(selected(editor), std::vector{1});
  EXPECT_TRUE(editor.prompts.questions.empty());
  EXPECT_FALSE(front().unsaved());
}

TEST_F(Safekeeping, ItsOwnSaveAndAMereTouchChangeNothing) {
  drag({1, 1}, {3, 1});
  run_action(front(), "save");
  EXPECT_FALSE(editor.watch_files());
  drag({3, 1}, {4, 1});
  write_file(file, read_file(file));
  editor.watch_files();
  EXPECT_TRUE(editor.prompts.questions.empty());
  EXPECT_EQ(position(0).x, 3);
}

TEST_F(Safekeeping, AnEditedSceneIsAskedAboutAndReloadingCanBeUndone) {
  drag({1, 1}, {3, 1});
  change_on_disk(100);
  ASSERT_EQ(editor.prompts.questions.size(), 1U);
  EXPECT_EQ(position(1).x, 10);
  editor.answer(0);
  EXPECT_EQ(std::pair(position(0).x, position(1).x), std::pair(0.0, 100.0));
  EXPECT_FALSE(front().unsaved());
  run_action(front(), "undo");
  EXPECT_EQ(std::pair(position(0).x, position(1).x), std::pair(2.0, 10.0));
}

TEST_F(Safekeeping, KeepingMineKeepsTheirsBesideIt) {
  drag({1, 1}, {3, 1});
  change_on_disk(100);
  editor.answer(1);
  editor.watch_files();
  EXPECT_TRUE(editor.prompts.questions.empty());
  run_action(front(), "save");
  EXPECT_EQ(json_file(file)["sprites"][1]["x"], 10);
  EXPECT_EQ(json_file(scratch / "scene.json.orig")["sprites"][1]["x"], 100);
  EXPECT_THAT(editor.prompts.status, HasSubstr("scene.json.orig"));
}

TEST_F(Safekeeping, AHalfWrittenOrDeletedFileLeavesTheSceneOpenAndUnsaved) {
  scratch.text("scene.json", R"({"sprites": [)");
  editor.watch_files();
  EXPECT_THAT(editor.prompts.status, HasSubstr("scene.json: line 1"));
  change_on_disk(100);
  EXPECT_FALSE(front().unsaved());
  fs::remove(file);
  editor.watch_files();
  EXPECT_EQ(position(1).x, 100);
  EXPECT_TRUE(front().unsaved());
}

TEST_F(Safekeeping, AHitboxFileIsFollowedToo) {
  scratch.text("ring.png.hitboxes.json",
               R"({"groups": {"hit": {"ring": [{"type": "rect", "from": [0, 0], "to": [2, 2]}]}}})");
  editor.watch_files();
  select(editor, {1});
  EXPECT_EQ(current_shapes(editor).size(), 1U);
}

TEST_F(Safekeeping, AFileWithCommentsChangesOnlyOnASaveAndIsThenKept) {
  open(
      "// The hero.\n"
      R"({"Asset": "SQUARE.png",})");
  const std::string original = read_file(file);
  editor.watch_files();
  run_action(front(), "quit");
  EXPECT_TRUE(editor.has_quit());
  EXPECT_EQ(read_file(file), original);
  run_action(front(), "save");
  EXPECT_EQ(json_file(file)["sprites"][0]["asset"], "square.png");
  EXPECT_EQ(read_file(scratch / "scene.json.orig"), original);
}

TEST_F(Safekeeping, SaveAsRewritesAssetPathsAndSparesTheArt) {
  fs::create_directories(scratch / "levels/one");
  ASSERT_TRUE(tab().save_to(scratch / "levels/one/copy.json"));
  EXPECT_EQ(json_file(tab().origin.file)["sprites"][1]["asset"], "../../ring.png");
  EXPECT_FALSE(tab().save_to(scratch / "ring.png"));
  EXPECT_THAT(editor.prompts.questions.at(0).text, HasSubstr("is one of the inputs"));
}

TEST_F(Safekeeping, LostWorkComesBackWithItsHitboxesAndUnknownKeys) {
  open(R"({"asset": "square.png"})", R"("studio": {"level": 4})");
  const Scene lost = lose_work([](Editor& e) {
    nudge_by(e, {7, 0});
    run_action(e.front(), "fit_frame");
  });
  ASSERT_FALSE(lost.rules.hitboxes.empty());
  start_again();
  ASSERT_EQ(editor.prompts.questions.size(), 1U);
  editor.answer(0);
  EXPECT_EQ(tab().session.scene(), with_ids_of(tab().session.scene(), lost));
  EXPECT_EQ(editor.title(), "scene.json * - hitlens");
  EXPECT_EQ(kept_files().size(), 1U) << "until it is saved";

  run_action(front(), "save");
  EXPECT_EQ(json_file(file)["sprites"][0]["x"], 7);
  EXPECT_TRUE(fs::exists(scratch / "square.png.hitboxes.json"));
  EXPECT_FALSE(fs::exists(scratch / "scene.json.orig"));
  EXPECT_TRUE(kept_files().empty());
}

TEST_F(Safekeeping, LostWorkWaitsUntilItIsDiscarded) {
  lose_work([](Editor& e) { nudge_by(e, {7, 0}); });
  start_again();
  editor.answer(editor.prompts.questions.at(0).on_escape);
  start_again();
  editor.answer(1);
  EXPECT_TRUE(kept_files().empty());
  EXPECT_EQ(position(0).x, 0);
}

TEST_F(Safekeeping, RecoveringOverANewerFileKeepsThatFile) {
  lose_work([](Editor& e) { nudge_by(e, {7, 0}); });
  change_on_disk(100);
  start_again();
  EXPECT_THAT(editor.prompts.questions.at(0).text, HasSubstr("has changed since"));
  editor.answer(0);
  run_action(front(), "save");
  EXPECT_EQ(json_file(scratch / "scene.json.orig")["sprites"][1]["x"], 100);
}

TEST_F(Safekeeping, AnUntitledSceneIsRecoveredAndQuittingForgetsIt) {
  const Scene lost = lose_work([&](Editor& e) {
    new_scene(e);
    drop_files(e, {scratch / "ring.png"});
  });
  start_again();
  editor.answer(0);
  EXPECT_EQ(tab().session.scene(), with_ids_of(tab().session.scene(), lost));
  EXPECT_EQ(editor.title(), "untitled * - hitlens");
  run_action(front(), "quit");
  editor.answer(1);  // Discard
  EXPECT_TRUE(kept_files().empty());
}

TEST_F(Safekeeping, DamagedRecoveryDataIsNamedAndNotRemovedUnasked) {
  scratch.text("prefs/recovery/a/scene.json", "{");
  // With the system's own separators, as the message has them.
  const fs::path damaged = fs::path(scratch / "prefs") / "recovery" / "a" / "scene.json";
  offer_recovery(editor);
  EXPECT_THAT(editor.prompts.questions.at(0).text, HasSubstr(damaged.string() + ": line 1"));
  editor.answer(editor.prompts.questions[0].on_escape);
  EXPECT_TRUE(fs::exists(damaged));
}

TEST_F(Safekeeping, SavingOnlyTheHitboxesLeavesTheRestUnsaved) {
  const std::string before = read_file(file);
  const auto fit_and_save = [&](int place) {
    select(editor, {place});
    run_action(front(), "fit_frame");
    settle();
    EXPECT_TRUE(run_action(front(), "save_hitboxes"));
    editor.watch_files();
    EXPECT_TRUE(editor.prompts.questions.empty());
  };
  fit_and_save(0);
  EXPECT_FALSE(front().unsaved());
  drop_files(editor, {scratch.solid("new.png", 2, 2)});
  settle();
  fit_and_save(2);
  write_file(file, before);  // As a checkout does: no change.
  fit_and_save(1);
  EXPECT_TRUE(front().unsaved());
  EXPECT_TRUE(fs::exists(scratch / "ring.png.hitboxes.json"));
  EXPECT_EQ(read_file(file), before);
}

TEST_F(Safekeeping, AddedArtsHitboxFileIsCopiedOnlyIfSomeoneElseChangedIt) {
  const std::string boxed = R"({"groups": {"hit": {"%": [{"type": "rect", "from": [0, 0], "to": [2, 2]}]}}})";
  for (const std::string name : {"mine", "theirs"}) {
    const std::string hitbox_file = name + ".png.hitboxes.json";
    scratch.text(hitbox_file, std::string(boxed).replace(boxed.find('%'), 1, name));
    drop_files(editor, {scratch.solid(name + ".png", 4, 4)});
    settle();
    run_action(front(), "fit_frame");
    settle();
    if (name == "theirs") scratch.text(hitbox_file, R"({"groups": {"other": {}}})");
    run_action(front(), "save");
    EXPECT_EQ(fs::exists(scratch / (hitbox_file + ".orig")), name == "theirs");
  }
}

}  // namespace hitlens::app
