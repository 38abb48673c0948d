// The names of the panes, and where a workspace wants them. ui/pane_table.cpp says how each is drawn.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace hitlens::app {

enum class Pane : std::uint8_t {
  // For any workspace.
  pair,
  pairs,
  engines,
  findings,
  recent_files,
  // For an EditingWorkspace.
  timeline,
  frame_data,
  hitboxes,
  slicer,
  shown_groups,
  // For a LevelHost.
  level_layers,
  level_actor,
  level_in_scene,
  // Each of the rest is for one workspace.
  scene_toolbar,
  scene_canvas,
  scene_sprites,
  scene_assets,
  scene_sprite,
  scene_layers,
  scene_checks,
  art_toolbar,
  art_canvas,
  art_reading,
  art_sheet,
  replay_toolbar,
  replay_canvas,
  replay_bar,
  replay_sprites,
  replay_sprite,
  tune_toolbar,
  tune_input,
  tune_canvas,
  tune_bar,
  tune_layers,
  tune_encounters,
  tune_result,
  level_toolbar,
  level_canvas,
  level_roles,
  level_spots,
};

/// A place that has no pane gives its room to the middle.
struct Panes {
  std::optional<Pane> toolbar;
  Pane middle{};
  bool is_middle_the_stage =
      true;  ///< Then the mouse there goes to the camera and to Workspace::gesture_at().
  /// For a middle that is not the stage: what takes its mouse, before anything that follows it is drawn.
  std::optional<Pane> middle_input;
  std::optional<Pane> under_middle;  ///< Two rows of controls and a track.
  std::vector<Pane> left;            ///< One or two, from the top.
  std::vector<Pane> right;           ///< Likewise.
  std::vector<Pane> tabs;            ///< At the bottom, one at a time.
  std::vector<Pane> dialogs;
};

}  // namespace hitlens::app
