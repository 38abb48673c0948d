// Sprites in all the frames that they play: the frames that hit, the frame data and the reach.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "art/hitboxes/frame_data.hpp"
#include "art/report/group_colors.hpp"
#include "collision/animation.hpp"
#include "collision/reach.hpp"
#include "editor/stage/explained_pair.hpp"

namespace hitlens::app {

/// `slot` is 0 for the first of the timeline's sprites, and 1 for the second.
Answer<AnimationRasters> live_frames(Analyses& analyses, const Body& body, int slot);
/// Never ready for more than a million combinations.
Answer<HitMatrix> live_hit_matrix(Analyses& analyses, const ExplainedPair& pair);

/// One animation of a sprite, with its hitboxes.
struct AnimationData {
  std::shared_ptr<const Asset> asset;
  Shared<Hitboxes> saved;  ///< Held so that no other hitboxes get its address, which is part of the key.
  Playlist playlist;
  HitboxesByFrame hitboxes;
  std::vector<GroupPhases> phases;
  GroupColors colors;
};

// In both, `animation` is one of the asset's to look at in place of what the sprite plays.

/// The body must have a picture.
Answer<AnimationData> live_animation_data(Analyses& analyses, const Rules& rules, const Body& body,
                                          const std::optional<std::string>& animation);
Answer<Reach> live_reach(Analyses& analyses, const Body& striker, const Body& target,
                         const std::optional<std::string>& animation);

}  // namespace hitlens::app
