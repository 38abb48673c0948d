// What the canvas shows of a recorded game, and the mouse on it.

#include "common/driver.hpp"
#include "common/faulty_game.hpp"
#include "editor/replay_game.hpp"
#include "ui/ui.hpp"

namespace hitlens::app {

/// The camera sees (0, 0) to (80, 40). The sky is two pixels, blue and green, flipped and stretched over its
/// upper half and far to both sides. A red hero walks on a tile map, beside a collider.
class GameWindow : public testing::Test {
 protected:
  static std::string recording() {
    Image sky(2, 1, rgb(0x0000FF));
    sky.at(1, 0) = rgb(0x00FF00);
    return replay_game::header + embedded_art_line("sky", sky) +
           embedded_art_line("white", Image(8, 8, rgb(0xFFFFFF))) +
           R"({"art": "map", "tile_map": {"cell": [8, 8], "columns": 2, "tiles": [{"art": "white", "solid": true}], "cells": [1, 1]}})"
           "\n"
           R"({"tick": 0, "camera": [0, 0, 80, 40], "all": [)"
           R"({"id": 1, "art": "sky", "backdrop": true, "flip_x": true, "x": -19960, "scale": [20000, 20]},)"
           R"({"id": 2, "art": "map", "layer": "ground", "x": 8, "y": 22},)"
           R"({"id": 3, "art": "white", "layer": "hero", "tint": "#ff0000ff", "x": 4, "y": 8},)"
           R"({"id": 4, "layer": "zones", "x": 60, "shapes": [{"type": "circle", "center": [0, 12], "radius": 5}]}]})"
           "\n"
           R"({"tick": 1, "move": [3, 14, 8], "hits": [{"a": {"id": 3, "y": 15}, "b": 2, "by": "game.py:5"}]})"
           "\n"
           R"({"tick": 2, "move": [3, 24, 8], "unjudged": [{"by": "game.py:8", "misses": 3, "why": "no picture fits"}]})"
           "\n";
  }

  Color color_at(Vec2 world) {
    const ImVec2 at = w.on_canvas(world);
    return w.screenshot().at(static_cast<int>(at.x), static_cast<int>(at.y)).with_alpha(255);
  }
  bool in_legend(const std::string& meaning) { return w.app.ui.places.contains("legend: " + meaning); }

  Scratch scratch;
  Driver w{{scratch.text("game.jsonl", recording())}};
};

TEST_F(GameWindow, TheCanvasLooksLikeTheGame) {
  EXPECT_EQ(color_at({38.5, 2.5}), rgb(0x00FF00));
  EXPECT_EQ(color_at({41.5, 2.5}), rgb(0x0000FF));
  EXPECT_EQ(color_at({8.5, 12.5}), rgb(0xFF0000)) << "the tinted hero";
  EXPECT_EQ(color_at({12.5, 26.5}), rgb(0xFFFFFF)) << "a solid tile, with no hatching";
  EXPECT_EQ(color_at({50.5, 26.5}), rgb(0)) << "where nothing is drawn";
}

TEST_F(GameWindow, WhatTheCameraDoesNotSeeIsDimmed) {
  w.key(SDLK_MINUS);
  EXPECT_LT(color_at({81.5, 2.5}).b, 128);
  EXPECT_EQ(color_at({78.5, 2.5}).b, 255);
}

TEST_F(GameWindow, CollidersAndSolidsAreInTheLegend) {
  EXPECT_TRUE(in_legend("Collider with no picture"));
  EXPECT_TRUE(in_legend("Solid"));
}

TEST_F(GameWindow, AButtonLeadsBackAfterAPan) {
  w.drag(w.on_canvas({40, 20}), w.on_canvas({60, 30}), SDL_BUTTON_RIGHT);
  EXPECT_NE(w.front().view.camera.centre, (Vec2{40, 20}));
  w.click("follow_camera");
  EXPECT_EQ(w.front().view.camera.centre, (Vec2{40, 20}));
}

TEST_F(GameWindow, AClickedSpriteGetsItsTrail) {
  w.key(SDLK_END);
  EXPECT_FALSE(in_legend("Earlier hitboxes"));
  w.click(w.on_canvas({28, 12}));
  EXPECT_TRUE(in_legend("Earlier hitboxes"));
  EXPECT_TRUE(in_legend("Earlier hit"));
  w.click("show_trails");
  EXPECT_FALSE(in_legend("Earlier hitboxes"));
}

TEST_F(GameWindow, TheTestsViewListsALineOfWhichNothingWasJudged) {
  w.click("Tests");
  EXPECT_TRUE(w.app.ui.places.contains("test game.py:8"));
}

}  // namespace hitlens::app
