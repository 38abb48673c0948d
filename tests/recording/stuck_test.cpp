// When a body in a wall is stuck, and when it is only passing or meant to be there.
#include "common/staged_game.hpp"

namespace hitlens::app {

using StuckInWalls = StagedGame;

TEST_F(StuckInWalls, HalfASpriteInAWallForTenTicksIsStuck) {
  for (int i = 0; i < 9; ++i) add_tick({sprite(1, "A", 50, -10), sprite(2, "B", 0, 0, "long")}, true);
  EXPECT_EQ(found_as("solid"), "");
  add_tick({sprite(1, "A", 50, -10), sprite(2, "B", 0, 0, "long")}, true);
  EXPECT_EQ(found_as("solid"), "warning stuck");
  EXPECT_EQ(audit().json()["findings"][0]["last_tick"], 9);
  EXPECT_EQ(found_as("trigger"), "");
}

TEST_F(StuckInWalls, ABodyThatRoseIntoAGuessedWallAndStaysIsStuck) {
  for (const int y : {40, 26}) add_tick({sprite(1, "hero", 50, y), sprite(2, "level", 0, 0, "long")}, false);
  for (int i = 0; i < 30; ++i) add_tick({sprite(1, "hero", 50, 0), sprite(2, "level", 0, 0, "long")}, true);
  EXPECT_EQ(found(), "warning stuck");
  EXPECT_THAT(audit({}).out, HasSubstr("ticks 2 to 31"));
}

TEST_F(StuckInWalls, AJumpThatTurnsBackAsItLeavesAGuessedWallIsOnlyANote) {
  for (int tick = 0; tick < 16; ++tick) {
    const int y = tick < 14 ? 10 - tick : 12;
    add_tick({sprite(1, "hero", 50 + tick, y), sprite(2, "platform", 0, 0, "long")}, true);
  }
  EXPECT_EQ(found(), "note stuck");
}

TEST_F(StuckInWalls, ABodyIsStuckThoughTheGameTestsOnlyEveryOtherTick) {
  for (int i = 0; i < 30; ++i) {
    add_tick({sprite(1, "hero", 50, 0), sprite(2, "wall", 0, 0, "long")}, true);
    if (i % 2 == 1) ticks.back().erase("hits");
  }
  EXPECT_EQ(found(), "warning stuck");
}

TEST_F(StuckInWalls, ASlantedLineIsMeantToCrossAWall) {
  Image line(18, 18);
  for (std::size_t i = 0; i < 18; ++i) line.pixels[i * 19] = rgb(0xFFFFFF);
  scratch.png("small.png", line);
  for (int i = 0; i < 30; ++i) add_tick({sprite(1, "A", 50, 0, "small"), sprite(2, "B", 0, 0, "long")}, true);
  EXPECT_EQ(found_as("solid"), "");
}

TEST_F(StuckInWalls, AThinProbeIsMeantToBeInTheFloor) {
  for (int i = 0; i < 30; ++i) add_tick({sprite(1, "A", 50, 0, "small"), sprite(2, "B", 0, 0, "long")}, true);
  EXPECT_EQ(found_as("solid"), "warning stuck");
  for (const Point size : {Point{4, 1}, Point{40, 5}}) {
    scratch.solid("small.png", size.x, size.y);
    EXPECT_EQ(found(), "") << size.x;
  }
}

TEST_F(StuckInWalls, AllTheWallsOfOneTestAreOneCause) {
  for (const char* wall : {"red_wall", "blue_wall"}) {
    fly("Player", wall, 64, 128, 0, never);
    ticks.back()["gone"] = {1, 2};
  }
  EXPECT_EQ(audit().json()["causes"].size(), 1U);
  EXPECT_THAT(audit({}).out, HasSubstr("2 of 2 encounters"));
}

TEST_F(StuckInWalls, UnderHalfASpriteInAWallIsOverhang) {
  for (int i = 0; i < 30; ++i) add_tick({sprite(1, "A", 50, -11), sprite(2, "B", 0, 0, "long")}, true);
  EXPECT_EQ(found_as("solid"), "");
}

TEST_F(StuckInWalls, ArtBehindAWallIsNotStuckWhileTheShapesStayOut) {
  for (int i = 0; i < 30; ++i)
    add_tick({with_box(sprite(1, "A", 50, 4), 0, 15, 20, 20), sprite(2, "B", 0, 0, "long")}, true);
  EXPECT_EQ(found_as("solid"), "");
}

TEST_F(StuckInWalls, ArtThatHangsBelowItsShapesIsStuckInTheFloor) {
  for (int i = 0; i < 30; ++i)
    add_tick({with_box(sprite(1, "A", 50, -4), 0, 0, 20, 5), sprite(2, "B", 0, 0, "long")}, true);
  EXPECT_EQ(found_as("solid"), "warning stuck");
}

TEST_F(StuckInWalls, AFigureIsSunkToTheWaistThoughMostOfItsPixelsAreInItsHead) {
  Image figure(20, 20);
  for (std::size_t i = 0; i < figure.pixels.size(); ++i) {
    if (i < 160 || i % 20 < 8) figure.pixels[i] = rgb(0xFFFFFF);
  }
  scratch.png("big.png", figure);
  for (int i = 0; i < 30; ++i)
    add_tick({with_box(sprite(1, "A", 50, -8), 0, 0, 20, 9), sprite(2, "B", 0, 0, "long")}, true);
  EXPECT_EQ(found_as("solid"), "warning stuck");
}

TEST_F(StuckInWalls, WhoStandsOnOnePlatformMayBeInFrontOfTheNext) {
  for (const auto& [lower, wanted] : {std::pair{24, "note stuck"}, {60, "warning stuck"}}) {
    ticks.clear();
    for (int i = 0; i < 30; ++i) {
      add_tick({sprite(1, "hero", 50, 5), sprite(2, "platform", 0, 0, "long"),
                sprite(3, "platform", 0, lower, "long")},
               true);
      if (lower == 24) ticks.back()["hits"].push_back(claim(1, 3));
    }
    EXPECT_EQ(found(), wanted);
  }
}

TEST_F(StuckInWalls, ArtThatNeverStopsAnythingIsGrassIfOtherArtOfItsLayerDoes) {
  const auto run_into = [&](const char* art, int last_x) {
    const int id = ticks.empty() ? 2 : 3;
    for (int tick = 0; tick < 70; ++tick) {
      const int x = std::min(60 + 2 * tick, last_x);
      add_tick({sprite(1, "hero", x, 0), sprite(id, "wall", 100, 0, art)}, x > 80 ? "hits" : "misses",
               {claim(1, id)});
    }
    ticks.back()["gone"] = {1, id};
  };
  run_into("big", 100);
  EXPECT_EQ(found(), "warning stuck");
  run_into("long", 82);
  EXPECT_EQ(found(), "note stuck");
}

TEST_F(StuckInWalls, ABodyIsHeldAgainstAllTilesThoughTheGameStopsAtTheFirst) {
  for (int i = 0; i < 12; ++i) {
    add_tick({sprite(1, "hero", 0, 0), sprite(2, "wall", 0, 0, "tile"), sprite(3, "wall", 8, 0, "tile"),
              sprite(4, "wall", 0, 8, "tile"), sprite(5, "wall", 8, 8, "tile")},
             "hits", {claim(1, 2)});
  }
  EXPECT_EQ(found(), "warning stuck");
  EXPECT_THAT(audit({}).out, HasSubstr("hero is stuck in wall for 12 ticks"));
}

TEST_F(StuckInWalls, AGuessedWallThatABodyMovesThroughAtWillIsOnlyANote) {
  for (int y = 24; y > -24; --y)
    add_tick({sprite(1, "hero", 50, y), sprite(2, "platform", 0, 0, "long")}, std::abs(y) < 20);
  EXPECT_EQ(found(), "note stuck");
  set_contacts(R"({"b": "platform", "role": "solid"})");
  EXPECT_EQ(found(), "warning stuck");
}

TEST_F(StuckInWalls, WallsOfSeveralLayersHoldABodyTogether) {
  for (int i = 0; i < 12; ++i) {
    add_tick({sprite(1, "hero", 0, 0), sprite(2, "grass", 0, 0, "tile"), sprite(3, "dirt", 8, 0, "tile"),
              sprite(4, "wall", 0, 8, "tile"), sprite(5, "floor", 8, 8, "tile")},
             "hits", {claim(1, 2), claim(1, 3), claim(1, 4), claim(1, 5)});
  }
  EXPECT_EQ(found(), "warning stuck");
}

TEST_F(StuckInWalls, ABodyWhoseShapesAreHalfInsideIsStuckThoughItsHeadIsOut) {
  for (int i = 0; i < 30; ++i)
    add_tick({with_box(sprite(1, "A", 50, -13), 0, 10, 20, 20), sprite(2, "B", 0, 0, "long")}, true);
  EXPECT_EQ(found_as("solid"), "warning stuck");
}

/// The hero is stopped by one wall, and is then not tested at another, which is 200 px long.
class UntestedWalls : public StagedGame {
 protected:
  UntestedWalls() { bump(); }

