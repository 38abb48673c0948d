// Hitboxes that come from a fit or a file, or go to one. Each needs the hitbox tool to have a target.
#pragma once

#include "art/hitboxes/export/export.hpp"
#include "editor/editor.hpp"

namespace hitlens::app {

/// Replaces the group's shapes with the fit: in the shown frame, or in all that the sprite plays.
/// It runs in the background, and is then one undo step.
void apply_fit(Editor& editor, bool all_frames);
void ask_to_import_shapes(Editor& editor);
void ask_to_export_shapes(Editor& editor);

}  // namespace hitlens::app
