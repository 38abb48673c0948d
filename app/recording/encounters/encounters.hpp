// The encounters that are going on.
#pragma once

#include <map>

#include "recording/encounters/aftermath.hpp"
#include "recording/encounters/encounter.hpp"
#include "recording/encounters/fast_shots.hpp"
#include "recording/encounters/stuck_bodies.hpp"

namespace hitlens::app {

/// Takes each tick's observations, and gives the log the faults of each encounter that ends.
class Encounters {
 public:
  Encounters(SpriteTracks& tracks, AuditLog& log) : tracks_(tracks), log_(log) {}

  /// Call it once the tracks have a tick, and before the log has it.
  void settle_jumps();
  void see(const Observation& seen);
  /// `gone` is sorted.
  void end_tick(const Tick& tick, const std::vector<GameId>& gone);
  /// Ends them all into `log`, which may be a copy, and changes nothing here.
  void end_all(AuditLog& log) const;
  void end_run();

 private:
  using IdPair = std::pair<GameId, GameId>;
  struct Open {
    Encounter encounter;
    std::int64_t last_near = 0;  ///< As a count of ticks, and so is the next.
    std::int64_t last_met = 0;
  };
  /// A step that would be a tunnel if it was no jump. The next tick shows whether the sprite keeps its speed.
  struct Jump {
    Moment moment;
    ContactRef contact;
    bool is_claimed;
    bool has_waited = false;
  };

  [[nodiscard]] bool has_parted(IdPair ids, Open& open);
  void note_hit_on_row(IdPair ids, ContactRef contact);
  void keep_nearest_of_rows();
  void add_untested_passes(const Tick& tick);
  static void add_unswept(const Jump& jump, AuditLog& log);

  SpriteTracks& tracks_;
  AuditLog& log_;
  Aftermath aftermath_;
  StuckBodies stuck_;
  FastShots shots_;
  std::map<IdPair, Open> open_;
  std::vector<Jump> jumps_;
  std::vector<std::pair<GameId, std::size_t>> new_hits_;  ///< Of this tick: each sprite, with the contact.
  /// This tick's first hits on sprites that stand still, by the sprite that moves and the contact.
  std::map<std::pair<GameId, std::size_t>, std::vector<std::pair<IdPair, ContactRef>>> hits_on_rows_;
  std::int64_t ticks_ = 0;
};

}  // namespace hitlens::app
