// The report and the fit of a whole contact sheet. The workspace must have one.
#pragma once

#include <string>

#include "art/hitboxes/fit.hpp"
#include "editor/workspaces/art/art_workspace.hpp"

namespace hitlens::app {

/// The page that `hitlens inspect` writes for the folder.
void ask_to_export_sheet(ArtWorkspace& workspace);

/// What to fit to every frame of each asset.
struct SheetFit {
  std::string group = "body";
  FitOptions options;
  Combine combine = Combine::each;
};
/// Fits the selected assets in the background and writes their hitbox files. It asks first if any of them
/// has the group. Every tab takes in what was written.
void fit_sheet_selection(ArtWorkspace& workspace, const SheetFit& fit);

}  // namespace hitlens::app
