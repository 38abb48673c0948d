// The one Findings pane: a row for each cause, whatever was audited.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "ui/keyed_list.hpp"
#include "ui/panes/panes.hpp"
#include "ui/panes/role_rows.hpp"

namespace hitlens::app {

namespace {

enum class FindingsPage : std::uint8_t { findings, roles, tests, problems };
using FindingRowKind = FindingRows::Row::Kind;

struct FindingsPaneState {
  FindingsPage page = FindingsPage::findings;
  /// The open groups, by their rules and causes, so that they stay open while the audit changes.
  std::set<std::pair<const Rule*, std::string>> open;
  std::optional<std::size_t> shown;  ///< The current entry, as of the last frame.
  std::string shown_cause;           ///< Its group's, which changes with a role.
  bool on_heading = false;           ///< Whether it was reached by its group's heading.

  [[nodiscard]] bool is_open(const FindingGroup& group) const {
    return !open.empty() && open.contains({group.rule, group.cause});
  }
};

std::string rule_tip(const Rule& rule) {
  std::string words =
      fmt::format("{}\n\nWhy it matters: {}\n\nWhat to do: {}", rule.finds, rule.why, rule.fix);
  std::erase(words, '`');  // The texts are Markdown, for the manual.
  return words;
}

void draw_rule_switches(const Workspace& workspace, Ui& ui) {
  if (button(ui, "Rules")) ImGui::OpenPopup("rules");
  tip("Turn rules on and off for this tab.");
  if (!ImGui::BeginPopup("rules")) return;
  const RuleSettings settings = workspace.rules();
  for (const Rule* rule : workspace.own_rules()) {
    if (bool runs = settings.runs(*rule); ImGui::Checkbox(rule->name, &runs))
      ui.post([rule, runs](Workspace& w) { w.switch_rule(*rule, runs); });
    ui.mark(rule->name);
    tip(rule_tip(*rule));
  }
  ImGui::EndPopup();
}

const char* findings_page_tip(FindingsPage page) {
  if (page == FindingsPage::roles) return "What the game is taken to mean by each two layers that it tests.";
  return page == FindingsPage::tests
             ? "For each line of the game: how many tests were seen, judged and wrong."
             : "What could not be read or used, and so was not judged.";
}

void draw_findings_header(const Workspace& workspace, Ui& ui, const FindingList& list, FindingsPage& page) {
  using Tone = FindingList::Tone;
  std::vector<std::pair<FindingsPage, std::string>> pages;
  if (list.found && !list.found->roles.empty()) pages.emplace_back(FindingsPage::roles, "Roles");
  if (!list.tests.empty()) pages.emplace_back(FindingsPage::tests, "Tests");
  if (const std::size_t problems = list.problems.size() + (list.found ? list.found->problems.size() : 0);
      problems > 0)
    pages.emplace_back(FindingsPage::problems, fmt::format("Problems ({})", problems));
  if (std::ranges::none_of(pages, [&](const auto& one) { return one.first == page; }))
    page = FindingsPage::findings;

  const ImGuiStyle& style = ImGui::GetStyle();
  const auto width_of = [&](const char* label) {
    return ImGui::CalcTextSize(label).x + 2 * style.FramePadding.x;
  };
  float buttons = width_of("Rules") + style.ItemSpacing.x + width_of("Export...");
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
    tip(findings_page_tip(which));
    ImGui::SameLine();
  }
  draw_rule_switches(workspace, ui);
  ImGui::SameLine();
  action_button(workspace, ui, "export_audit", "Export...");
}

/// Continues a row with text from `x` to `end`, which are on the screen.
void draw_finding_cell(const std::string& content, Color color, float x, float end) {
  ImGui::SameLine();
  ImGui::SetCursorScreenPos({x, ImGui::GetCursorScreenPos().y});
  text(shortened(printable(content), end - x), color);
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
        found_(*list.found),
        state_(state),
        rows_(found_, [&](const FindingGroup& group) { return state.is_open(group); }) {
    if (list.current)
      selected_ = state.on_heading ? rows_.heading_of(*list.current) : rows_.row_of(*list.current);
  }

  void draw(bool reveal) {
    // One column, since a sentence about a recording takes the room of three cells.
    if (!ImGui::BeginTable("audit", 1, ImGuiTableFlags_ScrollY)) return;
    KeyedList keyed{.name = "audit", .count = rows_.count(), .reveal = reveal ? selected_ : std::nullopt};
    keyed.draw_row = [this](int row) { draw_row(row); };
    keyed.is_selected = [this](int row) {
      return row == selected_ && rows_.at(row).kind == FindingRowKind::entry;
    };
    keyed.go_to = [this](int row, bool) { go_to(row, ui_.keys == "Enter"); };
    keyed.open_menu = [this](int row, ImVec2) { go_to(row, true); };
    draw_keyed_list(ui_, keyed);
    ImGui::EndTable();
  }

 private:
  /// A heading leads to its first entry. With `folds`, an open one is folded instead.
  void go_to(int row, bool folds) {
    const FindingRows::Row at = rows_.at(row);
    const FindingGroup& group = found_.groups[at.group];
    if (at.kind == FindingRowKind::heading && folds && state_.open.erase({group.rule, group.cause}) > 0)
      return;
    state_.open.emplace(group.rule, group.cause);
    state_.on_heading = at.kind != FindingRowKind::entry;
    state_.shown = at.entry;
    state_.shown_cause = group.cause;
    ui_.post([entry = at.entry](Workspace& w) { w.go_to_finding(entry); });
  }

  void draw_remedy(std::size_t index) {
    const auto remedy = std::make_shared<const Remedy>(found_.groups[index].remedy.value());
    const std::string entry = json_line(remedy->entry);
    const std::string about = fmt::format(
        "If the game removes this colour, add this to \"art\" in {}:\n\n{}\n\nUndo takes it out again.",
        printable(remedy->project_file), entry);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ui_.px(16));
    if (small_button(ui_, fmt::format("remedy {}", index), fmt::format("Add to {}", project_file_name), true))
      ui_.post([remedy](Workspace& w) { w.apply_remedy(remedy->project_file, remedy->entry); });
    tip(about);
    draw_last_cells(false, "If it is meant", theme::muted, entry, theme::accent);
    tip(about);
  }

