// The parts of the Hitboxes tab that have files of their own.
#pragma once

#include "ui/ui.hpp"

namespace hitlens::app {

/// What to fit, how closely, and to which frames. The caller sets the first one's width. Gives whether any of
/// it changed.
bool draw_fit_choices(Ui& ui, FitOptions& options, Combine& combine);

/// The shown frame by name, with a list of the others and buttons for its neighbours.
void draw_hitbox_frame_choice(const Editor& editor, Ui& ui, const HitboxTarget& target);
/// The buttons that copy and mirror, and a row of fields for each shape of the frame.
void draw_shape_list(const Editor& editor, Ui& ui, const HitboxTarget& target);

/// A swatch that opens the group's name, colour and Delete.
void draw_group_editor(const Editor& editor, Ui& ui, const HitboxTarget& target);
/// Continues the line with a coloured switch for each group of the target's asset.
void draw_group_switches(const Editor& editor, Ui& ui, const HitboxTarget& target);
/// A submenu with the same switches for every group of the scene.
void draw_group_menu(const Editor& editor, Ui& ui);

}  // namespace hitlens::app
