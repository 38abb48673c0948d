// The searchable list of actions and the shortcut sheet, both made from the action table.

#include <algorithm>
#include <string>
#include <vector>

#include "ui/panes/panes.hpp"

namespace hitlens::app {
namespace {

struct PaletteState {
  std::string query;
  int current = 0;
};

void draw_shortcut(const std::string& label, const std::string& keys) {
  text(label);
  align_right(ImGui::CalcTextSize(keys.c_str()).x);
  text(keys, theme::accent);
}

}  // namespace

void draw_action_palette(const Workspace& workspace, Ui& ui) {
  auto& state = ui.state<PaletteState>();
  if (!begin_dialog(ui, "palette", workspace.prompts.window_request == WindowRequest::palette,
                    "Find an action", {540, 420})) {
    state = {};
    return;
  }
  if (!ImGui::IsAnyItemActive() && !ImGui::IsMouseDown(0)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (ImGui::InputTextWithHint("##query", "Type part of its name", &state.query)) state.current = 0;
  const std::vector<const Action*> found = search_actions(workspace, state.query);
  constexpr int page = 12;  // About the rows in view.
  const int step = (ui.keys.ends_with("Down") ? 1
                    : ui.keys.ends_with("Up") ? -1
                                              : 0) *
                   (ui.keys.starts_with("Page") ? page : 1);
  state.current = std::clamp(state.current + step, 0, std::max(0, static_cast<int>(found.size()) - 1));
  const Action* chosen = ui.keys == "Enter" && !found.empty() ? found[state.current] : nullptr;

  ImGui::BeginChild("found");
  if (found.empty()) hint("No action has those words in its name.");
  for (int i = 0; i < std::ssize(found); ++i) {
    const std::string keys = found[i]->main_shortcut();
    if (text_row(i, found[i]->menu + ": " + found[i]->label, i == state.current,
                 found[i]->is_enabled() ? theme::text : theme::muted))
      chosen = found[i];
    if (i == state.current && step != 0) ImGui::SetScrollHereY();
    const ImVec2 corner{ImGui::GetItemRectMax().x - ImGui::CalcTextSize(keys.c_str()).x - ui.px(10),
                        ImGui::GetItemRectMin().y + ui.px(2)};
    ImGui::GetWindowDrawList()->AddText(corner, packed(theme::accent), keys.c_str());
  }
  ImGui::EndChild();
  if (chosen != nullptr || ui.keys == "Escape") {
    ui.post(clear_window_request);
    ImGui::CloseCurrentPopup();
  }
  ui.keys.clear();
  ImGui::EndPopup();
  if (chosen != nullptr) ui.post_action(chosen->id);
}

void draw_shortcut_sheet(const Workspace& workspace, Ui& ui) {
  if (!begin_dialog(ui, "shortcuts", workspace.prompts.window_request == WindowRequest::shortcuts,
                    "Shortcuts", {1120, 540}))
    return;
  std::vector<const Action*> listed;
  for (const Action& entry : workspace.actions()) {
    if (!entry.shortcuts.empty()) listed.push_back(&entry);
  }
  constexpr std::size_t columns = 4;
  const std::size_t rows = (listed.size() + columns - 1) / columns;
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, ImVec2{ui.px(10), 0});
  if (ImGui::BeginTable(
          "sheet", columns,
          ImGuiTableFlags_ScrollY | ImGuiTableFlags_BordersInnerV | ImGuiTableFlags_SizingStretchSame,
          {0, -ImGui::GetFrameHeightWithSpacing()})) {
    for (std::size_t i = 0; i < listed.size(); ++i) {
      if (i % rows == 0) ImGui::TableNextColumn();
      draw_shortcut(listed[i]->label, listed[i]->main_shortcut());
    }
    ImGui::EndTable();
  }
  ImGui::PopStyleVar();
  if (button(ui, "Close") || ui.keys == "Escape" || ui.keys == "Enter") ui.post(clear_window_request);
  ImGui::SameLine();
  text("The wheel zooms, and a right drag pans. On a handle, Alt makes fine steps and Shift constrains.",
       theme::muted);
  ImGui::EndPopup();
}

}  // namespace hitlens::app
