#include "editor/actions.hpp"

#include "base/text.hpp"
#include "editor/menus/action_table.hpp"
#include "editor/sheet/sheet_commands.hpp"

namespace hitlens::app {

bool Action::is_enabled(const Editor& editor) const {
  // The other menus work on the scene's selection, which the contact sheet hides and is not the sheet's.
  if (sheet_shows(editor) && !menu.starts_with("File") && !menu.starts_with("Help")) return false;
  return !enabled || enabled(editor);
}

const std::vector<Action>& actions() {
  static const std::vector<Action> table = [] {
    ActionTable t;
    add_file_actions(t);
    add_edit_actions(t);
    add_view_actions(t);
    add_collision_actions(t);
    add_animation_actions(t);
    add_hitbox_actions(t);
    add_replay_actions(t);
    add_help_actions(t);
    return t.all;
  }();
  return table;
}

std::vector<const Action*> find_actions(std::string_view query) {
  std::vector<const Action*> found;
  for (const Action& entry : actions()) {
    const auto holds = [&](std::string_view word) {
      return contains_ignoring_case(entry.menu + " " + entry.label, word);
    };
    if (std::ranges::all_of(split(query, ' '), holds)) found.push_back(&entry);
  }
  std::stable_partition(found.begin(), found.end(), [&](const Action* entry) {
    return lower_case(entry->label).starts_with(lower_case(query));
  });
  return found;
}

const Action& action(std::string_view id) {
  const auto found = std::ranges::find(actions(), id, &Action::id);
  require(found != actions().end(), "an action is in the table");
  return *found;
}

bool run_action(Editor& editor, std::string_view id) {
  editor.tools.release();
  editor.session.commit("Edit");
  editor.refresh();
  const Action& chosen = action(id);
  if (!chosen.is_enabled(editor)) return false;
  chosen.run(editor);
  editor.refresh();
  return true;
}

bool run_shortcut(Editor& editor, std::string_view keys, bool held) {
  if (keys == "Escape" && editor.tools.pressed()) {
    editor.tools.cancel();
    editor.refresh();
    return true;
  }
  if (sheet_keeps_keys(editor, keys)) return false;
  const Action* bound = nullptr;
  for (const Action& candidate : actions()) {
    if (keys.empty() || std::ranges::count(split(candidate.shortcuts, ' '), keys) == 0) continue;
    // Actions may share a shortcut if they are never enabled together. A recording takes the keys that would
    // play or move its sprites.
    if ((bound == nullptr || candidate.menu == "Replay") && candidate.is_enabled(editor)) bound = &candidate;
  }
  if (bound == nullptr) return false;
  // A held key would go on to the draft's other corners, or say that no shape is selected.
  if (held && bound->id == "delete" && editor.tools.editing_hitboxes()) return true;
  // A drag that the key interrupts is a step of its own.
  editor.tools.release();
  editor.session.commit("Edit");
  bool ran = false;
  editor.session.document.run_for_key(held, [&] { ran = run_action(editor, bound->id); });
  return ran;
}

}  // namespace hitlens::app
