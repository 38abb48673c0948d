// Lists that the keyboard can go through. Either one of them has the arrow keys, or the canvas has.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ui/ui.hpp"

namespace hitlens::app {

/// The row that Up, Down, PageUp, PageDown, Home or End leads to from `row`, which is -1 for none.
std::optional<int> row_after_key(std::string_view keys, int row, int count, int page = 8);

/// Like clipped_rows(), and scrolls so that the row `reveal` is in view, below any rows of headings.
void revealing_rows(int count, std::optional<int> reveal, const std::function<void(int)>& draw_row,
                    int heading_rows = 0);

/// A pane's list, and what the keys do in it.
struct KeyedList {
  std::string name;
  int count = 0;
  int heading_rows = 0;
  std::optional<int> reveal;
  /// If it calls note_list_row(), a click on the row gives the list the keys.
  std::function<void(int row)> draw_row;
  std::function<bool(int row)> is_selected;
  std::function<void(int row, bool extend)> go_to;
  /// Optional. Called for a right click and for the menu key. It selects the row, too.
  std::function<void(int row, ImVec2 at)> open_menu;
  /// Optional. Called for Enter, before the keys go back to the canvas.
  std::function<void(int row)> take;
};
/// Call inside the window or the table that scrolls.
void draw_keyed_list(Ui& ui, const KeyedList& list);
/// Says that the last item is this row.
void note_list_row(Ui& ui, int row);
/// Gives the keys to a list, and passes it this one.
void send_key_to_list(Ui& ui, const std::string& name, const std::string& keys);

/// Draws the rows of an open drop-down list, and gives the one that a click or Enter takes.
std::optional<int> draw_drop_down_rows(const std::vector<std::string>& choices, int present);

/// Call once a frame, before the panes. Gives whether `ui.keys` is for a list, and so is no shortcut.
bool route_list_keys(const Workspace& workspace, Ui& ui);

}  // namespace hitlens::app
