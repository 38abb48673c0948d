// The engine presets.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "scene/scene.hpp"

namespace hitlens::app {

/// How a game engine turns art into solid pixels by default.
struct Engine {
  /// Whose way of placing, scaling and turning a sprite is followed. `threshold` keeps hitlens's own.
  enum class Model : std::uint8_t { threshold, pygame, gamemaker };

  const char* id;
  const char* name;
  int threshold;  ///< Its default for the lowest solid alpha.
  Model model;
  std::optional<Rounding> rounding;  ///< The scene's setting that is closest to its own, if one is close.
  const char* rule;                  ///< A word or two on what it does besides the threshold.
  const char* models;                ///< In sentences: what is modelled.
  const char* leaves_out;            ///< And what is not.
};

std::span<const Engine> engines();
/// Sets the scene's threshold and rounding, and drops the sprites' own thresholds.
void apply_engine(Scene& scene, const Engine& engine);

}  // namespace hitlens::app