  /// Where the subject starts, on the screen. Ticks take less room than "missing-color-key  (100)".
  [[nodiscard]] float second_cell(bool is_in_ticks) const { return left_ + ui_.px(is_in_ticks ? 150 : 200); }

  void draw_last_cells(bool is_in_ticks, const std::string& subject, Color subject_color,
                       const std::string& message, Color message_color) const {
    const float second = second_cell(is_in_ticks);
    const float third = std::round(second + (right_ - second) * (is_in_ticks ? 0.34F : 0.27F));
    draw_finding_cell(subject, subject_color, second, third - ui_.px(10));
    draw_finding_cell(message, message_color, third, right_);
  }

  /// After a recording's sentence: its role, and the button that seeks a cure.
  void draw_role_and_cure(const FindingRows::Row& at, float role_x, float button_x) {
    const FindingGroup& group = found_.groups[at.group];
    draw_finding_cell(short_role_text(*group.role), theme::muted, role_x, button_x);
    if (!group.is_tunable) return;
    ImGui::SameLine();
    ImGui::SetCursorScreenPos({button_x, ImGui::GetCursorScreenPos().y});
    if (small_button(ui_, fmt::format("tune group {}", at.group), "Tune", group.counts.warnings > 0)) {
      ui_.post([entry = at.entry](Workspace& w) {
        w.go_to_finding(entry);
        run_action(w, "tune");
      });
    }
    tip("Find a hitbox that mends this, and see what else it would change.");
  }

  /// `heading` is the group, for its heading's row.
  void draw_tip(const FindingText& words, const FindingGroup* heading) const {
    if (heading == nullptr)
      tip(printable(words.subject.empty() ? words.place : words.subject + ", " + words.place) + "\n" +
          printable(words.message));
    else if (!state_.is_open(*heading))  // Or it would cover the rows that a click has just opened.
      tip(fmt::format("{}\n{}\n{}, a {}. {}", printable(words.message),
                      heading->role != nullptr ? role_reason_text(*heading->role) + "\n" : "",
                      heading->rule->name, heading->counts.warnings > 0 ? "warning" : "note",
                      rule_tip(*heading->rule)));
  }

