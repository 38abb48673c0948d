#include "ui/context_menu.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "ui/keyed_list.hpp"

namespace hitlens::app {
namespace {

struct ContextMenuState {
  std::vector<Action> entries;
  std::optional<ImVec2> opens_at;
  std::map<std::string, PaneCommand> commands;  ///< By id, in place of the actions' own.
  std::uint64_t revision = 0;                   ///< Of the document when the menu opened.
  int current = -1;                             ///< The entry that the keys have reached.
};

/// Those of the actions with these ids that the workspace has. A "|" puts a line above the next.
std::vector<Action> context_entries(const Workspace& workspace, std::string_view ids) {
  std::vector<Action> entries;
  bool line = false;
  for (const std::string_view id : split(ids, ' ')) {
    line = line || id == "|";
    const Action* found = find_action(workspace, id);
    if (found == nullptr) continue;
    entries.push_back(*found);
    entries.back().starts_group = std::exchange(line, false) && entries.size() > 1;
  }
  return entries;
}

/// Moves among the entries that are enabled.
void use_context_menu_key(ContextMenuState& state, std::string_view keys) {
  std::vector<int> usable;
  int place = -1;
  for (int i = 0; i < std::ssize(state.entries); ++i) {
    if (i == state.current) place = static_cast<int>(usable.size());
    if (state.entries[i].is_enabled()) usable.push_back(i);
  }
  if (const auto next =
          row_after_key(keys == "Up" && place <= 0 ? "End" : keys, place, static_cast<int>(usable.size())))
    state.current = usable[*next];
}

}  // namespace

void open_context_menu(const Workspace& workspace, Ui& ui, ImVec2 at, std::string_view ids) {
  ui.state<ContextMenuState>() = {context_entries(workspace, ids), at};
}

void set_context_entry(Ui& ui, const std::string& id, const std::string& label, PaneCommand run) {
  auto& state = ui.state<ContextMenuState>();
  auto entry = std::ranges::find(state.entries, id, &Action::id);
  if (entry == state.entries.end())
    entry = state.entries.insert(entry, {.id = id, .starts_group = !state.entries.empty()});
  entry->label = label;
  state.commands[id] = std::move(run);
}

bool offer_canvas_menu(const Workspace& workspace, Ui& ui, Vec2 world) {
  const float slack = ui.px(4);  // A hand moves this much in a click.
  if (!ImGui::IsMouseReleased(ImGuiMouseButton_Right) || workspace.mouse.pressed() ||
      !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup) ||
      ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Right] > slack * slack)
    return false;
  const auto sprite = pick(workspace, pixel_at(world));
  if (!sprite) {
    open_context_menu(workspace, ui, ImGui::GetMousePos(),
                      "paste_sprites add | select_all select_none | undo redo | fit actual_size");
    return true;
  }
  if (!workspace.selection.contains(*sprite)) ui.post([id = *sprite](Workspace& w) { w.select({id}); });
  open_sprite_menu(workspace, ui, ImGui::GetMousePos());
  return false;
}

void open_sprite_menu(const Workspace& workspace, Ui& ui, ImVec2 at) {
  open_context_menu(workspace, ui, at,
                    "cut_sprites copy_sprites paste_sprites duplicate delete_sprites | rename hide lock | "
                    "to_front to_back | resolve contact pin | follow_sprite previous_hit next_hit | "
                    "fit_selection slice relink");
}

void draw_context_menu(const Workspace& workspace, Ui& ui) {
  auto& state = ui.state<ContextMenuState>();
  if (const auto at = std::exchange(state.opens_at, std::nullopt)) {
    ImGui::OpenPopup("context menu");
    // Unlike SetNextWindowPos(), this leaves Dear ImGui to keep the menu on the screen.
    ImGui::GetCurrentContext()->OpenPopupStack.back().OpenPopupPos = *at;
    state.revision = workspace.edit_revision();
  }
  if (!ImGui::BeginPopup("context menu")) return;
  // After a reload from disk, the entries may no longer be about what was clicked.
  const bool stale = state.revision != workspace.edit_revision();
  if (stale) ImGui::CloseCurrentPopup();
  if (!ui.keys.empty()) use_context_menu_key(state, ui.keys);
  for (int i = 0; i < std::ssize(state.entries); ++i) {
    const Action& entry = state.entries[i];
    if (entry.starts_group) ImGui::Separator();
    const bool enabled = !stale && entry.is_enabled();
    const bool clicked = ImGui::MenuItem(entry.label.c_str(), entry.main_shortcut().c_str(),
                                         entry.checked && entry.checked(), enabled);
    ui.mark("context " + entry.id);
    if (i == state.current) {
      ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                                ImGui::GetColorU32(ImGuiCol_Header));
    }
    const bool keyed =
        (i == state.current && ui.keys == "Enter") ||
        (!ui.keys.empty() && ui.keys == entry.main_shortcut() && !row_after_key(ui.keys, 0, 1));
    if (!clicked && !(enabled && keyed)) continue;
    state.commands.contains(entry.id) ? ui.post(state.commands.at(entry.id)) : ui.post_action(entry.id);
    ImGui::CloseCurrentPopup();
  }
  ui.keys.clear();
  ImGui::EndPopup();
}

}  // namespace hitlens::app
