#include "recording/report/recording_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "base/text.hpp"
#include "findings/html.hpp"
#include "recording/report/finding_clips.hpp"
#include "recording/report/page_proposal.hpp"
#include "recording/report/roles_report.hpp"
#include "recording/tuning/tried_audit.hpp"

namespace hitlens::app {
namespace {

std::string test_name(const TestTally& test) { return test.by.empty() ? "(unnamed)" : test.by; }

std::string wrong_claims_text(std::int64_t wrong, std::int64_t all) {
  if (wrong == 0) return "0";
  return fmt::format("{} ({}%)", wrong,
                     number_text(100.0 * static_cast<double>(wrong) / static_cast<double>(all), 1));
}

std::string tests_text(const std::vector<TestTally>& tests) {
  if (tests.empty()) return "";
  // Most recordings have neither, and then the two columns would only be in the way.
  const bool any_left_out =
      std::ranges::any_of(tests, [](const TestTally& test) { return test.overruled + test.not_judged > 0; });
  std::vector<std::vector<std::string>> rows{
      {"Test", "Seen", "Judged", "Hits", "False hits", "Misses", "False misses"}};
  if (any_left_out) rows[0].insert(rows[0].end(), {"Overruled", "Not judged"});
  for (const TestTally& test : tests) {
    rows.push_back({test_name(test), std::to_string(test.seen()), std::to_string(test.judged()),
                    std::to_string(test.hits), wrong_claims_text(test.false_hits, test.hits),
                    std::to_string(test.misses), wrong_claims_text(test.false_misses, test.misses)});
    if (any_left_out)
      rows.back().insert(rows.back().end(),
                         {std::to_string(test.overruled), std::to_string(test.not_judged)});
  }
  return aligned(rows, "") + "\n";
}

Json test_json(const TestTally& test) {
  Json reasons = Json::array();
  for (const auto& [why, count] : test.reasons()) reasons.push_back({{"why", why}, {"count", count}});
  return {{"by", test.by.empty() ? Json() : Json(test.by)},
          {"role", json_of(test.role)},
          {"seen", test.seen()},
          {"judged", test.judged()},
          {"hits", test.hits},
          {"false_hits", test.false_hits},
          {"misses", test.misses},
          {"false_misses", test.false_misses},
          {"clear", test.clear},
          {"overruled", test.overruled},
          {"not_judged", test.not_judged},
          {"reasons", std::move(reasons)}};
}

std::string tests_html(std::vector<TestTally> tests) {
  static const HtmlTemplate form(
#include "recording/report/tests.mustache.inc"
  );
  constexpr std::size_t most_rows = 1000;
  std::ranges::stable_sort(tests, std::greater(),
                           [](const TestTally& test) { return test.false_hits + test.false_misses; });
  Json rows = Json::array();
  for (std::size_t i = 0; i < std::min(tests.size(), most_rows); ++i) {
    const TestTally& test = tests[i];
    Json& row = rows.emplace_back(test_json(test));
    row["by"] = cut_for_page(test_name(test));
    if (test.hits == 0) continue;
    const double percent = 100.0 * static_cast<double>(test.false_hits) / static_cast<double>(test.hits);
    row["share"] =
        fmt::format("{:.1f}", percent > 0 ? std::max(percent, 0.1) : 0);  // One in a million is not none.
  }
  return form.filled({{"has_tests", !tests.empty()},
                      {"tests", rows},
                      {"left_out", tests.size() > most_rows ? Json(tests.size() - most_rows) : Json()}});
}

/// Both lists in one, by their first tick.
Findings all_findings(RecordingAudit& audit) {
  Findings all = std::move(audit.findings);
  std::ranges::move(audit.coverage, std::back_inserter(all));
  std::ranges::stable_sort(all, {}, [](const Finding& finding) {
    const TickPlace& place = finding.in_ticks();
    return TickName{place.run, place.since.value_or(place.first)};
  });
  return all;
}

}  // namespace

FreshAudit audit_recording_file(const fs::path& file, const RecordingAuditOptions& options,
                                Progress& progress, const std::optional<TriedTuning>& tuning,
                                bool is_for_page) {
  std::optional<TriedAudit> tried;
  if (tuning) tried = audit_with_hitboxes({file, options}, *tuning, progress);
  // A page proposes hitboxes, and gathering what that needs on the way spares a second audit.
  std::shared_ptr<Play> play;
  if (is_for_page && !tuning)
    play = std::make_shared<Play>(gather_play({{file, options}}, progress, {.keeps_findings = true}));
  RecordingAudit audit = tried  ? std::move(tried->audit)
                         : play ? std::move(play->recordings[0].audit)
                                : audit_recording(file, options, progress);
  auto details =
      std::make_shared<FileDetails>(FileDetails{.extent = counted(audit.ticks, "tick"),
                                                .text = roles_text(audit.roles) + tests_text(audit.tests),
                                                .guesses = guesses_of(audit.roles)});
  details->evidence = recorded_names(audit);
  details->keys = {{"ticks", audit.ticks},
                   {"has_claims", audit.has_claims},
                   {"not_judged", audit.judged_any ? Json() : Json(audit.why_unjudged())},
                   {"contacts", roles_json(audit.roles)},
                   {"tests", Json::array()}};
  for (const TestTally& test : audit.tests) details->keys["tests"].push_back(test_json(test));
  if (tried) add_trial(*details, tried->trial);
  FreshAudit fresh{.audit{.kind = FileKind::recording,
                          .findings = all_findings(audit),
                          .problems = audit.warnings,
                          .is_whole = audit.is_whole,
                          .judged_any = audit.judged_any,
                          .why_unjudged = audit.why_unjudged(),
                          .details = std::move(details)},
                   .inputs{audit.art_files.begin(), audit.art_files.end()},
                   .parts{.rules = recording_rules}};
  fresh.inputs.push_back(file);
  fresh.finish = [file, play, tuning, art = options.art, tests = std::move(audit.tests),
                  roles = std::move(audit.roles)](FileAudit& shown, const PictureLimits* pictures,
                                                  const SharedPaths& paths) {
    if (pictures == nullptr) return;
    PairFigures figures(file, art, paths);
    PageProposal proposal(play, tuning, roles);
    add_figures(shown, *pictures, figures,
                [&](const Finding& finding) { return proposal.hitboxes_for(finding); });
    shown.details->html += proposal.html() + roles_html(roles) + tests_html(tests);
  };
  return fresh;
}

}  // namespace hitlens::app
