// Judges a game's claims by the pixels, and by what the game meant. docs/recordings.md defines the rules.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "findings/finding.hpp"
#include "recording/roles/role.hpp"
#include "recording/rules/recording_rules.hpp"
#include "recording/tick_scene.hpp"

namespace hitlens::app {

/// What a finding about two sprites keeps in order to show them.
struct TickEvidence : Evidence {
  /// For a tunnel they stand where they were a tick before, and move to where they are. For an early hit
  /// their moves are the path that would touch.
  PairAsTested pair;
  std::shared_ptr<const GameRun> run;  ///< Its rules are needed to draw the pair.
  ClaimKind kind = ClaimKind::unknown;
};
/// For one of RecordingAudit::findings.
inline const TickEvidence& tick_evidence(const Finding& finding) {
  return dynamic_cast<const TickEvidence&>(*finding.evidence);
}
inline const PairAsTested& pair_of(const Finding& finding) { return tick_evidence(finding).pair; }
inline TickName first_tick(const Finding& finding) {
  return {finding.in_ticks().run, finding.in_ticks().first};
}

/// What one test in the game claimed.
struct TestTally {
  std::string by;
  std::int64_t hits = 0;  ///< Without those that were only a first filter.
  std::int64_t false_hits = 0;
  std::int64_t misses = 0;
  std::int64_t false_misses = 0;
  std::int64_t clear = 0;       ///< More misses, whose pictures the recorder found far apart.
  std::int64_t overruled = 0;   ///< Hits that were only a first filter.
  std::int64_t not_judged = 0;  ///< Hits and misses that are in none of the figures above.
  std::map<std::string, std::int64_t> not_judged_by_reason;
  Role role = Role::none;  ///< Of the contact that it met most.

  /// Every time that the game ran the test.
  [[nodiscard]] std::int64_t seen() const { return judged() + overruled + not_judged; }
  [[nodiscard]] std::int64_t judged() const { return hits + misses + clear; }
  /// Why the others were not judged, each with how many. The commonest comes first.
  [[nodiscard]] std::vector<std::pair<std::string, std::int64_t>> reasons() const;
};

class AuditWatcher;

struct RecordingAuditOptions {
  RuleSettings rules;
  RoleEntries roles;
  /// In pixels, in place of each entry's. 0 forgives a hit whose pixels lie side by side.
  std::optional<double> slack;
  std::optional<double> max_step;  ///< In place of each header's.
  ArtSettingsOf art;
  /// The most slight faults to keep, and the most others. A kept one takes up to about 2 KB.
  std::int64_t most_kept = 50'000;
  AuditWatcher* watcher = nullptr;
};

/// What an audit has found so far.
struct RecordingAudit {
  /// By their first tick. Each is one rule in one encounter, with the figures of that tick.
  Findings findings;
  Findings coverage;  ///< What could not be held against the pixels, once for each test or layer.
  std::int64_t findings_left_out = 0;  ///< Past the limit; they are still counted below.
  std::int64_t warning_count = 0;
  std::int64_t note_count = 0;
  std::vector<TestTally> tests;
  std::vector<ContactRole> roles;  ///< A finding's place has its position here.
  std::set<std::string> layers;    ///< Of all sprites, tested or not.
  std::int64_t ticks = 0;
  /// False when there is no claim and no `complete` pair, so that nothing was judged.
  bool has_claims = false;
  std::vector<Diagnostic> warnings;  ///< Such as art that could not be read, with the line that needed it.
  /// Whether any claim, or any two sprites of a `complete` pair, had pixels to be judged by.
  bool judged_any = false;
  std::set<fs::path> art_files;  ///< What no output may replace.
  /// False when a line, a sprite or art could not be read, or the recorder left something out.
  bool is_whole = true;

  [[nodiscard]] bool passed() const { return is_whole && judged_any && warning_count == 0; }
  /// Why nothing was judged, in a sentence that every view of the audit shows; empty if something was.
  [[nodiscard]] std::string why_unjudged() const;
};

/// Takes a recording's ticks in order. It reads the art itself, so it may live on any one thread at a time.
class RecordingAuditor {
 public:
  explicit RecordingAuditor(const fs::path& file, RecordingAuditOptions options = {});
  RecordingAuditor(RecordingAuditor&& other) noexcept;
  RecordingAuditor& operator=(RecordingAuditor&& other) noexcept;
  ~RecordingAuditor();

  void judge(const Tick& tick);
  /// As if the recording ended here. Judging may go on afterwards.
  [[nodiscard]] RecordingAudit result() const&;
  /// The same at the end, without a copy of the findings.
  [[nodiscard]] RecordingAudit result() &&;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The whole file. The reader's warnings are among the result's.
RecordingAudit audit_recording(const fs::path& file, const RecordingAuditOptions& options,
                               Progress& progress);

}  // namespace hitlens::app
