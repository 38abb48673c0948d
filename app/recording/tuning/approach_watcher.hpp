// Follows each two sprites through an audit, from near to parted, near misses included.
#pragma once

#include <map>

#include "recording/rules/audit_watcher.hpp"
#include "recording/tuning/encounter_steps.hpp"

namespace hitlens::app {

/// Adds one recording's encounters to a play. Their `contact` is a position in contacts().
class ApproachWatcher : public AuditWatcher {
 public:
  ApproachWatcher(const RecordingAuditOptions& audit, int margin, ShownArtTable& shown, Play& play)
      : contacts_(audit.roles, audit.slack),
        rules_(audit.rules),
        margin_(margin),
        shown_(shown),
        play_(play) {}

  [[nodiscard]] int margin() const override { return margin_; }
  void see(const Observation& seen, const std::string& by, TickName tick, SpriteTracks& tracks) override;
  void end_tick(const Tick& tick, SpriteTracks& tracks) override;
  void end_all();

  /// The audit's own has no contact for two layers that only came near.
  [[nodiscard]] const std::vector<ContactFacts>& contacts() const { return contacts_.all(); }
  /// Whether encounters were left out, since the play had too many steps.
  [[nodiscard]] bool is_cut_short() const { return is_cut_short_; }

 private:
  using IdPair = std::pair<GameId, GameId>;
  static constexpr std::size_t unclaimed = SIZE_MAX;
  struct Approach {
    std::vector<SeenStep> steps;
    std::vector<std::size_t> test_of_step;  ///< A position in `tests`, or `unclaimed`.
    std::vector<std::string> tests;
    // These two are counts of ticks.
    std::int64_t last_seen = 0;
    std::optional<std::int64_t> last_met;
  };

  void end(Approach& approach);
  void add(std::vector<SeenStep> steps, const std::string& by);

  ContactTable contacts_;
  RuleSettings rules_;
  int margin_;
  ShownArtTable& shown_;
  Play& play_;
  std::map<IdPair, Approach> open_;
  std::int64_t ticks_ = 0;
  int run_ = 0;
  bool is_cut_short_ = false;
};

}  // namespace hitlens::app
