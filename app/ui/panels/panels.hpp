// The panels, one file each. A panel draws into the current ImGui window.
#pragma once

#include "ui/ui.hpp"

namespace hitlens::app {

void draw_menus(const Editor& editor, Ui& ui);
void draw_toolbar(const Editor& editor, Ui& ui);
void draw_status_bar(const Editor& editor, Ui& ui);
void draw_sprite_list(const Editor& editor, Ui& ui);
void draw_asset_pane(const Editor& editor, Ui& ui);
/// It takes the place of the scene's panes while it shows.
void draw_contact_sheet(const Editor& editor, Ui& ui);
void draw_timeline(const Editor& editor, Ui& ui);
void draw_frame_data(const Editor& editor, Ui& ui);
void draw_engines(const Editor& editor, Ui& ui);
/// Its tab is there only while the scene has a level.
void draw_level_pane(const Editor& editor, Ui& ui);
void draw_layers(const Editor& editor, Ui& ui);
void draw_checks(const Editor& editor, Ui& ui);
void draw_lint(const Editor& editor, Ui& ui);
void draw_hitboxes(const Editor& editor, Ui& ui);
/// These two fill one window. The mouse is taken first, so that the picture keeps up with it.
void take_canvas_input(const Editor& editor, Ui& ui);
void draw_canvas(const Editor& editor, Ui& ui);
/// These are for a recording, which must be open. The bar holds the track.
void draw_replay_bar(const Editor& editor, Ui& ui);
void draw_replay_track(const Editor& editor, Ui& ui, ImVec2 size);
float replay_bar_height(const Ui& ui);
void draw_pair_table(const Editor& editor, Ui& ui);
void draw_pair_panel(const Editor& editor, Ui& ui);
void draw_properties(const Editor& editor, Ui& ui);

// Dialogs, which show only when the editor asks for them.
void draw_question(const Editor& editor, Ui& ui);
void draw_file_picker(const Editor& editor, Ui& ui);
void draw_slicer(const Editor& editor, Ui& ui);
void draw_action_palette(const Editor& editor, Ui& ui);
void draw_shortcut_sheet(const Editor& editor, Ui& ui);
void draw_about(const Editor& editor, Ui& ui);

/// Tells the editor that the window has done what it asked for.
inline void clear_window_request(Editor& editor) { editor.prompts.window_request = WindowRequest::none; }

}  // namespace hitlens::app
