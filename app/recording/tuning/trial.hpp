// Decides a play's encounters again, by other hitboxes. It is quick enough to follow a drag.
#pragma once

#include "recording/tuning/play.hpp"

namespace hitlens::app {

/// An encounter whose first hit comes at another step, or comes or goes. `was` and `becomes` may be the same,
/// as for a fair hit that comes a tick later.
struct ChangedEncounter {
  std::uint32_t encounter = 0;  ///< Its position in Play::encounters, where `recorded_hit` is.
  std::int32_t hit = -1;        ///< The step of its new first hit, or -1.
  /// The earlier of the two hits: where the game would have gone another way. It is always a recorded step.
  /// Play::tick_of() and Play::pair_at() take it.
  std::uint32_t step = 0;
  Ending was = Ending::clear;
  Ending becomes = Ending::clear;
};

struct Trial {
  FaultCounts before;
  FaultCounts after;
  std::vector<ChangedEncounter> changes;  ///< In the order of the encounters.
  /// Within the first recording that has a change.
  std::optional<TickName> first_changed_tick;
};

/// A sprite for which there is no hitbox keeps what the game tests, and two such keep the game's verdict.
Trial try_hitboxes(const Play& play, const TunedHitboxes& hitboxes);

/// "removes 4 unfair hits of 4, and lets 3 grazes pass", or "changes no encounter".
std::string trial_text(const Trial& trial);
/// "an unfair hit", "a graze"
const char* ending_text(Ending ending);

}  // namespace hitlens::app
