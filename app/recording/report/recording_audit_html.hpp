// The audit of a recording as a page.
#pragma once

#include <iosfwd>

#include "io/shared_paths.hpp"
#include "recording/rules/recording_audit.hpp"

namespace hitlens::app {

/// What breaking a rule means, in a sentence.
const char* tick_rule_meaning(TickRule rule);

/// The page stays at a few megabytes however much was found, and says what it leaves out.
void write_recording_audit_html(std::ostream& out, const fs::path& file, const RecordingAudit& audit,
                                const SharedPaths& paths, Progress& progress);

}  // namespace hitlens::app
