// Under the Tune view's middle: the steps through the encounters, and their timeline before and after.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "editor/workspaces/replay/tune/tuner.hpp"
#include "ui/canvas/painter.hpp"
#include "ui/widgets.hpp"
#include "ui/workspaces/replay/tune/ending_look.hpp"
#include "ui/workspaces/replay/tune/tune_panes.hpp"

namespace hitlens::app {
namespace {

struct TuneTrackState {
  std::uint64_t key = 0;
  std::vector<TuneColumn> columns;
};

void draw_encounter_steps(const ReplayWorkspace& replay, Ui& ui) {
  const Tuner& tuner = replay.tuner();
  action_button(replay, ui, "previous_encounter", "<");
  ImGui::SameLine(0, ui.px(2));
  action_button(replay, ui, "next_encounter", ">");
  std::string words;
  if (const auto place = tuner.listed_place())
    words = fmt::format("{} of {}   ", *place + 1, tuner.tried().listed.size());
  if (const auto shown = tuner.encounter()) {
    const Play& play = tuner.gathered()->play;
    const ContactRole& role = play.contacts[play.encounters[*shown].contact];
    words += printable(role.text() + (role.contact.by.empty() ? "" : ", at " + role.contact.by));
  }
  const float button = ImGui::CalcTextSize("Show in Replay").x + 2 * ImGui::GetStyle().FramePadding.x;
  ImGui::SameLine();
  ui.fonts.need(words);
  text(shortened(words, ImGui::GetContentRegionAvail().x - button - ui.px(8)));
  align_right(button);
  action_button(replay, ui, "show_in_replay", "Show in Replay");
}

void paint_ending_mark(const Ui& ui, Ending ending, float x, float top, float bottom) {
  const EndingLook look = look_of(ending);
  if (look.height > 0)
    ImGui::GetWindowDrawList()->AddRectFilled({x, std::round(bottom - (bottom - top) * look.height)},
                                              {x + ui.px(3), bottom}, packed(look.color));
}

void paint_tune_lanes(const Ui& ui, Area area, const std::vector<TuneColumn>& columns) {
  const float middle = std::round(area.middle().y);
  for (const bool is_after : {false, true}) {
    const float top = is_after ? middle + ui.px(1) : area.min.y;
    const float bottom = is_after ? area.max.y : middle - ui.px(1);
    ImGui::GetWindowDrawList()->AddRectFilled({area.min.x, top}, {area.max.x, bottom},
                                              packed(palette::checker_light));
    // The faults come last, so that no neighbour hides them.
    for (const bool faults : {false, true}) {
      for (std::size_t i = 0; i < columns.size(); ++i) {
        const Ending ending = is_after ? columns[i].becomes : columns[i].was;
        if (is_fault(ending) == faults)
          paint_ending_mark(ui, ending, area.min.x + static_cast<float>(i), top + ui.px(2), bottom);
      }
    }
  }
}

void use_tune_track(const Tuner& tuner, Ui& ui, Area area, const std::vector<TuneColumn>& columns) {
  if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;
  const auto x = static_cast<std::ptrdiff_t>(ImGui::GetMousePos().x - area.min.x - ui.px(1));
  std::optional<std::size_t> nearest;
  for (std::ptrdiff_t away = 0; !nearest && away < std::ssize(columns); ++away) {
    for (const std::ptrdiff_t column : {x - away, x + away}) {
      if (!nearest && column >= 0 && column < std::ssize(columns)) nearest = columns[column].encounter;
    }
  }
  if (!nearest) return;
  const Play& play = tuner.gathered()->play;
  const ChangedEncounter change = tuner.tried().of(play, *nearest);
  tip(fmt::format("Tick {}\nBefore: {}\nAfter: {}",
                  play.tick_of(play.encounters[*nearest], change.step).number, ending_text(change.was),
                  ending_text(change.becomes)));
  if (ImGui::IsItemActive() && nearest != tuner.encounter())
    ui.post([encounter = *nearest](ReplayWorkspace& w) { w.tuner().show_encounter(encounter); });
}

void draw_tune_track(const Tuner& tuner, Ui& ui, ImVec2 size) {
  const float titles = ImGui::CalcTextSize("Before").x + ui.px(8);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const auto& [title, share] : {std::pair{"Before", 0.25F}, {"After", 0.75F}})
    list.AddText({corner.x, std::round(corner.y + size.y * share - ImGui::GetTextLineHeight() / 2)},
                 packed(theme::muted), title);
  ImGui::SetCursorScreenPos({corner.x + titles, corner.y});
  const Area area = take_area("tune track", {size.x - titles, size.y});
  ui.mark("tune track");
  const auto width = static_cast<std::size_t>(std::max(area.size().x - ui.px(3), 1.0F));
  auto& state = ui.state<TuneTrackState>();
  if (const std::uint64_t key = key_of(tuner.revision(), width); std::exchange(state.key, key) != key)
    state.columns = tune_columns(*tuner.gathered(), tuner.tried().trial, width);
  use_tune_track(tuner, ui, area, state.columns);
  paint_tune_lanes(ui, area, state.columns);
  if (!tuner.encounter()) return;
  const float x =
      area.min.x + static_cast<float>(tune_column_of(*tuner.gathered(), *tuner.encounter(), width));
  list.AddRect({x - ui.px(3), area.min.y - ui.px(1)}, {x + ui.px(6), area.max.y + ui.px(2)},
               packed(canvas_color::selection), ui.px(2), 0, ui.px(1));
}

void draw_ending_legend(Ui& ui) {
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::CalcTextSize("Before").x + ui.px(8));
  for (const Ending ending : {Ending::false_hit, Ending::missed_hit, Ending::hit, Ending::graze}) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    paint_ending_mark(ui, ending, corner.x, corner.y + ui.px(2),
                      corner.y + ImGui::GetTextLineHeight() - ui.px(2));
    ImGui::SetCursorScreenPos({corner.x + ui.px(8), corner.y});
    text(look_of(ending).name, theme::muted);
    ImGui::SameLine(0, ui.px(16));
  }
}

}  // namespace

void draw_tune_bar(const ReplayWorkspace& replay, Ui& ui) {
  if (!replay.tuner().is_ready()) return;
  draw_encounter_steps(replay, ui);
  const ImVec2 room = ImGui::GetContentRegionAvail();
  draw_tune_track(replay.tuner(), ui, {room.x, room.y - ImGui::GetTextLineHeightWithSpacing() + ui.px(2)});
  draw_ending_legend(ui);
}

}  // namespace hitlens::app
