// What the user does with the contact sheet. The functions turn failures into messages.
#pragma once

#include "art/hitboxes/fit.hpp"
#include "editor/editor.hpp"
#include "editor/sheet/contact_sheet.hpp"

namespace hitlens::app {

inline bool sheet_shows(const Editor& editor) { return editor.sheet() != nullptr && editor.sheet()->showing; }
/// Brings the scene to the front.
void hide_sheet(Editor& editor);
/// Whether these keys must not run their usual action, since that is for the scene behind the sheet.
bool sheet_keeps_keys(const Editor& editor, std::string_view keys);

void ask_to_open_folder(Editor& editor);

// The rest need a sheet.

/// Selects a sprite that shows the cell's asset, adding one if there is none, and shows the scene.
/// The hitbox tool gets `group`, unless the asset has only others.
void edit_sheet_cell(Editor& editor, std::size_t cell, const std::string& group);
/// The page that `hitlens inspect` writes for the folder.
void ask_to_export_sheet(Editor& editor);

/// What to fit to every frame of each asset.
struct SheetFit {
  std::string group = "body";
  FitOptions options;
  Combine combine = Combine::each;
};
/// Fits the selected assets in the background and writes their hitbox files. It asks first if any of them
/// has the group. The open scene takes in what was written.
void fit_sheet_selection(Editor& editor, const SheetFit& fit);

}  // namespace hitlens::app
