#include "ui/panels/findings_pane.hpp"

#include <set>

#include "editor/findings/recording_findings.hpp"
#include "editor/level/level_commands.hpp"
#include "editor/replay/replay.hpp"
#include "ui/keyed_list.hpp"
#include "ui/widgets.hpp"

namespace hitlens::app {
namespace {

enum class FindingsPage : std::uint8_t { findings, tests, problems };

struct FindingsPaneState {
  FindingsPage page = FindingsPage::findings;
  std::uint64_t identity = 0;
  /// The open groups, each by its first finding, which stays the same while new groups come in above it.
  std::set<std::size_t> open;
  std::optional<std::size_t> shown;  ///< The current finding, as of the last frame.
  bool on_heading = false;           ///< Whether it was reached by its group's heading.

  [[nodiscard]] bool is_open(const FindingGroup& group) const { return open.contains(group.findings[0]); }
};

void draw_findings_header(const Editor& editor, Ui& ui, const FindingList& list, FindingsPage& page) {
  using Tone = FindingList::Tone;
  std::vector<std::pair<FindingsPage, std::string>> pages;
  if (!list.tests.empty()) pages.emplace_back(FindingsPage::tests, "Tests");
  if (!list.problems.empty())
    pages.emplace_back(FindingsPage::problems, "Problems (" + std::to_string(list.problems.size()) + ")");
  if (std::ranges::none_of(pages, [&](const auto& one) { return one.first == page; }))
    page = FindingsPage::findings;

  const ImGuiStyle& style = ImGui::GetStyle();
  const auto width_of = [&](const char* label) {
    return ImGui::CalcTextSize(label).x + 2 * style.FramePadding.x;
  };
  float buttons = width_of("Export...");
  for (const auto& [which, label] : pages) buttons += width_of(label.c_str()) + style.ItemSpacing.x;
  ImGui::AlignTextToFramePadding();
  const std::string summary =
      shortened(list.summary, ImGui::GetContentRegionAvail().x - buttons - style.ItemSpacing.x);
  text(summary, list.tone == Tone::warning ? theme::warning
                : list.tone == Tone::clean ? theme::good
                                           : theme::text);
  if (summary != list.summary) tip(list.summary);
  align_right(buttons);
  for (const auto& [which, label] : pages) {
    if (toggle_button(ui, label, page == which)) page = page == which ? FindingsPage::findings : which;
    tip(which == FindingsPage::tests ? "How often each of the game's tests was wrong."
                                     : "What could not be read, and so was not judged.");
    ImGui::SameLine();
  }
  action_button(editor, ui, "export_audit", "Export...");
}

void draw_finding_cell(const std::string& content, Color color) {
  ImGui::TableNextColumn();
  text(shortened(printable(content), ImGui::GetContentRegionAvail().x), color);
}

void draw_fold_arrow(const Ui& ui, ImVec2 corner, bool open) {
  const float r = ui.px(4);
  const ImVec2 c{corner.x + r + ui.px(2), corner.y + ImGui::GetTextLineHeight() / 2};
  const auto at = [&](float along, float across) {
    return open ? ImVec2{c.x - across, c.y + along} : ImVec2{c.x + along, c.y + across};
  };
  ImGui::GetWindowDrawList()->AddTriangleFilled(at(-r * 0.6F, -r), at(r * 0.8F, 0), at(-r * 0.6F, r),
                                                packed(theme::muted));
}

/// The table of groups and findings, for one frame.
class FindingsTable {
 public:
  FindingsTable(Ui& ui, const FindingList& list, FindingsPaneState& state)
      : ui_(ui),
        list_(list),
        state_(state),
        rows_(list, [&](const FindingGroup& g) { return state.is_open(g); }) {
    if (list.current) selected_ = rows_.row_of(*list.current);
    if (selected_ && state.on_heading && rows_.at(*selected_).finding) --*selected_;
  }

