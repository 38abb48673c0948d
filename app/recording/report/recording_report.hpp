// A recording's audit, as the writers of findings take it.
#pragma once

#include "findings/audit.hpp"
#include "recording/rules/recording_audit.hpp"
#include "recording/tuning/tuned_hitboxes.hpp"

namespace hitlens::app {

/// Reads and judges the whole file. Throws Error when it is no recording.
FreshAudit audit_recording_file(const fs::path& file, const RecordingAuditOptions& options,
                                Progress& progress, const std::optional<TriedTuning>& tuning = {},
                                bool is_for_page = false);

}  // namespace hitlens::app
