// The pictures of a level's audit, for a page.
#pragma once

#include "findings/audit.hpp"
#include "level/rules/level_audit.hpp"

namespace hitlens::app {

/// Gives each finding its close-up, and the file a map of each level with the findings marked on it.
void illustrate_levels(const std::vector<LevelAudit>& levels, FileAudit& file, const PictureLimits& limits);

}  // namespace hitlens::app
