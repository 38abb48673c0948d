// Levels of other editors, so that hitlens can say what they are.
#pragma once

#include "base/error.hpp"

namespace hitlens::app {

/// Such as "an Ogmo level". Null for any other file, and for one that cannot be read.
const char* unread_level_kind(const fs::path& file);

}  // namespace hitlens::app
