// Every listed pair, with the two tests' verdicts side by side.
#include "art/report/palette.hpp"
#include "base/text.hpp"
#include "collision/test_rules.hpp"
#include "editor/navigation.hpp"
#include "ui/context_menu.hpp"
#include "ui/keyed_list.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets.hpp"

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
void take_layers(const Editor& editor, PairTableState& state) {
  const std::uint64_t revision = editor.session.unposed_revision();
  if (editor.session.document.editing() || std::exchange(state.layers_are_for, revision) == revision) return;
  std::set<std::string_view> names;
  const std::string* last = nullptr;  // Neighbours mostly share a layer.
  for (const std::string& layer : editor.session.evaluation().layers()) {
    if (last == nullptr || *last != layer) names.insert(layer);
    last = &layer;
  }
  state.layers.assign(names.begin(), names.end());
  state.fault.clear();
  if (!editor.session.scene().tests) return;
  const GroupsByLayer layers = groups_by_layer(editor.session.evaluation());
  for (const TestRule& rule : *editor.session.scene().tests) {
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

void filter_pair_rows(const Session& session, PairTableState& state) {
  const std::pair wanted{session.results_revision(), state.filter};
  if (std::exchange(state.rows_are_for, wanted) == wanted) return;
  const Evaluation& evaluation = session.evaluation();
  state.rows.clear();
  for (int i = 0; i < std::ssize(evaluation.pairs); ++i) {
    if (state.filter.passes(evaluation, evaluation.pairs[i])) state.rows.push_back(i);
  }
}

void draw_pair_row(const Editor& editor, Ui& ui, int row, const Pair& pair) {
  const Evaluation& evaluation = editor.session.evaluation();
  const Body& a = evaluation.body_a(pair);
  const Body& b = evaluation.body_b(pair);
  const bool boxes_meet = pair.verdict != Verdict::apart;
  const Rect shared = intersection(a.box, b.box);
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  const bool focused = editor.selection.pair() && editor.selection.pair()->is(evaluation, pair);
  if (text_row(row, side_text(evaluation, a) + "  x  " + side_text(evaluation, b), focused))
    ui.post([pair](Editor& e) { go_to_pair(e.session.evaluation(), e.selection, e.view.camera, pair); });
  ui.mark("pair " + std::to_string(row));
  note_list_row(ui, row);
  if (editor.view.mode != TestMode::pixels) {
    ImGui::TableNextColumn();
    text(boxes_meet ? "hit, " + size_text(shared) : "miss", boxes_meet ? theme::text : theme::muted);
  }
  if (editor.view.mode != TestMode::boxes) {
    ImGui::TableNextColumn();
    text(pair.verdict == Verdict::hit ? "hit, " + counted(pair.overlap_pixels, "pixel") : "miss",
         pair.verdict == Verdict::hit ? theme::text : theme::muted);
  }
  if (editor.view.mode == TestMode::both) {
    ImGui::TableNextColumn();
    const auto [label, color] = shown_verdict(pair.verdict, a, b);
    text(label + std::string(pair.path_hits && pair.verdict != Verdict::hit ? ", path hits" : "") +
             (pair.exact_only ? ", shapes hit" : ""),
         color);
  }
}

void draw_pair_rows(const Editor& editor, Ui& ui, int count, const std::function<Pair(int)>& pair_at) {
  KeyedList list{.name = "pairs", .count = count, .heading_rows = 1};
  list.draw_row = [&](int row) { draw_pair_row(editor, ui, row, pair_at(row)); };
  list.is_selected = [&](int row) {
    return editor.selection.pair() && editor.selection.pair()->is(editor.session.evaluation(), pair_at(row));
  };
  list.go_to = [&](int row, bool) {
    ui.post([pair = pair_at(row)](Editor& e) {
      go_to_pair(e.session.evaluation(), e.selection, e.view.camera, pair);
    });
  };
  list.open_menu = [&](int row, ImVec2 at) {
    list.go_to(row, false);
    open_pair_menu(ui, at);
  };
  draw_keyed_list(ui, list);
}

}  // namespace

void draw_pair_table(const Editor& editor, Ui& ui) {
  if (editor.session.evaluation().too_many_pairs) {
    return wrapped("There are more pairs than the limit of 5,000,000. Spread the sprites out, or hide some.",
                   theme::error);
  }
  auto& state = ui.state<PairTableState>();
  take_layers(editor, state);
  if (!state.fault.empty())
    wrapped("A rule in the Layers tab tests nothing: " + printable(state.fault), theme::error);
  const std::vector<Pair>& pairs = editor.session.evaluation().pairs;
  if (pairs.empty()) {
    return hint(editor.session.scene().tests ? "No boxes intersect among the layers that are tested."
                                             : "No boxes intersect. Drag one sprite onto another.");
  }
  draw_pair_filter(ui, state);
  const bool filtered = state.filter != PairFilter{};
  if (filtered) filter_pair_rows(editor.session, state);
  const std::size_t count = filtered ? state.rows.size() : pairs.size();
  ImGui::SameLine();
  text((filtered ? std::to_string(count) + " of " : "") + counted(std::ssize(pairs), "pair"), theme::muted);
  const TestMode mode = editor.view.mode;
  if (!ImGui::BeginTable("pairs", mode == TestMode::both ? 4 : 2,
                         ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg))
    return;
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableSetupColumn("Pair", ImGuiTableColumnFlags_WidthStretch, 1.6F);
  if (mode != TestMode::pixels) ImGui::TableSetupColumn("Box test", ImGuiTableColumnFlags_WidthStretch, 1);
  if (mode != TestMode::boxes) ImGui::TableSetupColumn("Pixel test", ImGuiTableColumnFlags_WidthStretch, 1);
  if (mode == TestMode::both) ImGui::TableSetupColumn("Verdict", ImGuiTableColumnFlags_WidthStretch, 1.3F);
  ImGui::TableHeadersRow();
  draw_pair_rows(editor, ui, static_cast<int>(count),
                 [&](int row) { return pairs[filtered ? state.rows[row] : row]; });
  ImGui::EndTable();
}

}  // namespace hitlens::app
