// The selected pair at other thresholds and at other positions.
#pragma once

#include <optional>
#include <vector>

#include "collision/fairness.hpp"
#include "collision/pair_queries.hpp"
#include "editor/stage/explained_pair.hpp"
#include "scene/engines/engine_judge.hpp"

namespace hitlens::app {

/// The overlap at every threshold, and each engine's verdict.
struct EngineComparison {
  AlphaCurve curve;
  std::vector<EngineResult> results;  ///< In the order of engines().
};
Answer<EngineComparison> compare_engines(Analyses& analyses, const ExplainedPair& pair);

/// Everywhere that the mover's pivot would hit the other sprite.
struct PivotMap {
  ContactMap map;
  double boxes_only_share = 0;  ///< Of the region.
  Rect region;                  ///< From the other sprite's pivot: where the boxes would intersect.
  Point first_offset;           ///< The map's offset at the region's corner.

  /// `place` counts from the region's corner.
  [[nodiscard]] bool hits(Point place) const { return map.hits(place + first_offset); }
};
/// Never ready unless both sprites have pixels.
Answer<PivotMap> pivot_map(Analyses& analyses, const ExplainedPair& pair);

/// Fairness, with its positions as masks to draw.
struct FairnessMap {
  FairnessFigures figures;
  Point origin;  ///< Of the masks, from the other sprite's pivot.
  Mask false_hits;
  Mask false_misses;
};
/// The value is empty where fairness_of() gives nothing.
Answer<std::optional<FairnessMap>> fairness_map(Analyses& analyses, const ExplainedPair& pair);

}  // namespace hitlens::app
