// The panes that a scene and art share, and their parts.
#pragma once

#include <functional>

#include "editor/editing/editing_workspace.hpp"
#include "ui/canvas/painter.hpp"

namespace hitlens::app {

void draw_timeline(const EditingWorkspace& workspace, Ui& ui);
void draw_frame_data(const EditingWorkspace& workspace, Ui& ui);
void draw_hitboxes(const EditingWorkspace& workspace, Ui& ui);
void draw_slicer(const EditingWorkspace& workspace, Ui& ui);
/// For a toolbar. It continues the line.
void draw_threshold_slider(const EditingWorkspace& workspace, Ui& ui);

/// The frames before and after the shown ones, faintly.
void paint_onion_skin(const EditingWorkspace& workspace, Painter& painter);
/// Colliders, the hitboxes being edited with their error, and the fairness map.
void paint_hitboxes(const EditingWorkspace& workspace, Painter& painter);

// How the first selected sprite's art is read. Each draws nothing where the art offers no such choice.

void draw_sequence_choice(const EditingWorkspace& workspace, Ui& ui);
/// Warns when saved shapes are for another reading of the art, with a button for that reading.
void draw_unread_hitboxes(const EditingWorkspace& workspace, Ui& ui);
void draw_art_layers(const EditingWorkspace& workspace, Ui& ui);
/// Applies a change to each selected sprite that is not locked. The widget commits it.
void post_change(Ui& ui, std::function<void(Sprite&)> change);
void post_commit(Ui& ui, const char* label);
/// `start_row` draws a row's label.
void draw_frame_choice(Ui& ui, const SpriteRaster& raster, void (*start_row)(Ui&, const char*));

// The parts of the Hitboxes tab.

/// What to fit, how closely, and to which frames. The caller sets the first one's width. Gives whether any of
/// it changed.
bool draw_fit_choices(Ui& ui, FitOptions& options, Combine& combine);

/// The shown frame by name, with a list of the others and buttons for its neighbours.
void draw_hitbox_frame_choice(const EditingWorkspace& workspace, Ui& ui, const HitboxTarget& target);
/// The buttons that copy and mirror, and a row of fields for each shape of the frame.
void draw_shape_list(const EditingWorkspace& workspace, Ui& ui, const HitboxTarget& target);

/// A swatch that opens the group's name, colour and Delete.
void draw_group_editor(const EditingWorkspace& workspace, Ui& ui, const HitboxTarget& target);
/// Continues the line with a coloured switch for each group of the target's asset.
void draw_group_switches(const EditingWorkspace& workspace, Ui& ui, const HitboxTarget& target);
/// A submenu with the same switches for every group of the scene.
void draw_group_menu(const EditingWorkspace& workspace, Ui& ui);

}  // namespace hitlens::app
