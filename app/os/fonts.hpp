// Finding the fonts that the window needs.
#pragma once

#include <set>
#include <vector>

#include "base/error.hpp"

namespace hitlens::app::os {

/// The best font for the interface, and then others for those of `characters` that it may lack. `own_folder`
/// has the fonts that come with hitlens, on a system where no package brings them.
std::vector<fs::path> font_files(bool bold, std::set<char32_t> characters, const fs::path& own_folder);

}  // namespace hitlens::app::os
