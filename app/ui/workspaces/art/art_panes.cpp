// The panes round the one asset that an art tab shows.

#include "ui/workspaces/art/art_panes.hpp"

#include <fmt/format.h>

#include <vector>

#include "ui/canvas/overlays.hpp"
#include "ui/editing/editing_panes.hpp"
#include "ui/panes/panes.hpp"

namespace hitlens::app {

void draw_art_toolbar(const ArtWorkspace& workspace, Ui& ui) {
  if (workspace.sheet() != nullptr) {
    if (button(ui, "< Contact Sheet")) ui.post_action("toggle_sheet");
    ui.mark("back to sheet");
    tip("Ctrl+B goes to and fro.");
    ImGui::SameLine(0, ui.px(16));
  }
  action_button(workspace, ui, "save", "Save Hitboxes");
  ImGui::SameLine(0, ui.px(16));
  draw_threshold_slider(workspace, ui);
  button_group(
      workspace, ui, "Show",
      {{"show_boxes", "Box"}, {"show_tight", "Tight"}, {"show_masks", "Mask"}, {"onion_skin", "Onion skin"}},
      ui.px(100));
  draw_zoom(workspace, ui);
}

void draw_art_canvas(const ArtWorkspace& workspace, Ui& ui) {
  OwnOverlays own{.marks_selection = false};  // The one asset is always selected.
  own.under_sprites = [&](Painter& painter) { paint_onion_skin(workspace, painter); };
  own.on_top = [&](Painter& painter) { paint_hitboxes(workspace, painter); };
  draw_canvas(workspace, ui, own);
}

void draw_art_reading(const ArtWorkspace& workspace, Ui& ui) {
  if (workspace.selection.empty()) return;  // Undo has just gone back to the sheet.
  const SpriteRaster& raster = *workspace.stage.body(workspace.selection.ids()[0]).raster;
  const RasterSource& source = raster.source;
  bold(ui, shortened(printable(fs::path(source.appearance.asset.path).filename().string()),
                     ImGui::GetContentRegionAvail().x));
  tip(printable(source.appearance.asset.path));
  if (raster.error)
    wrapped(printable(*raster.error), theme::error);
  else if (source.load_error)
    wrapped("Showing the last good picture. " + printable(*source.load_error), theme::warning);
  if (!raster.has_frame()) return;
  std::vector<Fact> facts{
      {"Size", size_text(raster.art->rect())},
      {"Solid pixels", fmt::format("{}, from alpha {}", raster.mask().count(), source.threshold)}};
  if (source.asset->frames.size() > 1)
    facts.push_back({"Frames", std::to_string(source.asset->frames.size())});
  if (const auto& key = source.appearance.asset.color_key)
    facts.push_back({"Colour key", key->text()});
  else if (const auto& by_project = workspace.stage.assets().settings_of(source.appearance.asset).color_key)
    facts.push_back({"Colour key", by_project->text() + ", the project's"});
  fact_table("art", facts);
  if (!source.asset->warnings.empty()) wrapped(printable(source.asset->warnings[0]), theme::warning);
  ImGui::Separator();
  draw_unread_hitboxes(workspace, ui);
  draw_art_layers(workspace, ui);
  draw_sequence_choice(workspace, ui);
  draw_frame_choice(ui, raster, form_row);
  action_button(workspace, ui, "slice", "Slice or key...");
  hint("How the art is read holds for this tab. Only its hitboxes are saved.");
  ImGui::Separator();
  action_button(workspace, ui, "as_scene", "Use in a New Scene");
  hint("There you can drag other sprites into it.");
}

}  // namespace hitlens::app
