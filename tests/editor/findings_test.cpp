// The Findings pane's list, and the game's side of a pair.
#include <fmt/core.h>

#include "common/editor_helpers.hpp"
#include "common/fixtures.hpp"
#include "editor/findings/game_side.hpp"
#include "editor/findings/recording_findings.hpp"

namespace hitlens::app {
namespace {

using testing::ElementsAre;

Finding listed_finding(const Rule* rule, const std::string& layer_a, const std::string& layer_b,
                       const std::string& by) {
  const auto on = [](const std::string& layer) {
    return std::make_shared<const SpriteProperties>(SpriteProperties{.layer = layer});
  };
  auto evidence = std::make_shared<TickEvidence>();
  evidence->pair = {{1, {}, on(layer_a)}, {2, {}, on(layer_b)}};
  return {.rule = rule,
          .severity = warning_if(rule != &rule::early_hit && rule != &rule::faint_hit),
          .place = TickPlace{.by = by},
          .evidence = evidence};
}

std::vector<std::string> group_headings(const FindingList& list) {
  std::vector<std::string> headings;
  headings.reserve(list.groups.size());
  for (const FindingGroup& group : list.groups)
    headings.push_back(
        fmt::format("{} {}, {}, {}", group.findings.size(), group.rule, group.subject, group.remark));
  return headings;
}

/// Two solid squares of 10 pixels, of which the second stands at x = 16 unless `ticks` moves it.
TestPath two_squares_recording(Scratch& scratch, const std::string& header, const std::string& ticks) {
  scratch.solid("s.png", 10, 10);
  return scratch.text("game.jsonl", R"({"format": "hitlens-recording", "version": 1)" + header + R"(}
{"art": "s", "asset": "s.png"}
{"tick": 0, "all": [{"id": 1, "art": "s", "layer": "p", "x": 0, "y": 0}, {"id": 2, "art": "s", "layer": "q", "x": 16, "y": 0}]}
)" + ticks);
}

GameSide game_side_at(Editor& e, std::size_t index) {
  e.replay()->seek(index);
  select(e, {0, 1});
  e.finish_work();
  return game_side_of(*e.replay(), e.pair().value());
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
  ASSERT_THAT(found, ElementsAre("363 faint-hit", "465 early-hit", "508 missed-hit", "601 tunnel",
                                 "618 tunnel", "635 tunnel", "652 tunnel", "812 phantom-hit"));
  EXPECT_EQ(audit.findings.back().message, "game.py:372 said hit; the nearest pixels are 13.4 px apart");
  const auto gates = std::ranges::find(audit.tests, "game.py:341", &TestTally::by);
  ASSERT_NE(gates, audit.tests.end());
  EXPECT_EQ(gates->hits, 4);
  EXPECT_EQ(gates->false_hits, 0);
}

TEST(FindingList, GroupsByRuleLayersAndTestWithWarningsFirst) {
  const RecordingAudit audit{.findings = {listed_finding(&rule::early_hit, "ship", "rocks", "a.py:1"),
                                          listed_finding(&rule::phantom_hit, "ship", "rocks", "a.py:1"),
                                          listed_finding(&rule::phantom_hit, "rocks", "ship", "a.py:1"),
                                          listed_finding(&rule::phantom_hit, "ship", "rocks", "a.py:2"),
                                          listed_finding(&rule::missed_hit, "ship", "coins", "a.py:2"),
                                          listed_finding(&rule::tunnel, "shots", "walls", "")},
                             .tests = {{"a.py:1", 8, 3, 0, 0}, {"a.py:2", 1, 1, 4, 1}}};
  RecordingFindings findings;
  const FindingList& list = findings.of(audit, AuditStage::complete, {});
  EXPECT_THAT(group_headings(list),
              ElementsAre("2 phantom-hit, rocks x ship, a.py:1: 3 of 8 hits false (37.5%)",
                          "1 phantom-hit, rocks x ship, a.py:2: 1 of 1 hit false (100%)",
                          "1 missed-hit, coins x ship, a.py:2: 1 of 4 misses false (25%)",
                          "1 tunnel, shots x walls, The game reported no hit",
                          "1 early-hit, rocks x ship, a.py:1: 3 of 8 hits false (37.5%)"));
  EXPECT_EQ(list.tests.at(1).value, "1 of 1 hit false (100%), 1 of 4 misses false (25%)");

  const FindingRows rows(list, [](const FindingGroup& group) { return group.rule == "phantom-hit"; });
  EXPECT_EQ(rows.count(), 8);
  EXPECT_EQ(rows.at(0).finding, std::nullopt);
  EXPECT_EQ(rows.at(2).finding, 2U);
  EXPECT_EQ(rows.at(7).group, 4U);
  EXPECT_EQ(rows.row_of(3), 4);
  EXPECT_EQ(rows.row_of(5), 6) << "a folded finding is at its heading";
}

TEST(FindingList, FollowsAnAuditThatGrowsAndStartsOverWithAnother) {
  RecordingAudit audit;
  audit.findings.assign(20'000, listed_finding(&rule::tunnel, "a", "b", ""));
  RecordingFindings findings;
  const std::uint64_t first = findings.of(audit, AuditStage::working, {}).identity;
  audit.findings.push_back(listed_finding(&rule::phantom_hit, "a", "b", ""));
  const FindingList& list = findings.of(audit, AuditStage::working, {});
  EXPECT_EQ(list.identity, first);
  ASSERT_EQ(list.groups.size(), 2U);
  EXPECT_EQ(FindingRows(list, [](const FindingGroup&) { return true; }).at(20'002).finding, 19'999U);

  audit.findings.assign(20'002, listed_finding(&rule::faint_hit, "c", "d", ""));
  EXPECT_NE(findings.of(audit, AuditStage::working, {}).identity, first);
  ASSERT_EQ(list.groups.size(), 1U);
  EXPECT_EQ(list.groups[0].findings.size(), 20'002U);
}

TEST(FindingList, ListsWhatWasNotJudgedAndGoesToItsTick) {
  Scratch scratch;
  Editor e;
  open_files(e, {two_squares_recording(scratch, "", R"({"tick": 1, "misses": [{"a": 1, "b": 2}]}
{"tick": 2, "unjudged": [{"by": "g.py:7", "hits": 3, "why": "no picture"}]}
{"tick": 3}
)")});
  e.finish_work();
  RecordingFindings findings;
  const FindingList& list = findings.of(*e.replay());
  EXPECT_EQ(list.tone, FindingList::Tone::warning);
  ASSERT_THAT(group_headings(list),
              ElementsAre("1 not-judged, g.py:7, g.py:7 had 3 hits that could not be judged: no picture"));
  EXPECT_EQ(list.describe(list.groups[0].findings[0]).place, "tick 2");
  list.go_to(e, list.groups[0].findings[0]);
  EXPECT_EQ(e.replay()->tick()->number, 2);
}

TEST(FindingList, RegroupsANoteThatTheNextTickMakesATunnel) {
  RecordingAudit audit{.findings = {listed_finding(&rule::not_swept, "a", "b", "")}, .undecided = 1};
  RecordingFindings findings;
  EXPECT_EQ(findings.of(audit, AuditStage::working, {}).groups.at(0).rule, "not-swept");
  audit.findings[0].rule = &rule::tunnel;
  EXPECT_EQ(findings.of(audit, AuditStage::working, {}).groups.at(0).rule, "tunnel");
}

TEST(FindingList, IsCleanOnlyWhenAllWasReadAndJudged) {
  RecordingAudit audit{.ticks = 5};
  const auto summary = [&](AuditStage stage, const std::vector<Diagnostic>& problems = {}) {
    RecordingFindings findings;
    const FindingList& list = findings.of(audit, stage, problems);
    EXPECT_EQ(list.tone == FindingList::Tone::clean, list.summary.starts_with("Clean"));
    EXPECT_NE(list.advice, "");
    return list.summary;
  };
  EXPECT_EQ(summary(AuditStage::complete), "No claims in 5 ticks");
  audit.has_claims = true;
  EXPECT_EQ(summary(AuditStage::complete), "Nothing was judged in 5 ticks");
  audit.judged_any = true;
  EXPECT_EQ(summary(AuditStage::working), "Still auditing: 0 warnings and 0 notes in 5 ticks so far");
  EXPECT_THAT(summary(AuditStage::stopped), HasSubstr("was stopped"));
  EXPECT_THAT(summary(AuditStage::complete, {Diagnostic{{}, "line 3 is bad"}}), HasSubstr("has problems"));
  EXPECT_EQ(summary(AuditStage::complete), "Clean: no findings in 5 ticks");
}

TEST(GameSide, GivesBothSidesWhetherOrNotTheyAgree) {
  Scratch scratch;
  Editor e;
  open_files(e, {two_squares_recording(scratch, "", R"({"tick": 1, "hits": [{"a": 1, "b": 2, "by": "g.py:7"}]}
{"tick": 2, "move": [2, 18, 0], "hits": [{"a": 1, "b": 2, "by": "g.py:7"}]}
{"tick": 3, "hits": [{"a": 1, "b": 2, "by": "g.py:7"}], "misses": [{"a": 2, "b": 1, "by": "g.py:8"}]}
{"tick": 4, "move": [2, 9, 0], "hits": [{"a": 1, "b": 2}]}
{"tick": 5, "move": [2, 12, 0], "hits": [{"a": 1, "b": {"id": 2, "x": 9}, "by": "g.py:9"}]}
)")});
  e.finish_work();
  EXPECT_EQ(game_side_at(e, 0).sentence, "the game did not say; the nearest pixels are 6 px apart");
  EXPECT_EQ(game_side_at(e, 1).sentence, "g.py:7 said hit; the nearest pixels are 6 px apart");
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
  open_files(e, {two_squares_recording(scratch, R"(, "complete": [["q", "*"]])", "")});
  e.finish_work();
  EXPECT_EQ(game_side_at(e, 0).sentence, "the game reported no hit; the nearest pixels are 6 px apart");
}

}  // namespace hitlens::app
