// What becomes of each encounter with some hitboxes, in the forms that the Tune view shows.
#pragma once

#include <optional>
#include <vector>

#include "editor/workspaces/replay/tune/gathered_play.hpp"
#include "recording/tuning/trial.hpp"

namespace hitlens::app {

/// It is made anew for each move of the mouse.
struct TriedEncounters {
  TriedEncounters() = default;
  TriedEncounters(const GatheredPlay& gathered, const TunedHitboxes& hitboxes);

  /// For one that does not change, it says the same twice.
  [[nodiscard]] ChangedEncounter of(const Play& play, std::size_t encounter) const;

  Trial trial;
  /// Positions in Play::encounters: the faults, whether they stay, go or come; then the others that end in
  /// another way; and then the hits that only move to another tick.
  std::vector<std::uint32_t> listed;
};

/// One pixel of the timeline's width, with the gravest of its encounters as it was and as it becomes.
struct TuneColumn {
  Ending was = Ending::clear;
  Ending becomes = Ending::clear;
  std::optional<std::size_t> encounter;
};
std::size_t tune_column_of(const GatheredPlay& gathered, std::size_t encounter, std::size_t width);
std::vector<TuneColumn> tune_columns(const GatheredPlay& gathered, const Trial& trial, std::size_t width);

}  // namespace hitlens::app
