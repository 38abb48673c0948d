// The layer matrix, and the rules that it stands for.

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "collision/test_rules.hpp"
#include "editor/editing/test_edits.hpp"
#include "ui/widgets.hpp"
#include "ui/workspaces/scene/scene_panes.hpp"

namespace hitlens::app {
namespace {

struct LayersState {
  std::optional<std::uint64_t> revision;  ///< Of `layers`.
  GroupsByLayer layers;
  ColliderName of_rows;
  ColliderName of_columns;
};

void choose_collider(Ui& ui, const char* label, const GroupsByLayer& layers, ColliderName& collider) {
  std::set<std::string> groups;
  for (const auto& entry : layers) groups.insert(entry.second.begin(), entry.second.end());
  std::vector<std::string> names{"own collider", pixels_collider};
  names.insert(names.end(), groups.begin(), groups.end());
  const auto found = collider ? std::find(names.begin() + 1, names.end(), *collider) : names.end();
  int index = found == names.end() ? 0 : static_cast<int>(found - names.begin());
  ImGui::AlignTextToFramePadding();
  text(label, theme::muted);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(ui.px(120));
  choose((std::string("##") + label).c_str(), index, names);
  ui.mark(label);
  collider = index > 0 ? ColliderName(names[index]) : std::nullopt;
}

void draw_matrix_cell(const SceneWorkspace& workspace, Ui& ui, const GroupsByLayer& layers,
                      const TestRule& cell) {
  bool tested = is_tested(workspace.session.scene().tests, cell);
  ImGui::BeginDisabled(!tested && fault_of(cell, layers));
  if (ImGui::Checkbox("##tested", &tested))
    ui.post([cell, tested](SceneWorkspace& w) { set_tested(w.session, cell, tested); });
  ImGui::EndDisabled();
  ui.mark("test " + cell.a + " " + cell.b);
}

void draw_layer_matrix(const SceneWorkspace& workspace, Ui& ui, const LayersState& state, float width) {
  constexpr int most_layers = 63;  // A table has at most 64 columns.
  std::vector<std::string> names;
  for (const auto& entry : state.layers) {
    if (std::ssize(names) < most_layers) names.push_back(entry.first);
  }
  if (!ImGui::BeginTable("matrix", static_cast<int>(names.size()) + 1,
                         ImGuiTableFlags_ScrollX | ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg |
                             ImGuiTableFlags_SizingFixedFit,
                         {width, 0}))
    return;
  ImGui::TableSetupScrollFreeze(1, 1);
  const auto heading = [&](const std::string& name) {
    ui.fonts.need(name);
    text(shortened(printable(name), ui.px(110)));
  };
  ImGui::TableNextColumn();
  for (const std::string& name : names) {
    ImGui::TableNextColumn();
    heading(name);
  }
  int id = 0;
  for (const std::string& row : names) {
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    heading(row);
    for (const std::string& column : names) {
      ImGui::PushID(++id);
      if (ImGui::TableNextColumn())
        draw_matrix_cell(workspace, ui, state.layers, {row, column, state.of_rows, state.of_columns});
      ImGui::PopID();
    }
  }
  ImGui::EndTable();
}

void draw_rule_row(Ui& ui, LayersState& state, const TestRule& rule, int index) {
  const auto side = [](const std::string& layer, const ColliderName& collider) {
    return collider ? layer + " (" + *collider + ")" : layer;
  };
  ImGui::PushID(index);
  if (ImGui::SmallButton("Remove")) ui.post([index](SceneWorkspace& w) { remove_test(w.session, index); });
  ui.mark("remove rule " + std::to_string(index));
  ImGui::SameLine();
  const auto fault = fault_of(rule, state.layers);
  if (text_row(0, side(rule.a, rule.collider_a) + "  x  " + side(rule.b, rule.collider_b), false,
               fault ? theme::error : theme::text, ImGui::GetContentRegionAvail().x)) {
    state.of_rows = rule.collider_a;
    state.of_columns = rule.collider_b;
  }
  ui.mark("rule " + std::to_string(index));
  if (fault) tip(printable(*fault));
  ImGui::PopID();
}

}  // namespace

void draw_layers(const SceneWorkspace& workspace, Ui& ui) {
  auto& state = ui.state<LayersState>();
  if (std::exchange(state.revision, workspace.session.unposed_revision()) !=
      workspace.session.unposed_revision())
    state.layers = groups_by_layer(workspace.session.evaluation());
  const TestRules& tests = workspace.session.scene().tests;
  choose_collider(ui, "Rows by", state.layers, state.of_rows);
  ImGui::SameLine();
  choose_collider(ui, "Columns by", state.layers, state.of_columns);
  same_line_if_fits("Test All");
  if (button(ui, "Test All", tests.has_value()))
    ui.post([](SceneWorkspace& w) { set_tests(w.session, std::nullopt); });
  same_line_if_fits("Test None");
  if (button(ui, "Test None", !tests || !tests->empty()))
    ui.post([](SceneWorkspace& w) { set_tests(w.session, std::vector<TestRule>()); });

  draw_layer_matrix(workspace, ui, state, ImGui::GetContentRegionAvail().x / 2);
  ImGui::SameLine();
  ImGui::BeginChild("rules");
  if (!tests) {
    hint(
        "Every two sprites are tested. Give sprites a layer in the Sprite pane, then untick what cannot "
        "collide.");
  } else if (tests->empty()) {
    hint("Only the pairs of checks are tested. Tick two layers to test them against each other.");
  } else {
    clipped_rows(tests->size(), [&](int i) { draw_rule_row(ui, state, (*tests)[i], i); });
  }
  ImGui::EndChild();
}

}  // namespace hitlens::app
