// An audit of a recording passes only when all of it was judged.
#include "common/audited_game.hpp"

namespace hitlens::app {
namespace {

class RecordingPasses : public AuditedGame {
 protected:
  /// Tick 0, in which a box lies on a wall and the game rightly says hit.
  [[nodiscard]] std::string right_hit(const std::string& more = "") const {
    return start(sprite(1, "box", 0, 0), sprite(2, "wall", 2, 0), hit + (more.empty() ? "" : ", " + more));
  }

  /// The exit status, when this line follows that tick and another such tick follows it.
  int status_with(const std::string& line) {
    const CliResult result = audit({header(), right_hit(), line, tick(100, hit)});
    EXPECT_EQ(result.json()["passed"], result.status == 0) << line;
    EXPECT_GE(result.json()["tests"][0]["hits"], 1) << "the rest is still judged";
    return result.status;
  }

  /// A hit by damage.c:9 between sprites 56 px apart, and a miss at the same place with these keys.
  Json hit_and_miss(const std::string& keys) {
    const std::string claims =
        R"("hits": [{"a": 1, "b": 2, "by": "damage.c:9"}], "misses": [{"a": 1, "b": 2, )" + keys + "}]";
    return audit({header(), start(sprite(1, "box", 0, 0), sprite(2, "box", 60, 0), claims)}).json();
  }
};

TEST_F(RecordingPasses, ACleanOnePasses) { EXPECT_EQ(status_with(tick(1, hit)), 0); }

TEST_F(RecordingPasses, WhatCannotBeReadGivesStatusTwo) {
  for (const char* line : {
           R"({"tick": 1, "mo)",
           R"([1, 2])",
           R"({"frame_number": 1})",
           R"({"tick": "first"})",
           R"({"tick": 0})",
           R"({"tick": 1, "hits": [{"a": 1, "b": 99}]})",
           R"({"tick": 1, "hits": [[1, 2]]})",
           R"({"tick": 1, "hits": [{"a": 1, "b": 2}], "hits": []})",
           R"({"tick": 1, "hit": [{"a": 1, "b": 2}]})",
           R"({"tick": 1, "move": [7, 0, 0]})",
           R"({"tick": 1, "move": [1, 0]})",
           R"({"tick": 1, "set": [{"id": 3, "art": "unknown"}]})",
           R"({"tick": 1, "set": [{"id": 3, "art": "box", "x": "nan"}]})",
           R"({"tick": 1, "set": [{"id": 3, "art": "box", "flip_x": "sideways"}]})",
           R"({"tick": 1, "set": [{"id": 3, "art": "box", "rotaton": 90}]})",
           R"({"tick": 1, "unjudged": [{"by": "g.py:1", "hits": -1}]})",
           R"({"tick": 1, "lost": ["the disk is full"]})",
           R"({"art": "rock", "asset": "moved.png"})",
       })
    EXPECT_EQ(status_with(line), 2) << line;
}

TEST_F(RecordingPasses, WhatTakesNothingAwayStillPasses) {
  for (const char* line : {
           "# The boss comes next.",
           R"(// {"tick": 1})",
           R"({"tick": 1, "camera": "wide"})",
           R"({"tick": 1, "gone": [99]})",
           R"({"tick": 1, "mode": "easy", "lost": true})",
           R"({"tick": 1, "set": [{"id": 1, "vx": 3, "z": 1, "player": 1, "state": "idle"}]})",
           R"({"tick": 1, "hits": [{"a": 1, "b": 2, "kind": "bullet"}]})",
       })
    EXPECT_EQ(status_with(line), 0) << line;
}

TEST_F(RecordingPasses, AKilledGamesTornLineIsNoFault) {
  const std::string killed = header() + "\n" + right_hit() + "\n" + R"({"tick": 1, "mo)";
  EXPECT_EQ(cli({"audit", scratch.text("torn.jsonl", killed)}).status, 0);
  EXPECT_EQ(cli({"audit", scratch.text("again.jsonl", killed + header() + "\n" + right_hit())}).status, 0);
}

