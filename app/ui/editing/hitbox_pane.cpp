// The tools for the selected sprite's hitboxes.

#include <fmt/core.h>

#include <cmath>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "art/hitboxes/own_hitboxes.hpp"
#include "art/report/palette.hpp"
#include "base/text.hpp"
#include "editor/editing/live_shapes.hpp"
#include "ui/canvas/canvas_colors.hpp"
#include "ui/editing/editing_panes.hpp"
#include "ui/widgets.hpp"

namespace hitlens::app {
namespace {

/// Which half of the tab shows under the group and the frame.
struct HitboxPage {
  bool shapes = false;
};

void draw_group_choice(Ui& ui, std::set<std::string> known, HitboxSettings& settings) {
  form_row(ui, "Group");
  ImGui::SameLine(ui.px(48));
  ImGui::SetNextItemWidth(ui.px(90));
  ImGui::InputText("##group", &settings.group);
  ui.fonts.need(settings.group);
  tip("Type a new name to start a new group.");
  known.insert({"hit", "hurt", "push"});
  const std::vector<std::string> names(known.begin(), known.end());
  ImGui::SameLine(0, 1);
  if (ImGui::BeginCombo("##groups", "", ImGuiComboFlags_NoPreview)) {
    for (int i = 0; i < std::ssize(names); ++i) {
      if (!text_row(i, names[i], names[i] == settings.group, theme::text, ui.px(160))) continue;
      settings.group = names[i];

      ImGui::CloseCurrentPopup();
    }
    ImGui::EndCombo();
  }
}

void draw_fit_options(Ui& ui, HitboxSettings& settings) {
  ImGui::AlignTextToFramePadding();
  text("Fit", theme::muted);
  ImGui::SameLine(ui.px(48));
  ImGui::SetNextItemWidth(ui.px(114));
  if (draw_fit_choices(ui, settings.fit.options, settings.fit.combine)) settings.previewing = true;
}

void draw_figures(const EditingWorkspace& workspace, Ui& ui) {
  const auto target = workspace.hitbox_tool.target();
  if (!target) return hint(R"(Give the group a name other than "pixels".)");
  const auto measured = live_shapes(workspace.analyses, workspace.session.scene().rules, *target,
                                    workspace.hitbox_tool.settings());
  if (!measured) return draw_why_absent(workspace, ui, measured);
  if (measured->shapes.empty())
    return hint("This frame has no shapes in the group. Fit some, or choose a tool and draw on the canvas.");
  text(fmt::format("Misses {}", counted(measured->misfit.missed.mask.count(), "solid pixel")),
       canvas_color::missed);
  ImGui::SameLine();
  text(fmt::format("Adds {} empty", measured->misfit.added.mask.count()), canvas_color::added);
  ImGui::SameLine();
  text(fmt::format("{}, {} vertices, {}", counted(std::ssize(measured->shapes), "shape"),
                   vertex_count(measured->shapes), counted(std::ssize(measured->convex), "convex piece")),
       theme::muted);
}

/// The first defect of the polygon that is being drawn, or else of the frame's shapes.
void draw_first_defect(const EditingWorkspace& workspace, Ui& ui, const HitboxTarget& target) {
  const HitboxTool& tool = workspace.hitbox_tool;
  const auto measured =
      live_shapes(workspace.analyses, workspace.session.scene().rules, target, tool.settings());
  if (const auto defects = draft_defects(tool); !defects.empty()) {
    wrapped("If closed now, " + defects[0].text, theme::warning);
  } else if (measured && !measured->defects.empty()) {
    const auto& [index, found] = *measured->defects.begin();
    const std::int64_t others = std::ssize(measured->defects) - 1;
    wrapped(fmt::format("Shape {}: {}{}", index + 1, found[0].text,
                        others > 0 ? "; defects in " + counted(others, "more shape") : ""),
            theme::warning);
  } else {
    return;
  }
  ui.mark("hitbox defect");
}

}  // namespace

void draw_hitboxes(const EditingWorkspace& workspace, Ui& ui) {
  const auto sprite = workspace.selection.only();
  if (!sprite || !workspace.session.body(*sprite).active)
    return hint("Select one sprite to fit, draw or import its hitboxes.");
  const Shared<Hitboxes> hitboxes =
      workspace.session.scene().rules.hitboxes_of(workspace.session.sprite(*sprite).appearance.asset.path);
  if (hitboxes->error) return wrapped(printable(*hitboxes->error), theme::error);
  HitboxSettings settings = workspace.hitbox_tool.settings();
  // Before each row of buttons, so that a button acts on what was just typed.
  auto hand_in = [&, handed = settings]() mutable {
    if (std::exchange(handed, settings) != settings)
      ui.post([settings](EditingWorkspace& w) { w.hitbox_tool.set_settings(settings); });
  };
  draw_group_choice(ui, hitbox_group_names(*hitboxes, workspace.session.body(*sprite).raster->source.asset),
                    settings);
  hand_in();
  const auto target = workspace.hitbox_tool.target();
  if (target) {
    ImGui::SameLine(0, 1);
    draw_group_editor(workspace, ui, *target);
  }
  action_row(workspace, ui,
             {{"tool_select", "Select"},
              {"tool_rect", "Rect"},
              {"tool_circle", "Circle"},
              {"tool_capsule", "Capsule"},
              {"tool_polygon", "Polygon"},
              {"collider", "Collider"},
              {"show_fairness", "Fairness"}});
  if (target) {
    draw_hitbox_frame_choice(workspace, ui, *target);
    bool& listing = ui.state<HitboxPage>().shapes;
    ImGui::SameLine();
    if (toggle_button(ui, "Fitting", !listing)) listing = false;
    ui.mark("Fitting");
    tip("Fit shapes to the pixels, import and export.");
    ImGui::SameLine(0, 1);
    if (toggle_button(ui, "Shapes", listing)) {
      listing = true;
      ui.post([](EditingWorkspace& w) { w.hitbox_tool.stop_previewing(); });
    }
    ui.mark("Shapes");
    tip("The frame's shapes in figures; copy and mirror them.");
    action_row(workspace, ui, {{"show_misfit", "Error"}});
    draw_group_switches(workspace, ui, *target);
    if (listing) return draw_shape_list(workspace, ui, *target);
  }
  draw_fit_options(ui, settings);
  hand_in();
  action_row(workspace, ui, {{"preview_fit", "Preview"}});
  action_button(workspace, ui, "fit_frame", "Fit Frame");
  action_row(workspace, ui,
             {{"fit_frames", "Fit All"},
              {"copy_hitboxes", "Copy to All"},
              {"import_shapes", "Import..."},
              {"export_shapes", "Export..."}});
  same_line_if_fits("Box2D: 000 px a metre, y up");
  ImGui::SetNextItemWidth(ui.px(150));
  constexpr double range[] = {1, 10000};
  ImGui::DragScalar("##metre", ImGuiDataType_Double, &settings.pixels_per_metre, 1, &range[0], &range[1],
                    "Box2D: %.0f px a metre", ImGuiSliderFlags_AlwaysClamp);
  ImGui::SameLine();
  ImGui::Checkbox("y up", &settings.y_up);
  hand_in();
  if (target) draw_first_defect(workspace, ui, *target);
  draw_figures(workspace, ui);
}

bool draw_fit_choices(Ui& ui, FitOptions& options, Combine& combine) {
  int kind = static_cast<int>(options.kind);
  bool changed =
      choose("##kind", kind, {"Polygons", "Convex hull", "Tight box", "Best box", "Circle", "Capsule"});
  ImGui::BeginDisabled(options.kind != FitKind::polygons);
  next_in_row(ui.px(120));
  auto tolerance = static_cast<float>(options.tolerance);
  if (ImGui::SliderFloat("##tolerance", &tolerance, 0, 10, "within %.1f px", ImGuiSliderFlags_AlwaysClamp)) {
    options = {options.kind, std::round(tolerance * 10.0) / 10};
    changed = true;
  }
  ui.mark("tolerance");
  next_in_row(ui.px(120));
  changed = ImGui::SliderInt("##budget", &options.most_vertices, 0, 64,
                             options.most_vertices > 0 ? "%d vertices" : "no budget") ||
            changed;
  ImGui::EndDisabled();
  next_in_row(ui.px(150));
  int frames = static_cast<int>(combine);
  changed = choose("##combine", frames, {"Each frame", "Union of frames", "Intersection"}) || changed;
  options.kind = static_cast<FitKind>(kind);
  combine = static_cast<Combine>(frames);
  return changed;
}

}  // namespace hitlens::app
