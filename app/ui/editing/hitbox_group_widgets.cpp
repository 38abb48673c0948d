// Showing, renaming, recolouring and deleting hitbox groups.

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "art/hitboxes/own_hitboxes.hpp"
#include "art/report/group_colors.hpp"
#include "base/text.hpp"
#include "editor/editing/hitbox_commands.hpp"
#include "ui/editing/editing_panes.hpp"
#include "ui/widgets.hpp"

namespace hitlens::app {
namespace {

struct TypedGroupName {
  std::string text;
};

void draw_group_switch(const EditingWorkspace& workspace, Ui& ui, const std::string& name, Color color,
                       bool in_row) {
  ui.fonts.need(name);
  const std::string label = shortened(printable(name), ui.px(120));
  const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
  if (in_row) next_in_row(ImGui::GetFrameHeight() + gap + ImGui::CalcTextSize(label.c_str()).x);
  bool shown = !workspace.view.hidden_groups.contains(name);
  ImGui::PushID(name.c_str());
  ImGui::PushStyleColor(ImGuiCol_CheckMark, packed(color));
  if (ImGui::Checkbox("##shown", &shown)) {
    ui.post([name](EditingWorkspace& w) {
      if (w.view.hidden_groups.erase(name) == 0) w.view.hidden_groups.insert(name);
    });
  }
  ImGui::PopStyleColor();
  ImGui::PopID();
  ui.mark((in_row ? "show group " : "menu group ") + name);
  tip("Show this group on the canvas, for every sprite.");
  ImGui::SameLine(0, gap);
  text(label, shown ? color : theme::muted);
}

void draw_group_renaming(const EditingWorkspace& workspace, Ui& ui, const HitboxTarget& target) {
  std::string& name = ui.state<TypedGroupName>().text;
  if (ImGui::IsWindowAppearing()) name = target.group;
  ImGui::SetNextItemWidth(ui.px(130));
  const bool entered = ImGui::InputText(
      "##name", &name, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  ui.mark("group name");
  ui.fonts.need(name);
  const auto obstacle = rename_obstacle(workspace.session.scene().rules, target, name);
  ImGui::SameLine();
  if ((button(ui, "Rename", !obstacle) || entered) && !obstacle) {
    ui.post([target, name](EditingWorkspace& w) { rename_group(w, target, name); });
    ImGui::CloseCurrentPopup();
  }
  if (obstacle && name != target.group) text(*obstacle, theme::error);
}

void draw_group_color_picker(Ui& ui, const HitboxTarget& target, ImVec4 present) {
  float parts[] = {present.x, present.y, present.z};
  ImGui::SetNextItemWidth(ui.px(200));
  if (ImGui::ColorPicker3("##colour", parts,
                          ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
                              ImGuiColorEditFlags_DisplayHex)) {
    const auto byte = [](float part) {
      return static_cast<std::uint8_t>(std::lround(std::clamp(part, 0.0F, 1.0F) * 255));
    };
    const Color color{byte(parts[0]), byte(parts[1]), byte(parts[2]), 255};
    ui.post([target, color](EditingWorkspace& w) { set_group_color(w.session.document, target, color); });
  }
  ui.mark("group colour");
  ui.commit_when_released("Recolour Group");
  if (button(ui, "Usual Colour")) {
    ui.post([target](EditingWorkspace& w) {
      set_group_color(w.session.document, target, std::nullopt);
      w.session.commit("Recolour Group");
    });
  }
}

}  // namespace

void draw_group_editor(const EditingWorkspace& workspace, Ui& ui, const HitboxTarget& target) {
  const Shared<Hitboxes> saved = workspace.session.scene().rules.hitboxes_of(target.asset_path());
  const ImVec4 color = ImGui::ColorConvertU32ToFloat4(packed(GroupColors(*saved).of(target.group)));
  if (ImGui::ColorButton("##swatch", color, ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop))
    ImGui::OpenPopup("edit group");
  ui.mark("edit group");
  tip("Rename, recolour or delete the group.");
  if (!ImGui::BeginPopup("edit group")) return;
  draw_group_renaming(workspace, ui, target);
  draw_group_color_picker(ui, target, color);
  ImGui::SameLine();
  if (button(ui, "Delete Group", can_run(workspace, "delete_group"))) {
    ui.post_action("delete_group");
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

void draw_group_switches(const EditingWorkspace& workspace, Ui& ui, const HitboxTarget& target) {
  const Shared<Hitboxes> saved = workspace.session.scene().rules.hitboxes_of(target.asset_path());
  const GroupColors colors(*saved);
  for (const std::string& name : hitbox_group_names(*saved, target.raster->source.asset))
    draw_group_switch(workspace, ui, name, colors.of(name), true);
}

void draw_group_menu(const EditingWorkspace& workspace, Ui& ui) {
  if (!ImGui::BeginMenu("Groups Shown")) return ui.mark("Groups Shown");
  std::map<std::string, Color> groups;
  std::set<const Asset*> seen;
  for (const Body& body : workspace.session.evaluation().bodies) {
    const RasterSource& source = body.raster->source;
    if (!seen.insert(source.asset.get()).second) continue;
    const Shared<Hitboxes> saved = workspace.session.scene().rules.hitboxes_of(source.appearance.asset.path);
    const GroupColors colors(*saved);
    for (const std::string& name : hitbox_group_names(*saved, source.asset))
      groups.emplace(name, colors.of(name));
  }
  for (const auto& [name, color] : groups) draw_group_switch(workspace, ui, name, color, false);
  if (groups.empty()) text("Nothing here has hitboxes. Add some in the Hitboxes tab.", theme::muted);
  ImGui::EndMenu();
}

}  // namespace hitlens::app
