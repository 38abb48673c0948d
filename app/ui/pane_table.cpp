// The one table of panes: how each is drawn, and its title.

#include <algorithm>
#include <functional>
#include <vector>

#include "ui/editing/editing_panes.hpp"
#include "ui/panes/panes.hpp"
#include "ui/workspaces/art/art_panes.hpp"
#include "ui/workspaces/level/level_panes.hpp"
#include "ui/workspaces/replay/replay_panes.hpp"
#include "ui/workspaces/replay/tune/tune_panes.hpp"
#include "ui/workspaces/scene/scene_panes.hpp"

namespace hitlens::app {

namespace {

struct PaneRow {
  /// A workspace names only panes that are for one of its own classes, so the cast always holds.
  template <class Owner>
  PaneRow(Pane name, void (*function)(const Owner&, Ui&), const char* tab_title = "")
      : pane(name), title(tab_title), draw([function](const Workspace& workspace, Ui& ui) {
          function(dynamic_cast<const Owner&>(workspace), ui);
        }) {}

  Pane pane;
  const char* title;
  std::function<void(const Workspace&, Ui&)> draw;
};

const PaneRow& row_of_pane(Pane pane) {
  static const std::vector<PaneRow> table{
      {Pane::pair, draw_pair_pane},
      {Pane::pairs, draw_pair_table, "Pairs"},
      {Pane::engines, draw_engines, "Engines"},
      {Pane::findings, draw_findings, "Findings"},
      {Pane::recent_files, draw_recent_files},
      {Pane::timeline, draw_timeline, "Timeline"},
      {Pane::frame_data, draw_frame_data, "Frame Data"},
      {Pane::hitboxes, draw_hitboxes, "Hitboxes"},
      {Pane::slicer, draw_slicer},
      {Pane::shown_groups, draw_group_menu},
      {Pane::level_layers, draw_level_layers, "Level"},
      {Pane::level_actor, draw_level_actor},
      {Pane::level_in_scene, draw_level_in_scene, "Level"},
      {Pane::scene_toolbar, draw_scene_toolbar},
      {Pane::scene_canvas, draw_scene_canvas},
      {Pane::scene_sprites, draw_scene_sprites},
      {Pane::scene_assets, draw_asset_pane},
      {Pane::scene_sprite, draw_properties},
      {Pane::scene_layers, draw_layers, "Layers"},
      {Pane::scene_checks, draw_checks, "Checks"},
      {Pane::art_toolbar, draw_art_toolbar},
      {Pane::art_canvas, draw_art_canvas},
      {Pane::art_reading, draw_art_reading},
      {Pane::art_sheet, draw_contact_sheet},
      {Pane::replay_toolbar, draw_replay_toolbar},
      {Pane::replay_canvas, draw_replay_canvas},
      {Pane::replay_bar, draw_replay_bar},
      {Pane::replay_sprites, draw_replay_sprites},
      {Pane::replay_sprite, draw_recorded_sprite},
      {Pane::tune_toolbar, draw_tune_toolbar},
      {Pane::tune_input, take_tune_input},
      {Pane::tune_canvas, draw_tune_canvas},
      {Pane::tune_bar, draw_tune_bar},
      {Pane::tune_layers, draw_tune_layers},
      {Pane::tune_encounters, draw_tune_encounters},
      {Pane::tune_result, draw_tune_result},
      {Pane::level_toolbar, draw_level_toolbar},
      {Pane::level_canvas, draw_level_canvas},
      {Pane::level_roles, draw_level_roles},
      {Pane::level_spots, draw_level_spots, "Starts and Goals"},
  };
  const auto found = std::ranges::find(table, pane, &PaneRow::pane);
  require(found != table.end(), "a pane is in the table");
  return *found;
}

}  // namespace

void draw_pane(Pane pane, const Workspace& workspace, Ui& ui) { row_of_pane(pane).draw(workspace, ui); }

const char* title_of(Pane pane) { return row_of_pane(pane).title; }

}  // namespace hitlens::app
