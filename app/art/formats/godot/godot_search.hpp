// Finding a Godot project's file that is not at its written path.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "io/parse_context.hpp"

namespace hitlens::app {

// A search reads a whole folder or project. All loads share what it learned, or a project in which every
// scene names a moved file would be read once for each scene. Any thread may call these.

/// As resolve_path(), which lists the folder of a missing file to look for it in another letter case.
fs::path resolve_godot_path(const std::string& written, const fs::path& folder, ParseContext& context);
/// The scene, resource or imported file under `root` that has this uid now.
std::optional<fs::path> find_godot_uid(const std::string& uid, const fs::path& root);

/// Makes the next search look at the disk again. Call it when files may have been added. Without a call, they
/// are seen a few seconds later. It never waits.
void forget_godot_searches();
/// How many files this process has read for their uids.
std::size_t godot_uids_read();

/// A scene or a resource in the text format.
bool is_godot_text_file(const fs::path& file);

}  // namespace hitlens::app
