// The one table of actions behind the menus and the shortcuts.
#pragma once

#include <string_view>

#include "editor/editor.hpp"

namespace hitlens::app {

/// One thing that the user can do. Menus, buttons, shortcuts and the search all come from the table of these.
struct Action {
  std::string id;
  /// Where it stands: "Edit", or "Edit/Arrange" for a submenu.
  std::string menu;
  std::string label;
  /// Such as "Ctrl+Shift+Z", with SDL's names for keys. Alternatives follow after a space.
  std::string shortcuts;
  std::function<void(Editor&)> run;
  std::function<bool(const Editor&)> enabled;  ///< Always, when null.
  std::function<bool(const Editor&)> checked;  ///< Null unless it is a switch.
  bool starts_group = false;                   ///< A line goes above it in the menu.

  [[nodiscard]] bool is_enabled(const Editor& editor) const;
  [[nodiscard]] std::string main_shortcut() const { return shortcuts.substr(0, shortcuts.find(' ')); }
};

const std::vector<Action>& actions();
/// The actions whose menu and label hold every word of the query.
std::vector<const Action*> find_actions(std::string_view query);
/// The id must exist.
const Action& action(std::string_view id);
/// Runs an action if it is enabled, first finishing any drag. Gives whether it ran.
bool run_action(Editor& editor, std::string_view id);
/// `held` says that the system repeats the key. All that a held key edits is one undo step.
bool run_shortcut(Editor& editor, std::string_view keys, bool held = false);

}  // namespace hitlens::app
