// The moment that new hitboxes decide in another way, as a scene with a check.
#pragma once

#include <optional>

#include "editor/workspaces/replay/tune/tried_encounters.hpp"
#include "scene/scene.hpp"

namespace hitlens::app {

/// The hitbox group that holds the new shapes. The game's are in game_shapes_group.
inline constexpr const char* tuned_shapes_group = "tuned";

struct PinnedMoment {
  /// The two as they were tested, with their art embedded. Its one check passes, and fails once they collide
  /// by the game's shapes.
  Scene scene;
  TickName tick;
  bool expects_hit = false;
};

/// That of the encounter `shown` if it is a fault that is mended, else of the first that is, else of any
/// other change that adds no fault. Nothing when there is none. Throws Error.
std::optional<PinnedMoment> pinned_moment(const Play& play, const TunedHitboxes& hitboxes, const Trial& trial,
                                          std::optional<std::size_t> shown);

}  // namespace hitlens::app
