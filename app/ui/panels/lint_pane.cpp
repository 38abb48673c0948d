// What the lint finds in the scene's art.
#include "base/text.hpp"
#include "editor/navigation.hpp"
#include "project/rule_table.hpp"
#include "ui/keyed_list.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets.hpp"

namespace hitlens::app {

namespace {

struct LintPaneState {
  int visited = -1;  ///< The row of the finding that was last gone to.
};

}  // namespace

void draw_lint(const Editor& editor, Ui& ui) {
  for (const std::string& rule : names_of(art_rules())) {
    if (rule != art_rules()[0]->name) same_line_if_fits(rule);
    if (!toggle_button(ui, rule, !editor.view.disabled_lint_rules.contains(rule))) continue;
    ui.post([rule](Editor& e) {
      if (e.view.disabled_lint_rules.erase(rule) == 0) e.view.disabled_lint_rules.insert(rule);
    });
  }
  const auto findings =
      live_lint(editor.analyses, editor.session.evaluation(), editor.view.disabled_lint_rules);
  if (!findings) return excuse(editor, ui, findings);
  if (findings->empty()) return hint("The lint found nothing in the scene's art.");
  int& visited = ui.state<LintPaneState>().visited;
  KeyedList list{.name = "findings", .count = static_cast<int>(findings->size())};
  list.is_selected = [&](int i) { return i == visited && editor.selection.only() == (*findings)[i].sprite; };
  list.go_to = [&](int i, bool) {
    visited = i;
    ui.post([found = (*findings)[i]](Editor& e) { go_to_finding(e, found); });
  };
  list.open_menu = [&](int i, ImVec2) { list.go_to(i, false); };
  list.draw_row = [&](int i) {
    const auto& [sprite, finding] = (*findings)[i];
    // The message says so too, but at its end, which a narrow pane cuts off.
    const std::string frames = finding.in_frames().frames.size() > 1
                                   ? " in " + counted(std::ssize(finding.in_frames().frames), "frame")
                                   : "";
    const std::string line = editor.session.sprite(sprite).name + ", " + name_of(finding.severity) + frames +
                             ":  " + full_message(finding);
    if (text_row(i, line, list.is_selected(i), finding.is_warning() ? theme::warning : theme::text))
      list.go_to(i, false);
    ui.mark("finding " + std::to_string(i));
    note_list_row(ui, i);
    tip(full_message(finding) + "\n\nFrame " + std::to_string(finding.in_frames().frame) + ", " +
        finding.rule->name + ". Click to zoom to it.");
  };
  ImGui::BeginChild("findings");
  draw_keyed_list(ui, list);
  ImGui::EndChild();
}

}  // namespace hitlens::app
