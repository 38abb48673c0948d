// A recording's file: it is followed, never written, and parts of it are saved.

#include <fstream>

#include "replay_fixture.hpp"

namespace hitlens::app {

class ReplayFiles : public Replaying {
 protected:
  void game_writes(const std::string& more) {
    std::ofstream(game, std::ios::app | std::ios::binary) << more;
    notice();
  }
  void notice() {
    editor.watch_files();
    settle();
  }
};

TEST_F(ReplayFiles, ADragMovesNothingAndSaysHowToEdit) {
  const Rect recorded = body_at(editor, 0).box;
  drag({4, 4}, {30, 30});
  EXPECT_EQ(body_at(editor, 0).box, recorded);
  EXPECT_THAT(editor.prompts.status, HasSubstr("as a scene"));
}

TEST_F(ReplayFiles, ItHasNoActionThatEdits) {
  for (const char* id : {"delete", "duplicate", "hide", "pin", "nudge_up1", "round_nearest", "fit_frame"})
    EXPECT_EQ(find_action(front(), id), nullptr) << id;
}

TEST_F(ReplayFiles, DroppedArtOpensInItsOwnTab) {
  drop_files(editor, {scratch / "ring.png"});
  EXPECT_THAT(tab_titles(editor), testing::ElementsAre("game.hitlens.jsonl", "ring.png"));
}

TEST_F(ReplayFiles, AnyActionsLeaveTheRecordingAsItIs) {
  oracle::Random random(7);
  for (int i = 0; i < 1500; ++i) {
    const Action& chosen = random.from(front().actions());
    if (chosen.menu == "File" || chosen.menu.starts_with("Help")) continue;
    if (i % 7 == 0) press_at(editor, {static_cast<double>(shown() + 4), 4});
    if (i % 3 == 0) replay().seek(static_cast<std::size_t>(random.between(0, 30)));
    run_action(front(), chosen.id);
    editor.prompts = {};
    replay().advance(0.1);
    editor.poll();
  }
  EXPECT_EQ(read_file(game), replay_game::text());
}

TEST_F(ReplayFiles, NoSaveOrExportOverwritesIt) {
  for (const char* id : {"save", "export", "export_audit", "range_start", "save_range"}) {
    run_action(front(), id);
    if (!editor.prompts.file_request) continue;
    editor.choose_files({game});
    settle();
    EXPECT_EQ(std::exchange(editor.prompts.questions, {}).size(), 1U) << id;
  }
  open_alone(editor, scratch / "scene.json");
  EXPECT_FALSE(tab().save_to(game));
  EXPECT_EQ(read_file(game), replay_game::text());
}

TEST_F(ReplayFiles, AFileThatIsNoRecordingGetsAMessageInPlaceOfATab) {
  EXPECT_EQ(open_path(editor, scratch.text("other.jsonl", "{\"level\": \"info\"}\n")), nullptr);
  EXPECT_THAT(editor.prompts.questions.at(0).text, HasSubstr("other.jsonl"));
  EXPECT_EQ(shown(), 0);
  EXPECT_EQ(editor.preferences.recent_scenes().at(0), game);
}

TEST_F(ReplayFiles, ATickBecomesASceneThatOutlivesTheRecording) {
  replay().go_to(0);
  const Vec2 centre = front().view.camera.centre;
  run_shortcut(front(), "E");
  EXPECT_EQ(editor.prompts.file_request.value().name, "game-tick-15.json");
  editor.choose_files({scratch / "bug.json"});
  fs::remove(game);
  settle();
  ASSERT_THAT(tab_titles(editor), testing::ElementsAre("game.hitlens.jsonl", "bug.json"));
  EXPECT_EQ(selected(editor), (std::vector{1, 2}));  // The finding's pair is on top.
  EXPECT_EQ(front().view.camera.centre, centre);
  run_action(front(), "pin");
  run_action(front(), "save");
  EXPECT_EQ(tab().session.scene().expect.size(), 1U);
  EXPECT_EQ(cli({"check", (scratch / "bug.json").string()}).status, 0);
}

TEST_F(ReplayFiles, ARangeIsSavedAsARecording) {
  replay().seek(12);
  run_action(front(), "range_start");
  replay().seek(17);
  run_action(front(), "range_end");
  const Scene last = replay().tick_scene();
  run_action(front(), "save_range");
  EXPECT_EQ(editor.prompts.file_request.value().name, "game-12-17.hitlens.jsonl");
  editor.choose_files({scratch / "part.jsonl"});
  settle();
  ASSERT_TRUE(open_alone(editor, scratch / "part.jsonl"));
  settle();
  EXPECT_EQ(replay().tick()->run->audit_from, 12);
  run_action(front(), "last_tick");
  EXPECT_EQ(shown(), 17);
  EXPECT_EQ(front().stage.evaluation().names(), sprite_names(last));
  EXPECT_EQ(replay().audit().findings.size(), 1U);
}

TEST_F(ReplayFiles, AnEmptyFileIsWaitedOnAndFollowedFromItsEnd) {
  open_game("");

  EXPECT_EQ(shown(), -1);
  game_writes(replay_game::text(0));
  EXPECT_EQ(shown(), -1);
  const std::string torn = replay_game::tick_line(12);
  game_writes(replay_game::tick_lines(0, 12) + torn.substr(0, 9));
  EXPECT_EQ(shown(), 11);
  EXPECT_FALSE(editor.watch_files() || editor.poll() || editor.busy()) << "a torn line keeps nothing busy";
  game_writes(torn.substr(9) + replay_game::tick_lines(13, 40));
  EXPECT_EQ(shown(), 39);
  EXPECT_EQ(replay().audit().findings.size(), 1U);
  EXPECT_THAT(replay().feed().warnings(), testing::IsEmpty());

  replay().seek(5);
  game_writes(replay_game::tick_lines(40, 70));
  EXPECT_EQ(shown(), 5);
  EXPECT_EQ(replay().audit().findings.size(), 2U);
  run_action(front(), "last_tick");
  game_writes(replay_game::tick_line(70));
  EXPECT_EQ(shown(), 70);
}

TEST_F(ReplayFiles, AReplacedFileIsReadAnew) {
  replay().go_to(1);
  run_action(front(), "range_start");
  std::ofstream(game, std::ios::binary) << replay_game::text(14);
  notice();
  EXPECT_EQ(replay().recording().tick_count(), 14U);
  EXPECT_EQ(shown(), 0);
  EXPECT_TRUE(replay().audit().findings.empty());
  EXPECT_FALSE(replay().range || replay().current_finding());

  fs::remove(game);
  notice();
  EXPECT_THAT(replay().feed().warnings().at(0).text(), HasSubstr("is gone"));
  game_writes(replay_game::text(30));
  EXPECT_EQ(replay().recording().tick_count(), 30U);
  EXPECT_THAT(replay().feed().warnings(), testing::IsEmpty());
}

TEST_F(ReplayFiles, BadLinesAreListedAndTheRestOpens) {
  open_game(replay_game::text(3) + "nonsense\n" + replay_game::tick_lines(3, 6));
  EXPECT_EQ(replay().recording().tick_count(), 6U);
  EXPECT_THAT(texts_of(replay().feed().warnings()), testing::ElementsAre(HasSubstr("7")));
}

TEST_F(ReplayFiles, CancelledReadingGoesOnWhenRetried) {
  block(editor, Lane::analysis);
  std::ofstream(game, std::ios::app | std::ios::binary) << replay_game::tick_line(100);
  editor.watch_files();
  while (replay().recording().tick_count() < 101) editor.poll();
  editor.cancel_work();
  settle();
  EXPECT_TRUE(replay().feed().stopped());
  EXPECT_FALSE(replay().audit_complete());
  run_action(front(), "retry");
  settle();
  EXPECT_TRUE(replay().audit_complete());
  EXPECT_EQ(replay().audit().ticks, 101);
  EXPECT_EQ(replay().audit().findings.size(), 2U);
}

}  // namespace hitlens::app
