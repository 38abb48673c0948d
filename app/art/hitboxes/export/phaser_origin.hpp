// Where Phaser draws a sprite on its Matter body.
#pragma once

#include <span>

#include "art/hitboxes/export/export.hpp"

namespace hitlens::app {

/// The `render.sprite` offset that a body of these fixtures needs, as a share of the frame's size.
///
/// Phaser puts the sprite's origin at the body's centre of mass. But when that is also the middle of the
/// body's bounds, as for one box or circle, it takes the middle of the frame instead. It adds this offset in
/// both cases, so the offset is 0 in the first.
Vec2 phaser_sprite_offset(std::span<const Fixture> fixtures, Vec2 frame_size);

/// Matter rounds a circle's vertices to 0.001, and a part without an area spoils the whole body.
inline bool matter_can_make(const Shape& circle) { return circle.radius >= 0.005; }

}  // namespace hitlens::app
