// Showing, renaming, recolouring and deleting hitbox groups.
#include "art/hitboxes/own_hitboxes.hpp"
#include "art/report/group_colors.hpp"
#include "base/text.hpp"
#include "editor/session/hitbox_groups.hpp"
#include "ui/panels/hitbox_parts.hpp"
#include "ui/widgets.hpp"

namespace hitlens::app {
namespace {

struct TypedGroupName {
  std::string text;
};

void draw_group_switch(const Editor& editor, Ui& ui, const std::string& name, Color color, bool in_row) {
  ui.fonts.need(name);
  const std::string label = shortened(printable(name), ui.px(120));
  const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
  if (in_row) next_in_row(ImGui::GetFrameHeight() + gap + ImGui::CalcTextSize(label.c_str()).x);
  bool shown = !editor.view.hidden_groups.contains(name);
  ImGui::PushID(name.c_str());
  ImGui::PushStyleColor(ImGuiCol_CheckMark, packed(color));
  if (ImGui::Checkbox("##shown", &shown)) {
    ui.post([name](Editor& e) {
      if (e.view.hidden_groups.erase(name) == 0) e.view.hidden_groups.insert(name);
    });
  }
  ImGui::PopStyleColor();
  ImGui::PopID();
  ui.mark((in_row ? "show group " : "menu group ") + name);
  tip("Show this group on the canvas, for every sprite.");
  ImGui::SameLine(0, gap);
  text(label, shown ? color : theme::muted);
}

void draw_group_renaming(const Editor& editor, Ui& ui, const HitboxTarget& target) {
  std::string& name = ui.state<TypedGroupName>().text;
  if (ImGui::IsWindowAppearing()) name = target.group;
  ImGui::SetNextItemWidth(ui.px(130));
  const bool entered = ImGui::InputText(
      "##name", &name, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  ui.mark("group name");
  ui.fonts.need(name);
  const auto obstacle = rename_obstacle(editor.session.scene().rules, target, name);
  ImGui::SameLine();
  if ((button(ui, "Rename", !obstacle) || entered) && !obstacle) {
    ui.post([target, name](Editor& e) { rename_group(e, target, name); });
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
    ui.post([target, color](Editor& e) { set_group_color(e.session.document, target, color); });
  }
  ui.mark("group colour");
  ui.commit_when_released("Recolour Group");
  if (button(ui, "Usual Colour")) {
    ui.post([target](Editor& e) {
      set_group_color(e.session.document, target, std::nullopt);
      e.session.commit("Recolour Group");
    });
  }
}

}  // namespace

void draw_group_editor(const Editor& editor, Ui& ui, const HitboxTarget& target) {
  const Shared<Hitboxes> saved = editor.session.scene().rules.hitboxes_of(target.asset_path());
  const ImVec4 color = ImGui::ColorConvertU32ToFloat4(packed(GroupColors(*saved).of(target.group)));
  if (ImGui::ColorButton("##swatch", color, ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop))
    ImGui::OpenPopup("edit group");
  ui.mark("edit group");
  tip("Rename, recolour or delete the group.");
  if (!ImGui::BeginPopup("edit group")) return;
  draw_group_renaming(editor, ui, target);
  draw_group_color_picker(ui, target, color);
  ImGui::SameLine();
  if (button(ui, "Delete Group", action("delete_group").is_enabled(editor))) {
    ui.post_action("delete_group");
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

void draw_group_switches(const Editor& editor, Ui& ui, const HitboxTarget& target) {
  const Shared<Hitboxes> saved = editor.session.scene().rules.hitboxes_of(target.asset_path());
  const GroupColors colors(*saved);
  for (const std::string& name : hitbox_group_names(*saved, target.raster->source.asset))
    draw_group_switch(editor, ui, name, colors.of(name), true);
}

void draw_group_menu(const Editor& editor, Ui& ui) {
  if (!ImGui::BeginMenu("Groups Shown")) return ui.mark("Groups Shown");
  std::map<std::string, Color> groups;
  std::set<const Asset*> seen;
  for (const Body& body : editor.session.evaluation().bodies) {
    const RasterSource& source = body.raster->source;
    if (!seen.insert(source.asset.get()).second) continue;
    const Shared<Hitboxes> saved = editor.session.scene().rules.hitboxes_of(source.appearance.asset.path);
    const GroupColors colors(*saved);
    for (const std::string& name : hitbox_group_names(*saved, source.asset))
      groups.emplace(name, colors.of(name));
  }
  for (const auto& [name, color] : groups) draw_group_switch(editor, ui, name, color, false);
  if (groups.empty()) text("No sprite has hitboxes. Add some in the Hitboxes tab.", theme::muted);
  ImGui::EndMenu();
}

}  // namespace hitlens::app
