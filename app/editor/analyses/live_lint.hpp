// The lint, on the art of the open scene.
#pragma once

#include "art/rules/lint.hpp"
#include "collision/evaluate.hpp"
#include "editor/analyses/analyses.hpp"

namespace hitlens::app {

/// A lint finding, and the first sprite that shows its asset.
struct SpriteFinding {
  SpriteId sprite{};
  Finding finding;
};

/// Warnings come before notes.
Answer<std::vector<SpriteFinding>> live_lint(Analyses& analyses, const Evaluation& evaluation,
                                             const std::set<std::string>& disabled);

}  // namespace hitlens::app
