// What `hitlens inspect` does, which `hitlens report` does too when it is given art.
#pragma once

#include "cli/command.hpp"

namespace hitlens::app {

/// Inspects files and folders on all cores, and gives the exit status. A file that cannot be read does not
/// stop the rest. Throws Error when `output` has chosen a format that is not text, json, csv or html.
int inspect_art(const std::vector<std::string>& paths, const ArtOptions& art, const Output& output,
                const ProjectFinder& projects, const Console& console);

}  // namespace hitlens::app
