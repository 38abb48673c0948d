// The audit of a recording as it would be with other hitboxes.
#pragma once

#include "findings/audit.hpp"
#include "recording/tuning/trial.hpp"

namespace hitlens::app {

struct TriedAudit {
  /// The roles are those of the recorded play, and the table of tests is the game's own.
  RecordingAudit audit;
  Trial trial;
};

/// Throws Error for a layer or art that the recording does not have.
TriedAudit audit_with_hitboxes(const RecordingToGather& recording, const TriedTuning& tuning,
                               Progress& progress);

/// Says in each format what the hitboxes change, and from which tick.
void add_trial(FileDetails& details, const Trial& trial);

}  // namespace hitlens::app
