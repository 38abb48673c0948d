// The toolbar and the status bar.
#include "base/text.hpp"
#include "editor/pixel_text.hpp"
#include "editor/session/scene_files.hpp"
#include "editor/sheet/sheet_commands.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets.hpp"

namespace hitlens::app {
namespace {

void button_group(const Editor& editor, Ui& ui, const char* title,
                  std::initializer_list<std::pair<const char*, const char*>> buttons, float room_after = 0) {
  ImGui::AlignTextToFramePadding();
  text(title, theme::muted);
  float gap = ui.px(7);
  for (const auto& [id, label] : buttons) {
    // In a narrow window the last ones are only in the menu.
    const float end = ImGui::GetItemRectMax().x + ImGui::CalcTextSize(label).x + ui.px(16);
    if (end + room_after > ImGui::GetWindowWidth()) break;
    ImGui::SameLine(0, std::exchange(gap, ui.px(2)));
    action_button(editor, ui, id, label);
  }
  ImGui::SameLine(0, ui.px(16));
}

struct StatusState {
  double idle_at = 0;
  std::string message;
  std::optional<Point> message_at;
};

void draw_progress(const Editor& editor, Ui& ui) {
  auto job = editor.jobs.status();
  if (!job && editor.sheet() != nullptr && editor.sheet()->busy())
    job = Jobs::Status{"Reading the folder", editor.sheet()->progress()};
  text(job ? job->label : "Loading art");
  ImGui::SameLine();
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2{});  // Or the button after it would sit lower.
  ImGui::ProgressBar(job ? job->fraction : editor.session.assets().progress(),
                     {ui.px(220), ImGui::GetTextLineHeight()}, "");
  ImGui::PopStyleVar();
  ImGui::SameLine();
  if (ImGui::SmallButton("Cancel")) ui.post(&Editor::cancel_work);
  ui.mark("cancel work");
}

void draw_sheet_status(const Editor& editor, Ui& ui) {
  if (!has_unsaved_hitboxes(editor.session)) {
    const std::string& message = editor.prompts.status;
    return text(message.empty() ? "Click, Ctrl+click or Shift+click to select. Double-click to edit."
                                : printable(message),
                theme::muted);
  }
  text("Your hitbox edits are not saved, so the sheet and its report lack them.", theme::warning);
  ImGui::SameLine();
  if (ImGui::SmallButton("Save Hitboxes")) ui.post_action("save_hitboxes");
  ui.mark("sheet save");
}

std::string zoom_text(double zoom) {
  const bool is_whole_part = zoom < 1 && number_text(1 / zoom, 1) == number_text(1 / zoom, 0);
  return is_whole_part ? "1/" + number_text(1 / zoom, 0) + "x" : number_text(zoom, 3) + "x";
}

}  // namespace

void draw_toolbar(const Editor& editor, Ui& ui) {
  button_group(editor, ui, "Test",
               {{"test_boxes", "Boxes"}, {"test_pixels", "Pixels"}, {"test_both", "Both"}});

  text("Threshold", theme::muted);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(std::clamp(ImGui::GetWindowWidth() - ui.px(1080), ui.px(80), ui.px(200)));
  int threshold = editor.session.scene().rules.alpha_threshold;
  if (ImGui::SliderInt("##threshold", &threshold, 1, 255, "%d", ImGuiSliderFlags_AlwaysClamp))
    ui.post([threshold](Editor& e) { e.session.document.edit().rules.set_threshold(threshold); });
  ui.commit_when_released("Threshold");
  ui.mark("threshold");
  tip("A pixel is solid when its alpha is at least this. Ctrl+click to type a value.");
  ImGui::SameLine(0, ui.px(16));

  button_group(editor, ui, "Show",
               {{"show_boxes", "Boxes"},
                {"show_tight", "Tight"},
                {"show_masks", "Masks"},
                {"show_intersection", "Intersection"},
                {"show_overlap", "Overlap"},
                {"show_contact_map", "Contact map"}},
               ui.px(205));
  button_group(editor, ui, "Drag", {{"solid_drag", "Solid"}});
  text(zoom_text(editor.view.camera.zoom), theme::muted);
  ImGui::SameLine();
  action_button(editor, ui, "fit", "Fit");
}

void draw_status_bar(const Editor& editor, Ui& ui) {
  // Work that ends within a moment shows nothing, so that the bar does not flicker during a drag.
  double& idle_at = ui.state<StatusState>().idle_at;
  if (!editor.busy() || idle_at == 0) idle_at = ImGui::GetTime();
  if (ImGui::GetTime() - idle_at > 0.2) return draw_progress(editor, ui);
  if (sheet_shows(editor)) return draw_sheet_status(editor, ui);
  const bool unsaved = editor.session.unsaved();
  const std::string state = unsaved                              ? "unsaved changes"
                            : editor.replay() != nullptr         ? "recording"
                            : editor.session.origin.is_demo      ? "demo"
                            : editor.session.origin.file.empty() ? "new"
                                                                 : "saved";
  const float state_width = ImGui::CalcTextSize(state.c_str()).x;
  // The pixel's words may be long and push the message out, so a new one has the line until the cursor moves.
  auto& seen = ui.state<StatusState>();
  if (editor.prompts.status != std::exchange(seen.message, editor.prompts.status))
    seen.message_at = ui.hovered_pixel;
  if (ui.hovered_pixel != seen.message_at) seen.message_at.reset();
  const bool of_pixel = ui.hovered_pixel && !seen.message_at;
  const std::string line = (of_pixel ? describe_pixel(editor.session.evaluation(), *ui.hovered_pixel)
                                     : summary_text(editor.session.evaluation())) +
                           "      " + printable(editor.prompts.status);
  text(shortened(line, ImGui::GetContentRegionAvail().x - state_width - ui.px(24)),
       of_pixel ? theme::text : theme::muted);
  align_right(state_width);
  text(state, unsaved ? theme::warning : theme::muted);
}

}  // namespace hitlens::app
