// The controls of a recording, under the canvas.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "editor/workspaces/replay/replay_commands.hpp"
#include "ui/panes/panes.hpp"
#include "ui/workspaces/replay/replay_panes.hpp"

namespace hitlens::app {
namespace {

/// Buttons that stand close together, after their title.
void replay_buttons(const ReplayWorkspace& replay, Ui& ui, const char* title,
                    std::initializer_list<std::pair<const char*, const char*>> buttons) {
  ImGui::AlignTextToFramePadding();
  text(title, theme::muted);
  float gap = ui.px(6);
  for (const auto& [id, label] : buttons) {
    ImGui::SameLine(0, std::exchange(gap, ui.px(2)));
    action_button(replay, ui, id, label);
  }
}

void draw_replay_speed(const ReplayWorkspace& replay, Ui& ui) {
  std::vector<std::string> speeds;
  for (int power = std::ilogb(ReplayWorkspace::slowest); power <= std::ilogb(ReplayWorkspace::fastest);
       ++power)
    speeds.push_back(fmt::format("{}{}x", power < 0 ? "1/" : "", 1 << std::abs(power)));
  int chosen = std::ilogb(replay.speed / ReplayWorkspace::slowest);
  ImGui::SetNextItemWidth(ui.px(74));
  if (choose("##speed", chosen, speeds))
    ui.post([chosen](ReplayWorkspace& w) { w.speed = std::ldexp(ReplayWorkspace::slowest, chosen); });
  ui.mark("replay speed");
  tip("Speed  (Shift+, and Shift+.)");
}

void draw_tick_field(const ReplayWorkspace& replay, Ui& ui) {
  const Tick* tick = replay.tick();
  std::string typed = tick != nullptr ? std::to_string(tick->number) : "";
  if (replay.prompts.window_request == WindowRequest::go_to_tick) {
    ImGui::SetKeyboardFocusHere();
    ui.post(clear_window_request);
  }
  ImGui::SetNextItemWidth(ui.px(68));
  if (ImGui::InputText("##tick", &typed,
                       ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll))
    ui.post([typed](ReplayWorkspace& w) { go_to_typed_tick(w, typed); });
  ui.mark("tick");
  tip("Go to Tick  (Ctrl+G). Type 2:812 for tick 812 of the second run.");
}

/// "of 35999   0:13.53   run 2 of 3"
std::string tick_place_text(const ReplayWorkspace& replay) {
  const Tick* tick = replay.tick();
  if (tick == nullptr) return "";
  const Recording& recording = replay.recording();
  const std::size_t run_end = recording.index_at({tick->run->number, INT64_MAX}).value_or(0);
  const double seconds =
      std::floor(std::max(static_cast<double>(tick->number), 0.0) / tick->run->hz * 100) / 100;
  const int runs = recording.name_of(recording.tick_count() - 1).run;
  return fmt::format("of {}   {:.0f}:{:05.2f}{}", recording.name_of(run_end).number, std::floor(seconds / 60),
                     std::fmod(seconds, 60),
                     runs > 1 ? fmt::format("   run {} of {}", tick->run->number, runs) : "");
}

void draw_transport(const ReplayWorkspace& replay, Ui& ui) {
  const float start = ImGui::GetCursorPosX();
  action_button(replay, ui, "replay_play", replay.playing() ? "Pause" : " Play ");
  // At a fixed place, so that nothing shifts with the label.
  ImGui::SameLine(start + ImGui::CalcTextSize("Pause").x + 2 * ImGui::GetStyle().FramePadding.x + ui.px(4));
  draw_replay_speed(replay, ui);
  ImGui::SameLine(0, ui.px(10));
  action_button(replay, ui, "previous_tick", "<");
  ImGui::SameLine(0, ui.px(2));
  draw_tick_field(replay, ui);
  ImGui::SameLine(0, ui.px(2));
  action_button(replay, ui, "next_tick", ">");
  ImGui::SameLine();
  const float arrow = ImGui::CalcTextSize("<").x + 2 * ImGui::GetStyle().FramePadding.x;
  const float jumps = ImGui::CalcTextSize("FindingHit").x + 4 * arrow + ui.px(30);
  text(shortened(tick_place_text(replay), ImGui::GetContentRegionAvail().x - jumps - ui.px(12)),
       theme::muted);
  align_right(jumps);
  replay_buttons(replay, ui, "Finding", {{"previous_finding", "<"}, {"next_finding", ">"}});
  ImGui::SameLine(0, ui.px(12));
  replay_buttons(replay, ui, "Hit", {{"previous_hit", "<"}, {"next_hit", ">"}});
}

void draw_replay_warnings(const RecordingFeed& feed, Ui& ui) {
  if (feed.warnings().empty()) return;
  ImGui::PushStyleColor(ImGuiCol_Text, packed(theme::warning));
  const bool pressed =
      ImGui::Button((counted(std::ssize(feed.warnings()), "problem") + "###problems").c_str());
  ImGui::PopStyleColor();
  ui.mark("recording problems");
  tip(printable(feed.warnings()[0]));
  ImGui::SameLine();
  if (!pressed) return;
  ui.post(
      [warnings = feed.warnings()](Workspace& w) { w.prompts.tell("Problems in the recording", warnings); });
}

std::pair<std::string, Color> replay_message(const ReplayWorkspace& replay) {
  const Recording& recording = replay.recording();
  if (replay.feed().stopped()) return {"Reading stopped", theme::warning};
  if (replay.tick() == nullptr)
    return {replay.feed().indexing() ? "" : "Waiting for the game's first tick", theme::text};
  if (!replay.tick()->note.empty()) return {printable(replay.tick()->note.substr(0, 200)), theme::good};
  if (replay.range) {
    return {fmt::format("Ticks {} to {}", recording.name_of(replay.range->first).number,
                        recording.name_of(replay.range->last).number),
            theme::accent};
  }
  if (replay.feed().growing())
    return {replay.index() + 1 == recording.tick_count() ? "Live" : "Live: End follows the game",
            theme::good};
  return {"Wheel zooms. Shift+drag chooses a range.", theme::muted};
}

void draw_trail_choice(const ReplayWorkspace& replay, Ui& ui) {
  constexpr const auto& lengths = ReplayWorkspace::trail_lengths;
  action_button(replay, ui, "show_trails", "Trail");
  ImGui::SameLine(0, ui.px(2));
  std::vector<std::string> choices;
  choices.reserve(lengths.size());
  for (const std::size_t ticks : lengths) choices.push_back(std::to_string(ticks));
  int chosen = static_cast<int>(std::ranges::find(lengths, replay.trail_length()) - lengths.begin());
  ImGui::SetNextItemWidth(ui.px(60));
  if (choose("##trail", chosen, choices)) ui.post_action("trail_" + choices[chosen]);
  ui.mark("trail length");
  tip("How many ticks the selected sprite's trail reaches back");
}

void draw_replay_options(const ReplayWorkspace& replay, Ui& ui) {
  replay_buttons(replay, ui, "Follow", {{"follow_camera", "Game's view"}, {"follow_sprite", "Sprite"}});
  ImGui::SameLine(0, ui.px(12));
  draw_trail_choice(replay, ui);
  ImGui::SameLine(0, ui.px(12));
  draw_replay_warnings(replay.feed(), ui);
  std::vector<std::pair<const char*, const char*>> buttons;
  if (replay.feed().stopped()) buttons.emplace_back("retry", "Go On");
  if (replay.range) buttons.insert(buttons.end(), {{"save_range", "Save Range"}, {"clear_range", "Clear"}});
  buttons.emplace_back("edit_tick", "Edit as Scene");
  float width = 0;
  for (const auto& [id, label] : buttons)
    width += ImGui::CalcTextSize(label).x + 2 * ImGui::GetStyle().FramePadding.x + ui.px(4);
  const auto [message, color] = replay_message(replay);
  ui.fonts.need(message);
  text(shortened(message, ImGui::GetContentRegionAvail().x - width - ui.px(8)), color);
  align_right(width - ui.px(4));
  for (const auto& [id, label] : buttons) {
    action_button(replay, ui, id, label);
    ImGui::SameLine(0, ui.px(4));
  }
}

}  // namespace

void draw_replay_bar(const ReplayWorkspace& replay, Ui& ui) {
  draw_transport(replay, ui);
  const ImVec2 room = ImGui::GetContentRegionAvail();
  draw_replay_track(replay, ui, {room.x, room.y - ImGui::GetFrameHeightWithSpacing()});
  draw_replay_options(replay, ui);
}

}  // namespace hitlens::app
