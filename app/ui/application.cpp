#include "ui/application.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "backend/system_clipboard.hpp"
#include "base/text.hpp"
#include "editor/open.hpp"
#include "editor/text_clipboard.hpp"
#include "ui/context_menu.hpp"
#include "ui/keyed_list.hpp"
#include "ui/panes/panes.hpp"

namespace hitlens::app {

Application::Application(const fs::path& preferences_folder, float scale, const ProjectChoice& project)
    : window(1280, 720, scale), editor(preferences_folder, project), layout_(preferences_folder) {
  text_clipboard() = {read_system_clipboard, write_system_clipboard};
}

void Application::take_keys(const FrameInput& input) {
  ui.keys = input.keys;
  // Dear ImGui would go round its own windows on Ctrl+Tab.
  ImGui::GetCurrentContext()->NavWindowingTarget = ImGui::GetCurrentContext()->NavWindowingTargetAnim =
      nullptr;
  if (route_list_keys(editor.front(), ui)) return ui.keys.clear();
  if (input.keys.empty() && !input.close) return;
  if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
    if (input.keys == "Escape" && close_open_menu()) ui.keys.clear();
  } else if (!ImGui::GetIO().WantTextInput) {
    if (run_shortcut(editor.front(), input.keys, input.key_is_held)) ui.keys.clear();
  } else if (input.keys == "Ctrl+S" || input.close) {
    ImGui::ClearActiveID();  // The field hands in what was typed as it is drawn, before the save.
    save_after_panes_ = !input.close;
  }
}

void Application::take_requests(const FrameInput& input) {
  if (std::exchange(save_after_panes_, false) && editor.prompts.questions.empty())
    run_action(editor.front(), "save");
  if (!input.dropped.empty()) {
    const Workspace* before = &editor.front();
    drop_files(editor, input.dropped,
               ui.hovered_pixel ? std::optional(vec_of(*ui.hovered_pixel)) : std::nullopt);
    editor.front().refresh();
    // The new tab would never draw a menu or a dialog of the old one, which would then block all input.
    if (&editor.front() != before && ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup))
      ImGui::ClosePopupToLevel(0, true);
  }
  if (input.close && editor.prompts.questions.empty()) {
    editor.prompts.file_request.reset();
    run_action(editor.front(), "quit");
  }
  if (editor.prompts.window_request == WindowRequest::reset_layout) {
    editor.prompts.window_request = WindowRequest::none;
    layout_.reset();
  }
}

void Application::need_letters(const Workspace& workspace) {
  ui.fonts.need(editor.prompts.status);
  const std::uint64_t shown = key_of(workspace.id, workspace.stage.content_revision());
  if (workspace.mouse.pressed() || std::exchange(lettered_, shown) == shown) return;
  const Evaluation& evaluation = workspace.stage.evaluation();
  for (const std::string& name : evaluation.names()) ui.fonts.need(name);
  for (const Body& body : evaluation.bodies) ui.fonts.need(body.raster->source.appearance.asset.path);
}

void Application::build_frame() {
  ui.scale = window.scale();
  if (ui.scale != std::exchange(styled_scale_, ui.scale)) apply_theme(ui.scale);
  need_letters(editor.front());
  ui.fonts.update(ui.scale, window.density());
  const FrameInput input = window.begin_frame();
  ui.use_front_tab(editor);
  take_keys(input);
  editor.poll();

  // The whole frame is of this tab, even if a click in it goes to another.
  Workspace& shown = editor.front();
  ui.use_front_tab(editor);
  shown.view.handle_reach = ui.px(8);
  constexpr double longest_step = 0.1;  // In seconds. After a hitch an animation goes on from where it was.
  shown.advance(std::min<double>(ImGui::GetIO().DeltaTime, longest_step));
  shown.refresh();
  layout_.draw(shown, ui);
  take_requests(input);
  for (const auto dialog : {draw_context_menu, draw_file_picker, draw_action_palette, draw_shortcut_sheet,
                            draw_about, draw_question}) {
    dialog(shown, ui);
    ui.run_posted(shown);
  }
  window.set_title(editor.title());
  ImGui::Render();
}

void Application::present(Image* capture) {
  window.present(capture);
  ui.textures.end_frame();
}

void Application::run() {
  constexpr int settling_frames = 4;  // Dear ImGui lays some things out over several frames.
  constexpr int tick_ms = 250;        // How often files are looked at, and so how long the window sleeps.
  constexpr int frame_ms = 15;
  int frames_left = settling_frames;
  Uint64 next_watch = 0;
  while (!editor.has_quit()) {
    const bool moving = editor.busy() || editor.front().moving();
    if (window.wait(frames_left > 0 ? 0 : moving ? frame_ms : tick_ms)) frames_left = settling_frames;
    if (SDL_GetTicks64() >= next_watch) {
      next_watch = SDL_GetTicks64() + tick_ms - 10;  // A sleep that ends a little early must still count.
      if (editor.watch_files()) frames_left = settling_frames;
    }
    if (editor.poll()) frames_left = settling_frames;
    if (moving) frames_left = std::max(frames_left, 1);
    if (frames_left == 0) continue;
    build_frame();
    present();
    if (!ui.fonts.stale() && !ui.textures.is_filling()) --frames_left;
  }
}

int run_window(const std::vector<fs::path>& files, const ProjectChoice& project) {
  const char* forced = SDL_getenv("HITLENS_SCALE");
  const double scale = std::clamp(parse_number(forced != nullptr ? forced : "").value_or(0), 0.0, 4.0);
  Application application(preferences_folder(), scale >= 0.5 ? static_cast<float>(scale) : 0, project);
  open_at_start(application.editor, files);
  application.run();
  return 0;
}

}  // namespace hitlens::app
