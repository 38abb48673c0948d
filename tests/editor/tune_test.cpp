// The Tune view of a replay: dragging, proposing, and keeping.

#include "editor/text_clipboard.hpp"
#include "editor/unfair_game.hpp"
#include "editor/workspaces/replay/tune/hitbox_drag.hpp"
#include "editor/workspaces/replay/tune/tuner.hpp"
#include "editor_fixture.hpp"

namespace hitlens::app {

/// The fly's hitbox spans (-7, -7) to (23, 23) round its art of 16 x 16, and it comes from the right.
class TuneView : public Editing {
 protected:
  TuneView() { tune(unfair_game::text({6, 6, 6})); }

  void tune(const std::string& content) {
    open_alone(editor, scratch.text("game.jsonl", content));
    run_action(front(), "tune");
    settle();
  }
  ReplayWorkspace& replay() { return tab<ReplayWorkspace>(); }
  Tuner& tuner() { return replay().tuner(); }
  std::string layer() { return tuner().gathered()->play.layers[tuner().target().layer].name; }
  std::int64_t unfair_after() { return tuner().tried().trial.after.false_hits; }
  void drag_left_side_to_the_art() { drag({-7, 8}, {0, 8}); }
  [[nodiscard]] std::string question() const { return editor.prompts.questions.at(0).title; }

