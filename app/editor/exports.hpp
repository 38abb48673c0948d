// Files that are written in the background. Closing their tab or quitting does not stop them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "editor/editor.hpp"
#include "findings/writers.hpp"
#include "project/project_audit.hpp"

namespace hitlens::app {

/// The files that the open tabs are read from, which nothing may replace.
std::vector<fs::path> open_inputs(const Editor& editor);

/// Throws Error unless `own` may save a scene as this file: it is no recording, which nothing can make again,
/// no art that is shown, and not open in another tab.
void check_scene_target(const Workspace& own, const fs::path& file);

/// Runs `write`, which must own what it reads and gives its warnings, and tells the user how it ended.
void start_export(Editor& editor, const fs::path& file,
                  std::function<std::vector<std::string>(Progress&)> write);

/// Asks where the report on the pairs of a scene goes, and in which format.
void ask_to_export_report(Workspace& workspace, const Scene& scene);

/// Makes the report that `writer` is to write to `output`. It runs on another thread.
using MakeReport =
    std::function<Report(const FindingsWriter& writer, const fs::path& output, Progress& progress)>;
/// Asks where a workspace's findings go, and in which of the writers' formats.
void ask_to_export_findings(Workspace& workspace, const MakeReport& make);
/// The same for files on disk. They are audited afresh, exactly as by the command, with the tab's rule
/// switches as its flags.
void ask_to_export_audit(Workspace& workspace, AuditRequest request);

}  // namespace hitlens::app
