// The parts of the menus that several workspaces have. Each workspace adds those that it wants, in order.
#pragma once

#include <functional>

#include "editor/workspace.hpp"

namespace hitlens::app {

/// The top of the File menu.
void add_opening_actions(Actions& all, Workspace& workspace);
/// The end of the File menu: the tabs, and Quit.
void add_closing_actions(Actions& all, Workspace& workspace);
/// The View menu's switches for the verdicts and the selected pair.
void add_pair_view_actions(Actions& all, Workspace& workspace);
/// The View menu's switches for each body.
void add_body_view_actions(Actions& all, Workspace& workspace);
void add_zoom_actions(Actions& all, Workspace& workspace);
/// The end of the View menu, and the Help menu.
void add_last_actions(Actions& all, Workspace& workspace);
/// Edit > Nudge, with the arrow keys.
void add_nudge_actions(Actions& all, Workspace& workspace, const std::function<void(Point)>& nudge_by,
                       const std::function<bool()>& enabled);

bool has_selection(const Workspace& workspace);
/// For an action that only the window can carry out.
std::function<void(Workspace&)> window_does(WindowRequest request);

}  // namespace hitlens::app