  void draw_row(int row) {
    const FindingRows::Row at = rows_.at(row);
    const FindingGroup& group = found_.groups[at.group];
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    left_ = ImGui::GetCursorScreenPos().x;
    right_ = left_ + ImGui::GetContentRegionAvail().x;
    if (at.kind == FindingRowKind::remedy) return draw_remedy(at.group);
    if (at.kind == FindingRowKind::heading || at.kind == FindingRowKind::entry) return draw_words(row, at);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ui_.px(28));
    if (at.kind == FindingRowKind::role) return draw_role_reason(ui_, *group.role);
    draw_role_choice(ui_, *group.role, fmt::format("role {}", at.group));
  }

  void draw_words(int row, const FindingRows::Row& at) {
    const FindingGroup& group = found_.groups[at.group];
    const bool is_heading = at.kind == FindingRowKind::heading;
    const bool is_sentence = is_heading && group.role != nullptr;
    const bool warns = is_heading && group.counts.warnings > 0;
    const FindingText words = is_heading ? found_.text_of(group) : found_.text_of(found_.entries[at.entry]);
    for (const std::string* cell : {&words.place, &words.subject, &words.message}) ui_.fonts.need(*cell);
    if (is_heading) ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, packed(theme::text.with_alpha(10)));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float x = corner.x + ui_.px(is_heading ? 16 : 28);
    const float button_x = right_ - ImGui::CalcTextSize("Tune").x - ui_.px(16);
    const float role_x = button_x -
                         (is_sentence ? ImGui::CalcTextSize(short_role_text(*group.role).c_str()).x : 0) -
                         ui_.px(12);
    const float room = (is_sentence ? role_x : second_cell(group.role != nullptr)) - x - ui_.px(10);
    ImGui::SetCursorScreenPos({x, corner.y});
    if (text_row(row, shortened(printable(is_sentence ? words.message : words.place), room), row == selected_,
                 warns ? theme::warning : theme::text, is_sentence ? button_x - x - ui_.px(8) : 0))
      go_to(row, true);
    ui_.mark(is_heading ? fmt::format("audit group {}", at.group)
                        : fmt::format("audit finding {}", at.entry));
    note_list_row(ui_, row);
    if (ImGui::IsItemHovered()) draw_tip(words, is_heading ? &group : nullptr);
    if (is_heading) draw_fold_arrow(ui_, corner, state_.is_open(group));
    if (is_sentence) return draw_role_and_cure(at, role_x, button_x);
    draw_last_cells(group.role != nullptr, words.subject, theme::text, words.message,
                    is_heading ? theme::muted : theme::text);
  }

  Ui& ui_;
  const FoldedFindings& found_;
  FindingsPaneState& state_;
  FindingRows rows_;
  std::optional<int> selected_;
  float left_ = 0;  ///< The ends of a row, on the screen.
  float right_ = 0;
};

void draw_test_rows(Ui& ui, const std::vector<TestRow>& tests) {
  constexpr std::size_t most = 500;  // Wrapped lines cannot be clipped to those in view.
  if (!ImGui::BeginTable("tests", 5, ImGuiTableFlags_RowBg)) return;
  ImGui::TableSetupColumn("Test", ImGuiTableColumnFlags_WidthStretch, 1.8F);
  ImGui::TableSetupColumn("Seen", ImGuiTableColumnFlags_WidthFixed, ui.px(64));
  ImGui::TableSetupColumn("Judged", ImGuiTableColumnFlags_WidthFixed, ui.px(64));
  ImGui::TableSetupColumn("Wrong", ImGuiTableColumnFlags_WidthStretch, 2.2F);
  ImGui::TableSetupColumn("Not judged, and why", ImGuiTableColumnFlags_WidthStretch, 1.8F);
  ImGui::TableHeadersRow();
  for (std::size_t i = 0; i < std::min(tests.size(), most); ++i) {
    const TestRow& test = tests[i];
    const auto cell = [&](const std::string& content, Color color = theme::text) {
      ImGui::TableNextColumn();
      ui.fonts.need(content);
      wrapped(content, color);
    };
    cell(test.name);
    ui.mark("test " + test.name);
    cell(std::to_string(test.seen));
    cell(std::to_string(test.judged), test.judged < test.seen ? theme::warning : theme::text);
    cell(test.wrong);
    cell(test.not_judged);
  }
  ImGui::EndTable();
  if (tests.size() > most) hint(fmt::format("Export lists the other {}.", tests.size() - most));
}

void draw_problems(const FindingList& list) {
  constexpr std::size_t most = 200;  // Wrapped lines cannot be clipped to those in view.
  std::size_t count = 0;
  for (const auto* problems : {&list.problems, list.found ? &list.found->problems : nullptr}) {
    for (std::size_t i = 0; problems != nullptr && i < problems->size(); ++i) {
      if (++count <= most) wrapped(printable((*problems)[i]), theme::warning);
    }
  }
  if (count > most) hint(fmt::format("Export lists the other {}.", count - most));
}

}  // namespace

void draw_findings(const Workspace& workspace, Ui& ui) {
  const FindingList list = workspace.findings();
  auto& state = ui.state<FindingsPaneState>();
  // A finding that was reached from elsewhere, such as the track, is brought into view.
  const FindingGroup* group =
      list.current ? &list.found->groups[list.found->entries[*list.current].group] : nullptr;
  const bool is_other = std::exchange(state.shown, list.current) != list.current;
  const bool arrived = group != nullptr && (is_other || state.shown_cause != group->cause);
  if (arrived) {
    state.shown_cause = group->cause;
    state.open.emplace(group->rule, group->cause);
    state.on_heading = false;
  }
  draw_findings_header(workspace, ui, list, state.page);
  if (state.page == FindingsPage::findings && list.found && !list.found->groups.empty())
    return FindingsTable(ui, list, state).draw(arrived);
  ImGui::BeginChild("page");
  if (state.page == FindingsPage::findings) hint(list.advice);
  if (list.gave_up) action_button(workspace, ui, "retry", "Try Again");
  if (state.page == FindingsPage::roles) draw_roles(ui, list.found->roles);
  if (state.page == FindingsPage::tests) draw_test_rows(ui, list.tests);
  if (state.page == FindingsPage::problems) draw_problems(list);
  ImGui::EndChild();
}

}  // namespace hitlens::app
