// The saved shapes that a sprite does not show, because its art is read another way.
#pragma once

#include <vector>

#include "art/hitboxes/unread_hitboxes.hpp"
#include "collision/pair.hpp"
#include "editor/analyses/analyses.hpp"

namespace hitlens::app {

struct UnreadOfSprite {
  Shared<Hitboxes> saved;  ///< These two are held so that no others get their addresses, which are the key.
  std::shared_ptr<const Asset> asset;
  std::vector<UnreadHitboxes> lacking;
};

/// The raster must have an asset.
Answer<UnreadOfSprite> live_unread_hitboxes(Analyses& analyses, const Rules& rules,
                                            const SpriteRaster& raster);

}  // namespace hitlens::app
