// A level's things by their kinds, and the entries that name them.
#pragma once

#include "level/roles/level_roles.hpp"

namespace hitlens::app {

/// One tile with all its flips, one IntGrid value, or the objects of one class or name, on one layer.
struct ThingKind {
  const LevelLayer* layer = nullptr;
  int stamp = 0;  ///< The one that speaks for it.
  std::string name;
  std::int64_t count = 0;
  bool is_tile = false;  ///< It has no name but its tile's.
};

/// Those in use, from the top layer down. Within a layer, tiles come last and by their ids.
std::vector<ThingKind> kinds_in(const LevelRoles& roles);

/// A way to say which things are meant.
struct RoleScope {
  std::string label;
  Json keys;  ///< Of an entry, without its role.
};
/// From the likeliest on: the things like a stamp, and its whole layer.
std::vector<RoleScope> scopes_around(const LevelLayer& layer, const Stamp& stamp);
/// Just one object. `file` is the level's, from the project's folder.
RoleScope scope_of_object(const Level& level, const Stamp& stamp, const std::string& file);
RoleScope scope_of_layer(const LevelLayer& layer);

/// Puts an entry at the end of a list of them, where it wins, and takes out those that it replaces. An entry
/// without a role only takes out.
void put_role_entry(Json& entries, const Json& entry);

}  // namespace hitlens::app
