// The rows round the panes: the documents' tabs, the toolbars' shared parts, and the status bar.

#include <fmt/format.h>

#include <cmath>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "editor/stage/queries.hpp"
#include "ui/panes/panes.hpp"

namespace hitlens::app {

namespace {

struct StatusState {
  double idle_at = 0;
  std::string message;
  std::optional<Point> message_at;
};

void draw_progress(const Workspace& workspace, Ui& ui) {
  const Jobs::Status job = workspace.editor.exports.status().value_or(workspace.progress());
  text(job.label);
  ImGui::SameLine();
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2{});  // Or the button after it would sit lower.
  ImGui::ProgressBar(job.fraction, {ui.px(220), ImGui::GetTextLineHeight()}, "");
  ImGui::PopStyleVar();
  ImGui::SameLine();
  if (ImGui::SmallButton("Cancel")) ui.post([](Workspace& w) { w.editor.cancel_work(); });
  ui.mark("cancel work");
}

std::string zoom_text(double zoom) {
  const bool is_whole_part = zoom < 1 && number_text(1 / zoom, 1) == number_text(1 / zoom, 0);
  return is_whole_part ? "1/" + number_text(1 / zoom, 0) + "x" : number_text(zoom, 3) + "x";
}

/// "game/hitlens.json: 2 mistakes"
std::string project_label(const Project& project) {
  const std::string name = printable((project.folder.filename() / project.file.filename()).generic_string());
  if (!project.mistakes.empty()) return name + ": " + counted(std::ssize(project.mistakes), "mistake");
  return project.warnings.empty() ? name : name + ": " + counted(std::ssize(project.warnings), "warning");
}

void draw_project(const Project& project, Ui& ui, const std::string& label) {
  std::vector<Diagnostic> faults = project.mistakes;
  faults.insert(faults.end(), project.warnings.begin(), project.warnings.end());
  ui.fonts.need(label);
  text(label, !project.mistakes.empty() ? theme::error : faults.empty() ? theme::muted : theme::warning);
  ui.mark("project");
  tip("The project file is " + printable(full_path(project.file).string()) +
      (faults.empty() ? ""
                      : "\n\n" + printable(faults[0]) + "\nClick to see all. The rest of the file holds."));
  if (!faults.empty() && ImGui::IsItemClicked())
    ui.post([faults](Workspace& w) { w.prompts.tell("The project file has mistakes", faults); });
}

void draw_document_tab(const Workspace& tab, Ui& ui, std::size_t index, ImVec2 size) {
  const float cross = std::min(size.y, size.x / 2);
  const std::string name = tab.name();
  ui.fonts.need(name);
  ImGui::PushID(static_cast<int>(index));
  // By its place, since nothing else adds or closes a tab before the command runs.
  const auto post = [&](void (Editor::*act)(Workspace&)) {
    ui.post([act, index](Workspace& w) { (w.editor.*act)(*w.editor.tabs().at(index)); });
  };
  if (ImGui::InvisibleButton("tab", {size.x - cross, size.y})) post(&Editor::show_tab);
  if (ImGui::IsItemClicked(ImGuiMouseButton_Middle)) post(&Editor::ask_to_close);
  ui.mark(fmt::format("tab {}", index));
  tip(tab.file().empty() ? "Not saved yet" : printable(tab.file().string()));
  const ImVec2 corner = ImGui::GetItemRectMin();
  const bool is_hovered = ImGui::IsItemHovered();
  ImGui::SameLine(0, 0);
  if (ImGui::InvisibleButton("close", {cross, size.y})) post(&Editor::ask_to_close);
  ui.mark(fmt::format("close tab {}", index));
  tip("Close  (Ctrl+W)");
  ImGui::PopID();

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const bool is_front = &tab == &tab.editor.front();
  const ImVec2 end = ImGui::GetItemRectMax();
  const ImVec2 top{corner.x, corner.y + ui.px(2)};
  list.AddRectFilled(top, end,
                     packed(theme::panel.with_alpha(is_front     ? 255
                                                    : is_hovered ? 210
                                                                 : 130)),
                     ui.px(4), ImDrawFlags_RoundCornersTop);
  if (is_front) list.AddRectFilled(top, {end.x, top.y + ui.px(2)}, packed(theme::accent));
  const std::string mark = tab.unsaved() ? " *" : "";
  const std::string words =
      shortened(name, size.x - cross - ui.px(10) - ImGui::CalcTextSize(mark.c_str()).x) + mark;
  list.AddText({corner.x + ui.px(10), corner.y + ui.px(6)},
               packed(tab.unsaved() ? theme::warning
                      : is_front    ? theme::text
                                    : theme::muted),
               words.c_str());
  const ImVec2 c{end.x - cross / 2, corner.y + size.y / 2 + ui.px(1)};
  const float r = 3.5F * ui.scale;
  for (const float way : {-r, r})
    list.AddLine({c.x - r, c.y - way}, {c.x + r, c.y + way},
                 packed(ImGui::IsItemHovered() ? theme::text : theme::muted), ui.scale);
}

}  // namespace

