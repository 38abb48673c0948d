// Patterns that stand for nothing, which are most often misspelt.
#pragma once

#include "project/project.hpp"

namespace hitlens::app {

/// A warning for each pattern that matches none of `paths` and nothing under them, with the nearest pattern
/// that does. The patterns start at `starts`, as in PathPatterns.
std::vector<Diagnostic> unmatched_patterns(const std::vector<WrittenPattern>& patterns,
                                           const std::vector<fs::path>& starts,
                                           const std::vector<fs::path>& paths);

}  // namespace hitlens::app
