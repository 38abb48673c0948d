// An audit's findings for a terminal and for scripts. docs/schemas/audit.schema.json describes the JSON.
#pragma once

#include <iosfwd>

#include "io/shared_paths.hpp"
#include "recording/rules/recording_audit.hpp"

namespace hitlens::app {

/// "tick 5", or "run 2, ticks 5 to 9".
std::string ticks_text(TickName first, std::int64_t last);
inline std::string finding_ticks_text(const auto& finding) {
  return ticks_text(finding.tick, finding.last_tick);
}

void write_recording_audit_text(std::ostream& out, const fs::path& file, const RecordingAudit& audit,
                                const SharedPaths& paths);
void write_recording_audit_json(std::ostream& out, const fs::path& file, const RecordingAudit& audit,
                                const SharedPaths& paths);

}  // namespace hitlens::app
