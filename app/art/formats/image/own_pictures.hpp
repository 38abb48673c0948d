// Pictures whose names hitlens chooses. The user did not name them, so they may replace only one another.
#pragma once

#include <string>

#include "base/error.hpp"

namespace hitlens::app {

/// A PNG's bytes, marked as hitlens's own for as long as they stay unchanged in a file of that `name`.
std::string signed_png(std::string png, const fs::path& name);
/// Whether the bytes are just as signed_png() gave them for that name.
bool is_signed_png(const std::string& bytes, const fs::path& name);
/// Whether hitlens wrote the file, and nobody has changed it since.
bool is_own_picture(const fs::path& file);

/// A link to nothing takes up its name too.
bool name_is_taken(const fs::path& path);
/// "stem" for 1, then "stem-2" and so on.
std::string numbered_name(const std::string& stem, int number);

}  // namespace hitlens::app
