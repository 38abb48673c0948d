// A level's roles in words and figures.
#pragma once

#include "level/roles/level_roles.hpp"

namespace hitlens::app {

/// For LevelRoles::solid_from(). `is_chosen` is for a choice of solids.
std::string solid_words(const LevelRoles& roles, bool is_chosen);
/// What a thing is one of: `class "Gem"`, `value 2 "ladder"`, `the tiles of "Spikes"`.
std::string kind_text(const LevelLayer& layer, const Stamp& stamp);
/// For each role but solid that some kind was guessed to have: `goal is class "Gem"`.
std::vector<std::string> guessed_kinds(const LevelRoles& roles);
/// "120 solid, 4 one-way, 1 start"
std::string role_counts_text(const LevelRoles& roles);
/// A count for each role.
Json role_counts_json(const LevelRoles& roles);

/// Says that nothing is solid, and lists the layers.
Error nothing_is_solid(const LevelRoles& roles);

}  // namespace hitlens::app
