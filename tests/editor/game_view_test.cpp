// A replay as the player saw it: the view, what is only drawn, and the trail.

#include "replay_fixture.hpp"

namespace hitlens::app {

/// In the small recording, the camera of tick t is 100 x 60 at (t, -20), and the 8 x 8 ship is at (t, 0).
using GameView = Replaying;

TEST_F(GameView, AReplayOpensOnTheCameraAndFitsItToTheCanvas) {
  front().view.camera.size = {1000, 160};
  front().refresh();
  EXPECT_EQ(front().view.camera.centre, (Vec2{50, 10}));
  EXPECT_DOUBLE_EQ(front().view.camera.zoom, 2.6);
  front().view.camera.size = {1000, 200};
  front().refresh();
  EXPECT_EQ(front().view.camera.zoom, 3) << "a whole zoom, where that gives up little";
}

TEST_F(GameView, APanLeavesItUntilItIsAskedFor) {
  front().view.camera.centre = {500, 500};
  replay().seek(40);
  EXPECT_EQ(front().view.camera.centre, (Vec2{500, 500}));
  run_shortcut(front(), "W");
  replay().seek(41);
  EXPECT_EQ(front().view.camera.centre, (Vec2{91, 10}));
}

TEST_F(GameView, AZoomByKeyStaysWhileItFollows) {
  run_shortcut(front(), "0");
  replay().seek(40);
  EXPECT_EQ(front().view.camera.zoom, 1);
  EXPECT_EQ(front().view.camera.centre, (Vec2{90, 10}));
}

/// All at (0, 0), from the bottom up: a wall (2) that is tested only in tick 1, a hero (1), a bush (3) that
/// is never tested, a collider (4) that reaches to x = 40, and fog (5), which is a backdrop.
class OnlyDrawn : public Replaying {
 protected:
  OnlyDrawn() {
    open_game(
        replay_game::header + replay_game::art_line("small", 4) + replay_game::art_line("large", 20) +
        R"({"tick": 0, "all": [{"id": 2, "art": "large", "layer": "walls"}, {"id": 1, "art": "small", "layer": "hero"},)"
        R"({"id": 3, "art": "large", "layer": "bushes"},)"
        R"({"id": 4, "layer": "zones", "shapes": [{"type": "rect", "from": [0, 0], "to": [40, 40]}]},)"
        R"({"id": 5, "art": "large", "layer": "hero", "scale": 5, "backdrop": true}]})"
        "\n"
        R"({"tick": 1, "hits": [{"a": 1, "b": 2}]})"
        "\n");
  }
};

TEST_F(OnlyDrawn, OnlyLayersThatTheGameTestsMakePairs) {
  const std::vector<Pair>& pairs = front().stage.evaluation().pairs;
  ASSERT_EQ(pairs.size(), 1U);
  EXPECT_EQ(pairs[0].a, sprite_id_of(2));
  EXPECT_EQ(pairs[0].b, sprite_id_of(1));
}

TEST_F(OnlyDrawn, NoPairIsExplainedUntilOneIsAskedFor) {
  EXPECT_FALSE(front().pair());
  run_action(front(), "next_hit");
  front().refresh();
  EXPECT_TRUE(front().pair());
  run_shortcut(front(), "Escape");
  front().refresh();
  EXPECT_FALSE(front().pair());
}

TEST_F(OnlyDrawn, AClickGoesThroughToWhatIsTested) {
  EXPECT_EQ(pick(front(), {1, 1}), sprite_id_of(1));
  EXPECT_EQ(pick(front(), {10, 10}), sprite_id_of(2));
  EXPECT_EQ(pick(front(), {30, 30}), sprite_id_of(4));
  EXPECT_EQ(pick(front(), {60, 60}), std::nullopt);
}

TEST_F(OnlyDrawn, ASwitchGivesUntestedSpritesTheirBoxes) {
  run_action(front(), "show_untested");
  EXPECT_EQ(pick(front(), {1, 1}), sprite_id_of(3));
}

TEST_F(OnlyDrawn, TheTicksSceneHasOnlyTheGamesOwnBackdrops) {
  const Scene scene = replay().tick_scene();
  EXPECT_FALSE(scene.sprites.at(2).appearance.backdrop);
  EXPECT_TRUE(scene.sprites.at(4).appearance.backdrop);
}

TEST_F(GameView, AFindingOnALevelIsAboutItsSprite) {
  open_game(
      replay_game::header + replay_game::art_line("block", 8) +
      R"({"art": "map", "tile_map": {"cell": [2000, 2000], "columns": 1, "tiles": [{"solid": true}], "cells": [1]}})"
      "\n"
      R"({"tick": 0, "all": [{"id": 1, "art": "map", "layer": "lava"},)"
      R"( {"id": 2, "art": "block", "layer": "player", "x": 900, "y": -12}], "hits": [{"a": 1, "b": 2}]})"
      "\n");
  replay().go_to(0);
  EXPECT_EQ(replay().subject(), 2);
  EXPECT_GE(front().view.camera.zoom, 8);
  EXPECT_TRUE(front().view.camera.visible().contains({900, -12}));
}

class Trails : public Replaying {
 protected:
  /// The box around each hitbox of sprite 1 as "x,y wxh", the newest first, with a "!" after a hit.
  std::string trail_at(std::size_t index) {
    replay().seek(index);
    std::string text;
    for (const PastHitbox& past : replay().trail_hitboxes()) {
      const Rect box = pixel_bounds({{.points = past.outlines.at(0)}});
      text += fmt::format("{}{},{} {}x{}{}", text.empty() ? "" : "; ", box.x, box.y, box.w, box.h,
                          past.hit ? "!" : "");
    }
    return text;
  }

