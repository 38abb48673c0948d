// The panes that any workspace may have. A pane draws into the current ImGui window.
#pragma once

#include <functional>

#include "editor/stage/level_host.hpp"
#include "ui/widgets.hpp"

namespace hitlens::app {

/// Draws any pane that the workspace has named. pane_table.cpp joins the names to the functions.
void draw_pane(Pane pane, const Workspace& workspace, Ui& ui);
/// For a pane that can be one of Panes::tabs.
const char* title_of(Pane pane);

void draw_menus(const Workspace& workspace, Ui& ui);
void draw_recent_files(const Workspace& workspace, Ui& ui);
/// The row with a tab for each open document.
void draw_document_tabs(const Workspace& workspace, Ui& ui);
void draw_status_bar(const Workspace& workspace, Ui& ui);

// Parts of a toolbar. Each continues the line.

/// Buttons that stand close together, after their title. Those that would leave less than `room_after` are
/// left to the menus.
void button_group(const Workspace& workspace, Ui& ui, const char* title, ActionButtons buttons,
                  float room_after = 0);
void draw_test_choice(const Workspace& workspace, Ui& ui);
void draw_zoom(const Workspace& workspace, Ui& ui);

/// Takes `size` of the window, and gives the workspace's mouse what happens there, in the camera's world.
Area take_drag_area(const Workspace& workspace, Ui& ui, const char* name, ImVec2 size,
                    const std::function<Camera(Area)>& camera_for);
/// It comes before the canvas is drawn, in the same window, so that the picture keeps up with the mouse.
void take_canvas_input(const Workspace& workspace, Ui& ui);
void draw_pair_table(const Workspace& workspace, Ui& ui);
void draw_pair_pane(const Workspace& workspace, Ui& ui);
void draw_engines(const Workspace& workspace, Ui& ui);
void draw_findings(const Workspace& workspace, Ui& ui);
/// The stage's bodies, with a search. `end_of_row` continues each row's line, within `end_width`.
void draw_sprite_list(const Workspace& workspace, Ui& ui, const char* if_empty, float end_width = 0,
                      const std::function<void(SpriteId)>& end_of_row = nullptr);

/// Which level of a file, its layers, and what is solid in each.
void draw_level_layers(const LevelHost& owner, Ui& ui);
/// The actor, its start, and the sides that are closed.
void draw_level_actor(const LevelHost& owner, Ui& ui);
/// Both of those in one pane.
void draw_level_in_scene(const LevelHost& owner, Ui& ui);

// Dialogs, which show only when the editor asks for them.

void draw_question(const Workspace& workspace, Ui& ui);
void draw_file_picker(const Workspace& workspace, Ui& ui);
void draw_action_palette(const Workspace& workspace, Ui& ui);
void draw_shortcut_sheet(const Workspace& workspace, Ui& ui);
void draw_about(const Workspace& workspace, Ui& ui);

/// Tells the editor that the window has done what it asked for.
inline void clear_window_request(Workspace& workspace) {
  workspace.prompts.window_request = WindowRequest::none;
}

}  // namespace hitlens::app
