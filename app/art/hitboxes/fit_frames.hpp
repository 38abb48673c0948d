// Fitting one group of shapes to many frames.
#pragma once

#include "art/hitboxes/fit.hpp"
#include "art/hitboxes/hitboxes.hpp"

namespace hitlens::app {

/// Adds a warning for each frame that stays above the vertex budget.
HitboxGroup fit_frames(const Asset& asset, const std::vector<int>& frames, int threshold,
                       const FitOptions& fit, Combine combine, std::vector<std::string>& warnings);

}  // namespace hitlens::app
