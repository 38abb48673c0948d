// The levels' rows of the table of rules.
#pragma once

#include <array>

#include "findings/rule.hpp"

namespace hitlens::app {
namespace rule {

inline constexpr Rule lip{
    .name = "lip",
    .finds = "A surface has a step of at most 2 px, also across a gap that the actor spans.",
    .why = "A body that slides along it catches on what looks flat.",
    .fix = "Line the two shapes up. A tile's shape is mended once, in its tileset."};
inline constexpr Rule crack{.name = "crack",
                            .finds = "There is a gap of at most 1 px between two shapes.",
                            .why = "A corner or a ray can slip into it.",
                            .fix = "Extend one of the shapes to close it."};
inline constexpr Rule invisible_wall{
    .name = "invisible-wall",
    .finds = "The actor can touch collision where no art shows, or only open ground.",
    .why = "Players are stopped by thin air.",
    .fix = "Shrink the shape, or draw the wall. Accept a barrier that is meant to be unseen."};
inline constexpr Rule start_in_wall{
    .name = "start-in-wall",
    .finds = "The actor overlaps the level where it starts.",
    .why = "It is stuck from the first frame, or is thrown out on the wrong side.",
    .fix =
        "Move the start. If the wrong object or size was guessed, give `--start`, and `levels.actor` in the "
        "project file."};
inline constexpr Rule leak{
    .name = "leak",
    .finds = "The actor can get out by a side that should be closed.",
    .why = "Players leave the map, and often cannot come back.",
    .fix = "Close the opening. If it is an exit, accept it, or take that side out of `closed`."};
inline constexpr Rule unreachable{
    .name = "unreachable",
    .finds =
        "No start or door leads to a goal, or a start leads to no door and no goal, even in free flight.",
    .why = "The level cannot be finished, or an item can never be taken.",
    .fix =
        "Open the way, or move the goal. If the game opens it, give what blocks it `\"passable\": true` in "
        "`levels.roles`."};
inline constexpr Rule tight_passage{
    .name = "tight-passage",
    .finds = "A way is 1 or 2 px too narrow for the actor.",
    .why = "It looks open, and players keep trying it.",
    .fix = "Widen it if it is meant to be a way, and otherwise close it plainly.",
    .severity = Severity::note};
inline constexpr Rule uncovered_art{
    .name = "uncovered-art",
    .finds = "Art on a solid layer has no collision.",
    .why =
        "Players fall through what looks solid. Most such art is decoration, so the rule is off by default.",
    .fix = "Give the tile a shape, if it is meant to be solid.",
    .severity = Severity::note,
    .is_on_by_default = false};

}  // namespace rule

/// In the order in which a level's findings are listed.
inline constexpr std::array level_rules{&rule::lip,           &rule::crack,         &rule::invisible_wall,
                                        &rule::start_in_wall, &rule::leak,          &rule::unreachable,
                                        &rule::not_judged,    &rule::tight_passage, &rule::uncovered_art};

}  // namespace hitlens::app
