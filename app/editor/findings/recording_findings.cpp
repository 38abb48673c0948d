#include "editor/findings/recording_findings.hpp"

#include <fmt/core.h>

#include "base/key.hpp"
#include "base/text.hpp"
#include "editor/replay/recording_feed.hpp"
#include "editor/replay/replay.hpp"

namespace hitlens::app {
namespace {

/// In the list, findings without a pair are numbered from here, which the others never reach.
constexpr std::size_t first_coverage_index = std::size_t{1} << 30;

std::size_t position_of(const Rule* rule) {
  return static_cast<std::size_t>(std::ranges::find(recording_rules, rule) - recording_rules.begin());
}

std::string subject_of(const Finding& finding) { return finding.fingerprint + finding.in_ticks().by; }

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

FindingText tick_finding_text(const Finding& finding) {
  return {ticks_text(finding.in_ticks()), pair_of(finding).a.label() + " x " + pair_of(finding).b.label(),
          finding.message};
}

std::string left_out_text(const TestTally& test) {
  return joined_by(test.overruled > 0 ? fmt::format("{} overruled", test.overruled) : "", ", ",
                   test.not_judged > 0 ? fmt::format("{} not judged", test.not_judged) : "");
}

FindingText text_of_finding(const RecordingAudit& audit, std::size_t index) {
  if (index < first_coverage_index) return tick_finding_text(audit.findings[index]);
  const Finding& finding = audit.coverage[index - first_coverage_index];
  return {ticks_text(finding.in_ticks()), subject_of(finding), finding.message};
}

void go_to_tick_finding(Editor& editor, std::size_t index) {
  Replay& replay = *editor.replay();
  if (index < first_coverage_index) return replay.go_to(index);
  const Findings& findings = replay.audit().coverage;
  if (index - first_coverage_index >= findings.size()) return;
  if (const auto tick = replay.recording().index_at(first_tick(findings[index - first_coverage_index])))
    replay.seek(*tick);
}

void summarise_audit(const RecordingAudit& audit, AuditStage stage, FindingList& list) {
  using Tone = FindingList::Tone;
  const std::string ticks = counted(audit.ticks, "tick");
  const std::string found = fmt::format("{} and {} in {}", counted(audit.warning_count, "warning"),
                                        counted(audit.note_count, "note"), ticks);
  list.tone = audit.warning_count > 0 ? Tone::warning : Tone::plain;
  list.summary = found;
  list.advice.clear();
  if (stage == AuditStage::stopped) {
    list.summary = "The audit was stopped: " + found;
    list.advice = "The rest was not judged. Choose View > Retry Cancelled Work to go on.";
  } else if (stage == AuditStage::working) {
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
    list.advice = "The pixels agree with everything that the game said.";
  }
  if (audit.findings_left_out > 0)
    list.summary += fmt::format("; the first {} are listed", audit.findings.size());
}

}  // namespace

const FindingList& RecordingFindings::of(const Replay& replay) {
  // A live file always has a few ticks more to judge, so the stage would flicker.
  const AuditStage stage = replay.feed().stopped()                               ? AuditStage::stopped
                           : replay.audit_complete() && !replay.feed().growing() ? AuditStage::complete
                                                                                 : AuditStage::working;
  const std::uint64_t state = key_of(replay.audit_revision(), stage);
  if (std::exchange(seen_, state) != state || list_.problems != replay.feed().warnings())
    of(replay.audit(), stage, replay.feed().warnings());
  list_.current = replay.current_finding();
  list_.describe = [&replay](std::size_t finding) { return text_of_finding(replay.audit(), finding); };
  list_.go_to = go_to_tick_finding;
  return list_;
}

const FindingList& RecordingFindings::of(const RecordingAudit& audit, AuditStage stage,
                                         const std::vector<Diagnostic>& problems) {
  const Findings& findings = audit.findings;
  if (std::exchange(had_undecided_, audit.undecided > 0) || grouped_ > findings.size() ||
      (grouped_ > 0 && pair_of(findings[grouped_ - 1]).a.properties != last_properties_)) {
    ++list_.identity;
    list_.groups.clear();
    causes_.clear();
    grouped_ = 0;
  }
  group_new_findings(findings);
  regroup_coverage(audit.coverage);
  describe_tests(audit.tests);
  list_.problems = problems;
  summarise_audit(audit, stage, list_);
  return list_;
}

FindingGroup& RecordingFindings::group_for(Cause cause, std::string subject) {
  const auto place = std::ranges::lower_bound(causes_, cause) - causes_.begin();
  if (place == std::ssize(causes_) || causes_[place] != cause) {
    list_.groups.insert(list_.groups.begin() + place, {.rule = recording_rules.at(cause.rule)->name,
                                                       .warning = !cause.note,
                                                       .subject = std::move(subject),
                                                       .meaning = recording_rules.at(cause.rule)->finds});
    causes_.insert(causes_.begin() + place, std::move(cause));
  }
  return list_.groups[place];
}

void RecordingFindings::group_new_findings(const Findings& findings) {
  for (; grouped_ < findings.size(); ++grouped_) {
    const Finding& finding = findings[grouped_];
    const auto [first, second] =
        std::minmax(pair_of(finding).a.properties->layer, pair_of(finding).b.properties->layer);
    group_for({!finding.is_warning(), position_of(finding.rule), first, second, finding.in_ticks().by},
              fmt::format("{} x {}", first, second))
        .findings.push_back(grouped_);
  }
  if (!findings.empty()) last_properties_ = pair_of(findings.back()).a.properties;
}

/// These are few, and change as the audit goes on, so they are grouped afresh: one group a rule and severity.
void RecordingFindings::regroup_coverage(const Findings& findings) {
  std::erase_if(list_.groups,
                [](const FindingGroup& group) { return group.findings[0] >= first_coverage_index; });
  std::erase_if(causes_, [](const Cause& cause) { return cause.is_coverage; });
  for (std::size_t i = 0; i < findings.size(); ++i) {
    const Finding& finding = findings[i];
    FindingGroup& group =
        group_for({.note = !finding.is_warning(), .rule = position_of(finding.rule), .is_coverage = true},
                  subject_of(finding));
    group.findings.push_back(first_coverage_index + i);
    if (group.findings.size() == 2) group.subject += " and others";
    if (group.findings.size() == 1) group.remark = finding.message;
  }
}

void RecordingFindings::describe_tests(const std::vector<TestTally>& tests) {
  std::map<std::string_view, const TestTally*> by_place;
  for (const TestTally& test : tests) by_place[test.by] = &test;
  list_.tests.clear();
  for (const auto& [by, test] : by_place) {
    list_.tests.push_back({by.empty() ? "Not named" : test->by,
                           joined_by(joined_by(false_hits_text(*test), ", ", false_misses_text(*test)), ", ",
                                     left_out_text(*test))});
  }
  for (std::size_t i = 0; i < causes_.size(); ++i) {
    const Cause& cause = causes_[i];
    if (cause.is_coverage) continue;
    const bool said_miss = is_about_a_miss(recording_rules.at(cause.rule));
    const auto test = by_place.find(cause.by);
    const std::string share =
        test == by_place.end() ? "" : (said_miss ? false_misses_text : false_hits_text)(*test->second);
    list_.groups[i].remark =
        cause.by.empty() && said_miss ? "The game reported no hit" : joined_by(cause.by, ": ", share);
  }
}

}  // namespace hitlens::app
