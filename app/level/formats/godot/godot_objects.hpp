// The bodies, areas and markers of a Godot level.
#pragma once

#include "level/formats/godot/godot_nodes.hpp"

namespace hitlens::app {

struct GodotObject {
  std::string layer;  ///< The name of the node that it lies under.
  Stamp about;        ///< Its names, and the role that its kind of node gives it.
  Vec2 at;
  GodotOutline outline;  ///< In the level's coordinates.
  GodotPhysics physics;
};

/// An instanced scene lends its name to the bodies and areas in it. A character is one object, whatever it
/// carries.
std::vector<GodotObject> godot_objects_of(GodotFiles& files, const GodotNodes& nodes);

}  // namespace hitlens::app
