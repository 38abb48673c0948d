// A level's own panes. Those that it shares with a scene are in panes/.
#pragma once

#include "editor/workspaces/level/level_workspace.hpp"
#include "ui/ui.hpp"

namespace hitlens::app {

void draw_level_toolbar(const LevelWorkspace& workspace, Ui& ui);
void draw_level_canvas(const LevelWorkspace& workspace, Ui& ui);
void draw_level_roles(const LevelWorkspace& workspace, Ui& ui);
void draw_level_spots(const LevelWorkspace& workspace, Ui& ui);

}  // namespace hitlens::app
