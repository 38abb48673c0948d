// A still picture of what the audit of a recording found.
#pragma once

#include <string>

#include "recording/report/shown_pair.hpp"

namespace hitlens::app {

/// HTML for the pair as the game tested it, with its shapes, and the gap or the path of the sweep.
/// Throws Error when the art cannot be read.
std::string finding_picture(const ShownPair& shown, AssetCache& assets);

}  // namespace hitlens::app
