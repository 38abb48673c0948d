// A tick as the player saw it.
#pragma once

#include <vector>

#include "collision/asset_cache.hpp"
#include "recording/tick.hpp"

namespace hitlens::app {

struct CameraPicture {
  Image image;                     ///< Opaque, and black where nothing is drawn.
  std::vector<Diagnostic> faults;  ///< Why a sprite, or a part of one, is missing from it.
};

/// The same picture, for which no mask is made.
Appearance only_drawn(const Appearance& appearance);

/// The tick must have a camera. It gets one pixel for each of the world's.
CameraPicture draw_camera_picture(const Tick& tick, AssetCache& assets);

}  // namespace hitlens::app
