// A picture of what the audit of a recording found.
#pragma once

#include <string>

#include "collision/asset_cache.hpp"
#include "recording/rules/recording_audit.hpp"

namespace hitlens::app {

/// HTML for the pair as the game tested it, with the game's own shapes, and the gap or the path of the sweep.
/// Throws Error when the art cannot be read.
std::string finding_picture(const Finding& finding, AssetCache& assets);

}  // namespace hitlens::app
