// What is solid, layer by layer, as `--solid` and a sprite's `solid` say it.
#pragma once

#include "level/level.hpp"

namespace hitlens::app {

/// How much of one layer is solid.
struct LayerSolidity {
  enum class Part : std::uint8_t {
    none,
    marked,  ///< The tiles and objects that have shapes, or a property or a class that says so.
    values,  ///< Of an IntGrid.
    all,
  };
  Part part = Part::none;
  std::vector<int> values;

  [[nodiscard]] bool takes(const LevelLayer& layer, const Stamp& stamp) const;
};

/// Each of `wanted` is a layer's or a group's name, LAYER=VALUE, or LAYER=marked. Throws Error for one that
/// fits nothing.
std::vector<LayerSolidity> chosen_solidity(const Level& level, const std::vector<std::string>& wanted);
/// The list that gives these layers.
std::vector<std::string> solid_list(const Level& level, const std::vector<LayerSolidity>& layers);
/// "1 (dirt)"
std::string grid_value_text(const GridValue& value);

}  // namespace hitlens::app
