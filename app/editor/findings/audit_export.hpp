// Writes the audit of the open recording to a file.
#pragma once

#include "editor/editor.hpp"
#include "findings/audit.hpp"

namespace hitlens::app {

/// A recording must be open.
void ask_to_export_audit(Editor& editor);

/// Asks where the findings about a file go, and in which format. `audit` runs on another thread.
void ask_for_findings_file(Editor& editor, const fs::path& audited,
                           const std::function<FreshAudit(Progress&)>& audit);

}  // namespace hitlens::app