TEST_F(RecordingPasses, TicksThatCountAfreshAreNotLost) {
  EXPECT_EQ(audit({header(), right_hit(), tick(5, hit), tick(0, hit), tick(1, hit)}).status, 0);
  EXPECT_EQ(audit({header(), right_hit(), tick(5, hit), tick(0, hit)}).status, 2);
  EXPECT_EQ(audit({header(), right_hit(), tick(5, hit), tick(0, hit), header(), right_hit()}).status, 2);
}

TEST_F(RecordingPasses, AMisspeltCompleteIsNotPassedOver) {
  const CliResult result = audit({header(R"("compleet": [["box", "wall"]])"), right_hit()});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr(R"(did you mean "complete"?)"));
}

TEST_F(RecordingPasses, ClaimsWithoutArtAreCounted) {
  scratch.text("glow.png", "not a picture");
  std::vector<std::string> lines{header(), right_hit()};
  for (int number = 1; number <= 100; ++number)
    lines.push_back(tick(number, R"("hits": [{"a": {"id": 1, "art": "glow"}, "b": 2, "by": "lost.py:1"}])"));
  const CliResult result = audit(lines);
  EXPECT_EQ(result.status, 2);
  EXPECT_EQ(result.json()["tests"][1]["not_judged"], 100);
  EXPECT_EQ(result.json()["findings"].at(0)["rule"], "not-judged");
  EXPECT_THAT(audit(lines, {}).out, HasSubstr("the audit is not whole"));
}

TEST_F(RecordingPasses, SpritesPastTheLimitGiveStatusTwo) {
  std::string crowd = R"("set": [)";
  for (int id = 3; id <= 200'001; ++id) crowd += fmt::format(R"({{"id": {}, "art": "box"}},)", id);
  crowd.back() = ']';
  EXPECT_EQ(status_with(tick(1, crowd)), 2);
}

TEST_F(RecordingPasses, ATestWithHitsThatTheRecorderCouldNotJudgeIsAWarning) {
  const auto with = [&](const std::string& counts, const std::vector<std::string>& flags) {
    return audit(
        {header(), right_hit(R"("unjudged": [{"by": "g.py:3", "why": "no picture", )" + counts + "}]")},
        flags);
  };
  const CliResult hits = with(R"("hits": 2, "misses": 5)", {});
  EXPECT_EQ(hits.status, 1);
  EXPECT_THAT(hits.out,
              HasSubstr("warning: g.py:3 had 2 hits and 5 misses that could not be judged: no picture"));
  EXPECT_THAT(with(R"("hits": 2)", {"--format", "html"}).out, HasSubstr("g.py:3 had 2 hits that could not"));
  EXPECT_EQ(with(R"("hits": 2)", {"--disable", "not-judged"}).status, 0);
  const Json misses = with(R"("misses": 5)", {"--format", "json"}).json();
  EXPECT_EQ(misses["passed"], true);
  EXPECT_EQ(misses["note_count"], 1);
  EXPECT_EQ(misses["tests"][0]["not_judged"], 5);
}

TEST_F(RecordingPasses, ALayerThatNoSpriteHasIsAWarning) {
  const std::string typo = header(R"("complete": [["box", "walls"]])");
  const CliResult result = audit({typo, right_hit()}, {});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, HasSubstr(R"(the layer "walls", which no sprite has)"));
  EXPECT_THAT(result.out, HasSubstr(R"(did you mean "wall"? [missing-layer])"));
  const std::string later = tick(1, R"("set": [{"id": 3, "art": "wall", "layer": "walls", "x": 90}])");
  EXPECT_EQ(audit({typo, right_hit(), later}).status, 0);
}

