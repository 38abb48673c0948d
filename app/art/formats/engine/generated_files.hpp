// What engines and their tools write into a project by themselves.
#pragma once

#include "base/error.hpp"

namespace hitlens::app {

/// Whether a folder is a cache or a build. A common name, such as "Library", counts only where an engine puts
/// it. Godot's caches need no rule, because their names start with a dot.
bool is_generated_folder(const fs::path& folder);
/// Whether an image is one that an engine renders from other files.
bool is_generated_image(const fs::path& file);

}  // namespace hitlens::app
