// The table of actions behind a workspace's menus, buttons and shortcuts.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "editor/panes.hpp"

namespace hitlens::app {

class Workspace;

/// One thing that the user can do in one tab. Menus, buttons, shortcuts and the search all come from these.
struct Action {
  std::string id;
  /// Where it stands: "Edit", or "Edit/Arrange" for a submenu.
  std::string menu;
  std::string label;
  /// Such as "Ctrl+Shift+Z", with SDL's names for keys. Alternatives follow after a space.
  std::string shortcuts;
  std::function<void()> run;
  std::function<bool()> enabled;      ///< Always, when null.
  std::function<bool()> checked;      ///< Null unless it is a switch.
  bool starts_group = false;          ///< A line goes above it in the menu.
  std::function<bool()> repeats;      ///< Whether a held key runs it again. Always, when null.
  std::optional<Pane> submenu_after;  ///< One whose entries are no actions, such as the recent files.

  [[nodiscard]] bool is_enabled() const { return !enabled || enabled(); }
  [[nodiscard]] std::string main_shortcut() const { return shortcuts.substr(0, shortcuts.find(' ')); }
};
using Actions = std::vector<Action>;

/// Adds actions in the order of the menus, and ties each to the workspace, or the part of one, that it is
/// for.
template <class Owner>
class ActionTable {
 public:
  using Run = std::function<void(Owner&)>;
  using Test = std::function<bool(const Owner&)>;

  ActionTable(Actions& all, Owner& owner) : all_(all), owner_(owner) {}

  /// The actions added next go in this menu, under a line.
  void group(const std::string& menu) {
    menu_ = menu;
    starts_group_ = true;
  }
  /// The reference lasts until the next is added.
  Action& add(const std::string& id, const std::string& label, const std::string& shortcuts, const Run& run,
              const Test& enabled = nullptr, const Test& checked = nullptr) {
    return all_.emplace_back(Action{id, menu_, label, shortcuts, [run, &owner = owner_] { run(owner); },
                                    tied(enabled), tied(checked), std::exchange(starts_group_, false)});
  }
  /// `option` must live as long as the owner.
  Action& add_switch(const std::string& id, const std::string& label, const std::string& shortcuts,
                     bool& option) {
    return add(
        id, label, shortcuts, [&option](Owner&) { option = !option; }, nullptr,
        [&option](const Owner&) { return option; });
  }

 private:
  [[nodiscard]] std::function<bool()> tied(const Test& test) const {
    if (!test) return nullptr;
    return [test, &owner = owner_] { return test(owner); };
  }

  Actions& all_;
  Owner& owner_;
  std::string menu_;
  bool starts_group_ = false;
};

/// Null when the workspace has no such action.
const Action* find_action(const Workspace& workspace, std::string_view id);
bool can_run(const Workspace& workspace, std::string_view id);
/// The actions whose menu and label hold every word of the query.
std::vector<const Action*> search_actions(const Workspace& workspace, std::string_view query);

/// Runs an action if the workspace has it and it is enabled, first finishing any drag. Gives whether it ran.
bool run_action(Workspace& workspace, std::string_view id);
/// `held` says that the system repeats the key.
bool run_shortcut(Workspace& workspace, std::string_view keys, bool held = false);

}  // namespace hitlens::app
