// Cuts a sheet into a grid and picks its colour key, over a picture of it.

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <tuple>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "editor/editing/edits.hpp"
#include "ui/editing/editing_panes.hpp"
#include "ui/widgets.hpp"

namespace hitlens::app {
namespace {

struct SlicerState {
  std::optional<Camera> camera;
};

void draw_slicer_form(Ui& ui, AssetRef& ref, const Asset& whole) {
  bool sliced = ref.grid.has_value();
  ImGui::BeginDisabled(whole.frames.size() > 1);
  if (ImGui::Checkbox("Cut into a grid", &sliced)) ref.grid = sliced ? std::optional(Grid{}) : std::nullopt;
  ui.mark("Cut into a grid");
  ImGui::EndDisabled();
  if (ref.grid) {
    for (const auto& [label, field, lowest] : {std::tuple{"Width", &Grid::w, 1},
                                               {"Height", &Grid::h, 1},
                                               {"Margin", &Grid::margin, 0},
                                               {"Spacing", &Grid::spacing, 0}}) {
      form_row(ui, label);
      ImGui::PushID(label);
      int& value = *ref.grid.*field;
      ImGui::InputInt("##value", &value);
      ImGui::PopID();
      ui.mark(label);
      value = std::clamp(value, lowest, limits::image_side);
    }
    const Point cells = ref.grid->cells_in(*whole.frames[0].image);
    hint(counted(cells.x, "column") + ", " + counted(cells.y, "row"));
  }
  ImGui::Separator();
  bold(ui, "Colour key");
  hint(
      "Click the picture to make that colour transparent. Scroll to zoom, and drag with the right button to "
      "pan.");
  if (toggle_button(ui, "None", !ref.color_key)) ref.color_key.reset();
  ImGui::SameLine();
  if (toggle_button(ui, "Corner", ref.color_key && !ref.color_key->color)) ref.color_key = ColorKey{};
  if (ref.color_key && ref.color_key->color) {
    ImGui::SameLine();
    text(ref.color_key->text());
  }
}

void draw_sheet(Ui& ui, AssetRef& ref, const std::shared_ptr<const Image>& sheet) {
  const Area area = take_area("sheet", ImGui::GetContentRegionAvail());
  ui.mark("sheet");
  std::optional<Camera>& camera = ui.state<SlicerState>().camera;
  if (!camera || camera->size != Vec2{area.size().x, area.size().y})
    camera = camera_showing(sheet->rect(), area, ui.px(6));
  navigate(ui, *camera, area);
  Painter painter(ui, area, *camera);
  const Point under_cursor = pixel_at(painter.to_world(ImGui::GetMousePos()));
  if (ImGui::IsItemHovered() && sheet->rect().contains(under_cursor)) {
    const ColorKey picked = ColorKey::of(sheet->at(under_cursor.x, under_cursor.y));
    tip(point_text(under_cursor) + "  " + picked.text());
    if (ImGui::IsItemClicked()) ref.color_key = picked;
  }

  painter.checkerboard();
  const std::optional<Color> key = ref.color_key ? ref.color_key->color_in(*sheet) : std::nullopt;
  painter.pixels(
      key_of(ui.textures.key_for(sheet), key ? packed(key->with_alpha(255)) : 0), sheet->rect(),
      [&](Point p, int) {
        return key && sheet->at(p.x, p.y).with_alpha(0) == key->with_alpha(0) ? Color{} : sheet->at(p.x, p.y);
      });
  painter.outline(sheet->rect(), palette::box);
  if (!ref.grid || std::min(ref.grid->w, ref.grid->h) * painter.zoom() < 3) return;
  const Point cells = ref.grid->cells_in(*sheet);
  const Rect last = ref.grid->cell(cells.x - 1, cells.y - 1);
  const int margin = ref.grid->margin;
  for (int i = 0; i < cells.x; ++i)
    painter.outline({ref.grid->cell(i, 0).x, margin, last.w, last.y + last.h - margin}, theme::accent);
  for (int i = 0; i < cells.y; ++i)
    painter.outline({margin, ref.grid->cell(0, i).y, last.x + last.w - margin, last.h}, theme::accent);
}

}  // namespace

void draw_slicer(const EditingWorkspace& workspace, Ui& ui) {
  if (!workspace.slicer) ui.state<SlicerState>().camera.reset();
  const std::string title =
      workspace.slicer ? printable(fs::path(workspace.slicer->path).filename().string()) : "";
  if (!begin_dialog(ui, "slicer", workspace.slicer && workspace.prompts.questions.empty(), title, {900, 560}))
    return;
  AssetRef ref = *workspace.slicer;
  const CachedAsset whole =
      workspace.session.assets().get({.path = ref.path, .layers = ref.layers, .sequence = ref.sequence});
  const float height = -ImGui::GetFrameHeightWithSpacing();
  ImGui::BeginChild("form", {ui.px(230), height});
  if (whole.asset) {
    draw_slicer_form(ui, ref, *whole.asset);
  } else {
    hint(whole.loading() ? "Loading..." : printable(whole.error.value_or(Diagnostic{})));
  }
  ImGui::EndChild();
  ImGui::SameLine();
  ImGui::BeginChild("picture", {0, height}, false, ImGuiWindowFlags_NoScrollWithMouse);
  if (whole.asset) draw_sheet(ui, ref, whole.asset->frames[0].image);
  ImGui::EndChild();

  const bool applied =
      toggle_button(ui, "Apply", true) || (ui.keys == "Enter" && !ImGui::GetIO().WantTextInput);
  ImGui::SameLine();
  const bool cancelled = button(ui, "Cancel") || ui.keys == "Escape";
  ui.post([ref, applied, cancelled](EditingWorkspace& w) {
    w.slicer = applied || cancelled ? std::nullopt : std::optional(ref);
    if (applied && !cancelled) apply_slicing(w.session, w.selection, ref);
  });
  ImGui::EndPopup();
}

}  // namespace hitlens::app
