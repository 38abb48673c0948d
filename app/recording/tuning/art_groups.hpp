// Decides which pictures of a layer share a hitbox, and how they line up.
#pragma once

#include "recording/tuning/play.hpp"

namespace hitlens::app {

/// One sprite showed one art and then another. Both are positions in Play::arts.
struct ArtChange {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  Vec2 jump;  ///< How much further its pivot moved than in the tick before.
};

/// Gives each art its anchor, and each layer its groups. The play must have its engine and its encounters.
void group_art(Play& play, const std::vector<ArtChange>& changes);

}  // namespace hitlens::app
