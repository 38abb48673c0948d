// Tells what a user made from what hitlens wrote, so that an output replaces only the second.
#pragma once

#include "base/error.hpp"

namespace hitlens::app {

/// Throws unless the file is absent, is empty, or is an earlier report, picture or export that no editor has
/// saved since.
void refuse_replacing_users_file(const fs::path& file);

}  // namespace hitlens::app
