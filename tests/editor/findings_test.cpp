// The Findings pane's list, and the game's side of a pair.

#include <fmt/core.h>

#include "common/editor_helpers.hpp"
#include "common/fixtures.hpp"
#include "editor/workspaces/replay/recording_findings.hpp"

namespace hitlens::app {
namespace {

using testing::ElementsAre;

/// Two solid squares of 10 pixels, of which the second stands at x = 16 unless `ticks` moves it.
TestPath two_squares_recording(Scratch& scratch, const std::string& header, const std::string& ticks) {
  scratch.solid("s.png", 10, 10);
  return scratch.text("game.jsonl", R"({"format": "hitlens-recording", "version": 1)" + header + R"(}
{"art": "s", "asset": "s.png"}
{"tick": 0, "all": [{"id": 1, "art": "s", "layer": "p", "x": 0, "y": 0}, {"id": 2, "art": "s", "layer": "q", "x": 16, "y": 0}]}
)" + ticks);
}

PairRemark game_side_at(Editor& e, std::size_t index) {
  front_as<ReplayWorkspace>(e).seek(index);
  select(e, {0, 1});
  e.finish_work();
  return e.front().remark_on_pair().value();
}

}  // namespace

TEST(DemoRecording, HasEachKindOfFindingAndHonestHits) {
  Progress progress;
  const RecordingAudit audit =
      audit_recording(source_folder() / "assets/recordings/demo.jsonl", {}, progress);
  EXPECT_THAT(audit.warnings, ElementsAre());
  std::vector<std::string> found;
  found.reserve(audit.findings.size());
  for (const Finding& finding : audit.findings)
    found.push_back(fmt::format("{} {}", finding.in_ticks().first, finding.rule->name));
  ASSERT_THAT(found, ElementsAre("363 faint-hit", "465 early-hit", "528 missed-hit", "601 tunnel",
                                 "618 tunnel", "635 tunnel", "652 tunnel", "812 phantom-hit"));
  EXPECT_THAT(full_message(audit.findings.back()),
              HasSubstr("hurts player from 13.4 px away, at game.py:372"));
  const auto gates = std::ranges::find(audit.tests, "game.py:341", &TestTally::by);
  ASSERT_NE(gates, audit.tests.end());
  EXPECT_EQ(gates->hits, 4);
  EXPECT_EQ(gates->false_hits, 0);
}

TEST(FindingList, FoldsByCauseWithWarningsFirst) {
  const auto finding = [](const char* cause, Severity severity) {
    return Finding{.rule = &rule::phantom_hit,
                   .severity = severity,
                   .cause = cause,
                   .fingerprint = cause,
                   .place = TickPlace{}};
  };
  const FoldedPtr folded = fold_recording_audit(
      {.findings = {finding("coins", Severity::note), finding("rocks", Severity::warning),
                    finding("walls", Severity::warning), finding("walls", Severity::warning)}},
      "game.jsonl");
  EXPECT_THAT(finding_headings({folded}),
              ElementsAre("phantom-hit  (2): walls", "phantom-hit  (1): rocks", "phantom-hit  (1): coins"));

  const FindingRows rows(*folded, [](const FindingGroup& group) { return group.counts.warnings == 2; });
  EXPECT_EQ(rows.count(), 5);
  EXPECT_EQ(rows.at(0).kind, FindingRows::Row::Kind::heading);
  EXPECT_EQ(rows.at(2).entry, 3U);
  EXPECT_EQ(rows.row_of(3), 2);
  EXPECT_EQ(rows.row_of(0), 4) << "a folded finding is at its heading";
}

TEST(FindingList, ARowCountsTheFindingsPastTheAuditsLimit) {
  const RecordingAudit audit{.findings = {{.rule = &rule::tunnel,
                                           .cause = "shots",
                                           .fingerprint = "shots",
                                           .place = TickPlace{},
                                           .unlisted = 70}}};
  EXPECT_THAT(finding_headings({fold_recording_audit(audit, "game.jsonl")}),
              ElementsAre("tunnel  (71): shots"));
}

TEST(FindingList, SaysHowOftenEachTestWasWrong) {
  const RecordingAudit audit{
      .tests = {{.by = "a.py:2", .hits = 1, .false_hits = 1, .misses = 4, .false_misses = 1}}};
  EXPECT_EQ(list_recording_audit(audit, AuditProgress::complete, {}).tests.at(0).wrong,
            "1 of 1 hit false (100%)\n1 of 4 misses false (25%)");
}

TEST(FindingList, SaysHowManyTestsWereSeenAndWhySomeWereNotJudged) {
  const RecordingAudit audit{.tests = {{.by = "a.py:2",
                                        .hits = 1,
                                        .misses = 4,
                                        .overruled = 2,
                                        .not_judged = 7,
                                        .not_judged_by_reason{{"no picture", 7}}}}};
  const TestRow row = list_recording_audit(audit, AuditProgress::complete, {}).tests.at(0);
  EXPECT_EQ(row.seen, 14);
  EXPECT_EQ(row.judged, 5);
  EXPECT_EQ(row.not_judged, "7: no picture\n2: a later test overruled the hit");
}

TEST(FindingList, WhatWasNotJudgedLeadsToItsTick) {
  Scratch scratch;
  Editor e;
  open_path(e, two_squares_recording(scratch, "", R"({"tick": 1, "misses": [{"a": 1, "b": 2}]}
{"tick": 2, "unjudged": [{"by": "g.py:7", "hits": 3, "why": "no picture"}]}
{"tick": 3}
)"));
  const FindingList list = finished_findings(e);
  EXPECT_EQ(list.tone, FindingList::Tone::warning);
  ASSERT_THAT(finding_headings(list), ElementsAre("not-judged  (1): g.py:7"));
  e.front().go_to_finding(list.found->groups[0].entries[0]);
  EXPECT_EQ(front_as<ReplayWorkspace>(e).tick()->number, 2);
}

TEST(FindingList, IsCleanOnlyWhenAllWasReadAndJudged) {
  RecordingAudit audit{.ticks = 5};
  const auto summary = [&](AuditProgress stage, const std::vector<Diagnostic>& problems = {}) {
    const FindingList list = list_recording_audit(audit, stage, problems);
    EXPECT_EQ(list.tone == FindingList::Tone::clean, list.summary.starts_with("Clean"));
    EXPECT_NE(list.advice, "");
    return list.summary;
  };
  EXPECT_EQ(summary(AuditProgress::complete), "No claims in 5 ticks");
  audit.has_claims = true;
  EXPECT_EQ(summary(AuditProgress::complete), "Nothing was judged in 5 ticks");
  audit.judged_any = true;
  EXPECT_EQ(summary(AuditProgress::working), "Still auditing: 0 warnings and 0 notes in 5 ticks so far");
  EXPECT_THAT(summary(AuditProgress::stopped), HasSubstr("was stopped"));
  EXPECT_THAT(summary(AuditProgress::complete, {Diagnostic{{}, "line 3 is bad"}}), HasSubstr("has problems"));
  EXPECT_EQ(summary(AuditProgress::complete), "Clean: no findings in 5 ticks");
}

TEST(GameSide, GivesBothSidesWhetherOrNotTheyAgree) {
  Scratch scratch;
  Editor e;
  drop_files(e, {two_squares_recording(scratch, "", R"({"tick": 1, "hits": [{"a": 1, "b": 2, "by": "g.py:7"}]}
{"tick": 2, "move": [2, 18, 0], "hits": [{"a": 1, "b": 2, "by": "g.py:7"}]}
{"tick": 3, "hits": [{"a": 1, "b": 2, "by": "g.py:7"}], "misses": [{"a": 2, "b": 1, "by": "g.py:8"}]}
{"tick": 4, "move": [2, 9, 0], "hits": [{"a": 1, "b": 2}]}
{"tick": 5, "move": [2, 12, 0], "hits": [{"a": 1, "b": {"id": 2, "x": 9}, "by": "g.py:9"}]}
)")});
  e.finish_work();
  EXPECT_EQ(game_side_at(e, 0).sentence, "the game did not say; the nearest pixels are 6 px apart");
  EXPECT_EQ(game_side_at(e, 1).sentence, "q hits p from 6 px away, at g.py:7");
  EXPECT_EQ(game_side_at(e, 1).detail, "the nearest pixels are 6 px apart");
  EXPECT_EQ(game_side_at(e, 2).sentence, "g.py:7 said hit; the nearest pixels are 8 px apart");
  EXPECT_EQ(game_side_at(e, 2).rule, &rule::phantom_hit);
  EXPECT_EQ(game_side_at(e, 3).sentence, "g.py:8 said miss; the nearest pixels are 8 px apart");
  EXPECT_EQ(game_side_at(e, 3).rule, nullptr);
  EXPECT_EQ(game_side_at(e, 4).sentence, "the game said hit; 10 pixels overlap");
  EXPECT_EQ(game_side_at(e, 5).sentence,
            "g.py:9 said hit when they stood elsewhere; here the nearest pixels are 2 px apart");
}

TEST(GameSide, SilenceAboutCompleteLayersIsAMiss) {
  Scratch scratch;
  Editor e;
  drop_files(e, {two_squares_recording(scratch, R"(, "complete": [["q", "*"]])", "")});
  e.finish_work();
  EXPECT_EQ(game_side_at(e, 0).sentence, "the game reported no hit; the nearest pixels are 6 px apart");
}

}  // namespace hitlens::app
