// The scene's expectations, each passing or failing.

#include <memory>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "editor/workspaces/scene/pair_edits.hpp"
#include "ui/context_menu.hpp"
#include "ui/keyed_list.hpp"
#include "ui/widgets.hpp"
#include "ui/workspaces/scene/scene_panes.hpp"

namespace hitlens::app {
namespace {

struct ChecksState {
  std::shared_ptr<const std::vector<CheckResult>>
      shown;  ///< The last results stay while the next are worked out.
};

/// `{"hit":true,"gap":2}` as `hit true, gap 2`.
std::string claims_text(const Expectation& expectation) {
  std::string text;
  for (const char c : compact_json(written_conditions(expectation)))
    text += c == ':' ? " " : c == ',' ? ", " : c == '"' || c == '{' || c == '}' ? "" : std::string(1, c);
  return text;
}

bool is_about_selected_pair(const SceneWorkspace& workspace, const Check& check) {
  const auto& pair = workspace.selection.pair();
  return pair && !check.error && pair->is(workspace.session.evaluation(), check.body_a, check.body_b);
}

void draw_check_row(const SceneWorkspace& workspace, Ui& ui, const CheckResult& result) {
  const bool passed = result.status == CheckResult::Status::passed;
  ImGui::PushID(result.check.index);
  ImGui::TableNextColumn();
  text(status_label(result.status), passed ? theme::good : theme::error);
  ImGui::TableNextColumn();
  const bool focused = is_about_selected_pair(workspace, result.check);
  const std::string line =
      result.check.title() + ":  " + (passed ? claims_text(result.check.expectation) : result.message);
  if (text_row(0, line, focused, theme::text, ImGui::GetContentRegionAvail().x))
    ui.post([check = result.check](SceneWorkspace& w) { w.go_to_check(check); });
  ui.mark("check " + std::to_string(result.check.index));
  note_list_row(ui, result.check.index);
  if (!passed) tip(result.message);
  ImGui::TableNextColumn();
  if (ImGui::SmallButton("Remove"))
    ui.post([index = result.check.index](SceneWorkspace& w) { remove_check(w.session, index); });
  ImGui::PopID();
}

void draw_check_rows(const SceneWorkspace& workspace, Ui& ui, const std::vector<CheckResult>& results) {
  KeyedList list{.name = "checks", .count = static_cast<int>(results.size())};
  list.draw_row = [&](int row) { draw_check_row(workspace, ui, results[row]); };
  list.is_selected = [&](int row) { return is_about_selected_pair(workspace, results[row].check); };
  list.go_to = [&](int row, bool) {
    ui.post([check = results[row].check](SceneWorkspace& w) { w.go_to_check(check); });
  };
  list.open_menu = [&](int row, ImVec2 at) {
    list.go_to(row, false);
    open_context_menu(workspace, ui, at, results[row].check.error ? "" : "pin | select_pair fit_selection");
    set_context_entry(ui, "remove_check", "Remove Check",
                      command_for([row](SceneWorkspace& w) { remove_check(w.session, row); }));
  };
  draw_keyed_list(ui, list);
}

}  // namespace

void draw_checks(const SceneWorkspace& workspace, Ui& ui) {
  if (workspace.session.scene().expect.empty())
    return hint("Select a pair and press P to pin its present result. hitlens check then tests it in CI.");
  auto& shown = ui.state<ChecksState>().shown;
  const auto fresh = workspace.check_results();
  if (fresh) shown = fresh.value;
  if (fresh.gave_up() || !shown || shown->size() != workspace.session.scene().expect.size())
    return draw_why_absent(workspace, ui, fresh);
  if (!ImGui::BeginTable("checks", 3, ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY)) return;
  for (const ImGuiTableColumnFlags width :
       {ImGuiTableColumnFlags_WidthFixed, ImGuiTableColumnFlags_WidthStretch,
        ImGuiTableColumnFlags_WidthFixed})
    ImGui::TableSetupColumn("", width);
  draw_check_rows(workspace, ui, *shown);
  ImGui::EndTable();
}

}  // namespace hitlens::app
