// Messages, questions and the About box.

#include <optional>
#include <string>
#include <string_view>

#include "io/installation.hpp"
#include "ui/panes/panes.hpp"

namespace hitlens::app {
namespace {

struct QuestionKeysState {
  std::size_t current = 0;  ///< The choice that Enter takes.
  std::string asked;        ///< The question that it is for.
};

/// The choice that the arrows, Tab, Home or End lead to.
std::size_t choice_after_key(std::string_view keys, std::size_t current, std::size_t count) {
  if (keys == "Right" || keys == "Down" || keys == "Tab") return (current + 1) % count;
  if (keys == "Left" || keys == "Up" || keys == "Shift+Tab") return (current + count - 1) % count;
  return keys == "Home" ? 0 : keys == "End" ? count - 1 : std::min(current, count - 1);
}

}  // namespace

void draw_question(const Workspace& workspace, Ui& ui) {
  const bool wanted = !workspace.prompts.questions.empty();
  const Question question = wanted ? workspace.prompts.questions.front() : Question{};
  auto& state = ui.state<QuestionKeysState>();
  if (const std::string asked = question.title + question.text; asked != state.asked) state = {0, asked};
  if (!begin_dialog(ui, "question", wanted, question.title, {500, 0})) return;
  ui.fonts.need(question.text);
  const float height = ImGui::CalcTextSize(question.text.c_str(), nullptr, false, ui.px(450)).y;
  ImGui::BeginChild("text", {0, std::min(height + ui.px(8), ui.px(320))});
  wrapped(question.text);
  ImGui::EndChild();

  std::optional<std::size_t> answer;
  state.current = choice_after_key(ui.keys, state.current, question.choices.size());
  for (std::size_t i = 0; i < question.choices.size(); ++i) {
    if (i > 0) ImGui::SameLine();
    if (i == state.current ? toggle_button(ui, question.choices[i].label, true)
                           : button(ui, question.choices[i].label))
      answer = i;
  }
  if (ui.keys == "Enter") answer = state.current;
  if (ui.keys == "Escape") answer = question.on_escape;
  ui.keys.clear();
  if (answer) state = {};
  if (answer) ui.post([choice = *answer](Workspace& w) { w.editor.answer(choice); });
  ImGui::EndPopup();
}

void draw_about(const Workspace& workspace, Ui& ui) {
  if (!begin_dialog(ui, "about", workspace.prompts.window_request == WindowRequest::about,
                    std::string("hitlens ") + program_version(), {400, 0}))
    return;
  wrapped("A visual debugger for sprite collisions, under the MIT licence.");
  hint(std::string("Built with Dear ImGui ") + ImGui::GetVersion() + " and SDL2.");
  if (button(ui, "Close") || ui.keys == "Escape" || ui.keys == "Enter") ui.post(clear_window_request);
  ImGui::EndPopup();
}

}  // namespace hitlens::app