  /// Tick 0 has 8 x 8 blocks: sprite 1 at (0, 0), which is selected and has these keys, and sprite 2.
  void play(const std::string& keys, const std::string& later_ticks) {
    open_game(replay_game::header + replay_game::art_line("block", 8) +
              R"({"tick": 0, "all": [{"id": 2, "art": "block"}, {"id": 1, "art": "block")" + keys + "}]}\n" +
              later_ticks + "\n");
    select_game_sprite(1);
  }
};

TEST_F(Trails, ASpriteWithNoShapesLeavesItsBox) {
  play("", R"({"tick": 1, "set": [{"id": 1, "x": 10, "scale": 2}]}
{"tick": 2, "move": [1, 20, 0]})");
  EXPECT_EQ(trail_at(2), "10,0 16x16; 0,0 8x8");
}

TEST_F(Trails, TheGamesShapesFlipWithTheArt) {
  play(R"(, "shapes": [{"type": "rect", "from": [0, 1], "to": [2, 4]}])",
       R"({"tick": 1, "set": [{"id": 1, "flip_x": true}]}
{"tick": 2, "move": [1, 20, 0]})");
  EXPECT_EQ(trail_at(2), "6,1 2x3; 0,1 2x3");
}

TEST_F(Trails, AHitIsMarkedWhereItWasTested) {
  play("", R"({"tick": 1, "hits": [{"a": {"id": 1, "x": 3}, "b": 2}]}
{"tick": 2, "move": [1, 20, 0]})");
  EXPECT_EQ(trail_at(2), "3,0 8x8!; 0,0 8x8");
}

TEST_F(Trails, ShapesThatOnlyAClaimHasAreShown) {
  play(
      "",
      R"({"tick": 1, "misses": [{"a": {"id": 1, "shapes": [{"type": "rect", "from": [50, 0], "to": [52, 2]}]}, "b": 2}]}
{"tick": 2})");
  EXPECT_EQ(trail_at(2), "50,0 2x2; 0,0 8x8");
}

TEST_F(Trails, ARayThatNoTickListsIsShownInItsTick) {
  play(
      "",
      R"({"tick": 1, "misses": [{"a": 1, "b": {"id": 9, "x": 20, "shapes": [{"type": "rect", "from": [0, 5], "to": [30, 6]}]}}]})");
  replay().seek(1);
  EXPECT_EQ(passing_colliders(*replay().tick(), replay().trail().back()),
            (std::vector<Ring>{{{20, 5}, {50, 5}, {50, 6}, {20, 6}}}));
}

TEST_F(Trails, ASpriteThatStandsStillLeavesNone) {
  play("", R"({"tick": 1})");
  EXPECT_EQ(trail_at(1), "");
}

TEST_F(Trails, OneOutlastsItsSprite) {
  play("", R"({"tick": 1, "move": [1, 10, 0], "gone": [1]}
{"tick": 2})");
  EXPECT_EQ(trail_at(2), "10,0 8x8; 0,0 8x8");
}

TEST_F(Trails, AnIdThatIsUsedAgainStartsAfresh) {
  play("", R"({"tick": 1, "gone": [1]}
{"tick": 2, "set": [{"id": 1, "art": "block", "x": 30}]}
{"tick": 3, "move": [1, 40, 0]})");
  EXPECT_EQ(trail_at(3), "30,0 8x8");
}

TEST_F(Trails, ANewLengthHoldsAtOnce) {
  select_game_sprite(1);
  replay().seek(90);
  EXPECT_EQ(replay().trail_hitboxes().size(), 29U);
  run_action(front(), "trail_60");
  EXPECT_EQ(replay().trail_hitboxes().size(), 59U);
  run_shortcut(front(), "H");
  front().refresh();
  EXPECT_TRUE(replay().trail_hitboxes().empty());
}

}  // namespace hitlens::app
