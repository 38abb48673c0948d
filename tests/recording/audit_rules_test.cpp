// The audit's rules at their edges, and the habits of real games that must not set them off.
#include "common/audited_game.hpp"

namespace hitlens::app {

using AuditRules = AuditedGame;

TEST_F(AuditRules, AHitIsEarlyWhenThirtyMoreMovesWouldTouch) {
  const auto approach = [&](double wall, double from) {
    return found({header(), start(sprite(1, "box", from, 0), sprite(2, "wall", wall, 0)),
                  tick(1, R"("move": [1, 1, 0], )" + hit)});
  };
  EXPECT_EQ(approach(4, 0), "");
  EXPECT_EQ(approach(5, 0), "early-hit 1-2 1..1");
  EXPECT_EQ(approach(34, 0), "early-hit 1-2 1..1");
  EXPECT_EQ(approach(35, 0), "phantom-hit 1-2 1..1");
  EXPECT_EQ(approach(10, 2), "phantom-hit 1-2 1..1");  // It moves away.
  EXPECT_EQ(approach(10, 0.75), "early-hit 1-2 1..1");
  EXPECT_EQ(approach(20, 0.75), "phantom-hit 1-2 1..1");  // A quarter pixel a tick does not get there.
  EXPECT_EQ(approach(10, -200), "phantom-hit 1-2 1..1");  // A jump.
}

TEST_F(AuditRules, FaintEndsAboveAlpha25) {
  const auto claim = [&](double x, const std::string& said, const std::string& keys = "") {
    return found({header(keys), start(sprite(1, "glow", 0, 0), sprite(2, "box", x, 0), said)});
  };
  EXPECT_EQ(claim(1, hit), "");
  EXPECT_EQ(claim(2, hit), "faint-hit 1-2 0..0");
  EXPECT_EQ(claim(1, miss), "missed-hit 1-2 0..0");
  EXPECT_EQ(claim(2, miss), "");
  EXPECT_EQ(claim(1, hit, R"("alpha_threshold": 128)"), "phantom-hit 1-2 0..0");
  EXPECT_EQ(claim(1, miss, R"("alpha_threshold": 128)"), "");
  EXPECT_EQ(claim(1.5, miss, R"("rounding": "nearest")"), "");
}

TEST_F(AuditRules, AFirstFilterIsNoHit) {
  const std::string both = hit + R"(, "misses": [{"a": 1, "b": 2, "kind": "pixels"}])";
  EXPECT_EQ(found({header(), start(sprite(1, "box", 0, 0), sprite(2, "wall", 9, 0), both)}), "");
  EXPECT_EQ(found({header(), start(sprite(1, "box", 0, 0), sprite(2, "wall", 2, 0), both)}),
            "missed-hit 1-2 0..0");
  // A miss somewhere else takes nothing back.
  EXPECT_EQ(found({header(), start(sprite(1, "box", 0, 0), sprite(2, "wall", 9, 0),
                                   hit + R"(, "misses": [{"a": {"id": 1, "x": -5}, "b": 2}])")}),
            "phantom-hit 1-2 0..0");
}

TEST_F(AuditRules, ASpriteIsJudgedAsItWasTested) {
  const std::string box = sprite(1, "box", 0, 0);
  const std::string wall = sprite(2, "wall", 9, 0);
  EXPECT_EQ(found({header(), start(box, wall, R"("hits": [{"a": {"id": 1, "x": 7}, "b": 2}])")}), "");
  EXPECT_EQ(found({header(), start(box, wall, R"("hits": [{"a": 1, "b": {"id": 2, "rotation": 90}}])")}), "");
}

TEST_F(AuditRules, AMissAfterAStepThroughASpriteIsATunnel) {
  const auto shoot = [&](const std::string& keys, const std::string& second) {
    return found({header(keys), start(sprite(1, "box", 0, 0), sprite(2, "wall", 9, 0)), tick(5, second)});
  };
  EXPECT_EQ(shoot("", R"("move": [1, 20, 0], )" + miss), "tunnel 1-2 5..5");
  EXPECT_EQ(shoot(complete, R"("move": [1, 128, 0])"), "tunnel 1-2 5..5");
  EXPECT_EQ(shoot(complete, R"("move": [2, -20, 0])"), "tunnel 1-2 5..5");
  EXPECT_EQ(shoot(complete, R"("move": [1, 100, 0, 2, -91, 0])"), "tunnel 1-2 5..5");
  EXPECT_EQ(shoot(complete, R"("move": [1, 20, 0, 2, 29, 0])"), "");
}

TEST_F(AuditRules, AJumpThroughASpriteIsNoTunnel) {
  const auto shoot = [&](const std::string& keys, const std::string& second) {
    return found({header(keys), start(sprite(1, "box", 0, 0), sprite(2, "wall", 9, 0)), tick(5, second)});
  };
  EXPECT_EQ(shoot(complete, R"("move": [1, 129, 0])"), "not-swept 1-2 5..5");
  EXPECT_EQ(shoot(complete + R"(, "max_step": 19)", R"("move": [1, 20, 0])"), "not-swept 1-2 5..5");
}

TEST_F(AuditRules, AStepThatEndsInContactIsNoTunnel) {
  const auto shoot = [&](const std::string& keys, const std::string& second) {
    return found({header(keys), start(sprite(1, "box", 0, 0), sprite(2, "wall", 9, 0)), tick(5, second)});
  };
  EXPECT_EQ(shoot(complete, R"("move": [1, 8, 0])"), "missed-hit 1-2 5..5");
  EXPECT_EQ(shoot(complete, R"("move": [1, 20, 0], "hits": [{"a": {"id": 1, "x": 8}, "b": 2}])"), "");
}

TEST_F(AuditRules, WhatTheGameSawOrWhatIsNewDoesNotTunnel) {
  const std::string box = sprite(1, "box", 0, 0);
  const std::string wall = sprite(2, "wall", 9, 0);
  const std::string beyond = tick(1, "\"set\": [" + sprite(1, "box", 20, 0, R"("hidden": false)") + "]");
  EXPECT_EQ(found({header(complete), start(box, wall), beyond}), "tunnel 1-2 1..1");
  EXPECT_EQ(found({header(complete), start(box, wall, hit), beyond}), "phantom-hit 1-2 0..0");
  EXPECT_EQ(found({header(complete), start(box, wall, R"("gone": [1])"), beyond}), "");
  EXPECT_EQ(found({header(complete), start(sprite(1, "box", 0, 0, R"("hidden": true)"), wall), beyond}), "");
  EXPECT_EQ(
      found({header(complete), start(box, wall), header(complete), start(sprite(1, "box", 20, 0), wall)}),
      "");
}

TEST_F(AuditRules, TheSweepGoesFromTestToTest) {
  const std::string first = start(sprite(1, "box", 0, 0), sprite(2, "box", 10, 10));
  EXPECT_EQ(found({header(), first, tick(1, R"("move": [1, 20, 20], )" + miss)}), "tunnel 1-2 1..1");
  EXPECT_EQ(
      found({header(), first,
             tick(1,
                  R"("move": [1, 20, 20], "misses": [{"a": {"id": 1, "y": 0}, "b": 2}, {"a": 1, "b": 2}])")}),
      "");
}

TEST_F(AuditRules, AGameMayTestBeforeItMoves) {
  EXPECT_EQ(found({header(), start(sprite(1, "box", 0, 0), sprite(2, "wall", 9, 0)),
                   tick(1, R"("move": [1, 2, 0])"),
                   tick(2, R"("move": [1, 4, 0], "hits": [{"a": {"id": 1, "x": 2}, "b": 2}])")}),
            "early-hit 1-2 2..2");
}

TEST_F(AuditRules, EachPairOfCompleteLayersIsJudgedOnce) {
  const auto pile = [&](const std::string& pairs) {
    return found(
        {header("\"complete\": " + pairs),
         tick(0, fmt::format(R"("all": [{}, {}, {}, {}])", sprite(4, "glow", 0, 0), sprite(3, "wall", 0, 0),
                             sprite(2, "box", 0, 0), sprite(1, "box", 0, 0)))});
  };
  EXPECT_EQ(pile(R"([["box", "box"]])"), "missed-hit 1-2 0..0");
  EXPECT_EQ(pile(R"([["wall", "box"], ["box", "wall"]])"), "missed-hit 1-3 0..0; missed-hit 2-3 0..0");
  EXPECT_EQ(pile(R"([["*", "glow"], ["glow", "wall"]])"),
            "missed-hit 1-4 0..0; missed-hit 2-4 0..0; missed-hit 3-4 0..0");
  EXPECT_EQ(std::ranges::count(pile(R"([["*", "*"], ["box", "*"]])"), ';'), 5);
}

TEST_F(AuditRules, AFindingLastsUntilItsSpritesPartOrGo) {
  const std::string box = sprite(1, "box", 0, 0);
  const std::string first = start(box, sprite(2, "wall", 9, 0), hit);
  EXPECT_EQ(found({header(), first, tick(1, hit), tick(7, hit), tick(8, ""), tick(9, hit)}),
            "phantom-hit 1-2 0..9");
  EXPECT_EQ(found({header(), first, tick(1, R"("move": [2, 90, 0])"), tick(2, ""),
                   tick(3, R"("move": [2, 9, 0], )" + hit)}),
            "phantom-hit 1-2 0..0; phantom-hit 1-2 3..3");
  EXPECT_EQ(
      found({header(), first, tick(1, hit + R"(, "gone": [1])"), tick(2, "\"set\": [" + box + "], " + hit)}),
      "phantom-hit 1-2 0..1; phantom-hit 1-2 2..2");
  EXPECT_EQ(found({header(), first, header(), first}), "phantom-hit 1-2 0..0; phantom-hit 1-2 0..0");
  EXPECT_EQ(audit({header(), first, tick(1, R"("move": [2, 30, 0], )" + hit)}).json()["findings"][0]["gap"],
            5);
}

TEST_F(AuditRules, AHiddenSpriteMissesNothing) {
  const auto claim = [&](double x, const std::string& said) {
    return audit({header(complete),
                  start(sprite(1, "box", 0, 0, R"("hidden": true)"), sprite(2, "wall", x, 0), said)})
        .json()["warning_count"];
  };
  EXPECT_EQ(claim(2, ""), 0);
  EXPECT_EQ(claim(2, miss), 0);
}

TEST_F(AuditRules, AHiddenSpriteIsHitAsIfShown) {
  const auto claim = [&](double x, const std::string& said) {
    return audit({header(complete),
                  start(sprite(1, "box", 0, 0, R"("hidden": true)"), sprite(2, "wall", x, 0), said)})
        .json()["warning_count"];
  };
  EXPECT_EQ(claim(2, hit), 0);
  EXPECT_EQ(claim(9, hit), 1);
}

TEST_F(AuditRules, AColliderCollidesInPlaceOfTheArt) {
  scratch.text("box.png.hitboxes.json",
               R"({"groups": {"hit": {"box": [{"type": "rect", "from": [0, 0], "to": [10, 4]}]}}})");
  const auto claim = [&](const std::string& keys, double x, const std::string& said) {
    return found({header(), start(sprite(1, "box", 0, 0, keys), sprite(2, "wall", x, 0), said)});
  };
  EXPECT_EQ(claim(R"("collider": "hit")", 9, hit), "");
  EXPECT_EQ(claim(R"("collider": "hit")", 9, miss), "missed-hit 1-2 0..0");
}

TEST_F(AuditRules, AMaskAssetCollidesInPlaceOfTheArt) {
  const auto claim = [&](const std::string& keys, double x, const std::string& said) {
    return found({header(), start(sprite(1, "box", 0, 0, keys), sprite(2, "wall", x, 0), said)});
  };
  EXPECT_EQ(claim(R"("mask_asset": "blank.png")", 2, miss), "");
  EXPECT_EQ(claim(R"("mask_asset": "blank.png")", 2, hit), "phantom-hit 1-2 0..0");
}

TEST_F(AuditRules, SlackForgivesASmallGap) {
  const auto claim = [&](double x, const std::vector<std::string>& flags) {
    return found({header(), start(sprite(1, "box", 0, 0), sprite(2, "wall", x, 0), hit)}, flags);
  };
  EXPECT_EQ(claim(4, {}), "phantom-hit 1-2 0..0");
  EXPECT_EQ(claim(4, {"--slack", "0"}), "");
  EXPECT_EQ(claim(9, {"--slack", "5"}), "");
  EXPECT_EQ(claim(9, {"--slack", "4.9"}), "phantom-hit 1-2 0..0");
}

TEST_F(AuditRules, DisableLeavesOutOnlyTheNamedRules) {
  const auto claim = [&](double x, const std::vector<std::string>& flags) {
    return found({header(), start(sprite(1, "box", 0, 0), sprite(2, "wall", x, 0), hit)}, flags);
  };
  EXPECT_EQ(claim(9, {"--disable", "tunnel,phantom-hit"}), "");
  EXPECT_EQ(claim(9, {"--disable", "early-hit"}), "phantom-hit 1-2 0..0");
}

}  // namespace hitlens::app
