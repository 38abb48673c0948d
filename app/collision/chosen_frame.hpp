// Which of an asset's frames a sprite shows.
#pragma once

#include "collision/appearance.hpp"

namespace hitlens::app {

/// Throws Error when the asset has no such frame or animation.
int chosen_frame(const Appearance& appearance, const Asset& asset);

}  // namespace hitlens::app
