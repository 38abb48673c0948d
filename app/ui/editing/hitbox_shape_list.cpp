// The shown frame and its shapes, in the Hitboxes tab.

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "art/hitboxes/own_hitboxes.hpp"
#include "base/text.hpp"
#include "editor/editing/hitbox_commands.hpp"
#include "editor/editing/live_shapes.hpp"
#include "ui/editing/editing_panes.hpp"
#include "ui/widgets.hpp"

namespace hitlens::app {
namespace {

/// The ends of the range to copy to, as frames of the asset.
struct ShapeCopyRange {
  int first = 0;
  int last = 0;
};

/// A drop-down list of frames by name. Those without shapes in the group are dim.
bool choose_hitbox_frame(const EditingWorkspace& workspace, Ui& ui, const std::string& id,
                         const HitboxTarget& target, int& frame) {
  const float width = ui.px(130);
  ImGui::SetNextItemWidth(width);
  // The name is drawn by hand, because ImGui would cut it at "##".
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  ImDrawList* list = ImGui::GetWindowDrawList();
  const bool open = ImGui::BeginCombo(("##" + id).c_str(), "");
  ui.fonts.need(target.key_of_frame(frame));
  list->AddText(
      {corner.x + padding.x, corner.y + padding.y}, packed(theme::text),
      shortened(printable(target.key_of_frame(frame)), width - ImGui::GetFrameHeight() - padding.x).c_str());
  if (!open) {
    ui.mark(id);
    tip(printable(target.key_of_frame(frame)));
    return false;
  }
  const Shared<Hitboxes> saved = workspace.session.scene().rules.hitboxes_of(target.asset_path());
  const HitboxGroup* group = find_hitbox_group(*saved, target.raster->source.asset, target.group);
  const std::vector<int> frames = frames_to_edit(*target.raster);
  bool chosen = false;
  clipped_rows(frames.size(), [&](int i) {
    const std::string& name = target.key_of_frame(frames[i]);
    ui.fonts.need(name);
    if (text_row(i, name, frames[i] == frame, group && group->contains(name) ? theme::text : theme::muted,
                 ui.px(240))) {
      frame = frames[i];
      chosen = true;
      ImGui::CloseCurrentPopup();
    }
    ui.mark(id + " " + name);
  });
  ImGui::EndCombo();
  return chosen;
}

void draw_range_copy(const EditingWorkspace& workspace, Ui& ui, const HitboxTarget& target) {
  auto& range = ui.state<ShapeCopyRange>();
  same_line_if_fits("To Range...");
  const bool asked = button(ui, "To Range...", can_run(workspace, "copy_hitboxes"));
  tip("Copy the frame's shapes to a range of frames.");
  if (asked) ImGui::OpenPopup("copy to range");
  if (!ImGui::BeginPopup("copy to range")) return;
  const std::vector<int> frames = frames_to_edit(*target.raster);
  const auto place = [&](int frame) { return std::ranges::find(frames, frame); };
  if (asked || place(range.first) == frames.end() || place(range.last) == frames.end())
    range = {target.raster->frame, frames.back()};
  text("Replace the group's shapes in these frames:", theme::muted);
  choose_hitbox_frame(workspace, ui, "range first", target, range.first);
  ImGui::SameLine();
  text("to");
  ImGui::SameLine();
  choose_hitbox_frame(workspace, ui, "range last", target, range.last);
  ImGui::SameLine();
  if (button(ui, "Copy##range")) {
    const std::vector<int> chosen(std::min(place(range.first), place(range.last)),
                                  std::max(place(range.first), place(range.last)) + 1);
    ui.post([target, chosen](EditingWorkspace& w) {
      copy_to_frames(w.session, target, chosen);
      w.prompts.status = "Copied to " + counted(std::ssize(chosen), "frame");
    });
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

/// Continues the line. `row` names the fields for tests.
void draw_shape_figures(Ui& ui, const HitboxTarget& target, std::size_t index, const std::string& row,
                        std::vector<ShapeFigure> figures) {
  for (ShapeFigure& figure : figures) {
    const std::string id = row + " " + figure.name;
    ImGui::SameLine();
    text(figure.name, theme::muted);
    ImGui::SameLine(0, ui.px(3));
    ImGui::SetNextItemWidth(ui.px(54));
    if (ImGui::InputDouble(("##" + id).c_str(), &figure.value, 0, 0, "%g"))
      ui.post([target, index, figure](EditingWorkspace& w) { set_shape_figure(w, target, index, figure); });
    ui.mark(id);
    if (ImGui::IsItemActivated()) {
      ui.post([index](EditingWorkspace& w) {
        if (w.timeline.playing()) w.timeline.toggle_playing();  // Or each digit would go to another frame.
        w.hitbox_tool.stop_previewing();
        w.hitbox_tool.select_shape(index);
      });
    }
    ui.commit_when_released("Edit Shape");
  }
}

void draw_polygon_corners(Ui& ui, const HitboxTarget& target, const Shape& shape, std::size_t index) {
  ImGui::SameLine();
  if (button(ui, counted(std::ssize(shape.points), "corner") + "...")) ImGui::OpenPopup("corners");
  ImGui::SetNextWindowSizeConstraints({0, 0}, {ui.px(400), ui.px(300)});
  if (!ImGui::BeginPopup("corners")) return;
  clipped_rows(shape.points.size(), [&](int corner) {
    ImGui::AlignTextToFramePadding();
    text(std::to_string(corner + 1), theme::muted);
    ImGui::SameLine(ui.px(40));
    ImGui::Dummy({0, 0});
    draw_shape_figures(ui, target, index, "corner " + std::to_string(corner),
                       figures_of_point(shape, corner, "x", "y"));
  });
  ImGui::EndPopup();
}

void draw_shape_row(const EditingWorkspace& workspace, Ui& ui, const HitboxTarget& target, const Shape& shape,
                    std::size_t index) {
  constexpr const char* kinds[] = {"Rect", "Circle", "Capsule", "Polygon"};  // In the order of Shape::Kind.
  const std::string row = "shape " + std::to_string(index);
  const bool selected = workspace.hitbox_tool.selected_shape() == index;
  ImGui::PushID(row.c_str());
  if (toggle_button(ui, kinds[static_cast<int>(shape.kind)], selected)) {
    ui.post([index, selected](EditingWorkspace& w) {
      w.hitbox_tool.stop_previewing();
      w.hitbox_tool.select_shape(selected ? std::nullopt : std::optional(index));
    });
  }
  ui.mark(row);
  ImGui::SameLine(ui.px(66));
  ImGui::Dummy({0, 0});
  draw_shape_figures(ui, target, index, row, figures_of_shape(shape));
  if (shape.kind == Shape::Kind::polygon) draw_polygon_corners(ui, target, shape, index);
  ImGui::SameLine();
  if (button(ui, "Delete##shape")) {
    ui.post([index](EditingWorkspace& w) {
      w.hitbox_tool.select_shape(index);
      if (w.hitbox_tool.selected_shape()) w.hitbox_tool.delete_shape();
    });
  }
  ImGui::PopID();
}

/// A line of the list: a shape, or one of its defects.
struct ShapeListRow {
  std::size_t shape = 0;
  std::string defect;
};

std::vector<ShapeListRow> shape_list_rows(const EditingWorkspace& workspace, const HitboxTarget& target,
                                          std::size_t shapes) {
  const HitboxTool& tool = workspace.hitbox_tool;
  const auto measured =
      live_shapes(workspace.analyses, workspace.session.scene().rules, target, tool.settings());
  std::vector<ShapeListRow> rows;
  for (const ShapeDefect& defect : draft_defects(tool)) rows.push_back({0, "If closed now, " + defect.text});
  for (std::size_t i = 0; i < shapes; ++i) {
    rows.push_back({i});
    if (!measured || !measured->defects.contains(i)) continue;
    for (const ShapeDefect& defect : measured->defects.at(i))
      rows.push_back({i, fmt::format("Shape {}: {}", i + 1, defect.text)});
  }
  return rows;
}

}  // namespace

void draw_hitbox_frame_choice(const EditingWorkspace& workspace, Ui& ui, const HitboxTarget& target) {
  const auto show = [&](int frame) {
    ui.post([sprite = target.sprite, frame](EditingWorkspace& w) { w.timeline.show_frame(sprite, frame); });
  };
  const auto step_button = [&](const char* id, ImGuiDir arrow, int step) {
    const auto frame = neighbour_frame(*target.raster, step);
    ImGui::BeginDisabled(!frame);
    if (ImGui::ArrowButton(id, arrow) && frame) show(*frame);
    ImGui::EndDisabled();
    ui.mark(id);
  };
  ImGui::AlignTextToFramePadding();
  text("Frame", theme::muted);
  ImGui::SameLine(ui.px(48));
  step_button("earlier frame", ImGuiDir_Left, -1);
  ImGui::SameLine(0, 1);
  if (int frame = target.raster->frame; choose_hitbox_frame(workspace, ui, "hitbox frame", target, frame))
    show(frame);
  ImGui::SameLine(0, 1);
  step_button("later frame", ImGuiDir_Right, 1);
}

void draw_shape_list(const EditingWorkspace& workspace, Ui& ui, const HitboxTarget& target) {
  const auto next_button = [&](const char* id, const char* label) {
    same_line_if_fits(label);
    action_button(workspace, ui, id, label);
  };
  action_button(workspace, ui, "copy_shapes", "Copy");
  next_button("paste_shapes", "Paste");
  next_button("copy_to_next", "To Next");
  draw_range_copy(workspace, ui, target);
  next_button("copy_hitboxes", "To All");
  next_button("mirror_x", "Mirror X");
  next_button("mirror_y", "Mirror Y");
  next_button("mirror_pivot", "About Pivot");
  next_button("neighbour_shapes", "Onion");
  const Shapes shapes = target.shapes(workspace.session.scene().rules);
  const std::vector<ShapeListRow> rows = shape_list_rows(workspace, target, shapes.size());
  if (rows.empty()) return hint("This frame has no shapes in the group. Draw, paste or fit some.");
  ImGui::BeginChild("shapes",
                    {0, std::max(ImGui::GetContentRegionAvail().y, ImGui::GetFrameHeightWithSpacing())}, {},
                    ImGuiWindowFlags_HorizontalScrollbar);
  clipped_rows(rows.size(), [&](int i) {
    const ShapeListRow& row = rows[i];
    if (row.defect.empty()) return draw_shape_row(workspace, ui, target, shapes[row.shape], row.shape);
    ImGui::AlignTextToFramePadding();
    text(row.defect, theme::warning);
    ui.mark("hitbox defect");
    ImGui::SameLine();
    ImGui::Dummy({0, ImGui::GetFrameHeight()});  // The list needs rows of one height.
  });
  ImGui::EndChild();
}

}  // namespace hitlens::app