  void bump() {
    for (int i = 0; i < 3; ++i) add_tick(scene(-19, 0), true);
  }
  static std::vector<Json> scene(int x, int y) {
    return {sprite(1, "hero", x, y), sprite(2, "wall", 0, 0, "long"), sprite(3, "wall", -220, 40, "long")};
  }
  void go(Point from, Point step, int steps) {
    for (int i = 0; i < steps; ++i) add_tick(scene(from.x + i * step.x, from.y + i * step.y), "hits", {});
  }
};

TEST_F(UntestedWalls, ABodyThatDrivesThroughIsStuck) {
  go({-19, 40}, {-4, 0}, 60);
  EXPECT_EQ(found(), "warning stuck");
}

TEST_F(StuckInWalls, AFloorThatIsOnlyLookedUpOnceIsNoWall) {
  for (int i = 0; i < 40; ++i) {
    add_tick({sprite(1, "hero", 20 + i, 0), sprite(2, "tile", 0, 0, "long")}, true);
    if (i > 0) ticks.back().erase("hits");
  }
  EXPECT_EQ(found(), "");
}

TEST_F(UntestedWalls, TheSameArtIsSceneryIfTheTestRanAndLeftItOut) {
  go({-19, 40}, {-4, 0}, 60);
  for (Json& tick : ticks) tick["clear"] = {{{"by", "game.py:88"}, {"misses", 1}}};
  EXPECT_EQ(found(), "");
}

TEST_F(UntestedWalls, ABodyThatSinksThroughIsACorpseUnlessAWallStopsItAgain) {
  go({-50, 10}, {0, 1}, 50);
  EXPECT_EQ(found(), "");
  go({-19, 20}, {0, 0}, 1);
  bump();
  EXPECT_EQ(found(), "note stuck");
}

TEST_F(UntestedWalls, ABodyThatStartsAgainAfterSinkingThroughWasACorpse) {
  go({-150, 10}, {0, 1}, 50);
  bump();
  EXPECT_EQ(found(), "");
}

}  // namespace hitlens::app
