#include "ui/keyed_list.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <utility>

#include "ui/widgets.hpp"

namespace hitlens::app {
namespace {

struct ListFocus {
  std::string list;                ///< The one that has the keys; empty for the canvas.
  std::string keys;                ///< What it has yet to act on.
  int row = -1;                    ///< Where in it the keys start from; -1 for its selected row.
  std::vector<std::string> drawn;  ///< The lists of this frame, in the order that Tab takes.
  // What note_list_row() saw in the list that is being drawn.
  std::optional<int> clicked;
  std::optional<int> right_clicked;
  std::optional<Area> row_area;

  void give_to(const std::string& name) {
    list = name;
    row = -1;
  }
};

std::string_view without_shift(std::string_view keys) {
  return keys.substr(keys.starts_with("Shift+") ? 6 : 0);
}
bool is_menu_key(std::string_view keys) {
  return keys == "Shift+F10" || keys == "Application" || keys == "Menu";
}

/// Gives the row to bring into view.
std::optional<int> use_list_key(const KeyedList& list, ListFocus& focus, const std::string& keys) {
  if (focus.row >= list.count) focus.row = -1;
  for (int row = 0; focus.row < 0 && row < list.count; ++row) {
    if (list.is_selected(row)) focus.row = row;
  }
  const int page =
      std::max(1, static_cast<int>(ImGui::GetWindowHeight() / ImGui::GetTextLineHeightWithSpacing()) - 1 -
                      list.heading_rows);
  if (const auto row = row_after_key(without_shift(keys), focus.row, list.count, page)) {
    list.go_to(focus.row = *row, keys.starts_with("Shift+"));
  } else if (keys == "Enter" && list.count > 0) {
    focus.row = std::max(focus.row, 0);
    if (!list.is_selected(focus.row)) list.go_to(focus.row, false);
    if (list.take) list.take(focus.row);
  }
  return focus.row < 0 ? std::nullopt : std::optional(focus.row);
}

// Where a drop-down list keeps its state, in the storage of its own window.
constexpr ImGuiID drop_down_count = 1;
constexpr ImGuiID drop_down_row = 2;
constexpr ImGuiID drop_down_moved = 3;
constexpr ImGuiID drop_down_taken = 4;

/// Gives whether the innermost popup is a drop-down list that has a use for the key.
bool send_key_to_drop_down(std::string_view keys) {
  ImGuiWindow* window = ImGui::GetCurrentContext()->OpenPopupStack.back().Window;
  if (window == nullptr) return false;
  ImGuiStorage& kept = window->StateStorage;
  const int count = kept.GetInt(drop_down_count);
  const auto row = row_after_key(keys, kept.GetInt(drop_down_row), count);
  if (count == 0 || (!row && keys != "Enter")) return false;
  if (row) kept.SetInt(drop_down_row, *row);
  kept.SetBool(row ? drop_down_moved : drop_down_taken, true);
  return true;
}

}  // namespace

std::optional<int> row_after_key(std::string_view keys, int row, int count, int page) {
  for (const auto& [name, to] : {std::pair{"Up", row - 1},
                                 {"Down", row + 1},
                                 {"PageUp", row - page},
                                 {"PageDown", row + page},
                                 {"Home", 0},
                                 {"End", count - 1}}) {
    if (keys == name && count > 0) return std::clamp(to, 0, count - 1);
  }
  return std::nullopt;
}

void revealing_rows(int count, std::optional<int> reveal, const std::function<void(int)>& draw_row,
                    int heading_rows) {
  const float height = clipped_rows(count, draw_row);
  if (!reveal) return;
  const float top = static_cast<float>(*reveal) * height;
  // Half a row more makes up for the window's padding.
  const float bottom = top + (static_cast<float>(heading_rows) + 1.5F) * height;
  ImGui::SetScrollY(std::min(top, std::max(ImGui::GetScrollY(), bottom - ImGui::GetWindowHeight())));
}

void note_list_row(Ui& ui, int row) {
  auto& focus = ui.state<ListFocus>();
  if (ImGui::IsItemClicked()) focus.clicked = row;
  if (ImGui::IsMouseReleased(ImGuiMouseButton_Right) &&
      ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup))
    focus.clicked = focus.right_clicked = row;
  if (row == focus.row && ImGui::IsItemVisible())
    focus.row_area = {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
}

void draw_keyed_list(Ui& ui, const KeyedList& list) {
  auto& focus = ui.state<ListFocus>();
  focus.drawn.push_back(list.name);
  focus.clicked = focus.right_clicked = std::nullopt;
  focus.row_area.reset();
  const std::string keys = focus.list == list.name ? std::exchange(focus.keys, {}) : "";
  revealing_rows(list.count, keys.empty() ? list.reveal : use_list_key(list, focus, keys), list.draw_row,
                 list.heading_rows);
  if (focus.clicked) std::tie(focus.list, focus.row) = std::pair(list.name, *focus.clicked);
  if (focus.list != list.name) return;

  const ImVec2 min = ImGui::GetWindowPos();
  const Area whole{min, {min.x + ImGui::GetWindowWidth(), min.y + ImGui::GetWindowHeight()}};
  if (list.open_menu && focus.right_clicked) list.open_menu(*focus.right_clicked, ImGui::GetMousePos());
  if (list.open_menu && is_menu_key(keys) && focus.row >= 0)
    list.open_menu(focus.row, focus.row_area.value_or(whole).middle());
  // The outline says that the arrow keys are here. It goes around the list, past what the list clips.
  if (!ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
    const float out = ui.px(2);
    ImGui::GetForegroundDrawList()->AddRect({whole.min.x - out, whole.min.y - out},
                                            {whole.max.x + out, whole.max.y + out},
                                            packed(theme::accent.with_alpha(150)), ui.px(3));
  }
  if (keys == "Enter") focus.give_to("");
}

void send_key_to_list(Ui& ui, const std::string& name, const std::string& keys) {
  ui.state<ListFocus>().give_to(name);
  ui.state<ListFocus>().keys = keys;
}

std::optional<int> draw_drop_down_rows(const std::vector<std::string>& choices, int present) {
  ImGuiStorage& kept = *ImGui::GetStateStorage();
  const int count = static_cast<int>(choices.size());
  kept.SetInt(drop_down_count, count);
  if (ImGui::IsWindowAppearing()) kept.SetInt(drop_down_row, present);
  const int row = kept.GetInt(drop_down_row);
  std::optional<int> taken;
  if (kept.GetBool(drop_down_taken) && row >= 0 && row < count) taken = row;
  revealing_rows(count, kept.GetBool(drop_down_moved) ? std::optional(row) : std::nullopt, [&](int i) {
    if (text_row(i, choices[i], i == row)) taken = i;
  });
  kept.SetBool(drop_down_moved, false);
  kept.SetBool(drop_down_taken, false);
  return taken;
}

bool route_list_keys(const Workspace& workspace, Ui& ui) {
  auto& focus = ui.state<ListFocus>();
  std::vector<std::string> stops = std::exchange(focus.drawn, {});
  stops.emplace_back();
  focus.keys.clear();
  if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return send_key_to_drop_down(ui.keys);
  // A click on a row gives the keys back to its list later in this frame.
  if (std::ranges::count(stops, focus.list) == 0 || ImGui::IsMouseClicked(ImGuiMouseButton_Left) ||
      ImGui::IsMouseClicked(ImGuiMouseButton_Right))
    focus.give_to("");
  if (ui.keys.empty() || ImGui::GetIO().WantTextInput || workspace.mouse.pressed()) return false;

  const std::string_view key = without_shift(ui.keys);
  if (key == "Tab") {
    ImGui::NavMoveRequestCancel();  // Dear ImGui would go to a text field.
    const auto step = ui.keys == "Tab" ? 1 : std::ssize(stops) - 1;
    focus.give_to(stops[(std::ranges::find(stops, focus.list) - stops.begin() + step) % std::ssize(stops)]);
    focus.keys = ui.keys;
    return true;
  }
  if (focus.list.empty()) return false;
  if (row_after_key(key, 0, 1) || ui.keys == "Enter" || is_menu_key(ui.keys)) {
    focus.keys = ui.keys;
    return true;
  }
  // Left and Right mean nothing in a list. They nudge, and so must the Up or Down that comes next.
  if (key == "Left" || key == "Right" || key == "Escape") focus.give_to("");
  if (key == "Delete" || key == "Backspace") focus.row = -1;
  return key == "Escape";
}

}  // namespace hitlens::app
