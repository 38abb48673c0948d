// A proposal, for people and for scripts.
#pragma once

#include <iosfwd>

#include "io/shared_paths.hpp"
#include "recording/tuning/proposal.hpp"

namespace hitlens::app {

/// What became of a layer and why, in sentences that follow its name.
std::string verdict_text(const Play& play, const Proposal& proposal, const LayerVerdict& verdict);
/// "The proposal removes 4 unfair hits of 4, and lets 3 grazes pass."
std::string proposal_text(const Proposal& proposal);

void write_tuning_text(std::ostream& out, const Play& play, const Proposal& proposal,
                       const SharedPaths& paths);
/// A tuning file. For hitboxes that the user made, `layers` may be empty.
void write_tuning_json(std::ostream& out, const Play& play, const Proposal& proposal,
                       const SharedPaths& paths);

/// `before`, `after` and `first_changed_tick`.
Json trial_json(const Trial& trial);

}  // namespace hitlens::app
