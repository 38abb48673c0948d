// Every listed pair, with the two tests' verdicts side by side.

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "art/report/palette.hpp"
#include "base/text.hpp"
#include "collision/test_rules.hpp"
#include "ui/context_menu.hpp"
#include "ui/keyed_list.hpp"
#include "ui/panes/panes.hpp"

namespace hitlens::app {
namespace {

/// What the table is narrowed to.
struct PairFilter {
  std::optional<std::string> layer;
  std::string sprite;  ///< A part of a name.
  std::optional<Verdict> verdict;

  [[nodiscard]] bool passes(const Evaluation& evaluation, const Pair& pair) const {
    return (!verdict || pair.verdict == *verdict) &&
           (!layer || evaluation.layer(pair.a) == *layer || evaluation.layer(pair.b) == *layer) &&
           (sprite.empty() || contains_ignoring_case(evaluation.name(pair.a), sprite) ||
            contains_ignoring_case(evaluation.name(pair.b), sprite));
  }
  friend bool operator==(const PairFilter&, const PairFilter&) = default;
};

struct PairTableState {
  PairFilter filter;
  std::vector<int> rows;  ///< The pairs that pass, while there is a filter.
  std::pair<std::uint64_t, PairFilter> rows_are_for;
  std::optional<std::uint64_t> layers_are_for;
  std::vector<std::string> layers;
  std::string fault;  ///< Of the first rule that has one.
};

/// Not during a drag, which changes no layer and must stay quick among many sprites.
void take_layers(const Workspace& workspace, PairTableState& state) {
  const std::uint64_t revision = workspace.stage.content_revision();
  if (workspace.mouse.pressed() || std::exchange(state.layers_are_for, revision) == revision) return;
  std::set<std::string_view> names;
  const std::string* last = nullptr;  // Neighbours mostly share a layer.
  for (const std::string& layer : workspace.stage.evaluation().layers()) {
    if (last == nullptr || *last != layer) names.insert(layer);
    last = &layer;
  }
  state.layers.assign(names.begin(), names.end());
  state.fault.clear();
  if (!workspace.stage.evaluation().tests) return;
  const GroupsByLayer layers = groups_by_layer(workspace.stage.evaluation());
  for (const TestRule& rule : *workspace.stage.evaluation().tests) {
    if (state.fault.empty()) state.fault = fault_of(rule, layers).value_or("");
  }
}

void draw_pair_filter(Ui& ui, PairTableState& state) {
  PairFilter& filter = state.filter;
  std::vector<std::string> layers{"Any layer"};
  layers.insert(layers.end(), state.layers.begin(), state.layers.end());
  const auto found = filter.layer ? std::find(layers.begin() + 1, layers.end(), *filter.layer) : layers.end();
  int layer = found == layers.end() ? 0 : static_cast<int>(found - layers.begin());
  ImGui::SetNextItemWidth(ui.px(130));
  choose("##layer", layer, layers);
  ui.mark("pair layer");
  filter.layer = layer > 0 ? std::optional(layers[layer]) : std::nullopt;

  next_in_row(ui.px(150));
  ImGui::InputTextWithHint("##sprite", "Any sprite", &filter.sprite);
  ui.mark("pair sprite");
  ui.fonts.need(filter.sprite);

  int verdict = filter.verdict ? 3 - static_cast<int>(*filter.verdict) : 0;  // The strongest comes first.
  next_in_row(ui.px(130));
  choose("##verdict", verdict, {"Any verdict", "Hit", "Boxes only", "Apart"});
  ui.mark("pair verdict");
  filter.verdict = verdict > 0 ? std::optional(static_cast<Verdict>(3 - verdict)) : std::nullopt;
}

void filter_pair_rows(const Stage& stage, PairTableState& state) {
  const std::pair wanted{stage.results_revision(), state.filter};
  if (std::exchange(state.rows_are_for, wanted) == wanted) return;
  const Evaluation& evaluation = stage.evaluation();
  state.rows.clear();
  for (int i = 0; i < std::ssize(evaluation.pairs); ++i) {
    if (state.filter.passes(evaluation, evaluation.pairs[i])) state.rows.push_back(i);
  }
}

void draw_pair_row(const Workspace& workspace, Ui& ui, int row, const Pair& pair) {
  const Evaluation& evaluation = workspace.stage.evaluation();
  const Body& a = evaluation.body_a(pair);
  const Body& b = evaluation.body_b(pair);
  const bool boxes_meet = pair.verdict != Verdict::apart;
  const Rect shared = intersection(a.box, b.box);
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  const bool focused = workspace.selection.pair() && workspace.selection.pair()->is(evaluation, pair);
  if (text_row(row, side_text(evaluation, a) + "  x  " + side_text(evaluation, b), focused))
    ui.post([pair](Workspace& w) { go_to_pair(w.stage.evaluation(), w.selection, w.view.camera, pair); });
  ui.mark("pair " + std::to_string(row));
  note_list_row(ui, row);
  if (workspace.view.mode != TestMode::pixels) {
    ImGui::TableNextColumn();
    text(boxes_meet ? "hit, " + size_text(shared) : "miss", boxes_meet ? theme::text : theme::muted);
  }
  if (workspace.view.mode != TestMode::boxes) {
    ImGui::TableNextColumn();
    text(pair.verdict == Verdict::hit ? "hit, " + counted(pair.overlap_pixels, "pixel") : "miss",
         pair.verdict == Verdict::hit ? theme::text : theme::muted);
  }
  if (workspace.view.mode == TestMode::both) {
    ImGui::TableNextColumn();
    const auto [label, color] = shown_verdict(pair.verdict, a, b);
    text(label + std::string(pair.path_hits && pair.verdict != Verdict::hit ? ", path hits" : "") +
             (pair.exact_only ? ", shapes hit" : ""),
         color);
  }
}

void draw_pair_rows(const Workspace& workspace, Ui& ui, int count, const std::function<Pair(int)>& pair_at) {
  KeyedList list{.name = "pairs", .count = count, .heading_rows = 1};
  list.draw_row = [&](int row) { draw_pair_row(workspace, ui, row, pair_at(row)); };
  list.is_selected = [&](int row) {
    return workspace.selection.pair() &&
           workspace.selection.pair()->is(workspace.stage.evaluation(), pair_at(row));
  };
  list.go_to = [&](int row, bool) {
    ui.post([pair = pair_at(row)](Workspace& w) {
      go_to_pair(w.stage.evaluation(), w.selection, w.view.camera, pair);
    });
  };
  list.open_menu = [&](int row, ImVec2 at) {
    list.go_to(row, false);
    open_context_menu(workspace, ui, at, "pin | resolve contact | select_pair fit_selection");
  };
  draw_keyed_list(ui, list);
}

}  // namespace

void draw_pair_table(const Workspace& workspace, Ui& ui) {
  if (workspace.stage.evaluation().too_many_pairs) {
    return wrapped("There are more pairs than the limit of 5,000,000. Spread the sprites out, or hide some.",
                   theme::error);
  }
  auto& state = ui.state<PairTableState>();
  take_layers(workspace, state);
  if (!state.fault.empty())
    wrapped("A rule in the Layers tab tests nothing: " + printable(state.fault), theme::error);
  const std::vector<Pair>& pairs = workspace.stage.evaluation().pairs;
  if (pairs.empty()) {
    return hint(workspace.stage.evaluation().tests ? "No boxes intersect among the layers that are tested."
                : can_run(workspace, "add")        ? "No boxes intersect. Drag one sprite onto another."
                                                   : "No boxes intersect.");
  }
  draw_pair_filter(ui, state);
  const bool filtered = state.filter != PairFilter{};
  if (filtered) filter_pair_rows(workspace.stage, state);
  const std::size_t count = filtered ? state.rows.size() : pairs.size();
  ImGui::SameLine();
  text((filtered ? std::to_string(count) + " of " : "") + counted(std::ssize(pairs), "pair"), theme::muted);
  const TestMode mode = workspace.view.mode;
  if (!ImGui::BeginTable("pairs", mode == TestMode::both ? 4 : 2,
                         ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg))
    return;
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableSetupColumn("Pair", ImGuiTableColumnFlags_WidthStretch, 1.6F);
  if (mode != TestMode::pixels) ImGui::TableSetupColumn("Box test", ImGuiTableColumnFlags_WidthStretch, 1);
  if (mode != TestMode::boxes) ImGui::TableSetupColumn("Pixel test", ImGuiTableColumnFlags_WidthStretch, 1);
  if (mode == TestMode::both) ImGui::TableSetupColumn("Verdict", ImGuiTableColumnFlags_WidthStretch, 1.3F);
  ImGui::TableHeadersRow();
  draw_pair_rows(workspace, ui, static_cast<int>(count),
                 [&](int row) { return pairs[filtered ? state.rows[row] : row]; });
  ImGui::EndTable();
}

}  // namespace hitlens::app
