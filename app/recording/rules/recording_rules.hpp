// The recordings' rows of the table of rules.
#pragma once

#include <algorithm>
#include <array>

#include "findings/rule.hpp"

namespace hitlens::app {
namespace rule {

inline constexpr Rule early_hit{
    .name = "early-hit",
    .finds = "The game said hit before the pixels touched; they were on their way to.",
    .why =
        "Players are hurt by what has not reached them yet. Within the slack or 2 ticks nobody can tell, so "
        "that is a note.",
    .fix =
        "Shrink the hitbox, as `hitlens tune` proposes. If the hit is meant to be generous, give the contact "
        "its role.",
    .family = "false-hit"};
inline constexpr Rule phantom_hit{
    .name = "phantom-hit",
    .finds = "The game said hit, but the pixels are apart and not about to touch.",
    .why = "A clean dodge counts as a hit.",
    .fix =
        "Shrink the hitbox, as `hitlens tune` proposes, and see that it follows the art when that moves or "
        "flips. If the hit is meant to be generous, give the contact its role.",
    .family = "false-hit"};
inline constexpr Rule faint_hit{.name = "faint-hit",
                                .finds = "The game said hit, and only nearly transparent pixels touch.",
                                .why = "A glow or a shadow counts as solid.",
                                .fix = "Raise the game's alpha threshold, or erase the faint pixels."};
inline constexpr Rule missed_hit{
    .name = "missed-hit",
    .finds = "The art of two sprites overlapped, and they parted with no hit.",
    .why = "A shot that plainly lands does nothing, or a pickup stays where it is.",
    .fix =
        "Enlarge or move the hitbox, as `hitlens tune` proposes. If it is small to be kind to the player, "
        "give the contact the role `hurts`."};
inline constexpr Rule tunnel{
    .name = "tunnel",
    .finds = "The game said miss, but one sprite passed through the other between two ticks.",
    .why = "A step is longer than the obstacle is thick, so fast things go through walls.",
    .fix = "Sweep the move, or test it in shorter steps."};
inline constexpr Rule stuck{.name = "stuck",
                            .finds = "Half of a sprite or more stayed inside something solid for 10 ticks.",
                            .why = "A body that is in a wall cannot move, or walks through it.",
                            .fix = "Move its start or its respawn, and push it out by the whole overlap."};
inline constexpr Rule not_swept{
    .name = "not-swept",
    .finds = "A step was too long to tell from a jump, so what lay on its way was not judged.",
    .why = "If the sprite flew that way, it tunnelled.",
    .fix = "If it did fly, raise `--max-step`. A teleport, or a wrap round the screen, needs nothing."};
inline constexpr Rule overruled_hit{
    .name = "overruled-hit",
    .finds = "Another test said miss at the same place, so the hit was taken for a first filter.",
    .why = "If the two tests are unrelated, a false hit went unjudged.",
    .fix = "Record each claim's `kind`."};
inline constexpr Rule missing_layer{
    .name = "missing-layer",
    .finds = "A layer's name in `complete` does not fit the sprites.",
    .why = "Its pairs were not judged, so their missed hits and tunnels pass unseen.",
    .fix = "Mend the name, or play until such a sprite appears."};

}  // namespace rule

inline constexpr std::array recording_rules{
    &rule::early_hit, &rule::phantom_hit, &rule::faint_hit,     &rule::missed_hit, &rule::tunnel,
    &rule::stuck,     &rule::not_swept,   &rule::overruled_hit, &rule::not_judged, &rule::missing_layer};

inline std::size_t position_of_rule(const Rule* broken) {
  return static_cast<std::size_t>(std::ranges::find(recording_rules, broken) - recording_rules.begin());
}

inline bool is_about_a_miss(const Rule* broken) {
  return broken == &rule::missed_hit || broken == &rule::tunnel || broken == &rule::not_swept;
}

}  // namespace hitlens::app
