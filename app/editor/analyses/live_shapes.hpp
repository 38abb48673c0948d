// The hitboxes that are being edited, measured against the art.
#pragma once

#include "art/hitboxes/defects.hpp"
#include "editor/analyses/analyses.hpp"
#include "editor/tools/hitbox_tool.hpp"

namespace hitlens::app {

/// Shapes, and how they differ from the selected sprite's frame.
struct MeasuredShapes {
  Shapes shapes;  ///< In the frame's pixels.
  Misfit misfit;  ///< As placed, from the pivot.
  std::vector<Ring> convex;
  std::map<std::size_t, std::vector<ShapeDefect>> defects;  ///< Of the shapes that have any, by index.
};

/// The fit while it is previewed, else the target's own shapes.
Answer<MeasuredShapes> live_shapes(Analyses& analyses, const Rules& rules, const HitboxTarget& target,
                                   const HitboxSettings& settings);

/// Those of the polygon that is being drawn, if it were closed now.
std::vector<ShapeDefect> draft_defects(const HitboxTool& tool);

}  // namespace hitlens::app
