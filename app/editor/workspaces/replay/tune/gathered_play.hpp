// A recording's encounters, with what the Tune view needs to list and to mark them.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "recording/tuning/play.hpp"

namespace hitlens::app {

/// The pictures of one layer that share a hitbox.
struct TuneTarget {
  std::uint32_t layer = 0;  ///< Its position in Play::layers.
  ArtGroup arts;
  std::int64_t faults = 0;    ///< Its encounters that are warnings.
  std::int64_t overhang = 0;  ///< The empty world pixels that the game's shapes cover.
};

/// "jump.png and 2 more"
std::string files_text(const std::string& first, std::size_t count);

/// It never changes, so a job may make it and any thread may hold it.
struct GatheredPlay {
  /// Reads the whole recording. Throws Error.
  GatheredPlay(const Recording& recording, const RecordingAuditOptions& options, Progress& progress);

  /// The positions in `targets` of an encounter's two sprites. One that cannot be tuned has `targets.size()`.
  [[nodiscard]] std::array<std::size_t, 2> targets_in(const PlayedEncounter& encounter) const;
  /// The encounter that a finding is about, if it is among them.
  [[nodiscard]] std::optional<std::size_t> encounter_at(const TickPlace& place) const;
  [[nodiscard]] std::string art_text(const TuneTarget& target) const {
    return files_text(play.arts[target.arts[0]].file, target.arts.size());
  }

  Play play;
  std::vector<TuneTarget> targets;  ///< The worst layer first, and within a layer the worst art.
  /// Those of Play::before that are in no encounter here, such as a tunnel through a wall.
  std::int64_t faults_out_of_reach = 0;
  std::size_t tick_count = 0;
  std::vector<std::size_t> tick_indexes;  ///< For each encounter, of its decisive_step().
  /// For each, how it ended. Each move of a drag reads them all, and the encounters are too large for that.
  std::vector<Ending> endings;

 private:
  void find_targets();
  void index_targets();

  std::vector<std::size_t> target_of_art_;
};

/// The step that shows an encounter best: its first hit if it has one, which is otherwise -1.
inline std::size_t decisive_step(const PlayedEncounter& encounter, std::int32_t hit) {
  return hit >= 0 ? static_cast<std::size_t>(hit) : encounter.nearest;
}
inline bool is_fault(Ending ending) { return ending == Ending::false_hit || ending == Ending::missed_hit; }

}  // namespace hitlens::app