  void draw(bool reveal) {
    if (!ImGui::BeginTable("audit", 3, ImGuiTableFlags_ScrollY)) return;
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, ui_.px(175));  // "ticks 35000 to 36000"
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, list_.subject_width);
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, 2.6F);
    KeyedList keyed{.name = "audit", .count = rows_.count(), .reveal = reveal ? selected_ : std::nullopt};
    keyed.draw_row = [this](int row) { draw_row(row); };
    keyed.is_selected = [this](int row) { return row == selected_ && rows_.at(row).finding; };
    keyed.go_to = [this](int row, bool) { go_to(row, ui_.keys == "Enter"); };
    keyed.open_menu = [this](int row, ImVec2) { go_to(row, true); };
    draw_keyed_list(ui_, keyed);
    ImGui::EndTable();
  }

 private:
  /// A heading leads to its first finding. With `folds`, an open one is folded instead.
  void go_to(int row, bool folds) {
    const auto [group, finding] = rows_.at(row);
    const std::size_t first = list_.groups[group].findings[0];
    if (!finding && folds && state_.open.erase(first) > 0) return;
    state_.open.insert(first);
    state_.on_heading = !finding;
    state_.shown = finding.value_or(first);
    ui_.post([go = list_.go_to, to = *state_.shown](Editor& e) { go(e, to); });
  }

  void draw_row(int row) {
    const auto [index, finding] = rows_.at(row);
    const FindingGroup& group = list_.groups[index];
    const FindingText words =
        finding ? list_.describe(*finding)
                : FindingText{group.rule + "  (" + std::to_string(group.findings.size()) + ")", group.subject,
                              group.remark};
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    if (!finding) ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, packed(theme::text.with_alpha(10)));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::SetCursorScreenPos({corner.x + ui_.px(finding ? 28 : 16), corner.y});
    if (text_row(row, words.place, row == selected_,
                 !finding && group.warning ? theme::warning : theme::text))
      go_to(row, true);
    ui_.mark(finding ? "audit finding " + std::to_string(*finding) : "audit group " + std::to_string(index));
    note_list_row(ui_, row);
    if (finding)
      tip(printable(words.subject + ", " + words.place) + "\n" + printable(words.message));
    else if (!state_.is_open(group))  // Or it would cover the rows that a click has just opened.
      tip((group.warning ? "A warning. " : "A note. ") + group.meaning);
    if (!finding) draw_fold_arrow(ui_, corner, state_.is_open(group));
    draw_finding_cell(words.subject, theme::text);
    draw_finding_cell(words.message, finding ? theme::text : theme::muted);
  }

  Ui& ui_;
  const FindingList& list_;
  FindingsPaneState& state_;
  FindingRows rows_;
  std::optional<int> selected_;
};

void draw_finding_list(const Editor& editor, Ui& ui, const FindingList& list) {
  auto& state = ui.state<FindingsPaneState>();
  if (state.identity != list.identity) state = {.identity = list.identity};
  // A finding that was reached from elsewhere, such as the timeline, is brought into view.
  const bool arrived = std::exchange(state.shown, list.current) != list.current && list.current;
  if (const auto group = arrived ? list.group_of(*list.current) : std::nullopt) {
    state.open.insert(list.groups[*group].findings[0]);
    state.on_heading = false;
  }
  draw_findings_header(editor, ui, list, state.page);
  if (state.page == FindingsPage::findings && !list.groups.empty())
    return FindingsTable(ui, list, state).draw(arrived);
  ImGui::BeginChild("page");
  if (state.page == FindingsPage::findings) hint(list.advice);
  if (state.page == FindingsPage::tests) fact_table("tests", list.tests);
  if (state.page == FindingsPage::problems) {
    for (const Diagnostic& problem : list.problems) wrapped(printable(problem), theme::warning);
  }
  ImGui::EndChild();
}

void draw_level_findings(const Editor& editor, Ui& ui, const AuditedLevel& audited) {
  struct Kept {
    std::uint64_t key = 0;
    FindingList list;
  };
  Kept& kept = ui.state<Kept>();
  const std::uint64_t key = key_of(audited.body.raster->id, audited.listed ? audited.listed->key : 0,
                                   audited.standing.key, audited.standing.state);
  if (std::exchange(kept.key, key) != key) kept.list = level_findings(audited);
  const auto& current = editor.view.level.current;
  kept.list.current = current && audited.listed && current->second == audited.listed->key
                          ? std::optional(current->first)
                          : std::nullopt;
  draw_level_audit_choices(editor, ui);
  draw_finding_list(editor, ui, kept.list);
}

}  // namespace

bool findings_tab_is_new(const Editor& editor, Ui& ui) {
  struct FrontedFile {
    fs::path file;
  };
  const fs::path file = editor.replay() != nullptr ? editor.replay()->recording().file()
                        : editor.level()           ? editor.level()->level->file
                                                   : fs::path();
  return std::exchange(ui.state<FrontedFile>().file, file) != file;
}

void draw_findings(const Editor& editor, Ui& ui) {
  if (editor.replay() != nullptr)
    draw_finding_list(editor, ui, ui.state<RecordingFindings>().of(*editor.replay()));
  if (editor.level()) draw_level_findings(editor, ui, *editor.level());
}

}  // namespace hitlens::app
