// What the Hitboxes pane and its menu do. Those that take no target need the hitbox tool to have one.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "art/hitboxes/export/export.hpp"
#include "editor/editing/editing_workspace.hpp"

namespace hitlens::app {

// The names and colours of groups, in hitbox_groups.cpp.

/// Why the target's group cannot take that name, if it cannot.
std::optional<std::string> rename_obstacle(const Rules& rules, const HitboxTarget& target,
                                           const std::string& name);
/// One undo step. The colliders and expectations of the asset's sprites follow. So does a rule of `tests`,
/// unless it also takes in other art with a group of the old name. The status bar says what was left.
void rename_group(EditingWorkspace& workspace, const HitboxTarget& target, const std::string& name);
/// Without a colour, the group goes back to its usual one. The caller commits.
void set_group_color(Document& document, const HitboxTarget& target, std::optional<Color> color);

/// Deletes the target's group, but first asks if it has shapes for frames that the sprite's art lacks.
void ask_to_delete_group(EditingWorkspace& workspace, const HitboxTarget& target);

/// Undoes or redoes. While hitboxes are edited, the tool follows a group whose name the step changes.
void cross_step(EditingWorkspace& workspace, bool forward);

// Copying, pasting and mirroring shapes, and their figures, in hitbox_arranging.cpp.

/// The frames that editing steps through, each once: those that the sprite plays, or all of the asset's when
/// it plays only one, or not the one that it shows.
std::vector<int> frames_to_edit(const SpriteRaster& raster);
/// The one of those that lies `step` from the shown frame. It does not wrap.
std::optional<int> neighbour_frame(const SpriteRaster& raster, int step);

/// Takes the selected shape, or else all that the group has in the frame.
void copy_shapes(EditingWorkspace& workspace);
/// Adds the copied shapes at the same place from the frame's pivot.
void paste_shapes(EditingWorkspace& workspace);
/// Replaces the next frame's shapes, and shows that frame. There must be one.
void copy_to_next_frame(EditingWorkspace& workspace);

/// The line to mirror in: through the frame's middle, or upright through the sprite's pivot.
enum class MirrorLine : std::uint8_t { upright, level, pivot };
/// Mirrors the selected shape, or else all that the group has in the frame.
void mirror_shapes(EditingWorkspace& workspace, MirrorLine line);

/// One number of a shape.
struct ShapeFigure {
  const char* name;
  double value = 0;
  std::function<void(Shape&, double)> set;
};
/// A polygon has only its place here.
std::vector<ShapeFigure> figures_of_shape(const Shape& shape);
/// The x and y of one point of a shape, which are called `x` and `y`.
std::vector<ShapeFigure> figures_of_point(const Shape& shape, std::size_t point, const char* x,
                                          const char* y);
/// Sets a figure of one of the target's shapes, within what a hitbox file can hold. The caller commits.
void set_shape_figure(EditingWorkspace& workspace, const HitboxTarget& target, std::size_t index,
                      const ShapeFigure& figure);

// Shapes that come from a fit or a file, or go to one, in hitbox_exchange.cpp.

/// Replaces the group's shapes with the fit: in the shown frame, or in all that the sprite plays.
/// It runs in the background, and is then one undo step.
void apply_fit(EditingWorkspace& workspace, bool all_frames);
void ask_to_import_shapes(EditingWorkspace& workspace);
void ask_to_export_shapes(EditingWorkspace& workspace);

}  // namespace hitlens::app
