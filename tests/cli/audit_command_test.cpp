// What `hitlens audit` writes, and its exit status.
#include "common/audited_game.hpp"
#include "common/process.hpp"
#include "recording/rules/recording_audit.hpp"

namespace hitlens::app {

using AuditCommand = AuditedGame;

TEST_F(AuditCommand, AFindingHasAllItsFigures) {
  const std::vector<std::string> lines{header(complete),
                                       start(sprite(1, "box", 0, 0), sprite(2, "wall", 10, 3), hit),
                                       tick(1, ""), tick(2, R"("move": [1, 20, 0])")};
  const CliResult result = audit(lines);
  EXPECT_EQ(result.status, 1);
  Json findings = result.json()["findings"];
  for (Json& finding : findings) {
    EXPECT_EQ(finding["path"], result.json()["path"]);
    finding.erase("path");
  }
  EXPECT_EQ(findings, Json::parse(R"([
    {"rule": "phantom-hit", "severity": "warning", "message":
     "box hits wall from 6 px away, at game.py:7; the nearest pixels are 6 px apart",
     "cause": "box hits wall from afar, at game.py:7",
     "at": {"x": 3, "y": 3, "w": 8, "h": 1}, "run": 1, "tick": 0, "last_tick": 0, "a": 1, "b": 2, "by": "game.py:7",
     "gap": 6},
    {"rule": "tunnel", "severity": "warning",
     "message": "box passes through wall in a step of 20 px; box#1 passed through wall#2 between two tests",
     "cause": "box passes through wall",
     "at": {"x": 10, "y": 3, "w": 1, "h": 1}, "run": 1, "tick": 2, "last_tick": 2, "a": 1, "b": 2, "by": null,
     "gap": 9}])"));
  EXPECT_THAT(audit(lines, {}).out,
              AllOf(HasSubstr("tick 0, box#1 x wall#2: warning: box hits wall from 6 px"),
                    HasSubstr("1 (100%)"), HasSubstr("3 ticks, 2 warnings, 0 notes")));
}

#ifndef _WIN32  // It runs Python.
TEST_F(AuditCommand, TheJsonFitsItsSchema) {
  const std::string box = sprite(1, "box", 0, 0);
  const auto fits = [&](const std::string& json) {
    return fits_schema("audit", {scratch.text("out.json", json)});
  };
  Json document = audit({header(complete), start(box, sprite(2, "blank", 0, 0), hit), "bad line",
                         tick(1, "\"set\": [" + sprite(2, "wall", 1, 0) + "]")})
                      .json();
  ASSERT_EQ(document["findings"].size(), 2U);
  EXPECT_TRUE(fits(document.dump()));
  document["findings"][0].erase("last_tick");
  EXPECT_FALSE(fits(document.dump()));
}
#endif

TEST_F(AuditCommand, NotesPass) {
  const std::string glow = sprite(1, "glow", 0, 0);
  const std::string box = sprite(2, "box", 3, 0);
  EXPECT_EQ(audit({header(), start(glow, box, hit)}).status, 0);
}

TEST_F(AuditCommand, NothingToJudgeDoesNotPass) {
  const std::string glow = sprite(1, "glow", 0, 0);
  const std::string box = sprite(2, "box", 3, 0);
  const CliResult silent = audit({header(), start(glow, box)});
  EXPECT_EQ(silent.status, 1);
  EXPECT_EQ(silent.json()["has_claims"], false);
  EXPECT_THAT(silent.err, HasSubstr("no claims"));
  EXPECT_THAT(audit({header(), start(glow, box)}, {}).out,
              AllOf(HasSubstr("no claims"), Not(HasSubstr("0 warnings"))));
  // No sprite is on one of the two layers, as after a slip in its name.
  EXPECT_EQ(audit({header(complete), start(glow, box)}).status, 1);
}

TEST_F(AuditCommand, MissingArtIsReportedOnceAsNotJudged) {
  fs::remove(scratch / "wall.png");
  const CliResult result =
      audit({header(), start(sprite(1, "box", 0, 0), sprite(2, "wall", 90, 0), hit), tick(1, hit)});
  EXPECT_EQ(result.status, 2);
  ASSERT_EQ(result.json()["findings"].size(), 1U);
  EXPECT_EQ(result.json()["findings"][0]["rule"], "not-judged");
  EXPECT_THAT(result.err, AllOf(HasSubstr("line 6"), HasSubstr("wall.png"), Not(HasSubstr("line 7")),
                                HasSubstr("Nothing was judged")));
}

TEST_F(AuditCommand, TheWorstOfACauseIsListedEvenPastTheLimit) {
  std::vector<std::string> lines{header()};
  for (const int x : {10, 30, 50, 20}) {
    lines.push_back(tick(static_cast<int>(lines.size()),
                         fmt::format(R"("all": [{}, {}], "gone": [2], {})", sprite(1, "box", 0, 0),
                                     sprite(2, "box", x + 24, 0), hit)));
  }
  Progress progress;
  const RecordingAudit result = audit_recording(write(lines), {.most_kept = 1}, progress);
  ASSERT_EQ(result.findings.size(), 2U);
  EXPECT_EQ(result.findings[1].in_ticks().gap, 70);
  EXPECT_EQ(result.warning_count, 4);
}

TEST_F(AuditCommand, TheGamesTextCannotSteerATerminal) {
  const CliResult result =
      audit({header(), start(sprite(1, "box", 0, 0, R"("name": "a\u001b[2J{}")"), sprite(2, "wall", 9, 0),
                             R"("hits": [{"a": 1, "b": 2, "by": "b\u001b[2J\n"}])")},
            {});
  EXPECT_THAT(result.out, AllOf(HasSubstr("[2J{}#1"), Not(HasSubstr("\x1b"))));
}

TEST_F(AuditCommand, BadOptionsAreRefused) {
  const std::vector<std::string> lines{header(), start(sprite(1, "box", 0, 0), sprite(2, "wall", 9, 0), hit)};
  for (const char* slack : {"-1", "nan", "wide"})
    EXPECT_EQ(audit(lines, {"--slack", slack}).status, 2) << slack;
  EXPECT_EQ(audit(lines, {"--disable", "ghost"}).status, 2);
}

TEST_F(AuditCommand, AnOutputThatIsAnInputIsRefused) {
  const std::vector<std::string> lines{header(), start(sprite(1, "box", 0, 0), sprite(2, "wall", 9, 0), hit)};
  EXPECT_EQ(audit(lines, {"-o", scratch / "game.jsonl"}).status, 2);
  EXPECT_EQ(audit(lines, {"-o", scratch / "box.png"}).status, 2);
}

TEST_F(AuditCommand, AFileOfNoKnownKindIsRefused) {
  EXPECT_EQ(cli({"audit", scratch.text("notes.txt", "Some words.\n")}).status, 2);
}

TEST_F(AuditCommand, NotesNeverCrowdOutAWarning) {
  const auto box_at = [](int x) { return R"("set": [)" + sprite(2, "box", x, 0) + R"(], "gone": [2], )"; };
  const TestPath file =
      write({header(), start(sprite(1, "glow", 0, 0), sprite(2, "box", 3, 0), R"("gone": [2], )" + hit),
             tick(1, box_at(3) + hit), tick(2, box_at(50) + hit)});
  Progress progress;
  const RecordingAudit result = audit_recording(file, {.most_kept = 1}, progress);
  ASSERT_EQ(result.findings.size(), 2U);
  EXPECT_EQ(result.findings[0].in_ticks().last, 0);
  EXPECT_EQ(result.findings[1].rule, &rule::phantom_hit);
  EXPECT_EQ(result.findings_left_out, 1);
  EXPECT_EQ(result.note_count, 2);

  progress.cancel();
  EXPECT_THROW(audit_recording(file, {}, progress), Cancelled);
}

TEST_F(AuditCommand, ACompleteLayerInAnotherLetterCaseGetsAWarning) {
  const std::string touching = start(sprite(1, "box", 0, 0), sprite(2, "wall", 1, 0));
  EXPECT_THAT(audit({header(R"("complete": [["box", "Wall"]])"), touching}).err,
              HasSubstr(R"(line 6: sprites on the layer "wall" are not tested as "Wall")"));
  EXPECT_EQ(audit({header(complete), touching}).err, "");
}

TEST_F(AuditCommand, ARecordingOfANewerVersionDoesNotPass) {
  const CliResult result =
      audit({R"({"format": "hitlens-recording", "version": 2})", R"({"art": "box", "asset": "box.png"})",
             start(sprite(1, "box", 0, 0), sprite(2, "box", 1, 0), hit)});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, AllOf(HasSubstr("game.jsonl: "), HasSubstr("update hitlens")));
}

}  // namespace hitlens::app
