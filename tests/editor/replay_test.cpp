// Moving through a recording.

#include "editor/workspaces/replay/replay_commands.hpp"
#include "editor/workspaces/replay/track_marks.hpp"
#include "replay_fixture.hpp"

namespace hitlens::app {

TEST_F(Replaying, TheFirstTickShowsWithItsArtBeforeAnyJobEnds) {
  block(editor, Lane::loading);
  ASSERT_TRUE(open_path(editor, scratch.text("any.name", replay_game::text(20'000))));
  EXPECT_EQ(shown(), 0);
  EXPECT_EQ(body_at(editor, 1).box, (Rect{60, 0, 8, 8}));
  EXPECT_TRUE(body_at(editor, 1).raster->usable());
  EXPECT_LT(replay().recording().tick_count(), 20'000U);
  EXPECT_FALSE(replay().audit_complete());
  EXPECT_EQ(editor.title(), "any.name - hitlens");
}

TEST_F(Replaying, EveryWayToATickShowsTheSameSceneAndTrail) {
  for (int i = 0; i < 45; ++i) run_shortcut(front(), "Right");
  const Scene stepped = replay().tick_scene();
  for (const std::size_t from : {99U, 44U, 46U, 0U, 20U}) {
    replay().seek(from);
    replay().seek(45);
    EXPECT_EQ(replay().tick_scene(), stepped);
    ASSERT_EQ(replay().trail().size(), 30U);
    EXPECT_EQ(replay().trail().front().tick(), 16);
    EXPECT_EQ(replay().trail().back().find(1)->sprite.position, (Vec2{45, 0}));
  }

  EXPECT_FALSE(front().unsaved());
}

TEST_F(Replaying, PlayKeepsTheGamesPaceAndStopsAtTheEnd) {
  run_shortcut(front(), "Space");

  replay().advance(0.21);
  EXPECT_EQ(shown(), 10);
  EXPECT_TRUE(body_at(editor, 2).raster->usable()) << "new art is there in the tick that first shows it";
  run_action(front(), "replay_faster");
  replay().advance(0.1);
  EXPECT_EQ(shown(), 20);
  replay().advance(60);
  EXPECT_EQ(shown(), 99);
  EXPECT_FALSE(replay().moving());
  EXPECT_FALSE(editor.busy());
  run_shortcut(front(), "Space");
  EXPECT_EQ(shown(), 0);
}

TEST_F(Replaying, SkippedTicksTakeTheirTimeAndCanBeTyped) {
  open_game(replay_game::text(1) + replay_game::tick_line(25) + replay_game::text(5));
  replay().set_playing(true);
  replay().advance(0.45);
  EXPECT_EQ(shown(), 0);
  replay().advance(0.06);
  EXPECT_EQ(shown(), 25);
  go_to_typed_tick(replay(), " 24 ");
  EXPECT_EQ(shown(), 0);
  EXPECT_EQ(editor.prompts.status, "There is no tick 24");
  go_to_typed_tick(replay(), "2:3");
  EXPECT_EQ(replay().index(), 5U);
  EXPECT_EQ(replay().trail().size(), 4U) << "a trail does not reach into the run before";
  go_to_typed_tick(replay(), "-9");
  EXPECT_EQ(replay().index(), 2U);
  go_to_typed_tick(replay(), "soon");
  EXPECT_THAT(editor.prompts.status, HasSubstr("is no tick"));
  go_to_typed_tick(replay(), "1e300");
  EXPECT_EQ(replay().index(), 6U);
}

TEST_F(Replaying, AFindingIsStagedSelectedAndInView) {
  ASSERT_TRUE(replay().audit_complete());
  ASSERT_EQ(replay().audit().findings.size(), 2U);
  front().view.camera.centre = {9000, 9000};
  run_shortcut(front(), "]");
  EXPECT_EQ(shown(), 15);
  EXPECT_EQ(replay().current_finding(), 0U);
  EXPECT_EQ(front().pair().value().b.id, sprite_id_of(3));
  EXPECT_TRUE(front().view.camera.visible().contains({15, 0}));
  EXPECT_TRUE(front().view.camera.visible().contains({18, 33}));
  run_shortcut(front(), "]");
  EXPECT_EQ(shown(), 61);
  EXPECT_FALSE(run_action(front(), "next_finding"));
  replay().seek(63);
  EXPECT_EQ(replay().current_finding(), std::nullopt);
  EXPECT_EQ(replay().tick_findings(), std::vector<std::size_t>{1});
  replay().seek(64);
  EXPECT_TRUE(replay().tick_findings().empty());
  run_shortcut(front(), "[");
  EXPECT_EQ(shown(), 61);
}

TEST_F(Replaying, HitsAreThoseOfTheSelectedSpriteOrAny) {
  run_action(front(), "next_hit");
  EXPECT_EQ(shown(), 15);
  run_action(front(), "next_hit");
  EXPECT_EQ(shown(), 58);
  replay().seek(0);
  select_game_sprite(2);
  run_action(front(), "next_hit");
  EXPECT_EQ(shown(), 58);
  EXPECT_THAT(editor.prompts.status, HasSubstr("game.py:9"));
  run_action(front(), "previous_hit");
  EXPECT_EQ(shown(), 58);
  EXPECT_THAT(editor.prompts.status, HasSubstr("no earlier hit"));
}

TEST_F(Replaying, TheSelectionComesBackWithItsSprite) {
  replay().seek(12);
  select_game_sprite(3);
  replay().seek(50);
  EXPECT_TRUE(front().selection.empty());
  run_action(front(), "previous_hit");
  EXPECT_EQ(shown(), 15);
  EXPECT_EQ(front().selection.only(), sprite_id_of(3));
}

TEST_F(Replaying, TheViewFollowsTheCameraOrASprite) {
  replay().seek(40);
  EXPECT_EQ(front().view.camera.centre, (Vec2{90, 10}));
  select_game_sprite(1);
  run_action(front(), "follow_sprite");
  replay().seek(70);
  EXPECT_EQ(front().view.camera.centre, (Vec2{74, 4}));
  run_action(front(), "follow_sprite");
  replay().seek(0);
  EXPECT_EQ(front().view.camera.centre, (Vec2{74, 4}));
}

TEST_F(Replaying, TheTrackMarksFindingsHitsRunsAndNotesAtAnyWidth) {
  open_game(replay_game::text() + replay_game::text());
  const auto marked = [&](double width, auto mark) {
    const std::vector<TrackColumn> columns = track_columns(replay(), {{0, 199}, width});
    std::vector<int> places;
    for (int x = 0; x < std::ssize(columns); ++x) {
      if (columns[x].*mark) places.push_back(x);
    }
    return places;
  };
  using testing::ElementsAre;
  EXPECT_THAT(marked(200, &TrackColumn::finding), ElementsAre(15, 61, 62, 63, 115, 161, 162, 163));
  EXPECT_THAT(marked(20, &TrackColumn::finding), ElementsAre(1, 6, 11, 16));
  EXPECT_THAT(marked(20, &TrackColumn::has_hit), ElementsAre(1, 5, 11, 15));
  EXPECT_THAT(marked(400, &TrackColumn::has_hit), ElementsAre(30, 31, 116, 117, 230, 231, 316, 317));
  EXPECT_THAT(marked(20, &TrackColumn::landmark), ElementsAre(3, 10, 13));
}

TEST_F(Replaying, ArtThatWasShownOnceIsLetGo) {
  std::string lines = replay_game::header;
  constexpr int pictures = 1100;
  const std::string art = replay_game::art_line("@", 1);
  for (int tick = 0; tick < pictures; ++tick) {
    lines += std::string(art).replace(art.find('@'), 1, std::to_string(tick));
    lines += fmt::format(R"({{"tick": {0}, "all": [{{"id": 1, "art": "{0}"}}]}}{1})", tick, '\n');
  }
  open_game(lines);
  const std::weak_ptr<const Asset> first = body_at(editor, 0).raster->source.asset;
  for (std::size_t index = 1; index < pictures && !first.expired(); ++index) replay().seek(index);
  EXPECT_TRUE(first.expired());
}

}  // namespace hitlens::app
