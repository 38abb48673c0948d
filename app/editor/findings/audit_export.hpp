// Writes the audit of the open recording to a file.
#pragma once

#include "editor/editor.hpp"

namespace hitlens::app {

/// A recording must be open.
void ask_to_export_audit(Editor& editor);

/// Asks where the findings about a file go. The extension is ".html", ".txt" or ".json".
using FindingsWriter = std::function<void(Editor&, const fs::path& file, const std::string& extension)>;
void ask_for_findings_file(Editor& editor, const fs::path& audited, const FindingsWriter& write);

}  // namespace hitlens::app
