// Sweeps the two steps of a fast shot that no test of the game's comes before, or after.
#pragma once

#include <map>

#include "recording/encounters/encounter.hpp"

namespace hitlens::app {

/// A shot mostly moves once before it is first drawn, and is removed before its last place is tested. At
/// 200 px a tick, that is most of its way.
class FastShots {
 public:
  /// A pair whose pixels met on such a step, and the test that their like get.
  struct Pass {
    GameId shot = 0;
    Moment moment;
    std::string by;
  };

  void note_hit(const Observation& seen, const std::string& by, SpriteTracks& tracks);
  /// Those that the present tick brings to light. Some were in the one before.
  std::vector<Pass> passes(const Tick& tick, SpriteTracks& tracks);

 private:
  /// The test for each layer that a shot has hit.
  using Targets = std::map<std::string, std::string, std::less<>>;

  void sweep(const TestedSide& shot, bool is_previous, SpriteTracks& tracks, std::vector<Pass>& found) const;
  void sweep_new_shots(const Tick& tick, SpriteTracks& tracks, std::vector<Pass>& found) const;

  std::map<std::string, Targets, std::less<>> targets_;  ///< By the layer of the shots.
  std::vector<GameId> hit_;                              ///< The shots that hit in the present tick.
  std::vector<Pass> last_steps_;  ///< Those of the previous tick, which count if the shot is now gone.
  TickName present_;
  TickName previous_;
};

}  // namespace hitlens::app
