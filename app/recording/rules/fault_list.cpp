#include "recording/rules/fault_list.hpp"

#include <algorithm>

#include "recording/rules/fault_text.hpp"

namespace hitlens::app {

void FaultList::add(const Fault& fault, const Moment& moment, const std::string& by,
                    const std::shared_ptr<const GameRun>& run) {
  const bool has_mover =
      fault.rule == &rule::tunnel || fault.rule == &rule::not_swept || fault.rule == &rule::stuck;
  const std::optional<std::size_t> mover = has_mover ? fault.mover : fault.faller;
  const GroupKey key{fault.contact.index,
                     position_of_rule(fault.rule),
                     fault.grade,
                     mover ? std::optional(fault.contact.side(*mover)) : std::nullopt,
                     fault.size.has_value(),
                     fault.wall_art,
                     fault.repeats};
  Group& group = groups_.try_emplace(key, Group{fault}).first->second;
  ++group.count;
  const bool is_worst = fault.size.value_or(0) > group.worst;
  if (is_worst) group.worst = *fault.size;
  // Slight faults have a limit of their own, so that they never crowd out a warning.
  std::int64_t& kept = fault.grade == Grade::slight ? slight_kept_ : others_kept_;
  // In a game that wraps round the screen, thousands of notes about jumps would bury the others.
  constexpr std::size_t most_jumps = 10;
  const bool has_room =
      kept < most_kept_ && (fault.rule != &rule::not_swept || group.drafts.size() < most_jumps);
  // Each group lists its first and its worst even past the limit, so that a frequent fault hides no other.
  if (has_room) {
    ++kept;
  } else if (!group.drafts.empty()) {
    if (!is_worst) return;
    if (std::exchange(group.has_extra_worst, true)) group.drafts.pop_back();
  }
  group.drafts.push_back(draft_finding(fault, moment, by, run));
}

void FaultList::judge(const RuleSettings& rules, RecordingAudit& audit) && {
  for (auto& [key, group] : groups_) {
    const Fault& fault = group.example;
    const ContactRole& role = audit.roles[fault.contact.index];
    if (fault.repeats && audit.roles[*fault.repeats].role == role.role) continue;
    const std::optional<Severity> own = severity_in_role(fault.rule, grade_in_role(fault, role), role);
    if (!own || !rules.runs(*fault.rule)) continue;
    const Severity severity = rules.severity(*fault.rule, *own);
    (severity == Severity::warning ? audit.warning_count : audit.note_count) += group.count;
    group.drafts[0].unlisted = group.count - std::ssize(group.drafts);
    audit.findings_left_out += group.drafts[0].unlisted;
    const FaultWording wording(fault, role, fault.contact.index);
    for (Finding& draft : group.drafts) {
      draft.severity = severity;
      wording.complete(draft);
      audit.findings.push_back(std::move(draft));
    }
  }
  std::ranges::stable_sort(audit.findings, {}, [](const Finding& finding) {
    const TickPlace& place = finding.in_ticks();
    return std::tuple(place.run, place.first, place.a, place.b);
  });
}

}  // namespace hitlens::app
