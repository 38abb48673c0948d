// Dragging sprites, and the handles that turn, scale and re-pivot one and set its move.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "editor/workspaces/scene/scene_workspace.hpp"

namespace hitlens::app {

/// A point on the canvas that can be dragged.
struct Handle {
  enum class Kind : std::uint8_t { move, rotate, scale, pivot };
  Kind kind;
  Vec2 at;    ///< In the world.
  Vec2 from;  ///< Where its stalk starts.
};

/// None unless exactly one sprite is selected and can be edited. One that is small on the screen has only the
/// handle for its move, unless a drag is under way that may have made it so.
std::vector<Handle> handles_of(const SceneWorkspace& workspace);

/// Drags the handle under the cursor, if there is one. It snaps to 15 degrees, quarters of a scale, and whole
/// pixels or the centre; Alt makes the steps fine, and Shift keeps a scale's proportions.
std::optional<Gesture> handle_drag(SceneWorkspace& workspace, Vec2 world, Modifiers keys);

/// Moves the selected sprites: freely, or with Solid Drag as far as the others let them.
Gesture sprite_drag(SceneWorkspace& workspace, Vec2 start);

}  // namespace hitlens::app
