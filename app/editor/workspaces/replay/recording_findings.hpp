// A recording's audit as the Findings pane lists it.
#pragma once

#include <cstdint>
#include <vector>

#include "editor/finding_list.hpp"
#include "recording/rules/recording_audit.hpp"

namespace hitlens::app {

enum class AuditProgress : std::uint8_t { working, stopped, complete };

/// The entries are the audit's findings in their order, and then its coverage. It copies them all, so it is
/// for a job.
FoldedPtr fold_recording_audit(const RecordingAudit& audit, const fs::path& file);

/// All of the list but its findings. `problems` are the file's.
FindingList list_recording_audit(const RecordingAudit& audit, AuditProgress stage,
                                 const std::vector<Diagnostic>& problems);

}  // namespace hitlens::app
