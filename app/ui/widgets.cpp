#include "ui/widgets.hpp"

#include <imgui_internal.h>

#include <optional>

#include "art/report/palette.hpp"
#include "backend/imgui_bridge.hpp"
#include "base/text.hpp"
#include "ui/keyed_list.hpp"

namespace hitlens::app {

void text(std::string_view content, Color color) {
  ImGui::PushStyleColor(ImGuiCol_Text, packed(color));
  const char* start = content.empty() ? "" : content.data();
  ImGui::TextUnformatted(start, start + content.size());
  ImGui::PopStyleColor();
}

/// Dear ImGui would break a line after any point, also that of 31.1. It is left only the words that are wider
/// than a line.
static void wrap_within(float width, std::string_view content, Color color) {
  const auto fits = [&](std::string_view line) {
    return ImGui::CalcTextSize(line.data(), line.data() + line.size()).x <= width;
  };
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
  text(broken_at_spaces(content, fits), color);
  ImGui::PopTextWrapPos();
}

void wrapped(std::string_view content, Color color) {
  wrap_within(ImGui::GetContentRegionAvail().x, content, color);
}

void bold(Ui& ui, std::string_view content, Color color) {
  bridge::push_font(ui.fonts.bold());
  text(content, color);
  ImGui::PopFont();
}

std::string shortened(std::string content, float width) {
  if (ImGui::CalcTextSize(content.c_str()).x <= width) return content;
  const char* left_out = nullptr;
  ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), width - ImGui::CalcTextSize("...").x, 0,
                                  content.c_str(), nullptr, &left_out);
  return content.erase(left_out - content.c_str()) + "...";
}

void tip(std::string_view content) {
  if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsMouseDown(0)) return;
  ImGui::BeginTooltip();
  wrap_within(ImGui::GetFontSize() * 26, content, theme::text);
  ImGui::EndTooltip();
}

void align_right(float width) {
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x - width));
}

void same_line_if_fits(const std::string& label) {
  next_in_row(ImGui::CalcTextSize(label.c_str()).x + 2 * ImGui::GetStyle().FramePadding.x);
}

bool button(Ui& ui, const std::string& label, bool enabled) {
  ImGui::BeginDisabled(!enabled);
  const bool pressed = ImGui::Button(label.c_str());
  ImGui::EndDisabled();
  ui.mark(label);
  return pressed;
}

bool toggle_button(Ui& ui, const std::string& label, bool on) {
  ImGui::PushStyleColor(ImGuiCol_Button,
                        on ? packed(theme::accent.with_alpha(95)) : ImGui::GetColorU32(ImGuiCol_Button));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, on ? packed(theme::accent.with_alpha(125))
                                                   : ImGui::GetColorU32(ImGuiCol_ButtonHovered));
  ImGui::PushStyleColor(ImGuiCol_Text, packed(theme::text.with_alpha(on ? 255 : 205)));
  const bool pressed = button(ui, label);
  ImGui::PopStyleColor(3);
  return pressed;
}

bool small_button(Ui& ui, const std::string& name, const std::string& label, bool stands_out) {
  const float padding = ImGui::GetStyle().FramePadding.x;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::PushID(name.c_str());
  ImGui::PushStyleColor(ImGuiCol_Button, stands_out ? packed(theme::accent.with_alpha(95))
                                                    : ImGui::GetColorU32(ImGuiCol_Button));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2{padding, 0});
  const bool pressed =
      ImGui::Button("", {ImGui::CalcTextSize(label.c_str()).x + 2 * padding, ImGui::GetTextLineHeight()});
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  ImGui::PopID();
  ImGui::GetWindowDrawList()->AddText({corner.x + padding, corner.y}, packed(theme::text), label.c_str());
  ui.mark(name);
  return pressed;
}

void action_button(const Workspace& workspace, Ui& ui, std::string_view id, const std::string& label) {
  const Action* found = find_action(workspace, id);
  if (found == nullptr) return;
  const Action& entry = *found;
  const std::string unique = label + "##" + entry.id;
  ImGui::BeginDisabled(!entry.is_enabled());
  const bool pressed = entry.checked ? toggle_button(ui, unique, entry.checked()) : button(ui, unique);
  ImGui::EndDisabled();
  ui.mark(entry.id);
  tip(entry.shortcuts.empty() ? entry.label : entry.label + "  (" + entry.main_shortcut() + ")");
  if (pressed) ui.post_action(entry.id);
}

