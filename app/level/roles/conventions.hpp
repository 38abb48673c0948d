// The words by which level designers mark what a thing is. Letter case never matters.
#pragma once

#include <optional>
#include <string_view>

#include "base/properties.hpp"
#include "base/vec.hpp"
#include "level/roles/level_role.hpp"

namespace hitlens::app {

/// What a name or a property suggests.
struct NamedRole {
  LevelRole role = LevelRole::none;
  bool may_not_stop = false;  ///< It can be broken or opened, or it comes and goes.
  /// The word is one that scenery and walls bear too, such as "chest" or "water".
  bool is_loose = false;
};

/// For a class, a layer's name, an object's or an IntGrid value's. It never gives `start`.
std::optional<NamedRole> role_in_name(std::string_view name);
/// By switches such as `one_way` and `ladder`.
std::optional<NamedRole> role_in_properties(const Properties& properties);
/// By switches such as `collides`. A false `collides` or `collidable` wins over all others.
std::optional<bool> says_solid(const Properties& properties);
/// The values of those that games use in place of a class, such as `type`.
std::vector<std::string> classes_in(const Properties& properties);

/// "Collisions", "solid 2", "WorldCollider"; but not "no collision".
bool names_collision(std::string_view name);
/// "Walls", "blocks". Tile layers of such names are often backdrop.
bool names_walls(std::string_view name);
/// "Ground", "terrain", "Platforms".
bool names_ground(std::string_view name);
bool names_platform(std::string_view name);
bool names_slope(std::string_view name);
/// "Background", "decoration", "Above Player": a layer that games draw and seldom test.
bool names_scenery(std::string_view name);
/// "markers", "collision": a tileset that the player never sees.
bool names_markers(std::string_view name);
/// The corner that a slope such as "slope_topleft" lacks, from (0, 0) to (1, 1).
std::optional<Vec2> open_corner_of_slope(std::string_view name);

/// How well a name fits the player's start: 0 for not at all, 1 for "start" or "spawn", and more with
/// "player".
int start_likeness(std::string_view name);
/// "spawn" alone, which is more often a monster's than the player's.
bool names_bare_spawn(std::string_view name);

}  // namespace hitlens::app
