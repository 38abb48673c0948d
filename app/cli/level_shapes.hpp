// What `shapes` does when it is given a level.
#pragma once

#include "art/hitboxes/export/export.hpp"
#include "cli/command.hpp"

namespace hitlens::app {

/// Gives the exit status.
int run_level_shapes(const std::string& file, const ArtOptions& art, Output output, const ShapeExport& job,
                     double tolerance, const ProjectFinder& projects, const Console& console);

}  // namespace hitlens::app
