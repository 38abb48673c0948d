// The panes of a replay's Tune view.
#pragma once

#include "editor/workspaces/replay/replay_workspace.hpp"
#include "ui/ui.hpp"

namespace hitlens::app {

void draw_tune_toolbar(const ReplayWorkspace& replay, Ui& ui);
/// It comes before the bar and the canvas are drawn, so that both keep up with the mouse.
void take_tune_input(const ReplayWorkspace& replay, Ui& ui);
/// The hitbox on its art, and under it the shown encounter both ways.
void draw_tune_canvas(const ReplayWorkspace& replay, Ui& ui);
/// The steps through the encounters, and their timeline before and after.
void draw_tune_bar(const ReplayWorkspace& replay, Ui& ui);
void draw_tune_layers(const ReplayWorkspace& replay, Ui& ui);
void draw_tune_encounters(const ReplayWorkspace& replay, Ui& ui);
/// The counts, the sentence and the lines to paste.
void draw_tune_result(const ReplayWorkspace& replay, Ui& ui);

}  // namespace hitlens::app