TEST_F(RecordingPasses, ALayerInAnotherLetterCaseIsAWarning) {
  const std::string slip = R"("set": [{"id": 3, "art": "wall", "layer": "Wall", "x": 1}])";
  EXPECT_EQ(audit({header(complete), right_hit(slip)}).json()["findings"].at(0)["rule"], "missing-layer");
}

TEST_F(RecordingPasses, OnlyAMisspeltLayerIsMissedInASavedRange) {
  EXPECT_EQ(audit({header(R"("audit_from": 0, "complete": [["box", "bosses"]])"), right_hit()}).status, 0);
  EXPECT_EQ(audit({header(R"("audit_from": 0, "complete": [["box", "walls"]])"), right_hit()}).status, 1);
}

TEST_F(RecordingPasses, TicksThatOnlyLeadInAreNothingToJudge) {
  EXPECT_EQ(audit({header(R"("audit_from": 5, )" + complete), right_hit()}).status, 1);
}

TEST_F(RecordingPasses, AnotherTestsBoxOrShapeTakesNoHitBack) {
  for (const char* kind : {"box", "shape"}) {
    const Json report = hit_and_miss(fmt::format(R"("by": "stomp.c:4", "kind": "{}")", kind));
    EXPECT_EQ(report["findings"].at(0)["rule"], "phantom-hit");
    EXPECT_EQ(report["tests"][0]["false_hits"], 1);
  }
}

TEST_F(RecordingPasses, AFirstFilterIsCountedAsOverruled) {
  for (const char* keys : {R"("by": "mask.c:4", "kind": "pixels")", R"("by": "damage.c:9")"}) {
    const Json report = hit_and_miss(keys);
    EXPECT_EQ(report["findings"], Json::array()) << keys;
    EXPECT_EQ(report["tests"][0]["overruled"], 1) << keys;
  }
}

TEST_F(RecordingPasses, AHitThatAMissOfNoKindOverrulesGetsANote) {
  const Json report = hit_and_miss(R"("by": "stomp.c:4")");
  EXPECT_EQ(report["passed"], true);
  EXPECT_EQ(report["tests"][0]["by"], "damage.c:9");
  EXPECT_EQ(report["tests"][0]["overruled"], 1);
  EXPECT_EQ(report["findings"].at(0)["rule"], "overruled-hit");
  EXPECT_THAT(report["findings"][0]["message"].get<std::string>(), HasSubstr("stomp.c:4"));
}

TEST_F(RecordingPasses, ASavedRangeKeepsWhatWasNotJudged) {
  const auto range_of = [&](const std::string& keys, int extract_status) {
    const TestPath game = write({header(), right_hit(), tick(1, keys), tick(2, hit)});
    const TestPath range = scratch / "range.jsonl";
    EXPECT_EQ(cli({"extract", game, "--tick", "1", "--last-tick", "2", "-o", range, "--force"}).status,
              extract_status);
    return cli({"audit", range}).status;
  };
  EXPECT_EQ(range_of(hit, 0), 0);
  EXPECT_EQ(range_of(R"("unjudged": [{"by": "g.py:3", "hits": 1}])", 0), 1);
  EXPECT_EQ(range_of(R"("hits": [{"a": 1, "b": 99}])", 2), 2);
  EXPECT_EQ(range_of(R"("lost": ["a bad call"])", 2), 2);
}

TEST_F(RecordingPasses, ASavedRangeKeepsEachClaimsKind) {
  const std::string claims = hit + R"(, "misses": [{"a": 1, "b": 2, "kind": "box"}])";
  const TestPath game = write({header(), start(sprite(1, "box", 0, 0), sprite(2, "box", 60, 0), claims)});
  ASSERT_EQ(cli({"extract", game, "--tick", "0", "--last-tick", "0", "-o", scratch / "range.jsonl"}).status,
            0);
  EXPECT_THAT(cli({"audit", scratch / "range.jsonl"}).out, HasSubstr("[phantom-hit]"));
}

}  // namespace
}  // namespace hitlens::app
