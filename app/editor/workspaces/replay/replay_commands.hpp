// Finding places in a recording, and saving parts of it.
#pragma once

#include <string>
#include <string_view>

#include "editor/workspaces/replay/replay_workspace.hpp"

namespace hitlens::app {

/// "game" for "game.hitlens.jsonl".
std::string recording_stem(const ReplayWorkspace& replay);
/// Goes to the last tick not after the one that `typed` names: "812" in the shown run, or "2:812" in run 2.
void go_to_typed_tick(ReplayWorkspace& replay, std::string_view typed);
/// Goes to the next (`direction` 1) or last (-1) hit that the game claims: of the selected sprite, or any.
void go_to_hit(ReplayWorkspace& replay, int direction);
/// Asks for a name, saves the shown tick as a scene, and opens that in a new tab with the same view and
/// selection.
void ask_to_edit_tick(ReplayWorkspace& replay);
/// Asks for a name, and saves the chosen range as a recording.
void ask_to_save_range(ReplayWorkspace& replay);

}  // namespace hitlens::app
