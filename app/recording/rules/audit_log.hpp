// Gathers what an audit learns, and makes its result from that.
#pragma once

#include <set>
#include <unordered_map>

#include "recording/rules/fault_list.hpp"

namespace hitlens::app {

/// It is a plain value: a copy can be ended while the audit goes on.
class AuditLog {
 public:
  explicit AuditLog(RecordingAuditOptions options)
      : options_(std::move(options)),
        contacts_(options_.roles, options_.slack),
        faults_(options_.most_kept) {}

  [[nodiscard]] const RecordingAuditOptions& options() const { return options_; }
  [[nodiscard]] RecordingAudit& audit() { return audit_; }
  [[nodiscard]] ContactTable& contacts() { return contacts_; }

  /// The present tick is before the run's `audit_from`, so nothing in it counts.
  [[nodiscard]] bool leads_in() const { return leads_in(tick_); }
  [[nodiscard]] bool leads_in(TickName tick) const {
    return tick.number < run_->audit_from.value_or(tick.number);
  }
  [[nodiscard]] TickName tick() const { return tick_; }
  void start_tick(const Tick& tick);

  /// For a moment of the present run.
  void add(const Fault& fault, const Moment& moment);
  /// Chooses the roles, and judges by them. `coverage` has the findings about whole tests and layers.
  [[nodiscard]] RecordingAudit ended(Findings coverage) &&;

  void note_judged() { audit_.judged_any = audit_.judged_any || !leads_in(); }
  /// The row of a test. The ticks that lead in get one that is thrown away.
  TestTally& tally(const std::string& by);
  /// Only the first warning of each `kind` is kept.
  void warn(Diagnostic warning, const std::string& kind);

 private:
  void give_tests_their_roles();
  void add_coverage(Finding finding);

  RecordingAuditOptions options_;
  RecordingAudit audit_;
  ContactTable contacts_;
  FaultList faults_;
  TickName tick_;
  std::shared_ptr<const GameRun> run_;
  std::unordered_map<std::string, std::size_t> tests_;
  TestTally uncounted_;
  std::set<std::string> warned_of_;
};

}  // namespace hitlens::app
