// Steps that are longer than `max_step`, and hits that come too soon.
#include "common/audited_game.hpp"

namespace hitlens::app {
namespace {

class FastAndEarly : public AuditedGame {
 protected:
  /// A wall stands at x = `wall`, and the box is at each x in turn. The last tick has `last_keys`, and the
  /// others between have `keys`.
  static std::vector<std::string> flight(const std::string& header_keys, double wall,
                                         const std::vector<double>& xs, const std::string& keys,
                                         const std::string& last_keys) {
    std::vector<std::string> lines{header(header_keys),
                                   start(sprite(1, "box", xs[0], 0), sprite(2, "wall", wall, 0))};
    for (std::size_t i = 1; i < xs.size(); ++i) {
      const std::string& said = i + 1 == xs.size() ? last_keys : keys;
      lines.push_back(tick(static_cast<int>(i),
                           fmt::format(R"("move": [1, {}, 0]{}{})", xs[i], said.empty() ? "" : ", ", said)));
    }
    return lines;
  }

  /// What is found when the game says miss throughout. Claiming that and leaving it to `complete` must agree.
  std::string shot(double wall, const std::vector<double>& xs, const std::vector<std::string>& flags = {}) {
    std::string claimed = found(flight("", wall, xs, miss, miss), flags);
    EXPECT_EQ(found(flight(complete, wall, xs, "", ""), flags), claimed);
    return claimed;
  }

  /// The severity of a hit at the end of one step from x = 0.
  std::string severity(double step, double gap, std::vector<std::string> flags = {}) {
    flags.insert(flags.end(), {"--format", "json"});
    const Json finding =
        audit(flight("", step + 4 + gap, {0, step}, "", hit), flags).json()["findings"].at(0);
    EXPECT_EQ(finding["rule"], "early-hit");
    return finding["severity"];
  }
};

TEST_F(FastAndEarly, ALongStepThatKeepsTheSpritesSpeedIsSwept) {
  EXPECT_EQ(shot(200, {0, 130, 260}), "tunnel 1-2 2..2");
  EXPECT_EQ(shot(1500, {0, 1000, 2000}), "tunnel 1-2 2..2");
  EXPECT_EQ(shot(200, {0, 110, 250}), "tunnel 1-2 2..2");  // It speeds up past the limit.
}

TEST_F(FastAndEarly, AFirstLongStepIsSweptWhenTheNextIsLikeIt) {
  EXPECT_EQ(shot(60, {0, 130, 260}), "tunnel 1-2 1..1");
  EXPECT_EQ(shot(60, {0, 0, 130, 260}), "tunnel 1-2 2..2");
  EXPECT_EQ(shot(60, {0, 130, 260}, {"--disable", "not-swept"}), "tunnel 1-2 1..1");
  EXPECT_EQ(audit(flight("", 60, {0, 130, 260}, miss, miss)).json()["tests"][0]["false_misses"], 1);
}

TEST_F(FastAndEarly, AJumpOverSomethingIsANote) {
  EXPECT_EQ(shot(60, {0, 130}), "not-swept 1-2 1..1");
  EXPECT_EQ(shot(60, {0, 5, 305, 310}), "not-swept 1-2 2..2");
  EXPECT_EQ(shot(60, {630, 635, 0, 5}), "not-swept 1-2 2..2");  // A wrap round the screen.
  EXPECT_EQ(shot(60, {0, 130, 0}), "not-swept 1-2 1..1; not-swept 1-2 2..2");
  EXPECT_EQ(shot(900, {0, 5, 305}), "");
  const CliResult result = audit(flight("", 60, {0, 130}, "", miss), {});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, HasSubstr("box#1 moved 130 px at once"));
}

TEST_F(FastAndEarly, ASummaryOfManyJumpsHidesNoTunnel) {
  std::vector<double> xs;
  for (int i = 0; i < 15; ++i) xs.insert(xs.end(), {0, 500});
  xs.insert(xs.end(), {200, -100});
  const Json report = audit(flight("", 300, xs, miss, miss)).json();
  EXPECT_EQ(report["note_count"], 29);
  ASSERT_EQ(report["findings"].size(), 11U) << "ten jumps are listed";
  EXPECT_EQ(report["findings"][10]["rule"], "tunnel");
}

TEST_F(FastAndEarly, MaxStepTakesThePlaceOfTheHeaders) {
  EXPECT_EQ(shot(60, {0, 130}, {"--max-step", "130"}), "tunnel 1-2 1..1");
  EXPECT_EQ(shot(20, {0, 40}, {"--max-step", "39"}), "not-swept 1-2 1..1");
  EXPECT_THAT(audit({header()}, {"--max-step", "far"}).err, HasSubstr("--max-step must be a number"));
}

TEST_F(FastAndEarly, AGameThatTestsBeforeItMovesDoesNotConfirmItsOwnJump) {
  const auto tested_at = [](int number, int x, int now) {
    return tick(
        number,
        fmt::format(R"("move": [1, {}, 0], "misses": [{{"a": {{"id": 1, "x": {}}}, "b": 2}}])", now, x));
  };
  const std::string first = start(sprite(1, "box", 0, 0), sprite(2, "wall", 60, 0));
  EXPECT_EQ(found({header(), first, tested_at(1, 0, 300), tested_at(2, 300, 305), tested_at(3, 305, 310)}),
            "not-swept 1-2 2..2");
  EXPECT_EQ(found({header(), first, tested_at(1, 0, 300), tested_at(2, 300, 600)}), "tunnel 1-2 2..2");
}

/// Ranges that end on a long step, which only the tick after them can tell from a jump.
class RangeEnd : public FastAndEarly {
 protected:
  /// What is found in one tick, saved alone.
  std::string found_in_range(const std::vector<std::string>& lines, const std::string& number) {
    const TestPath range = scratch / "range.jsonl";
    EXPECT_EQ(cli({"extract", write(lines), "--tick", number, "--last-tick", number, "-o", range, "--force"})
                  .status,
              0);
    return found({read_file(range)});
  }