void draw_document_tabs(const Workspace& workspace, Ui& ui) {
  const auto& tabs = workspace.editor.tabs();
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float gap = ui.px(2);
  // Tabs narrow until all are in view.
  const float most = std::max(std::min(ui.px(260), room.x / static_cast<float>(tabs.size()) - gap), 4.0F);
  for (std::size_t i = 0; i < tabs.size(); ++i) {
    if (i > 0) ImGui::SameLine(0, gap);
    const float wanted = ImGui::CalcTextSize((tabs[i]->name() + " *").c_str()).x + ui.px(12) + room.y;
    draw_document_tab(*tabs[i], ui, i, {std::floor(std::min(wanted, most)), room.y});
  }
}

void button_group(const Workspace& workspace, Ui& ui, const char* title, ActionButtons buttons,
                  float room_after) {
  ImGui::AlignTextToFramePadding();
  text(title, theme::muted);
  float gap = ui.px(7);
  for (const auto& [id, label] : buttons) {
    // In a narrow window the last ones are only in the menu.
    const float end = ImGui::GetItemRectMax().x + ImGui::CalcTextSize(label).x + ui.px(16);
    if (end + room_after > ImGui::GetWindowWidth()) break;
    ImGui::SameLine(0, std::exchange(gap, ui.px(2)));
    action_button(workspace, ui, id, label);
  }
  ImGui::SameLine(0, ui.px(16));
}

void draw_test_choice(const Workspace& workspace, Ui& ui) {
  button_group(workspace, ui, "Test",
               {{"test_boxes", "Boxes"}, {"test_pixels", "Pixels"}, {"test_both", "Both"}});
}

void draw_zoom(const Workspace& workspace, Ui& ui) {
  text(zoom_text(workspace.view.camera.zoom), theme::muted);
  ImGui::SameLine();
  action_button(workspace, ui, "fit", "Fit");
}

void draw_status_bar(const Workspace& workspace, Ui& ui) {
  auto& seen = ui.state<StatusState>();
  // Work that ends within a moment shows nothing, so that the bar does not flicker during a drag.
  if ((!workspace.busy() && !workspace.editor.exports.busy()) || seen.idle_at == 0)
    seen.idle_at = ImGui::GetTime();
  if (ImGui::GetTime() - seen.idle_at > 0.2) return draw_progress(workspace, ui);

  const bool unsaved = workspace.unsaved();
  const std::string state = unsaved ? "unsaved changes" : workspace.state_text();
  const Project* project = workspace.project();
  const std::string label = project != nullptr ? shortened(project_label(*project), ui.px(340)) : "";
  const float end_width = ImGui::CalcTextSize(state.c_str()).x +
                          (project != nullptr ? ImGui::CalcTextSize(label.c_str()).x + ui.px(20) : 0);
  // The pixel's words may be long and push the message out, so a new one has the line until the cursor moves.
  if (workspace.prompts.status != std::exchange(seen.message, workspace.prompts.status))
    seen.message_at = ui.hovered_pixel;
  if (ui.hovered_pixel != seen.message_at) seen.message_at.reset();
  const bool of_pixel = ui.hovered_pixel && !seen.message_at;
  const std::string line =
      (of_pixel ? describe_pixel(workspace.stage.evaluation(), *ui.hovered_pixel) : workspace.summary()) +
      "      " + printable(workspace.prompts.status);
  text(shortened(line, ImGui::GetContentRegionAvail().x - end_width - ui.px(24)),
       of_pixel ? theme::text : theme::muted);
  align_right(end_width);
  if (project != nullptr) {
    draw_project(*project, ui, label);
    ImGui::SameLine(0, ui.px(20));
  }
  text(state, unsaved ? theme::warning : theme::muted);
}

}  // namespace hitlens::app
