// A sprite's frame data, and its reach against another.
#pragma once

#include "art/hitboxes/frame_data.hpp"
#include "art/report/group_colors.hpp"
#include "collision/reach.hpp"
#include "editor/analyses/analyses.hpp"

namespace hitlens::app {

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