  TestPath game = scratch / "game.jsonl";
  TestPath tuning = scratch / "game-tuning.json";
  TestPath check = scratch / "game-check-10.json";
};

TEST_F(TuneView, ItOpensOnTheLayerWhoseHitboxIsToBlame) {
  EXPECT_EQ(layer(), "Fly");
  EXPECT_EQ(pixel_bounds(tuner().edited_shapes()), (Rect{-7, -7, 30, 30}));
  EXPECT_EQ(tuner().tried().listed.size(), 3U);
  EXPECT_EQ(tuner().ways().before.text(), "An unfair hit at tick 10");
  EXPECT_FALSE(front().unsaved());
}

TEST_F(TuneView, ItOpensOnTheStagedFinding) {
  run_action(front(), "show_replay");
  replay().go_to(2);
  run_action(front(), "tune");
  EXPECT_EQ(tuner().ways().before.tick.number, 30);
  run_action(front(), "previous_encounter");
  run_action(front(), "show_in_replay");
  EXPECT_EQ(replay().current_finding(), 1U);
  EXPECT_FALSE(tuner().shows());
}

TEST_F(TuneView, TheCountsAndTheMarksFollowADragBeforeItEnds) {
  const auto faults_marked = [&] {
    return std::ranges::count(tune_columns(*tuner().gathered(), tuner().tried().trial, 100),
                              Ending::false_hit, &TuneColumn::becomes);
  };
  press_at(editor, {-7, 8});
  move_to(editor, {0, 8});
  EXPECT_EQ(unfair_after(), 0);
  EXPECT_EQ(faults_marked(), 0);
  EXPECT_EQ(tuner().sentence(), "This removes 3 unfair hits of 3.");
  move_to(editor, {-6, 8});
  EXPECT_EQ(unfair_after(), 3);
  EXPECT_EQ(faults_marked(), 3);
  run_shortcut(front(), "Escape");
  EXPECT_TRUE(tuner().hitboxes().empty());
}

TEST_F(TuneView, AnEncounterIsShownBothWays) {
  drag_left_side_to_the_art();
  EXPECT_EQ(tuner().ways().before.gap.value().distance, 6);
  EXPECT_EQ(tuner().ways().after.text(), "A hit at tick 17, if they go straight on");
  EXPECT_FALSE(tuner().ways().after.gap);
}

TEST_F(TuneView, ADragIsOneUndoStep) {
  drag_left_side_to_the_art();
  EXPECT_TRUE(front().unsaved());
  run_action(front(), "undo");
  EXPECT_EQ(unfair_after(), 3);
  EXPECT_FALSE(front().unsaved() || can_run(front(), "undo"));
  run_action(front(), "redo");
  EXPECT_EQ(pixel_bounds(tuner().edited_shapes()), (Rect{0, -7, 23, 30}));
  run_action(front(), "restore_shape");
  EXPECT_TRUE(tuner().hitboxes().empty());
}

TEST_F(TuneView, ProposeGivesWhatTheCommandDoes) {
  run_action(front(), "tune_circle");
  run_action(front(), "propose");
  settle();
  ASSERT_EQ(
      cli({"tune", game, "--fit", "circle", "--format", "json", "-o", scratch / "by command.json"}).status,
      0);
  ParseContext context{scratch / "by command.json"};
  EXPECT_EQ(tuner().hitboxes(), read_tuning_file(context));
  EXPECT_EQ(tuner().edited_shapes().at(0).kind, Shape::Kind::circle);
  EXPECT_EQ(unfair_after(), 0);
}

TEST_F(TuneView, AProposalForOneLayerLeavesTheOthersAsTheyWereDragged) {
  tuner().choose_target(1);
  drag({0, 8}, {3, 8});
  tuner().choose_target(0);
  run_action(front(), "propose_layer");
  settle();
  EXPECT_NE(tuner().tuned_shapes(tuner().target()), nullptr);
  tuner().choose_target(1);
  EXPECT_EQ(pixel_bounds(tuner().edited_shapes()), (Rect{3, 0, 13, 16}));
}

TEST_F(TuneView, CopyTakesTheLinesForTheGamesEngine) {
  drag_left_side_to_the_art();
  run_action(front(), "copy_code");
  EXPECT_THAT(text_clipboard().read(), HasSubstr("pygame.Rect(0, -7, 23, 30)"));
}

TEST_F(TuneView, TooFewEncountersAreNamed) {
  EXPECT_EQ(tuner().layer_remark(), "");
  tune(unfair_game::text({6}));
  EXPECT_THAT(tuner().layer_remark(), HasSubstr("Fly has too few encounters: 1 of the 3"));
}

TEST_F(TuneView, WithNoEncounterThereIsNothingToPropose) {
  tune(unfair_game::text({}));
  EXPECT_NE(tuner().gathered(), nullptr);
  EXPECT_FALSE(can_run(front(), "propose"));
}

TEST_F(TuneView, GatheringIsAJobThatCanBeCancelledAndTriedAgain) {
  open_alone(editor, game);
  settle();
  block(editor, Lane::analysis);
  run_action(front(), "tune");
  EXPECT_FALSE(tuner().is_ready());
  editor.cancel_work();
  settle();
  EXPECT_TRUE(tuner().gathering().gave_up());
  run_action(front(), "retry");
  settle();
  EXPECT_TRUE(tuner().is_ready());
}

TEST_F(TuneView, TheHitboxesOutlastAGameThatIsRecordedAgain) {
  drag_left_side_to_the_art();
  scratch.text("game.jsonl", unfair_game::text({5, 5, 5, 5}));
  editor.watch_files();
  while (tuner().tried().trial.before.false_hits != 4) settle();
  EXPECT_EQ(tuner().sentence(), "This removes 4 unfair hits of 4.");
}

TEST_F(TuneView, KeepWritesATuningThatMakesTheAuditPass) {
  const std::string recorded = read_file(game);
  drag_left_side_to_the_art();
  run_action(front(), "save");
  EXPECT_THAT(editor.prompts.questions.at(0).text,
              testing::AllOf(HasSubstr("game-tuning.json"), HasSubstr("game-check-10.json")));
  EXPECT_FALSE(front().unsaved());
  EXPECT_EQ(cli({"audit", game}).status, 1);
  EXPECT_EQ(cli({"audit", game, "--try", tuning}).status, 0);
  EXPECT_EQ(read_file(game), recorded);
}

TEST_F(TuneView, ThePinnedCheckPassesAndWouldFailWithTheGamesShapes) {
  drag_left_side_to_the_art();
  run_action(front(), "save");
  EXPECT_EQ(cli({"check", check}).status, 0);
  Json scene = Json::parse(read_file(check));
  EXPECT_EQ(scene["sprites"][1]["x"], 22);
  EXPECT_EQ(scene["sprites"][1]["collider"], "tuned");
  scene["sprites"][1]["collider"] = "game";
  EXPECT_EQ(cli({"check", scratch.text("old.json", scene.dump())}).status, 1);
}

TEST_F(TuneView, KeepPinsNothingWhenNoMomentIsMended) {
  drag({23, 8}, {20, 8});
  run_action(front(), "save");
  EXPECT_THAT(editor.prompts.questions.at(0).text, HasSubstr("No check was pinned"));
  EXPECT_TRUE(fs::exists(tuning));
}

TEST_F(TuneView, KeepAsksBeforeItReplacesAFileThatItDidNotWrite) {
  scratch.text("game-check-10.json", "mine");
  drag_left_side_to_the_art();
  run_action(front(), "save");
  ASSERT_EQ(question(), "Replace the earlier files?");
  editor.answer(0);
  editor.answer(0);
  EXPECT_EQ(read_file(check), "mine");
  drag({0, 8}, {1, 8});
  run_action(front(), "save");
  EXPECT_EQ(question(), "Kept") << "its own files are replaced with no question";
  EXPECT_EQ(Json::parse(read_file(scratch / "game-tuning-2.json"))["hitboxes"][0]["shapes"][0]["from"][0], 1);
}

TEST_F(TuneView, AKeptTuningCanBeOpened) {
  drag_left_side_to_the_art();
  run_action(front(), "save");
  editor.answer(0);
  tune(unfair_game::text({6, 6, 6}));
  run_action(front(), "open_tuning");
  editor.choose_files({tuning});
  EXPECT_EQ(unfair_after(), 0);
}

TEST_F(TuneView, ClosingAsksAboutUnsavedHitboxesFromTheReplayToo) {
  drag_left_side_to_the_art();
  run_action(front(), "show_replay");
  run_action(front(), "close_tab");
  ASSERT_EQ(question(), "Save the changes?");
  editor.answer(0);
  editor.answer(0);
  EXPECT_TRUE(fs::exists(tuning));
  EXPECT_EQ(editor.tab_of(game), nullptr);
}

TEST_F(TuneView, UnsavedHitboxesAreRecoveredAfterACrash) {
  const fs::path preferences = scratch.text("other/keep", "").parent_path();
  {
    Editor crashed(preferences);
    open_path(crashed, game);
    front_as<ReplayWorkspace>(crashed).tuner().replace_hitboxes(
        {{"Fly", std::nullopt, {Shape::of({1, 1, 14, 14})}}}, "Edit");
    crashed.watch_files();
    const auto is_written = [&] {
      return std::ranges::any_of(fs::directory_iterator(preferences / "recovery"),
                                 [](const auto& slot) { return fs::exists(slot.path() / "scene.json"); });
    };
    while (!is_written()) std::this_thread::yield();
  }
  Editor next(preferences);
  offer_recovery(next);
  next.answer(0);
  next.finish_work();
  EXPECT_TRUE(next.front().unsaved());
  EXPECT_EQ(pixel_bounds(front_as<ReplayWorkspace>(next).tuner().edited_shapes()), (Rect{1, 1, 14, 14}));
}

TEST(HitboxDrag, ABoxIsTakenByASideACornerOrItsMiddle) {
  const auto dragged = [](Vec2 at, Vec2 by) {
    return pixel_bounds(hitbox_drag_at({Shape::of({0, 0, 10, 10})}, at, 1)(by));
  };
  EXPECT_EQ(dragged({10, 3}, {2, 5}), (Rect{0, 0, 12, 10}));
  EXPECT_EQ(dragged({0, 0}, {2, 5}), (Rect{2, 5, 8, 5}));
  EXPECT_EQ(dragged({5, 5}, {2, 5}), (Rect{2, 5, 10, 10}));
  EXPECT_EQ(dragged({0, 5}, {50, 0}), (Rect{9, 0, 1, 10})) << "it never turns inside out";
  EXPECT_FALSE(hitbox_drag_at({Shape::of({0, 0, 10, 10})}, {12, 5}, 1));
}

TEST(HitboxDrag, AnyPointOfACirclesOutlineSetsItsRadius) {
  EXPECT_EQ(hitbox_drag_at({{Shape::Kind::circle, {{0, 0}}, 10}}, {-6, -8}, 1)({3, 4}).at(0).radius, 5);
}

}  // namespace hitlens::app
