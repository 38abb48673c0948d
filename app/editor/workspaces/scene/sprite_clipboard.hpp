// Cut, copy and paste of sprites. The clipboard holds a scene's JSON, so they work between windows.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "editor/workspaces/scene/scene_workspace.hpp"

namespace hitlens::app {

/// The way to the text on the clipboard.
struct TextClipboard {
  std::function<std::string()> read;
  std::function<void(const std::string&)> write;
};
/// A desktop has one clipboard, and so has the program. It is a string until a window puts the system's here.
TextClipboard& text_clipboard();

void copy_sprites(const Session& session, const Selection& selection, Prompts& prompts);
/// Leaves locked sprites alone, as Delete does.
void cut_sprites(Session& session, const Selection& selection, Prompts& prompts);
/// One undo step. Without `at` the sprites keep their places, unless those are out of view or taken.
void paste_sprites(SceneWorkspace& workspace, std::optional<Vec2> at = std::nullopt);

}  // namespace hitlens::app
