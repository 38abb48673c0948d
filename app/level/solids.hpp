// Which of a level's tiles and objects collide.
#pragma once

#include <set>

#include "level/level.hpp"

namespace hitlens::app {

/// Which part of a stamp becomes pixels of a LevelMask: its own shapes, its whole cell or area, or its art.
enum class PixelSource : std::uint8_t { none, shapes, whole, art };
/// For each layer, for each of its stamps.
using PixelSources = std::vector<std::vector<PixelSource>>;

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
};

/// What is solid in a level, and why.
struct Solids {
  std::vector<LayerSolidity> layers;
  PixelSources pixel_sources;
  bool any = false;
  std::string from;  ///< In words.
  /// The open polylines that are meant to be solid and have no inside: a layer's place, and a stamp's in it.
  std::set<std::pair<std::size_t, std::size_t>> lines;
};

/// Each of `wanted` is a layer's or a group's name, LAYER=VALUE, or LAYER=marked. With none, it guesses.
/// Throws Error for one that fits nothing.
Solids choose_solids(const Level& level, const std::vector<std::string>& wanted);
/// Only what stops a sprite from every side.
PixelSources without_one_way(const Level& level, PixelSources sources);
/// The list that gives these layers.
std::vector<std::string> solid_list(const Level& level, const std::vector<LayerSolidity>& layers);

/// Says that nothing is solid, and lists the layers.
Error nothing_is_solid(const Level& level, const Solids& solids);

}  // namespace hitlens::app
