// An animation as a row of thumbnails, each with its hitboxes, its name and its reach.
#pragma once

#include <optional>
#include <string>

#include "editor/editing/live_frames.hpp"
#include "ui/ui.hpp"

namespace hitlens::app {

/// A frame's name, or its index when it has none.
std::string frame_caption(Ui& ui, const Asset& asset, int frame);

/// Fills the rest of the window, and draws only the steps in view. `shown` is the sprite as the canvas has
/// it, and `reach` is for the same playlist or null. Gives the step that the mouse chose.
std::optional<std::size_t> draw_frame_strip(Ui& ui, const AnimationData& data, const SpriteRaster& shown,
                                            double time_ms, const Reach* reach);

}  // namespace hitlens::app
