// The words by which level designers mark what is solid and where the player starts. Letter case never
// matters.
#pragma once

#include <string_view>

namespace hitlens::app {

/// "Collisions", "solid 2", "WorldCollider"; but not "no collision".
bool names_collision(std::string_view name);
/// "Walls", "blocks". Tile layers of such names are often backdrop, so this is for objects and IntGrids.
bool names_walls(std::string_view name);
/// "water", "ladder": what is painted on a collision grid, and does not stop the player.
bool names_passable(std::string_view name);

/// How well a name fits the player's start: 0 for not at all, and more for better.
int start_likeness(std::string_view name);

}  // namespace hitlens::app
