// A Godot scene's collision shapes.
#pragma once

#include <string>
#include <vector>

#include "art/formats/godot/godot_frames.hpp"

namespace hitlens::app {

/// From a list of points.
Shape godot_polygon(const GodotProperty& points);
/// It has no points when the resource has no area.
Shape godot_resource_shape(const GodotResource& shape);

/// One CollisionShape2D or CollisionPolygon2D.
struct GodotCollider {
  int node = 0;
  std::string group;
  Shape shape;  ///< In the node's own space.
  bool disabled = false;

  /// Whether it is on at some time when a frame is shown. A frame that no clip shows has it as it is saved.
  [[nodiscard]] bool on_during(const std::vector<GodotShowing>& showings) const;
};

/// The colliders of some shape nodes. Those of one body are one group. Each that is left out gets a warning.
std::vector<GodotCollider> read_godot_colliders(GodotProject& project, const GodotTree& tree,
                                                const GodotClips& clips, const std::vector<int>& nodes);

}  // namespace hitlens::app
