// A replay's own panes.
#pragma once

#include "editor/workspaces/replay/replay_workspace.hpp"
#include "ui/canvas/painter.hpp"

namespace hitlens::app {

/// The start of both toolbars: the choice between Replay and Tune.
void draw_replay_views(const ReplayWorkspace& replay, Ui& ui);
void draw_replay_toolbar(const ReplayWorkspace& replay, Ui& ui);
void draw_replay_canvas(const ReplayWorkspace& replay, Ui& ui);
void draw_replay_sprites(const ReplayWorkspace& replay, Ui& ui);
void draw_recorded_sprite(const ReplayWorkspace& replay, Ui& ui);
void draw_replay_bar(const ReplayWorkspace& replay, Ui& ui);
/// The bar's middle row.
void draw_replay_track(const ReplayWorkspace& replay, Ui& ui, ImVec2 size);

/// The game's screen before anything is drawn on it.
void paint_empty_screen(const ReplayWorkspace& replay, Painter& painter);
/// The selected sprites' earlier hitboxes.
void paint_trails(const ReplayWorkspace& replay, Painter& painter);
/// The game's camera, shapes and solids, and marks on the tick's findings and claimed hits.
void paint_game(const ReplayWorkspace& replay, Painter& painter);

}  // namespace hitlens::app
