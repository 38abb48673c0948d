// The right-click menus. Their entries come from the action table, and act on what is selected.
#pragma once

#include <string>
#include <string_view>

#include "ui/ui.hpp"

namespace hitlens::app {

/// Opens a menu at a place on the screen, with those of the actions that the workspace has. Spaces separate
/// the ids, and a "|" is a line.
void open_context_menu(const Workspace& workspace, Ui& ui, ImVec2 at, std::string_view ids);
void open_sprite_menu(const Workspace& workspace, Ui& ui, ImVec2 at);
/// Gives the menu that was just opened an entry that knows what was clicked. It takes the place of the action
/// with its id, or else goes last.
void set_context_entry(Ui& ui, const std::string& id, const std::string& label, PaneCommand run);

/// Call while the canvas is the last item. A right click that was no drag selects what is under it, and opens
/// the menu for a sprite or for empty ground. Gives whether it opened the one for the ground.
bool offer_canvas_menu(const Workspace& workspace, Ui& ui, Vec2 world);

/// Draws the menu that is open, if one is. Call it outside any pane.
void draw_context_menu(const Workspace& workspace, Ui& ui);

}  // namespace hitlens::app
