// Finds the tick at which two sprites were furthest into each other.
#pragma once

#include "recording/rules/tested_pair.hpp"

namespace hitlens::app {

/// The first sprite's middle from the second's.
Vec2 middles_apart(const TestedPair& pair);

struct DeepestOverlap {
  const Moment* moment = nullptr;
  Depth depth;  ///< It is half through if any that was measured is.
};
/// With `enough`, two sprites of which one is turned are measured only until an overlap is deeper than that.
DeepestOverlap deepest_of(const std::vector<Moment>& overlaps, std::optional<double> enough = {});

}  // namespace hitlens::app
