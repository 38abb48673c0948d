// Proposes hitboxes that fit how a game is played. docs/tuning.md says how.
#pragma once

#include "recording/tuning/layer_verdicts.hpp"
#include "recording/tuning/shape_choices.hpp"
#include "recording/tuning/trial.hpp"

namespace hitlens::app {

struct ProposalOptions {
  TuneFit fit = TuneFit::box;
  /// The layers to tune, in any letter case. When it is empty, all that are tunable.
  std::vector<std::string> only;
};

struct Proposal {
  TunedHitboxes hitboxes;  ///< None for a layer that keeps the game's shapes.
  std::vector<LayerVerdict> layers;
  Trial trial;
};

/// Throws Error for a name in `only` that is no layer's, and names the nearest.
Proposal propose(const Play& play, const ProposalOptions& options, Progress& progress);

}  // namespace hitlens::app