  const std::string wall_at_60 = start(sprite(1, "box", 0, 0), sprite(2, "wall", 60, 0));
};

TEST_F(RangeEnd, AFirstLongStepIsStillATunnel) {
  EXPECT_EQ(found_in_range(flight("", 60, {0, 130, 260, 390}, miss, miss), "1"), "tunnel 1-2 1..1");
}

TEST_F(RangeEnd, AJumpIsStillAJump) {
  EXPECT_EQ(found_in_range(flight("", 60, {0, 130, 0}, miss, miss), "1"), "not-swept 1-2 1..1");
}

TEST_F(RangeEnd, TheNextStepMayTakeSeveralTicks) {
  const std::vector lines{header(), wall_at_60, tick(1, R"("move": [1, 130, 0], )" + miss),
                          tick(4, R"("move": [1, 520, 0])")};
  ASSERT_EQ(found(lines), "tunnel 1-2 1..1");
  EXPECT_EQ(found_in_range(lines, "1"), "tunnel 1-2 1..1");
}

TEST_F(RangeEnd, TheLongStepMayBeOnlyInTheClaim) {
  const std::vector lines{header(), wall_at_60,
                          tick(1, R"("move": [1, 120, 0], "misses": [{"a": {"id": 1, "x": 130}, "b": 2}])"),
                          tick(2, R"("move": [1, 240, 0])")};
  ASSERT_EQ(found(lines), "tunnel 1-2 1..1");
  EXPECT_EQ(found_in_range(lines, "1"), "tunnel 1-2 1..1");
}

TEST_F(RangeEnd, TheTickAfterTheRangeIsNotAudited) {
  // In tick 2 the box passes through the wall.
  for (const auto& lines :
       {flight("", 200, {0, 130, 260}, miss, miss), flight(complete, 200, {0, 130, 260}, "", "")}) {
    ASSERT_EQ(found(lines), "tunnel 1-2 2..2");
    EXPECT_EQ(found_in_range(lines, "1"), "");
  }
}

TEST_F(FastAndEarly, AnEarlyHitIsANoteOnlyWhenItIsNearOrNearlyOnTime) {
  EXPECT_EQ(severity(12, 292), "warning");
  EXPECT_EQ(severity(1, 2), "note");
  EXPECT_EQ(severity(1, 3), "warning");
  EXPECT_EQ(severity(10, 19), "note");  // The second step from here overlaps by a pixel.
  EXPECT_EQ(severity(10, 20), "warning");
  EXPECT_EQ(severity(0.5, 2, {"--slack", "1"}), "warning");
}

TEST_F(FastAndEarly, AnEarlyHitThatComesNearerStaysOneWarning) {
  const Json findings = audit(flight("", 12, {0, 2, 4, 6, 8}, hit, hit)).json()["findings"];
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0]["severity"], "warning");
  EXPECT_EQ(findings[0]["last_tick"], 4);
}

TEST_F(FastAndEarly, AHitThatSeemedOnTimeIsAWarningWhenTheSpriteSlowsDown) {
  const CliResult result = audit(flight("", 44, {0, 20, 21}, hit, hit));  // It slows down, 19 px short.
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.json()["findings"].at(0)["gap"], 19);
}

}  // namespace
}  // namespace hitlens::app
