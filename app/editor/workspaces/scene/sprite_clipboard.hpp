// Cut, copy and paste of sprites. The clipboard holds a scene's JSON, so they work between windows.
#pragma once

#include <optional>
#include <string>

#include "editor/text_clipboard.hpp"
#include "editor/workspaces/scene/scene_workspace.hpp"

namespace hitlens::app {

void copy_sprites(const Session& session, const Selection& selection, Prompts& prompts);
/// Leaves locked sprites alone, as Delete does.
void cut_sprites(Session& session, const Selection& selection, Prompts& prompts);
/// One undo step. Without `at` the sprites keep their places, unless those are out of view or taken.
void paste_sprites(SceneWorkspace& workspace, std::optional<Vec2> at = std::nullopt);

}  // namespace hitlens::app
