// Searches for the shapes that cost least over the likely passes, for all groups of art at once.
#pragma once

#include "recording/tuning/likely_passes.hpp"
#include "recording/tuning/shape_choices.hpp"

namespace hitlens::app {

/// The art of a group that is not added keeps what the game tests.
class ShapeSearch {
 public:
  ShapeSearch(const Play& play, LikelyPasses& passes)
      : play_(play), passes_(passes), of_art_(play.arts.size()) {}

  void add_group(const ArtGroup& group, ShapeChoices choices);
  /// Fits what can hurt without a thought for the shots and pickups, which grow to make up for it. Else a
  /// target would stay as large as its shots need, and the player would shrink to a sliver instead.
  void fit_hurts_first(Progress& progress);
  /// Goes on from the best so far, with steps of at most that many frame pixels.
  void improve(int longest_step, Progress& progress);
  /// Lets art that is shown both ways round have a lopsided shape, where that is much better.
  void try_lopsided();
  [[nodiscard]] TunedHitboxes hitboxes();

  /// The chance that a pass of that layer's is a fault, under the worst of its roles.
  double fault_chance(std::uint32_t layer);

 private:
  struct Group {
    ArtGroup arts;
    ShapeChoices choices;
    ShapeChoice choice{};
  };

  void choose(Group& group, ShapeChoice choice);
  double cost_of(const Group& group);
  /// Takes each step that lowers the cost, and gives whether any did.
  bool take_steps(Group& group, int step);
  const Outlines& outlines_of(std::uint32_t pose);

  const Play& play_;
  LikelyPasses& passes_;
  std::deque<Group> groups_;
  std::vector<std::pair<const Group*, Outlines>> of_art_;
  std::map<std::uint32_t, Outlines> of_game_;  ///< By pose.
  bool hurts_come_first_ = false;
};

}  // namespace hitlens::app
