// The clip of one encounter: the second before its decisive tick, and a little after.
#pragma once

#include "findings/clips.hpp"
#include "recording/report/clip_ticks.hpp"

namespace hitlens::app {

/// Throws Error when the pair's art cannot be read, or is too large for a page.
Clip pair_clip(const ShownPair& shown, const ClipTicks& ticks, AssetCache& assets);

}  // namespace hitlens::app
