#include "ui/application.hpp"

#include <imgui_internal.h>

#include "backend/system_clipboard.hpp"
#include "base/text.hpp"
#include "editor/actions.hpp"
#include "editor/replay/replay.hpp"
#include "editor/session/autosave.hpp"
#include "editor/session/disk_sync.hpp"
#include "editor/session/scene_files.hpp"
#include "editor/session/sprite_clipboard.hpp"
#include "editor/timeline.hpp"
#include "ui/context_menu.hpp"
#include "ui/keyed_list.hpp"
#include "ui/panels/panels.hpp"
#include "ui/theme.hpp"
#include "ui/widgets.hpp"

namespace hitlens::app {

Application::Application(const fs::path& preferences_folder, float scale)
    : window(1280, 720, scale), editor(preferences_folder), layout_(preferences_folder) {
  text_clipboard() = {read_system_clipboard, write_system_clipboard};
}

void Application::take_keys(const FrameInput& input) {
  ui.keys = input.keys;
  if (route_list_keys(editor, ui)) return ui.keys.clear();
  if (input.keys.empty() && !input.close) return;
  if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
    if (input.keys == "Escape" && close_open_menu()) ui.keys.clear();
  } else if (!ImGui::GetIO().WantTextInput) {
    if (run_shortcut(editor, input.keys, input.key_is_held)) ui.keys.clear();
  } else if (input.keys == "Ctrl+S" || input.close) {
    ImGui::ClearActiveID();  // The field hands in what was typed as it is drawn, before the scene is saved.
    save_after_panels_ = !input.close;
  }
}

void Application::take_requests(const FrameInput& input) {
  if (std::exchange(save_after_panels_, false) && editor.prompts.questions.empty())
    run_action(editor, "save");
  if (!input.dropped.empty()) {
    open_files(editor, input.dropped,
               ui.hovered_pixel ? std::optional(vec_of(*ui.hovered_pixel)) : std::nullopt);
    editor.refresh();
  }
  if (input.close && editor.prompts.questions.empty()) {
    editor.prompts.file_request.reset();
    run_action(editor, "quit");
  }
  if (editor.prompts.window_request == WindowRequest::reset_layout) {
    editor.prompts.window_request = WindowRequest::none;
    layout_.reset();
  }
}

void Application::build_frame() {
  ui.scale = window.scale();
  if (ui.scale != std::exchange(styled_scale_, ui.scale)) apply_theme(ui.scale);
  if (!editor.tools.pressed() && editor.session.document.revision() !=
                                     std::exchange(named_revision_, editor.session.document.revision())) {
    for (const Sprite& sprite : editor.session.scene().sprites) {
      ui.fonts.need(sprite.name);
      ui.fonts.need(sprite.appearance.asset.path);
    }
  }
  editor.view.handle_reach = ui.px(8);
  ui.fonts.need(editor.prompts.status);
  ui.fonts.update(ui.scale, window.density());

  const FrameInput input = window.begin_frame();
  take_keys(input);
  editor.poll();
  constexpr double longest_step_ms = 100;  // After a hitch the animation goes on from where it was.
  const double step_ms = std::min(ImGui::GetIO().DeltaTime * 1000.0, longest_step_ms);
  editor.timeline.advance(step_ms);
  if (Replay* replay = editor.replay()) replay->advance(step_ms / 1000);
  editor.refresh();
  layout_.draw(editor, ui);
  draw_context_menu(editor, ui);
  ui.run_posted(editor);
  take_requests(input);
  for (const auto dialog :
       {draw_file_picker, draw_slicer, draw_action_palette, draw_shortcut_sheet, draw_about, draw_question}) {
    dialog(editor, ui);
    ui.run_posted(editor);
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
    const bool moving = editor.busy() || editor.timeline.playing() ||
                        (editor.replay() != nullptr && editor.replay()->moving());
    if (window.wait(frames_left > 0 ? 0 : moving ? frame_ms : tick_ms)) frames_left = settling_frames;
    if (SDL_GetTicks64() >= next_watch) {
      next_watch = SDL_GetTicks64() + tick_ms - 10;  // A sleep that ends a little early must still count.
      if (sync_with_disk(editor)) frames_left = settling_frames;
      if (autosave(editor.session, editor.recovery, editor.prompts)) frames_left = settling_frames;
    }
    if (editor.poll()) frames_left = settling_frames;
    if (moving) frames_left = std::max(frames_left, 1);
    if (frames_left == 0) continue;
    build_frame();
    present();
    if (!ui.fonts.stale()) --frames_left;
  }
}

int run_window(const std::vector<fs::path>& files, const ProjectChoice& project) {
  const char* forced = SDL_getenv("HITLENS_SCALE");
  const double scale = std::clamp(parse_number(forced != nullptr ? forced : "").value_or(0), 0.0, 4.0);
  Application application(preferences_folder(), scale >= 0.5 ? static_cast<float>(scale) : 0);
  application.editor.session.assets().use_project(ProjectFinder(project).art_settings_in({}));
  open_at_start(application.editor, files);
  application.run();
  return 0;
}

}  // namespace hitlens::app
