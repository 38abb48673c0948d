// Tells what a user made from what hitlens wrote, so that an output replaces only the second.
#pragma once

#include "base/error.hpp"

namespace hitlens::app {

/// Throws when the file is a scene, a recording, a level, hitboxes, a project, a baseline, art, an engine's
/// file or source code. An earlier report, picture or export passes, unless an editor has saved it since.
void refuse_replacing_users_file(const fs::path& file);

}  // namespace hitlens::app
