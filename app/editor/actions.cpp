#include "editor/actions.hpp"

#include <algorithm>

#include "editor/workspace.hpp"

namespace hitlens::app {

namespace {

/// A drag or a text field that an action interrupts is a step of its own.
void finish_edits(Workspace& workspace) {
  workspace.mouse.release();
  workspace.commit("Edit");
  workspace.refresh();
}

}  // namespace

const Action* find_action(const Workspace& workspace, std::string_view id) {
  const auto found = std::ranges::find(workspace.actions(), id, &Action::id);
  return found != workspace.actions().end() ? &*found : nullptr;
}

bool can_run(const Workspace& workspace, std::string_view id) {
  const Action* found = find_action(workspace, id);
  return found != nullptr && found->is_enabled();
}

std::vector<const Action*> search_actions(const Workspace& workspace, std::string_view query) {
  std::vector<const Action*> found;
  for (const Action& entry : workspace.actions()) {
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

bool run_action(Workspace& workspace, std::string_view id) {
  finish_edits(workspace);
  if (!can_run(workspace, id)) return false;
  find_action(workspace, id)->run();
  workspace.refresh();
  return true;
}

bool run_shortcut(Workspace& workspace, std::string_view keys, bool held) {
  if (keys == "Escape" && workspace.mouse.pressed()) {
    workspace.mouse.cancel();
    workspace.refresh();
    return true;
  }
  // Actions may share a shortcut if they are never enabled together.
  const auto bound = std::ranges::find_if(workspace.actions(), [&](const Action& candidate) {
    return !keys.empty() && std::ranges::count(split(candidate.shortcuts, ' '), keys) > 0 &&
           candidate.is_enabled();
  });
  if (bound == workspace.actions().end()) return false;
  if (held && bound->repeats && !bound->repeats()) return true;
  finish_edits(workspace);
  bool ran = false;
  workspace.run_for_key(held, [&] { ran = run_action(workspace, bound->id); });
  return ran;
}

}  // namespace hitlens::app
