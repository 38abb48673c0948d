// Opening files in tabs. This is the only place that chooses a kind of workspace. The functions turn
// failures into messages.
#pragma once

#include <optional>
#include <vector>

#include "editor/editor.hpp"

namespace hitlens::app {

Workspace& new_scene(Editor& editor);
/// Opens a scene, a recording, a level, a file of art or a folder in a tab, or goes to the tab that has it.
/// A project file stands for its folder. Null when it cannot be opened.
Workspace* open_path(Editor& editor, const fs::path& path);
/// Opens each. Files of art go together into a document that is named with them and has a use for them, or
/// else into a new scene. Just one gets a tab of its own.
void open_files(Editor& editor, const std::vector<fs::path>& files);
/// The same, but art that comes by itself is first offered to the tab that shows, at `at`.
void drop_files(Editor& editor, const std::vector<fs::path>& files, std::optional<Vec2> at = {});
/// What the window starts with: `files`, else the last document, else the demo; then any work to recover.
void open_at_start(Editor& editor, const std::vector<fs::path>& files);
/// Asks about each tab's work that a window which was killed left behind.
void offer_recovery(Editor& editor);
void open_demo_level(Editor& editor);

void ask_to_open(Editor& editor);
void ask_to_open_folder(Editor& editor);

}  // namespace hitlens::app
