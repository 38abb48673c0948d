// A tick with the sprites of its hits as the game tested them, which is often not how the tick ends.
#pragma once

#include <map>

#include "collision/asset_cache.hpp"
#include "recording/tick_scene.hpp"

namespace hitlens::app {

struct TestedTick {
  /// Its sprites keep their order. Those that it lacked, and then the copies, come on top.
  Tick tick;
  std::vector<std::pair<GameId, GameId>> hits;  ///< Each pair once, as ids of those sprites.
  /// A sprite that was tested in several ways has a copy for each further way. These are their names.
  std::map<GameId, std::string> copies;
  std::vector<std::string> remarks;  ///< A sentence for each of the first few copies.
};

/// A sprite's own name goes to its likeliest cause of trouble: a hit that `before` does not have, and one
/// on a sprite before one on a level. `before` is the previous tick, and may be null.
TestedTick tick_as_tested(const Tick& tick, const Tick* before);

/// A scene lists two sprites only if their boxes meet or a check names them. So each hit that it would not
/// list gets a check of what the pixels say.
Scene scene_of_tested_tick(const TestedTick& tested, AssetCache& assets);

}  // namespace hitlens::app
