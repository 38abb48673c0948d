#include "recording/rules/audit_log.hpp"

#include <algorithm>
#include <utility>

#include "recording/roles/role_guess.hpp"

namespace hitlens::app {

void AuditLog::start_tick(const Tick& tick) {
  tick_ = {tick.run->number, tick.number};
  run_ = tick.run;
  contacts_.read_code(tick.code);
  if (!leads_in()) ++audit_.ticks;
}

void AuditLog::add(const Fault& fault, const Moment& moment) {
  if (!leads_in({moment.tick.run, std::max(moment.tick.number, fault.last_tick)}))
    faults_.add(fault, moment, contacts_[fault.contact].contact.by, run_);
}

/// A test of several contacts gets the role of the one that it met most.
void AuditLog::give_tests_their_roles() {
  for (TestTally& test : audit_.tests) {
    const RoleEntry* entry = entry_for(options_.roles, {.by = test.by});
    if (entry != nullptr) test.role = entry->role.value_or(Role::none);
  }
  std::vector<std::int64_t> most(audit_.tests.size(), -1);
  for (const ContactRole& role : audit_.roles) {
    const auto test = tests_.find(role.contact.by);
    if (test == tests_.end() || role.encounters <= most[test->second]) continue;
    most[test->second] = role.encounters;
    audit_.tests[test->second].role = role.role;
  }
}

void AuditLog::add_coverage(Finding finding) {
  const std::string& by = finding.in_ticks().by;
  const RoleEntry* entry = by.empty() ? nullptr : entry_for(options_.roles, {.by = by});
  if (!options_.rules.runs(*finding.rule) || (entry != nullptr && entry->role == Role::ignore)) return;
  finding.severity = options_.rules.severity(*finding.rule, finding.severity);
  ++(finding.is_warning() ? audit_.warning_count : audit_.note_count);
  audit_.coverage.push_back(std::move(finding));
}

RecordingAudit AuditLog::ended(Findings coverage) && {
  audit_.roles = choose_roles(contacts_.with_code());
  give_tests_their_roles();
  std::move(faults_).judge(options_.rules, audit_);
  std::ranges::stable_sort(coverage, {}, first_tick);
  for (Finding& finding : coverage) add_coverage(std::move(finding));
  return std::move(audit_);
}

TestTally& AuditLog::tally(const std::string& by) {
  if (leads_in()) return uncounted_ = {by};
  constexpr std::size_t most_tests = 10'000;  // A game may put a counter into `by`.
  static const std::string others = "(other tests)";
  const std::string& name = tests_.size() < most_tests || tests_.contains(by) ? by : others;
  const auto [entry, is_new] = tests_.try_emplace(name, audit_.tests.size());
  if (is_new) audit_.tests.push_back({name});
  return audit_.tests[entry->second];
}

void AuditLog::warn(Diagnostic warning, const std::string& kind) {
  constexpr std::size_t most_warnings = 100;
  if (warned_of_.size() > most_warnings || !warned_of_.insert(kind).second) return;
  audit_.warnings.push_back(warned_of_.size() > most_warnings
                                ? Diagnostic{{}, "more warnings about art are left out"}
                                : std::move(warning));
}

}  // namespace hitlens::app
