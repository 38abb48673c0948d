// Games that test a sprite somewhere else than they draw it.
#include "common/audited_game.hpp"

namespace hitlens::app {

class DrawnAndTested : public AuditedGame {
 protected:
  /// A tick that draws sprite 1 at one x, and makes a claim with it at another.
  static std::string step(int number, int drawn, const char* claims, int tested) {
    return tick(number, fmt::format(R"("move": [1, {}, 0], "{}": [{{"a": {{"id": 1, "x": {}}}, "b": 2}}])",
                                    drawn, claims, tested));
  }

  std::string first_message(const std::vector<std::string>& lines) {
    return audit(lines).json()["findings"].at(0)["message"];
  }

  /// At x = 12 the box is 40 px from the wall, which at 4 px a tick it overlaps 11 ticks later.
  const std::string approach = start(sprite(1, "box", 0, 0), sprite(2, "wall", 56, 0));
};

TEST_F(DrawnAndTested, AGameThatDrawsBeforeItMovesHasItsTrueSpeed) {
  EXPECT_THAT(first_message({header(), approach, step(1, 4, "misses", 8), step(2, 8, "hits", 12)}),
              HasSubstr("40 px apart, and would have met 11 ticks later"));
}

TEST_F(DrawnAndTested, ItHasItsTrueSpeedWhenOnlyHitsAreRecorded) {
  EXPECT_THAT(first_message({header(), approach, tick(1, R"("move": [1, 4, 0])"), step(2, 8, "hits", 12)}),
              HasSubstr("40 px apart, and would have met 11 ticks later"));
}

TEST_F(DrawnAndTested, ItHasItsTrueSpeedWhenItSpeedsUp) {
  EXPECT_THAT(first_message({header(), approach, step(1, 1, "misses", 2), step(2, 2, "hits", 12)}),
              HasSubstr("would have met 5 ticks later"));
}

TEST_F(DrawnAndTested, APushBackByHalfAStepIsNotTakenForThat) {
  EXPECT_THAT(first_message({header(), approach, tick(1, R"("move": [1, 4, 0])"),
                             tick(2, R"("move": [1, 8, 0])"), step(3, 10, "hits", 12)}),
              HasSubstr("would have met 11 ticks later"));
}

TEST_F(DrawnAndTested, AHitThatIsDrawnATickLaterIsNoMissedHit) {
  EXPECT_EQ(found({header(complete), start(sprite(1, "box", 38, 0), sprite(2, "wall", 56, 0)),
                   step(1, 46, "hits", 54), tick(2, R"("move": [1, 54, 0])")}),
            "");
}

TEST_F(DrawnAndTested, APairThatWasFoundAndBlockedHasNoMissedHit) {
  const auto false_misses = [&](const std::string& kind) {
    return audit({header(),
                  start(sprite(1, "box", 0, 0), sprite(2, "box", 3, 0),
                        R"("hits": [{"a": {"id": 1, "x": 2}, "b": 2, "by": "g.py:9", "kind": "box"}], )"
                        R"("misses": [{"a": 1, "b": 2, "by": "g.py:10", "kind": ")" +
                            kind + "\"}]")})
        .json()["tests"][1]["false_misses"];
  };
  EXPECT_EQ(false_misses("box"), 0);
  EXPECT_EQ(false_misses("pixels"), 1);
}

TEST_F(DrawnAndTested, ThePushBackMayBeOnlyInTheShapes) {
  const auto claim = [](const char* list, int left) {
    return fmt::format(
        R"("{}": [{{"a": {{"id": 1, "shapes": [{{"type": "rect", "from": [{}, 0], "to": [{}, 4]}}]}}, )"
        R"("b": 2, "by": "g.py:9", "kind": "box"}}])",
        list, left, left + 2);
  };
  const Json report = audit({header(), start(sprite(1, "box", 0, 0), sprite(2, "box", 3, 0),
                                             claim("hits", 2) + ", " + claim("misses", 1))})
                          .json();
  EXPECT_EQ(report["findings"], Json::array());
  EXPECT_EQ(report["tests"][0]["hits"], 1);
}

TEST_F(DrawnAndTested, AFalseHitSaysWhenItsShapeLiesOffItsArt) {
  const auto with_shape_from = [&](int left) {
    return first_message(
        {header(), R"({"art": "box", "asset": "box.png", "source": "img/hero.png"})",
         start(sprite(1, "box", 0, 0,
                      fmt::format(R"("shapes": [{{"type": "rect", "from": [{}, 0], "to": [60, 4]}}])", left)),
               sprite(2, "wall", 56, 0), hit)});
  };
  EXPECT_THAT(with_shape_from(4),
              HasSubstr("; the tested shape of box#1 (img/hero.png) lies wholly off its art"));
  EXPECT_THAT(with_shape_from(3), Not(HasSubstr("off its art")));
}

TEST_F(DrawnAndTested, ASidesThresholdCountsOnlyForItsClaim) {
  const std::string strict = R"("misses": [{"a": {"id": 1, "alpha_threshold": 128}, "b": 2}])";
  EXPECT_EQ(found({header(), start(sprite(1, "glow", 0, 0), sprite(2, "box", 1, 0), strict), tick(1, miss),
                   tick(2, strict)}),
            "missed-hit 1-2 1..1");
}

TEST_F(DrawnAndTested, TheTableSaysHowManyTestsWereSeenAndJudged) {
  const std::string unjudged = R"(, "unjudged": [{"by": "game.py:7", "misses": 4, "why": "no picture"}])";
  const std::string text =
      audit({header(), start(sprite(1, "box", 0, 0), sprite(2, "wall", 2, 0), hit + unjudged)}, {}).out;
  EXPECT_THAT(text, HasSubstr("Test       Seen  Judged  Hits"));
  EXPECT_THAT(text, HasSubstr("game.py:7  5     1       1"));
}

TEST_F(DrawnAndTested, ClearMissesCountAsSeenAndJudged) {
  const std::string clear = R"(, "clear": [{"by": "game.py:7", "misses": 40}])";
  const CliResult result =
      audit({header(), start(sprite(1, "box", 0, 0), sprite(2, "wall", 2, 0), hit + clear)}, {});
  EXPECT_THAT(result.out, HasSubstr("game.py:7  41    41      1     0           0"));
  EXPECT_EQ(result.status, 0);
}

}  // namespace hitlens::app