void draw_why_absent(const Workspace& workspace, Ui& ui, const AnalysisStatus& analysis) {
  wrapped(analysis.why_absent(),
          analysis.state == AnalysisStatus::State::failed ? theme::error : theme::muted);
  if (analysis.gave_up()) action_button(workspace, ui, "retry", "Try Again");
}

bool text_row(int id, std::string_view content, bool selected, Color color, float width) {
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const std::string shown =
      shortened(printable(content), width > 0 ? width : ImGui::GetContentRegionAvail().x);
  ImGui::PushID(id);
  const ImGuiSelectableFlags span = width > 0 ? 0 : ImGuiSelectableFlags_SpanAllColumns;
  const bool clicked = ImGui::Selectable(
      "##row", selected, ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups | span,
      {width, 0});
  ImGui::PopID();
  ImGui::GetWindowDrawList()->AddText(start, packed(color), shown.c_str());
  return clicked;
}

bool choose(const char* id, int& index, const std::vector<std::string>& choices) {
  const bool known = index >= 0 && index < std::ssize(choices);
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const std::string shown = shortened(known ? printable(choices[index]) : "",
                                      ImGui::CalcItemWidth() - ImGui::GetFrameHeight() - padding.x);
  ImDrawList* list = ImGui::GetWindowDrawList();
  const bool open = ImGui::BeginCombo(id, "");
  list->AddText({start.x + padding.x, start.y + padding.y}, packed(theme::text), shown.c_str());
  if (!open) return false;
  const std::optional<int> chosen = draw_drop_down_rows(choices, index);
  if (chosen) ImGui::CloseCurrentPopup();
  index = chosen.value_or(index);
  ImGui::EndCombo();
  return chosen.has_value();
}

void fact_table(const char* id, const std::vector<Fact>& facts) {
  if (facts.empty() || !ImGui::BeginTable(id, 2, ImGuiTableFlags_SizingStretchSame)) return;
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, 0.4F);
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, 0.6F);
  for (const Fact& fact : facts) {
    ImGui::TableNextColumn();
    text(shortened(printable(fact.label), ImGui::GetContentRegionAvail().x), theme::muted);
    ImGui::TableNextColumn();
    wrapped(fact.value);
  }
  ImGui::EndTable();
}

void form_row(Ui& ui, const char* label) {
  ImGui::AlignTextToFramePadding();
  text(label, theme::muted);
  ImGui::SameLine(ui.px(92));
  ImGui::SetNextItemWidth(-FLT_MIN);
}

bool begin_dialog(Ui& ui, const char* id, bool wanted, std::string_view title, ImVec2 size) {
  if (wanted && !ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
  if (!ImGui::IsPopupOpen(id)) return false;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(ui.px(size.x), screen.x - 20), std::min(ui.px(size.y), screen.y - 20)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{ui.px(16), ui.px(14)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ui.px(8));
  const bool open = ImGui::BeginPopupModal(id, nullptr,
                                           ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                               ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings);
  ImGui::PopStyleVar(2);
  if (!open) return false;
  if (!wanted) {
    ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return false;
  }
  ImGui::GetCurrentContext()->DimBgRatio = 1;  // No fade: the window may sleep before it would end.
  ui.fonts.need(title);
  bold(ui, title);
  ImGui::Spacing();
  return true;
}

bool close_open_menu() {
  const auto& open = ImGui::GetCurrentContext()->OpenPopupStack;
  if (open.empty() || open.back().Window == nullptr ||
      (open.back().Window->Flags & ImGuiWindowFlags_Modal) != 0)
    return false;
  ImGui::ClosePopupToLevel(open.size() - 1, true);
  return true;
}

void next_in_row(float width) {
  ImGui::SameLine();
  if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
  ImGui::SetNextItemWidth(width);
}

std::pair<const char*, Color> shown_verdict(Verdict verdict, const Body& a, const Body& b) {
  return {pair_verdict_label(verdict, a, b),
          palette::of(clear_of_level(verdict, a, b) ? Verdict::apart : verdict)};
}

void action_row(const Workspace& workspace, Ui& ui, ActionButtons buttons) {
  for (const auto& [id, label] : buttons) {
    if (find_action(workspace, id) == nullptr) continue;
    same_line_if_fits(label);
    action_button(workspace, ui, id, label);
  }
}

}  // namespace hitlens::app
