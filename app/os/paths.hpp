// Paths, where systems differ: Windows has drives, network shares and backslashes. Every result has forward
// slashes, so that files and reports are the same on all systems.
#pragma once

#include <string>
#include <vector>

#include "base/error.hpp"

namespace hitlens::app::os {

std::string path_text(const fs::path& path);
bool is_absolute(const fs::path& path);
/// `path` itself when it is absolute.
fs::path joined(const fs::path& folder, const fs::path& path);
/// Without "." and "..".
fs::path normal_path(const fs::path& path);
/// The same, and from the current folder if it is relative.
fs::path absolute_path(const fs::path& path);
/// The same, with the links followed as far as the path exists.
fs::path final_path(const fs::path& path);
/// With its last `names` names in the letter case that the disk has, on a system that ignores case.
fs::path as_on_disk(const fs::path& path, std::size_t names);
/// Whether a relative path can lead from one absolute path to another.
bool on_one_volume(const fs::path& a, const fs::path& b);
/// None on a system that has one root.
std::vector<fs::path> drives();

}  // namespace hitlens::app::os
