// Which steps through another sprite are tunnels, and which are grazes or jumps.
#include "common/staged_game.hpp"

namespace hitlens::app {

using Tunnelling = StagedGame;

TEST_F(Tunnelling, ATunnelIsAWarningInEveryRoleButIgnore) {
  fly("A", "B", 64, 128, 0, never);
  for (const char* role : {"none", "hurts", "rewards", "solid", "trigger"})
    EXPECT_EQ(found_as(role), "warning tunnel") << role;
  EXPECT_EQ(found_as("ignore"), "");
}

TEST_F(Tunnelling, ATunnelNeedsTheGamesShapesToHaveMet) {
  for (const int x : {64, 128})
    add_tick({with_box(sprite(1, "A", x, 0), 0, 0, 20, 4), with_box(sprite(2, "B", 100, 0), 0, 8, 20, 20)},
             false);
  EXPECT_EQ(found_as("hurts"), "");
}

TEST_F(Tunnelling, AGrazeBetweenTwoTicksIsNoTunnel) {
  fly("A", "B", 64, 128, 18, never);
  EXPECT_EQ(found(), "note missed-hit");
}

TEST_F(Tunnelling, ACutCornerIsNoTunnel) {
  add_tick({sprite(1, "A", 80, -10), sprite(2, "B", 100, 0)}, false);
  add_tick({sprite(1, "A", 90, -20), sprite(2, "B", 100, 0)}, false);
  EXPECT_EQ(found_as("solid"), "");
}

TEST_F(Tunnelling, AThinShotThatNicksACornerIsNoTunnel) {
  scratch.solid("small.png", 2, 1);
  add_tick({sprite(1, "A", 95, 3, "small"), sprite(2, "B", 100, 0)}, false);
  add_tick({sprite(1, "A", 105, -1, "small"), sprite(2, "B", 100, 0)}, false);
  EXPECT_EQ(found(), "note missed-hit");
}

TEST_F(Tunnelling, AShotThatIsTakenBackToBeFiredAgainIsNoTunnel) {
  for (const auto& [layer, wanted] : {std::pair{"Bullet", "note not-swept"}, {"A", "warning tunnel"}}) {
    ticks.clear();
    for (const int x : {130, 136, 142, 60}) add_tick({sprite(1, layer, x, 0), sprite(2, "B", 100, 0)}, false);
    EXPECT_EQ(found(), wanted);
  }
}

TEST_F(Tunnelling, ASuddenStepBackToTheStartIsNoTunnel) {
  for (const int x : {60, 124, 124, 60}) {
    ticks.push_back({{"tick", ticks.size()}, {"all", {sprite(1, "A", x, 0), sprite(2, "B", 100, 0)}}});
  }
  ticks.back()["misses"] = Json::array({claim(1, 2)});
  EXPECT_EQ(found(), "note not-swept");
}

TEST_F(Tunnelling, TheOnlyStepOfAShotThatWasJustFiredIsSwept) {
  for (const int y : {0, 1}) add_tick({sprite(3, "Player", -30, y), sprite(2, "Enemy", 100, 0)}, "hits", {});
  for (const int x : {0, 300})
    add_tick({sprite(3, "Player", -30, 1), sprite(1, "Bullet", x, 0), sprite(2, "Enemy", 100, 0)}, false);
  EXPECT_EQ(found(), "warning tunnel");
}

TEST_F(Tunnelling, AShotsOnlyStepIsSweptIfOthersOfItsKindFlyAsFast) {
  const auto fire_once = [&] {
    for (const int x : {0, 300}) add_tick({sprite(1, "A", x, 0), sprite(2, "B", 100, 0)}, false);
    ticks.back()["gone"] = Json::array({1});
  };
  fire_once();
  EXPECT_EQ(found(), "note not-swept");
  ticks.clear();
  for (const int x : {0, 300, 600}) add_tick({sprite(3, "A", x, 500), sprite(2, "B", 100, 0)}, "hits", {});
  fire_once();
  EXPECT_EQ(found(), "warning tunnel");
}

TEST_F(Tunnelling, ALongStepJustAfterAHitIsARespawnUnlessAWallWasHit) {
  for (const auto& [layer, wanted] : {std::pair{"Spike", "note not-swept"}, {"Floor", "warning tunnel"}}) {
    ticks.clear();
    for (const int x : {58, 59, 60, 150, 150}) {
      add_tick({sprite(1, "A", x, 0), sprite(2, "B", 100, 0), sprite(3, layer, 60, 19)}, false);
      if (x == 60) ticks.back()["hits"] = Json::array({claim(1, 3)});
    }
    EXPECT_EQ(found(), wanted);
  }
}

TEST_F(Tunnelling, ARespawnIsNoTunnelInAGameThatTestsBeforeItMoves) {
  int tested = 57;
  for (const int x : {58, 59, 60, 150, 151, 152}) {
    add_tick({sprite(1, "A", x, 0), sprite(2, "B", 100, 0), sprite(3, "Spike", 60, 19)}, false);
    const Json before{{"id", 1}, {"x", std::exchange(tested, x)}};
    ticks.back()["misses"][0]["a"] = before;
    if (x == 150) ticks.back()["hits"] = {{{"a", before}, {"b", 3}, {"by", "game.py:88"}, {"kind", "box"}}};
  }
  EXPECT_EQ(found(), "note not-swept");
}

TEST_F(Tunnelling, AShotThatLeavesItsGunDoesNotMissIt) {
  for (const auto& [start, wanted] : {std::pair{108, ""}, {60, "warning missed-hit"}}) {
    ticks.clear();
    add_tick({sprite(2, "B", 100, 0)}, "hits", {});
    for (int x = start; x < 140; x += 4)
      add_tick({sprite(1, "Laser", x, 8, "small"), sprite(2, "B", 100, 0)}, false);
    set_contacts(R"({"a": "Laser", "b": "B", "role": "rewards"})");
    EXPECT_EQ(found(), wanted);
  }
}

/// A bullet has hit an enemy. The player is at x = 0, and another enemy at x = 100.
class UntestedSteps : public StagedGame {
 protected:
  UntestedSteps() {
    add_tick({sprite(1, "Bullet", 100, 0), sprite(2, "Enemy", 100, 0), sprite(3, "Player", 0, 1)}, true);
    add_tick({sprite(2, "Enemy", 100, 0), sprite(3, "Player", 0, 0)}, "hits", {});
  }
  void fire(const std::vector<int>& places) {
    for (const int x : places)
      add_tick({sprite(2, "Enemy", 100, 0), sprite(3, "Player", 0, 0), sprite(4, "Bullet", x, 0)}, "hits",
               {});
    add_tick({sprite(2, "Enemy", 100, 0), sprite(3, "Player", 0, 0)}, "hits", {});
  }
};

TEST_F(UntestedSteps, AShotIsSweptFromTheGunToWhereItIsFirstDrawn) {
  fire({210, 410, 610});
  EXPECT_EQ(found(), "warning tunnel");
}

TEST_F(UntestedSteps, AShotIsSweptFromWhereItIsFirstTested) {
  fire({150});
  Json at_the_gun = claim(2, 4);
  at_the_gun["b"] = {{"id", 4}, {"x", 30}};
  EXPECT_EQ(found(), "");
  ticks[2]["misses"] = Json::array({at_the_gun});
  EXPECT_EQ(found(), "warning tunnel");
}

TEST_F(UntestedSteps, AShotThatDidNotComeFromThePlayerIsNotSweptBack) {
  fire({130, 190, 250});
  EXPECT_EQ(found(), "");
}

TEST_F(UntestedSteps, AShotThatIsFirstSeenAtTheGunIsNotSweptBackThroughWhatStandsBehind) {
  add_tick({sprite(2, "Enemy", 100, 0), sprite(3, "Player", 0, 0, "long")}, "hits", {});
  for (const int x : {-10, -210, -410})
    add_tick({sprite(2, "Enemy", 100, 0), sprite(3, "Player", 0, 0, "long"), sprite(4, "Bullet", x, 0)},
             "hits", {});
  EXPECT_EQ(found(), "");
}

TEST_F(UntestedSteps, AShotsLastStepIsSweptThoughItIsRemovedUntested) {
  fire({10, 70, 130});
  EXPECT_EQ(found(), "warning tunnel");
}

TEST_F(UntestedSteps, AShotThatFliesOnUntestedWasNotMeantForThatTarget) {
  fire({10, 70, 130, 190});
  EXPECT_EQ(found(), "");
}

TEST_F(Tunnelling, AWrapThatIsTestedBeforeItIsDrawnIsNoTunnel) {
  for (const int x : {-62, -66, -70, 800, 796, 792})
    add_tick({sprite(1, "A", x, 0), sprite(2, "B", 100, 0)}, "hits", {});
  Json wrapped = claim(1, 2);
  wrapped["a"] = {{"id", 1}, {"x", 800}};
  ticks[2]["misses"] = Json::array({wrapped});
  EXPECT_EQ(found(), "note not-swept");
}

}  // namespace hitlens::app
