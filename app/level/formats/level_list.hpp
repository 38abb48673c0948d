// A file that lists several levels: an LDtk project, or a Tiled world.
#pragma once

#include <functional>

#include "level/formats/level_builder.hpp"

namespace hitlens::app {

struct ListedLevel {
  std::string name;
  std::string other_name;     ///< It may be asked for by this too.
  std::optional<Rect> place;  ///< In its world.
  std::string plane;          ///< Only levels on the same one can touch.
};

/// The places of the levels that touch one of them, from that one's corner.
std::vector<Rect> neighbours_among(const std::vector<ListedLevel>& listed, std::size_t own);

/// Calls `read` for the levels that `ref` asks for. One that cannot be read does not stop the others. Throws
/// Error when none can.
std::vector<LevelBuilder> read_listed_levels(FileLoad& load, const LevelRef& ref,
                                             const std::vector<ListedLevel>& listed,
                                             const std::function<LevelBuilder(std::size_t)>& read);

}  // namespace hitlens::app
