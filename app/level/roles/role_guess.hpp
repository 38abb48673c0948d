// What a level's things are, going by its format and its names.
#pragma once

#include "level/level.hpp"

namespace hitlens::app {

struct RoleGuess {
  LevelRole role = LevelRole::none;
  bool may_not_stop = false;  ///< As StampRole's.
  bool is_unknown = false;    ///< It lies among the walls, and nothing says whether it is one.
};

struct LayerGuess {
  std::vector<RoleGuess> stamps;
  bool is_all_solid = false;  ///< The layer's own name or property makes its things solid.
};

/// One for each layer. With `needs_walls`, a level in which nothing is marked as solid takes the layer that
/// is named most like its ground.
std::vector<LayerGuess> guess_roles(const Level& level, bool needs_walls);

/// Whether a layer's tiles only mark the collision, and the game does not draw them.
bool is_marker_layer(const Level& level, const LevelLayer& layer);

}  // namespace hitlens::app
