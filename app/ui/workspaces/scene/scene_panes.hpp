// A scene's own panes.
#pragma once

#include "editor/workspaces/scene/scene_workspace.hpp"
#include "ui/ui.hpp"

namespace hitlens::app {

void draw_scene_toolbar(const SceneWorkspace& workspace, Ui& ui);
void draw_scene_canvas(const SceneWorkspace& workspace, Ui& ui);
void draw_scene_sprites(const SceneWorkspace& workspace, Ui& ui);
void draw_asset_pane(const SceneWorkspace& workspace, Ui& ui);
void draw_properties(const SceneWorkspace& workspace, Ui& ui);
void draw_layers(const SceneWorkspace& workspace, Ui& ui);
void draw_checks(const SceneWorkspace& workspace, Ui& ui);

}  // namespace hitlens::app
