#include "ui/context_menu.hpp"

#include <imgui_internal.h>

#include "editor/session/pair_edits.hpp"
#include "editor/session/sprite_clipboard.hpp"
#include "ui/keyed_list.hpp"
#include "ui/widgets.hpp"

namespace hitlens::app {
namespace {

struct ContextMenuState {
  std::vector<Action> entries;
  std::optional<ImVec2> opens_at;
  std::uint64_t revision = 0;  ///< Of the document when the menu opened.
  int current = -1;            ///< The entry that the keys have reached.
};

/// The actions with these ids. A "|" puts a line above the next.
std::vector<Action> context_entries(std::string_view ids) {
  std::vector<Action> entries;
  bool line = false;
  for (const std::string_view id : split(ids, ' ')) {
    if (id != "|") {
      Action& entry = entries.emplace_back(action(id));
      entry.starts_group = line;
      entry.run = [name = entry.id](Editor& e) { run_action(e, name); };
    }
    line = id == "|";
  }
  return entries;
}

void open_context_menu(Ui& ui, ImVec2 at, std::vector<Action> entries) {
  ui.state<ContextMenuState>() = {std::move(entries), at};
}

void open_ground_menu(Ui& ui, ImVec2 at, Vec2 world) {
  std::vector<Action> entries =
      context_entries("paste_sprites add | select_all select_none | undo redo | fit actual_size");
  entries[0].label = "Paste Here";
  entries[0].run = [world](Editor& e) { paste_sprites(e, world); };
  open_context_menu(ui, at, std::move(entries));
}

/// Moves among the entries that are enabled.
void use_context_menu_key(const Editor& editor, ContextMenuState& state, std::string_view keys) {
  std::vector<int> usable;
  int place = -1;
  for (int i = 0; i < std::ssize(state.entries); ++i) {
    if (i == state.current) place = static_cast<int>(usable.size());
    if (state.entries[i].is_enabled(editor)) usable.push_back(i);
  }
  if (const auto next =
          row_after_key(keys == "Up" && place <= 0 ? "End" : keys, place, static_cast<int>(usable.size())))
    state.current = usable[*next];
}

}  // namespace

void offer_canvas_menu(const Editor& editor, Ui& ui, Vec2 world) {
  const float slack = ui.px(4);  // A hand moves this much in a click.
  if (!ImGui::IsMouseReleased(ImGuiMouseButton_Right) || editor.tools.pressed() ||
      !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup) ||
      ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Right] > slack * slack)
    return;
  const auto sprite = pick(editor.session, pixel_at(world));
  if (!sprite) return open_ground_menu(ui, ImGui::GetMousePos(), world);
  if (!editor.selection.contains(*sprite))
    ui.post([id = *sprite](Editor& e) { e.selection.select(e.session.evaluation(), {id}); });
  open_sprite_menu(ui, ImGui::GetMousePos());
}

void open_sprite_menu(Ui& ui, ImVec2 at) {
  open_context_menu(
      ui, at,
      context_entries("cut_sprites copy_sprites paste_sprites duplicate delete_sprites | rename hide lock | "
                      "to_front to_back | resolve contact pin | fit_selection slice relink"));
}

void open_pair_menu(Ui& ui, ImVec2 at) {
  open_context_menu(ui, at, context_entries("pin | resolve contact | select_pair fit_selection"));
}

void open_check_menu(Ui& ui, ImVec2 at, int index, bool has_pair) {
  std::vector<Action> entries;
  if (has_pair) entries = context_entries("pin | select_pair fit_selection");
  entries.push_back({.id = "remove_check",
                     .label = "Remove Check",
                     .run = [index](Editor& e) { remove_check(e.session, index); },
                     .starts_group = has_pair});
  open_context_menu(ui, at, std::move(entries));
}

void draw_context_menu(const Editor& editor, Ui& ui) {
  auto& state = ui.state<ContextMenuState>();
  if (const auto at = std::exchange(state.opens_at, std::nullopt)) {
    ImGui::OpenPopup("context menu");
    // Unlike SetNextWindowPos(), this leaves Dear ImGui to keep the menu on the screen.
    ImGui::GetCurrentContext()->OpenPopupStack.back().OpenPopupPos = *at;
    state.revision = editor.session.document.revision();
  }
  if (!ImGui::BeginPopup("context menu")) return;
  // After a reload from disk, the entries may no longer be about what was clicked.
  const bool stale = state.revision != editor.session.document.revision();
  if (stale) ImGui::CloseCurrentPopup();
  if (!ui.keys.empty()) use_context_menu_key(editor, state, ui.keys);
  for (int i = 0; i < std::ssize(state.entries); ++i) {
    const Action& entry = state.entries[i];
    if (entry.starts_group) ImGui::Separator();
    const bool enabled = !stale && entry.is_enabled(editor);
    const bool clicked = ImGui::MenuItem(entry.label.c_str(), entry.main_shortcut().c_str(),
                                         entry.checked && entry.checked(editor), enabled);
    ui.mark("context " + entry.id);
    if (i == state.current) {
      ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                                ImGui::GetColorU32(ImGuiCol_Header));
    }
    const bool keyed =
        (i == state.current && ui.keys == "Enter") ||
        (!ui.keys.empty() && ui.keys == entry.main_shortcut() && !row_after_key(ui.keys, 0, 1));
    if (!clicked && !(enabled && keyed)) continue;
    ui.post(entry.run);
    ImGui::CloseCurrentPopup();
  }
  ui.keys.clear();
  ImGui::EndPopup();
}

}  // namespace hitlens::app
