// The Findings pane and a recording's overlays, used with the mouse and the keyboard.

#include "common/driver.hpp"

namespace hitlens::app {
namespace {

fs::path demo_recording_file() { return source_folder() / "assets/recordings/demo.jsonl"; }

const Finding& staged_finding(const Driver& w) {
  return w.tab<ReplayWorkspace>().audit().findings.at(w.tab<ReplayWorkspace>().current_finding().value());
}

std::string heading_of(const Driver& w, const Rule& rule) {
  const FoldedPtr found = w.front().findings().found;
  return fmt::format("audit group {}",
                     std::ranges::find(found->groups, &rule, &FindingGroup::rule) - found->groups.begin());
}

/// Whether the next frames draw a widget or a legend entry of that name.
bool draws_afresh(Driver& w, const std::string& name) {
  w.app.ui.places.erase(name);
  w.settle();
  return w.app.ui.places.contains(name);
}

}  // namespace

TEST(FindingsPane, AClickShowsTheDeathThatNothingCaused) {
  Driver w;
  EXPECT_FALSE(draws_afresh(w, "Rules"));
  run_action(w.front(), "demo_recording");
  w.settle();
  w.click(heading_of(w, rule::phantom_hit));
  EXPECT_EQ(w.tab<ReplayWorkspace>().tick()->number, 812);
  EXPECT_EQ(w.tab<ReplayWorkspace>().tick()->note, "The player died");
  EXPECT_THAT(w.front().remark_on_pair().value().sentence,
              HasSubstr("hurts player from 13.4 px away, at game.py:372"));
  EXPECT_TRUE(draws_afresh(w, "game side"));
  EXPECT_TRUE(draws_afresh(w, "label: 13.4 px"));

  const std::string row =
      "audit finding " + std::to_string(w.tab<ReplayWorkspace>().current_finding().value());
  EXPECT_TRUE(draws_afresh(w, row));
  w.click(heading_of(w, rule::phantom_hit));
  EXPECT_FALSE(draws_afresh(w, row));
}

TEST(FindingsPane, TheKeysGoThroughEveryFindingAndEachIsExplained) {
  Driver w({demo_recording_file()});
  w.click("audit group 0");
  const std::size_t count = w.tab<ReplayWorkspace>().audit().findings.size();
  std::set<std::size_t> visited;
  for (std::size_t row = 0; row < count + recording_rules.size(); ++row, w.key(SDLK_DOWN)) {
    visited.insert(w.tab<ReplayWorkspace>().current_finding().value());
    const Rule* rule = staged_finding(w).rule;
    const PairDetail& detail = w.front().pair().value().detail;
    SCOPED_TRACE(staged_finding(w).message);
    EXPECT_EQ(w.front().remark_on_pair().value().rule, rule);
    EXPECT_EQ(detail.holds_to_alpha.has_value(), rule == &rule::faint_hit || rule == &rule::missed_hit);
    EXPECT_EQ(detail.holds_to_alpha.value_or(0) > 25, rule == &rule::missed_hit);
    EXPECT_NE(detail.gap.has_value(), detail.holds_to_alpha.has_value());
    EXPECT_EQ(detail.sweep && detail.sweep->last_free, rule == &rule::tunnel);
  }
  EXPECT_EQ(visited.size(), count);
}

TEST(FindingsPane, OpensTheGroupOfAFindingThatWasReachedElsewhere) {
  Driver w({demo_recording_file()});
  EXPECT_FALSE(draws_afresh(w, "audit finding 0"));
  w.key(SDLK_RIGHTBRACKET);
  EXPECT_TRUE(draws_afresh(w, "audit finding 0"));
  w.click("Tests");
  EXPECT_FALSE(draws_afresh(w, "audit finding 0"));
}

TEST(FindingsPane, ExportsWhatTheCommandWritesAndNeverOverTheRecording) {
  Scratch scratch;
  scratch.solid("s.png", 4, 4);
  const std::string content = R"({"format": "hitlens-recording", "version": 1}
{"art": "s", "asset": "s.png"}
not json
{"tick": 0, "all": [{"id": 1, "art": "s"}, {"id": 2, "art": "s", "x": 9}], "hits": [{"a": 1, "b": 2, "by": "%s##<b>"}]}
)";
  const fs::path file = scratch.text("game.jsonl", content);
  Driver w({file});
  w.click("audit group 0");
  w.click("Problems (1)");
  const auto export_to = [&](const fs::path& to) {
    w.click("export_audit");
    w.editor.choose_files({to});
    w.settle();
  };
  for (const auto& [name, format] : {std::pair{"f.txt", "text"}, {"f.json", "json"}, {"f.html", "html"}}) {
    export_to(scratch / name);
    EXPECT_EQ(cli({"audit", file, "--format", format, "-o", scratch / "by command"}).status, 2);
    EXPECT_EQ(read_file(scratch / name), read_file(scratch / "by command")) << format;
  }
  export_to(file);
  EXPECT_EQ(read_file(file), content);
  EXPECT_EQ(w.editor.prompts.questions.size(), 1U);
}

TEST(RecordingOverlays, EachHasALegendEntryAndASwitch) {
  Driver w({demo_recording_file()});
  const auto expect_switch = [&](const std::string& action_id, const std::string& meaning) {
    EXPECT_TRUE(draws_afresh(w, "legend: " + meaning)) << meaning;
    run_action(w.front(), action_id);
    EXPECT_FALSE(draws_afresh(w, "legend: " + meaning)) << meaning;
    run_action(w.front(), action_id);
  };
  const auto show_tick = [&](std::int64_t number) {
    ReplayWorkspace& replay = w.tab<ReplayWorkspace>();
    replay.seek(replay.recording().index_at({1, number}).value());
    w.front().view.camera.fit(replay.tick()->camera.value());
    select(w.editor, {2});  // Not of the pair, which would have its guides in place of a mark.
  };
  show_tick(313);
  expect_switch("show_game_marks", "The game said hit");
  expect_switch("show_game_shapes", "The game's shapes");
  expect_switch("show_camera", "Camera");
  w.front().select({sprite_id_of(w.tab<ReplayWorkspace>().tick()->claims.at(0).a.id)});
  expect_switch("show_trails", "Earlier hitboxes");
  show_tick(812);
  expect_switch("show_game_marks", "Finding");
}

}  // namespace hitlens::app
