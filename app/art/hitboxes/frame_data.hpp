// An asset's hitboxes frame by frame, and when each group is out during an animation.
#pragma once

#include <span>

#include "art/hitboxes/hitboxes.hpp"

namespace hitlens::app {

/// The true extent of shapes, in frame pixels.
struct ShapeBounds {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;
};
/// Takes at least one shape.
ShapeBounds shape_bounds(std::span<const Shape> shapes);

/// The shapes that one group has on one frame. There is at least one.
struct FrameHitbox {
  std::string group;
  Shapes shapes;
};
/// For each frame of an asset, its groups in the order of their names.
using HitboxesByFrame = std::vector<std::vector<FrameHitbox>>;

/// The groups of `saved`, and the colliders that the asset itself holds. A saved group takes the place of
/// the asset's of the same name, since it is usually that one, imported and edited.
HitboxesByFrame hitboxes_by_frame(const Asset& asset, const Hitboxes& saved);

/// How a group's shapes differ from a frame's art, judged at pixel centres.
struct HitboxError {
  std::int64_t missed = 0;                   ///< Solid pixels outside all the shapes.
  std::int64_t added = 0;                    ///< Empty pixels inside any.
  std::vector<std::int64_t> added_by_shape;  ///< Empty pixels inside each.
};
/// Throws an Error about `file` when the shapes are past the size limit.
HitboxError hitbox_error(const FrameHitbox& hitbox, const Mask& art, const fs::path& file);

/// A stretch of an animation.
struct Phase {
  int frames = 0;
  std::optional<std::int64_t> ms;  ///< Absent when no frame of the animation has a duration.
};

/// One group's timing in one cycle of an animation.
struct GroupPhases {
  std::string group;
  Phase startup;   ///< Before the group's first shapes.
  Phase active;    ///< From its first to its last, with any gaps between them.
  Phase recovery;  ///< After its last.
};
/// For each group that has shapes on any of `played`, which are frames in playing order; by name.
std::vector<GroupPhases> phases_of(const Asset& asset, const HitboxesByFrame& hitboxes,
                                   const std::vector<int>& played);

/// "3 frames (250 ms)"
std::string phase_text(const Phase& phase);

}  // namespace hitlens::app
