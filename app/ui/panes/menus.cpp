// The menu bar, made from the action table.

#include <set>
#include <string>
#include <vector>

#include "editor/open.hpp"
#include "ui/panes/panes.hpp"

namespace hitlens::app {
namespace {

/// The entries of one menu, with each submenu where its first entry stands.
void draw_entries(const Workspace& workspace, Ui& ui, const std::string& menu) {
  std::string previous;
  for (const Action& entry : workspace.actions()) {
    if (entry.menu == menu) {
      if (entry.starts_group && !previous.empty()) ImGui::Separator();
      if (ImGui::MenuItem(entry.label.c_str(), entry.main_shortcut().c_str(),
                          entry.checked && entry.checked(), entry.is_enabled())) {
        ui.post_action(entry.id);
      }
      ui.mark("menu " + entry.id);
      if (entry.submenu_after) draw_pane(*entry.submenu_after, workspace, ui);
    } else if (!entry.menu.starts_with(menu + "/")) {
      continue;
    } else if (entry.menu != previous && ImGui::BeginMenu(entry.menu.c_str() + menu.size() + 1)) {
      draw_entries(workspace, ui, entry.menu);
      ImGui::EndMenu();
    }
    previous = entry.menu;
  }
}

}  // namespace

void draw_recent_files(const Workspace& workspace, Ui& ui) {
  const std::vector<fs::path> recent = workspace.editor.preferences.recent_scenes();
  if (!ImGui::BeginMenu("Open Recent", !recent.empty())) return ui.mark("Open Recent");
  for (int i = 0; i < std::ssize(recent); ++i) {
    const std::string label = recent[i].filename().string() + "    " + recent[i].parent_path().string();
    ui.fonts.need(label);
    if (text_row(i, label, false, theme::text, ui.px(420))) {
      ImGui::CloseCurrentPopup();
      ui.post([file = recent[i]](Workspace& w) { open_files(w.editor, {file}); });
    }
    ui.mark("recent " + std::to_string(i));
  }
  ImGui::EndMenu();
}

void draw_menus(const Workspace& workspace, Ui& ui) {
  std::set<std::string> drawn;
  for (const Action& entry : workspace.actions()) {
    const std::string menu = entry.menu.substr(0, entry.menu.find('/'));
    if (!drawn.insert(menu).second) continue;
    if (ImGui::BeginMenu(menu.c_str())) {
      draw_entries(workspace, ui, menu);
      ImGui::EndMenu();
    } else {
      ui.mark(menu);
    }
  }
}

}  // namespace hitlens::app
