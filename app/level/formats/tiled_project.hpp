// The files that Tiled keeps around its maps: the project with its classes, and worlds.
#pragma once

#include "base/properties.hpp"
#include "level/formats/level_builder.hpp"

namespace hitlens::app {

/// The classes of the nearest .tiled-project. A map holds only the properties that differ from its class's.
class TiledClasses {
 public:
  TiledClasses(FileLoad& load, const fs::path& map);
  [[nodiscard]] Properties complete(Properties own, const std::string& label) const;

 private:
  std::map<std::string, Properties> defaults_;
};

/// The maps of a .world.
std::vector<LevelBuilder> read_tiled_world(FileLoad& load, const LevelRef& ref);
/// One map. It gets its neighbours from a world in its folder or above, if one has it.
LevelBuilder read_lone_tiled_map(FileLoad& load);

}  // namespace hitlens::app
