// Gathers an audit's result, within limits however long the recording is.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>

#include "recording/rules/tick_rules.hpp"

namespace hitlens::app {

/// Merges findings over consecutive ticks, and counts each test's claims.
class AuditLog {
 public:
  explicit AuditLog(RecordingAuditOptions options) : options_(std::move(options)) {}

  [[nodiscard]] const RecordingAuditOptions& options() const { return options_; }
  [[nodiscard]] RecordingAudit& audit() { return audit_; }

  /// The present tick is before the run's `audit_from`, so nothing in it counts.
  [[nodiscard]] bool leads_in() const { return leads_in_; }
  [[nodiscard]] TickName tick() const { return tick_; }

  /// No finding goes on into a new run.
  void start_run() { open_.clear(); }
  void start_tick(const Tick& tick);
  /// Ends the findings that this tick did not repeat, and those of the sprites in `gone`, which is sorted.
  void end_tick(const std::vector<GameId>& gone);

  /// `by` is as for describe_finding().
  void add(BrokenRule broken, const TestedPair& pair, const std::string* by);
  /// Call it before start_tick(). Each held finding becomes a tunnel if its sprites kept up their long steps,
  /// and otherwise a note.
  void release_held(const std::function<bool(GameId, Vec2 step)>& kept_up);
  void add(Finding finding);
  /// One note for the jumps that got none of their own, if there are any.
  [[nodiscard]] std::optional<Finding> unlisted_jumps() const;

  void note_judged() { audit_.judged_any = audit_.judged_any || !leads_in_; }
  /// The row of a test. The ticks that lead in get one that is thrown away.
  TestTally& tally(const std::string& by);
  /// Only the first warning of each `kind` is kept.
  void warn(Diagnostic warning, const std::string& kind);

 private:
  /// A finding that the next tick may continue.
  struct Open {
    std::int64_t last_seen = 0;       ///< As a count of ticks.
    std::optional<std::size_t> kept;  ///< Its place among the findings.
    bool warning = false;
  };
  /// A TestedSide that owns its placed sprites.
  struct HeldSide {
    PlacedSprite now;
    PlacedSprite from;
    bool may_have_jumped = false;

    [[nodiscard]] TestedSide side() const { return {&now, &from, may_have_jumped}; }
  };
  struct Held {
    HeldSide a;
    HeldSide b;
    std::optional<std::string> by;
  };

  /// Keeps a `not_swept` finding until the next tick shows whether the sprite keeps its speed.
  void hold(const TestedPair& pair, const std::string* by);
  /// Whether a jump gets a note of its own. The others are only summed up.
  bool lists_jump(const Held& held);
  /// The verdict with the severity that the user chose for its rule.
  [[nodiscard]] BrokenRule as_chosen(BrokenRule broken) const;
  /// Counts a new finding, and lists it if it is within the limit.
  void add_new(BrokenRule broken, const TestedPair& pair, const std::string* by);
  void sort_new_findings();

  RecordingAuditOptions options_;
  RecordingAudit audit_;
  TickName tick_;
  std::shared_ptr<const GameRun> run_;
  bool leads_in_ = false;      ///< The tick is before the run's `audit_from`.
  std::size_t first_new_ = 0;  ///< Where this tick's findings start.
  std::map<std::tuple<GameId, GameId, const Rule*>, Open> open_;
  std::vector<Held> held_;
  std::map<std::tuple<std::string, std::string, std::string>, int>
      listed_jumps_;  ///< By the test and the two layers.
  std::set<std::pair<std::string, Severity>> listed_causes_;
  std::int64_t unlisted_jumps_ = 0;
  TickName first_unlisted_jump_;
  std::unordered_map<std::string, std::size_t> tests_;
  TestTally uncounted_;
  std::set<std::string> warned_of_;
};

}  // namespace hitlens::app
