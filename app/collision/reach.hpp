// How far each frame of one sprite's animation reaches towards another sprite.
#pragma once

#include <string>

#include "collision/animation.hpp"
#include "collision/evaluate.hpp"

namespace hitlens::app {

/// One step of the striker's playlist, against every frame that the target shows during it.
struct StepReach {
  bool active = false;  ///< Whether the striker's collider has any pixel.
  /// The greatest distance at which the two still share a pixel. Nearer ones may miss, where a shape has a
  /// gap. Absent when none connects, because the two have no row in common.
  std::optional<int> reach;
  /// When in the animation it first connects, with the two where they stand.
  std::optional<std::int64_t> connects_ms;
};

/// A distance runs along x from the striker's pivot to the target's, in world pixels, and is positive towards
/// `side`. The two keep their y.
struct Reach {
  int side = 1;      ///< 1 when the middle of the target's frame is right of the striker's, and -1 when left.
  int distance = 0;  ///< As they stand.
  std::vector<StepReach> steps;
  std::optional<std::size_t> first_connecting;  ///< A position in `steps`.
  /// What was measured on each side: "pixels", or a hitbox group.
  std::string striker_collider;
  std::string target_collider;
};

/// Both animations start together, and the target's loops.
Reach measure_reach(const Body& striker, const AnimationRasters& striker_frames, const Body& target,
                    const AnimationRasters& target_frames, Progress& progress);

/// "cy's hit against dee's hurt", or "cy's pixels against dee's pixels".
std::string reach_title(const Evaluation& evaluation, const Body& striker, const Body& target);

}  // namespace hitlens::app
