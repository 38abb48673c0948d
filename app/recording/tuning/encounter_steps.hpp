// Turns the tests of one approach into steps that can be decided again without any pixels.
#pragma once

#include "recording/tuning/shown_art.hpp"

namespace hitlens::app {

/// What a test said of two sprites, and what their pixels say.
struct SeenStep {
  Moment moment;
  Touch touch = Touch::none;
  bool hit = false;
  bool met_between_tests = false;
  bool is_ahead_of_picture = false;
  bool is_foreseen = false;
  bool is_on_corpse = false;
};

/// Adds the steps to the play's, and gives their encounter, which still lacks all that depends on its role.
/// After the game's first hit, `seen` counts only while the two keep their motion, and from there on their
/// way is foreseen: what follows a hit is mostly its result, such as a death or a bounce.
PlayedEncounter add_encounter_steps(std::vector<SeenStep> seen, double slack, const RuleSettings& rules,
                                    ShownArtTable& shown, Play& play);

}  // namespace hitlens::app
