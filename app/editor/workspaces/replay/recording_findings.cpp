#include "editor/workspaces/replay/recording_findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <string>

#include "base/key.hpp"
#include "base/text.hpp"
#include "recording/report/roles_report.hpp"
#include "recording/tuning/play.hpp"

namespace hitlens::app {
namespace {

std::string false_share_text(std::int64_t wrong, std::int64_t all, const char* one, const char* many) {
  return fmt::format("{} of {} {} false ({}%)", wrong, all, all == 1 ? one : many,
                     number_text(100.0 * static_cast<double>(wrong) / static_cast<double>(all), 1));
}

/// Each is empty when the test never gave that answer.
std::string false_hits_text(const TestTally& test) {
  return test.hits == 0 ? "" : false_share_text(test.false_hits, test.hits, "hit", "hits");
}
std::string false_misses_text(const TestTally& test) {
  return test.misses == 0 ? "" : false_share_text(test.false_misses, test.misses, "miss", "misses");
}

std::string joined_by(const std::string& first, const char* between, const std::string& second) {
  return first.empty() || second.empty() ? first + second : first + between + second;
}

std::string not_judged_text(const TestTally& test) {
  std::string lines;
  for (const auto& [why, count] : test.reasons())
    lines = joined_by(lines, "\n", fmt::format("{}: {}", count, printable(why)));
  return lines;
}

void summarise_audit(const RecordingAudit& audit, AuditProgress stage, FindingList& list) {
  using Tone = FindingList::Tone;
  const std::string ticks = counted(audit.ticks, "tick");
  const std::string found = fmt::format("{} and {} in {}", counted(audit.warning_count, "warning"),
                                        counted(audit.note_count, "note"), ticks);
  list.tone = audit.warning_count > 0 ? Tone::warning : Tone::plain;
  list.summary = found;
  list.advice.clear();
  if (stage == AuditProgress::stopped) {
    list.summary = "The audit was stopped: " + found;
    list.advice = "The rest was not judged. Choose View > Retry Cancelled Work to go on.";
  } else if (stage == AuditProgress::working) {
    list.summary = "Still auditing: " + found + " so far";
    list.advice = "Findings appear here as the ticks are judged. You can look through the ticks meanwhile.";
  } else if (!audit.judged_any) {
    list.tone = Tone::warning;
    list.summary = audit.has_claims ? "Nothing was judged in " + ticks : "No claims in " + ticks;
    list.advice = audit.why_unjudged();
  } else if (audit.warning_count + audit.note_count == 0 && !list.problems.empty()) {
    list.tone = Tone::warning;
    list.summary = "No findings in " + ticks + ", but the file has problems";
    list.advice = "What could not be read was not judged. Click Problems to see why.";
  } else if (audit.warning_count + audit.note_count == 0) {
    list.tone = Tone::clean;
    list.summary = "Clean: no findings in " + ticks;
    list.advice =
        "No hit or miss goes against what the game is taken to mean. Click Roles to see what that is.";
  }
  if (audit.findings_left_out > 0)
    list.summary += fmt::format("; the first {} are listed", audit.findings.size());
}

}  // namespace

FoldedPtr fold_recording_audit(const RecordingAudit& audit, const fs::path& file) {
  Report report{.is_one_file = true};
  Findings& all = report.files
                      .emplace_back(FileAudit{
                          .kind = FileKind::recording, .name = file.string(), .findings = audit.findings})
                      .findings;
  all.insert(all.end(), audit.coverage.begin(), audit.coverage.end());
  report.files[0].details = std::make_shared<FileDetails>();
  report.files[0].details->evidence = recorded_names(audit);
  const auto folded = std::make_shared<FoldedFindings>(std::move(report));
  for (FindingGroup& group : folded->groups) {
    const bool is_of_shapes = group.rule == &rule::early_hit || group.rule == &rule::phantom_hit ||
                              group.rule == &rule::faint_hit || group.rule == &rule::missed_hit;
    group.is_tunable = is_of_shapes && group.role != nullptr && is_tunable(group.role->role);
  }
  return folded;
}

FindingList list_recording_audit(const RecordingAudit& audit, AuditProgress stage,
                                 const std::vector<Diagnostic>& problems) {
  FindingList list{.problems = problems};
  for (const TestTally& test : audit.tests)
    list.tests.push_back({test.by.empty() ? "Not named" : printable(test.by), test.seen(), test.judged(),
                          joined_by(false_hits_text(test), "\n", false_misses_text(test)),
                          not_judged_text(test)});
  std::ranges::sort(list.tests, {}, &TestRow::name);
  summarise_audit(audit, stage, list);
  return list;
}

}  // namespace hitlens::app
