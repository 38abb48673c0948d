// Art's own panes.
#pragma once

#include "editor/workspaces/art/art_workspace.hpp"
#include "ui/ui.hpp"

namespace hitlens::app {

void draw_art_toolbar(const ArtWorkspace& workspace, Ui& ui);
void draw_art_canvas(const ArtWorkspace& workspace, Ui& ui);
void draw_art_reading(const ArtWorkspace& workspace, Ui& ui);
void draw_contact_sheet(const ArtWorkspace& workspace, Ui& ui);

}  // namespace hitlens::app
