// Pictures of a level, for reports.
#pragma once

#include "level/rules/level_audit.hpp"

namespace hitlens::app {

/// The art, with the collision over it, and where the actor can go if `reach` is not null. A view that is
/// over `side` pixels long is shrunk to that or less.
Image draw_level_view(const LevelMask& solid, const ActorReach* reach, Rect view, int side);

}  // namespace hitlens::app
