// Edits that bring in art. Each waits until the art is loaded, and is then one undo step.
#pragma once

#include <string>
#include <vector>

#include "editor/workspaces/scene/scene_workspace.hpp"

namespace hitlens::app {

/// Adds sprites side by side, centred on `at`, and selects them. What cannot be read is reported.
void add_sprites(SceneWorkspace& workspace, const std::vector<Appearance>& appearances, Vec2 at);
/// Points every sprite that uses the file `old_path` at another.
void relink(SceneWorkspace& workspace, const std::string& old_path, const fs::path& file);

/// This is also the way to add a level to a scene.
void ask_to_add(SceneWorkspace& workspace);
void ask_for_mask_asset(SceneWorkspace& workspace, const Sprite& sprite);
/// For the sprite's mask asset if that is what is missing, else for its art.
void ask_to_relink(SceneWorkspace& workspace, SpriteId sprite);

}  // namespace hitlens::app
