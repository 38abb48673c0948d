// A proposal as one page.
#pragma once

#include <iosfwd>

#include "io/shared_paths.hpp"
#include "recording/tuning/proposal.hpp"

namespace hitlens::app {

/// It reads the recordings again for its clips. `recordings` are those that the play was gathered from.
void write_tuning_html(std::ostream& out, const std::vector<RecordingToGather>& recordings, const Play& play,
                       const Proposal& proposal, const SharedPaths& paths);

}  // namespace hitlens::app
