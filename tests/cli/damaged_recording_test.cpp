// What the commands make of a recording with a fault in it.
#include "common/audited_game.hpp"

namespace hitlens::app {

using DamagedRecording = AuditedGame;

TEST_F(DamagedRecording, AHitThatCannotBeReadIsNoMiss) {
  const auto findings = [&](const std::string& claims) {
    return audit({header(complete), start(sprite(1, "box", 0, 0), sprite(2, "wall", 2, 0), claims)},
                 {"--format", "json", "--disable", "not-judged"})
        .json()["findings"]
        .size();
  };
  EXPECT_EQ(findings(R"("hits": [{"a": {"id": 1, "x": "nan"}, "b": 2}])"), 0U);
  EXPECT_EQ(findings(R"("hits": [[1, 2]])"), 0U);
  EXPECT_EQ(findings(R"("hits": {"a": 1, "b": 2})"), 0U);
  EXPECT_EQ(findings(R"("hits": [{"a": 1, "b": 99}])"), 1U);  // That one is about another pair.
}

TEST_F(DamagedRecording, NothingTunnelsThroughALostTick) {
  const auto findings = [&](int next) {
    return audit({header(complete), start(sprite(1, "box", 0, 0), sprite(2, "wall", 10, 0)),
                  "{\"tick\": 1, \"mo", tick(next, R"("move": [1, 20, 0])")})
        .json()["findings"]
        .size();
  };
  EXPECT_EQ(findings(2), 0U);
  EXPECT_EQ(findings(1), 1U);  // No tick is missing.
}

TEST_F(DamagedRecording, ClaimsThatCannotBeReadAreStillClaims) {
  const CliResult result = audit({header(), start(sprite(1, "box", 0, 0), sprite(3, "box", 9, 0), hit)});
  EXPECT_EQ(result.status, 2);
  EXPECT_EQ(result.json()["has_claims"], true);
}

TEST_F(DamagedRecording, ASpriteWithoutPixelsCostsOnlyItself) {
  const std::string sprites =
      fmt::format(R"("all": [{}, {}, {}], "hits": [{{"a": 1, "b": 3}}])", sprite(1, "box", 0, 0),
                  sprite(2, "box", 2, 0), sprite(3, "box", 1, 0, R"("frame": 9)"));
  EXPECT_THAT(audit({header(), tick(0, sprites)}).err, HasSubstr("line 6: box#3 and any sprite"));
  const CliResult report = cli({"report", scratch / "game.jsonl", "--tick", "0", "--format", "json"});
  EXPECT_EQ(report.status, 2);
  EXPECT_THAT(report.err, HasSubstr("line 6: box#3 and any sprite"));
  EXPECT_EQ(report.json()["pairs"].size(), 1U);
}

TEST_F(DamagedRecording, NoOutputReplacesArtThatIsNotShown) {
  const std::string game = write({header(), start(sprite(1, "box", 0, 0), sprite(2, "box", 2, 0), hit)});
  const std::string wall = scratch / "wall.png";
  const std::string before = read_file(wall);
  EXPECT_EQ(cli({"render", game, "--tick", "0", "-o", wall}).status, 2);
  EXPECT_EQ(cli({"extract", game, "--tick", "0", "-o", wall}).status, 2);
  EXPECT_EQ(cli({"audit", game, "--format", "text", "-o", wall}).status, 2);
  EXPECT_EQ(read_file(wall), before);
}

TEST_F(DamagedRecording, AnEarlyHitCountsSkippedTicks) {
  const CliResult result = audit({header(), start(sprite(1, "box", 0, 0), sprite(2, "wall", 114, 0)),
                                  tick(10, R"("move": [1, 10, 0], )" + hit)},
                                 {});
  EXPECT_THAT(result.out, HasSubstr("100 px apart, and would have met 101 ticks later"));
}

}  // namespace hitlens::app
