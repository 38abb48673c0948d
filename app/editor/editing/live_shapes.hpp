// The hitboxes that are being edited, measured against the art, and the saved ones that a sprite does not
// show.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "art/hitboxes/defects.hpp"
#include "art/hitboxes/unread_hitboxes.hpp"
#include "collision/pair.hpp"
#include "editor/analyses.hpp"
#include "editor/editing/hitbox_tool.hpp"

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

struct UnreadOfSprite {
  Shared<Hitboxes> saved;  ///< These two are held so that no others get their addresses, which are the key.
  std::shared_ptr<const Asset> asset;
  std::vector<UnreadHitboxes> lacking;
};

/// The raster must have an asset.
Answer<UnreadOfSprite> live_unread_hitboxes(Analyses& analyses, const Rules& rules,
                                            const SpriteRaster& raster);

}  // namespace hitlens::app
