// Small pieces that several panes use. Users' text never becomes a format string or an ImGui label.
#pragma once

#include <imgui.h>
#include <imgui_stdlib.h>

#include <string>
#include <string_view>
#include <vector>

#include "collision/pair_text.hpp"
#include "ui/theme.hpp"
#include "ui/ui.hpp"

namespace hitlens::app {

void text(std::string_view content, Color color = theme::text);
void wrapped(std::string_view content, Color color = theme::text);
void bold(Ui& ui, std::string_view content, Color color = theme::text);
/// What an empty pane says.
inline void hint(std::string_view content) { wrapped(content, theme::muted); }
/// Cuts text that is wider than `width` short, with dots.
std::string shortened(std::string content, float width);
/// A tooltip for the last item.
void tip(std::string_view content);
/// Continues the line so that an item of this width ends at the right edge.
void align_right(float width);
/// Continues the line if a button with this label still fits on it.
void same_line_if_fits(const std::string& label);

/// A button that tests find by its label.
bool button(Ui& ui, const std::string& label, bool enabled = true);
/// A button that looks pressed while `on`.
bool toggle_button(Ui& ui, const std::string& label, bool on);
/// A button as high as a line of text, which may show any text. Tests find it by `name`.
bool small_button(Ui& ui, const std::string& name, const std::string& label, bool stands_out);
/// A button for an entry of the action table, with its state and its shortcut. It draws nothing for an
/// action that the workspace lacks.
void action_button(const Workspace& workspace, Ui& ui, std::string_view id, const std::string& label);
/// Each is an action's id, and the label of its button.
using ActionButtons = std::initializer_list<std::pair<const char*, const char*>>;
/// Continues the line with such buttons, and goes on to the next where it is full.
void action_row(const Workspace& workspace, Ui& ui, ActionButtons buttons);
/// Says why an analysis has no value, with a button to try again if it failed or was cancelled.
void draw_why_absent(const Workspace& workspace, Ui& ui, const AnalysisStatus& analysis);
/// A selectable row that shows any text.
bool text_row(int id, std::string_view content, bool selected, Color color = theme::text, float width = 0);
/// A drop-down list. Gives whether the user chose.
bool choose(const char* id, int& index, const std::vector<std::string>& choices);
void fact_table(const char* id, const std::vector<Fact>& facts);
/// Starts a row of a form: the label, then room for one full-width widget.
void form_row(Ui& ui, const char* label);

/// Begins a centred dialog while `wanted`. When it gives true, end with ImGui::EndPopup().
bool begin_dialog(Ui& ui, const char* id, bool wanted, std::string_view title, ImVec2 size);

/// A verdict's label and colour.
std::pair<const char*, Color> shown_verdict(Verdict verdict, const Body& a, const Body& b);

/// Calls `row(i)` for the rows in view only, and gives a row's height.
template <class Row>
float clipped_rows(std::size_t count, const Row& row) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count));
  float height = ImGui::GetTextLineHeightWithSpacing();
  while (clipper.Step()) {
    if (clipper.ItemsHeight > 0) height = clipper.ItemsHeight;
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) row(i);
  }
  return height;
}

/// Closes the innermost menu or drop-down, and gives whether one was open.
bool close_open_menu();
/// Makes the next widget `width` wide, on the same line if there is room.
void next_in_row(float width);

}  // namespace hitlens::app
