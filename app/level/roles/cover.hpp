// The place that a thing with a role takes up.
#pragma once

#include "level/level_mask.hpp"
#include "level/roles/role_entry.hpp"

namespace hitlens::app {

/// Without a choice it is a tile's own shapes, a marker's pixels when those are a slope or a part of the
/// cell, or else all of the cell or the object. It points into the stamp.
Cover cover_of(const LevelLayer& layer, const Stamp& stamp, LevelRole role, const RoleShape& choice);

/// Only the outlines of its shapes.
Cover hollow(const Cover& cover);

}  // namespace hitlens::app
