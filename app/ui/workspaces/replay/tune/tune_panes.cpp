// The Tune view's toolbar, lists and result.

#include "ui/workspaces/replay/tune/tune_panes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "backend/imgui_bridge.hpp"
#include "editor/workspaces/replay/tune/tuner.hpp"
#include "ui/keyed_list.hpp"
#include "ui/panes/panes.hpp"
#include "ui/workspaces/replay/replay_panes.hpp"
#include "ui/workspaces/replay/tune/ending_look.hpp"

namespace hitlens::app {
namespace {

/// A button for the next thing to do stands out.
void leading_button(const ReplayWorkspace& replay, Ui& ui, const char* id, const char* label, bool leads) {
  if (leads) ImGui::PushStyleColor(ImGuiCol_Button, packed(theme::accent.with_alpha(170)));
  if (leads) ImGui::PushStyleColor(ImGuiCol_ButtonHovered, packed(theme::accent.with_alpha(210)));
  action_button(replay, ui, id, label);
  if (leads) ImGui::PopStyleColor(2);
}

/// Text at the right end of the row that was just drawn.
void draw_row_end(const std::string& content, Color color) {
  const ImVec2 corner{
      ImGui::GetWindowPos().x + ImGui::GetContentRegionMax().x - ImGui::CalcTextSize(content.c_str()).x,
      (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y - ImGui::GetTextLineHeight()) / 2};
  ImGui::GetWindowDrawList()->AddText({corner.x, std::floor(corner.y)}, packed(color), content.c_str());
}

void draw_target_row(const Tuner& tuner, Ui& ui, int row) {
  const GatheredPlay& gathered = *tuner.gathered();
  const TuneTarget& target = gathered.targets[row];
  const PlayLayer& layer = gathered.play.layers[target.layer];
  const bool is_tuned = tuner.tuned_shapes(target) != nullptr;
  const std::string end = target.faults > 0 ? std::to_string(target.faults) : "";
  const std::string name =
      printable(layer.groups.size() == 1 ? layer.name : layer.name + ": " + gathered.art_text(target));
  ui.fonts.need(name);
  const float room = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(end.c_str()).x - ui.px(8);
  if (text_row(row, shortened(name, room), std::cmp_equal(row, tuner.target_index()),
               is_tuned ? canvas_color::tuned : theme::text))
    ui.post([row](ReplayWorkspace& w) { w.tuner().choose_target(row); });
  ui.mark(fmt::format("tune layer {}", row));
  note_list_row(ui, row);
  if (ImGui::IsItemHovered()) {
    tip(fmt::format("{}: {}\nThe layer has {}. This art is in {} as the game has it.{}",
                    printable(layer.name), printable(gathered.art_text(target)),
                    counted(layer.encounters, "encounter"), counted(target.faults, "fault"),
                    is_tuned ? "\nIt has a new hitbox." : ""));
  }
  draw_row_end(end, theme::warning);
}

void draw_encounter_row(const Tuner& tuner, Ui& ui, int row) {
  const Play& play = tuner.gathered()->play;
  const std::size_t position = tuner.tried().listed[row];
  const PlayedEncounter& encounter = play.encounters[position];
  const ChangedEncounter change = tuner.tried().of(play, position);
  const TickName tick = play.tick_of(encounter, decisive_step(encounter, encounter.recorded_hit));
  std::string end = look_of(change.becomes).name;
  if (change.was != change.becomes)
    end = fmt::format("{} > {}", look_of(change.was).name, end);
  else if (change.hit != encounter.recorded_hit)
    end += change.hit > encounter.recorded_hit ? ", later" : ", sooner";
  const std::string number = (tick.run > 1 ? fmt::format("{}:", tick.run) : "") + std::to_string(tick.number);
  const float room = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(number.c_str()).x - ui.px(8);
  if (text_row(row, number, position == tuner.encounter()))
    ui.post([position](ReplayWorkspace& w) { w.tuner().show_encounter(position); });
  ui.mark(fmt::format("encounter {}", row));
  note_list_row(ui, row);
  draw_row_end(shortened(end, room), is_fault(change.becomes) ? look_of(change.becomes).color
                                     : is_fault(change.was)   ? theme::good
                                                              : theme::muted);
}

/// A list whose selected row comes into view when it changes.
template <class State>
void draw_tune_list(Ui& ui, KeyedList list, std::optional<std::size_t> selected) {
  if (std::exchange(ui.state<State>().selected, selected) != selected && selected)
    list.reveal = static_cast<int>(*selected);
  list.is_selected = [selected](int row) { return selected == static_cast<std::size_t>(row); };
  ImGui::BeginChild(list.name.c_str());
  draw_keyed_list(ui, list);
  ImGui::EndChild();
}

void draw_tuned_counts(const Trial& trial, Ui& ui, bool is_tuned) {
  if (!ImGui::BeginTable("counts", 3)) return;
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, 1.5F);
  for (const char* title : {"", "Before", "After"}) {
    ImGui::TableNextColumn();
    text(title, theme::muted);
  }
  for (const auto& [title, count] :
       {std::pair{"Unfair hits", &FaultCounts::false_hits}, {"Missed hits", &FaultCounts::missed_hits}}) {
    const std::int64_t before = trial.before.*count;
    const std::int64_t after = trial.after.*count;
    ImGui::TableNextColumn();
    text(title);
    ImGui::TableNextColumn();
    bold(ui, std::to_string(before), before > 0 ? theme::warning : theme::text);
    ImGui::TableNextColumn();
    bold(ui, std::to_string(after), !is_tuned ? theme::muted : after > 0 ? theme::warning : theme::good);
    ui.mark(std::string(title) + " after");
  }
  ImGui::EndTable();
}

void draw_code_lines(std::string_view code) {
  for (const std::string_view line : split(trimmed(code), '\n')) {
    const bool is_comment = line.starts_with("# ") || line.starts_with("// ") || line.starts_with("-- ");
    wrapped(line, is_comment ? theme::muted : theme::text);
  }
}

void draw_paste_block(const PasteBlock& block, Ui& ui, bool is_chosen) {
  const std::string title = printable(block.layer + ": " + files_text(block.files[0], block.files.size()));
  ui.fonts.need(title);
  wrapped(title, is_chosen ? canvas_color::tuned : theme::muted);
  draw_code_lines(block.code);
  ImGui::Dummy({0, ui.px(6)});
}

void draw_tuned_code(const ReplayWorkspace& replay, Ui& ui) {
  const PasteLines& lines = replay.tuner().lines();
  ImGui::AlignTextToFramePadding();
  bold(ui, "To paste");
  align_right(ImGui::CalcTextSize("Copy").x + 2 * ImGui::GetStyle().FramePadding.x);
  action_button(replay, ui, "copy_code", "Copy");
  if (lines.blocks.empty()) return hint("The lines for the game's engine appear here.");
  ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(theme::backdrop));
  ImGui::BeginChild("code", {0, std::max(ImGui::GetContentRegionAvail().y, ui.px(120))}, true);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{0, ui.px(2)});
  // The chosen art's come first, so that they stay in view during a drag.
  for (const bool is_chosen : {true, false}) {
    for (const PasteBlock& block : lines.blocks) {
      if ((std::ranges::count(block.arts, replay.tuner().target().arts[0]) > 0) == is_chosen)
        draw_paste_block(block, ui, is_chosen);
    }
  }
  hint(lines.where);
  ImGui::Dummy({0, ui.px(6)});
  draw_code_lines(lines.shared_code);
  ImGui::PopStyleVar();
  ImGui::EndChild();
  ImGui::PopStyleColor();
  ui.mark("tuned code");
}

}  // namespace

void draw_tune_toolbar(const ReplayWorkspace& replay, Ui& ui) {
  const Tuner& tuner = replay.tuner();
  draw_replay_views(replay, ui);
  button_group(replay, ui, "Fit",
               {{"tune_box", "Box"},
                {"tune_circle", "Circle"},
                {"tune_capsule", "Capsule"},
                {"tune_polygons", "Polygons"}},
               ui.px(200));
  leading_button(replay, ui, "propose", "Propose", tuner.hitboxes().empty());
  ImGui::SameLine(0, 0);
  button_group(replay, ui, "", {{"propose_layer", "For This Layer"}}, ui.px(100));
  button_group(replay, ui, "Edit", {{"undo", "Undo"}, {"redo", "Redo"}, {"restore_shape", "Game's Shape"}},
               ui.px(100));
  leading_button(replay, ui, "save", "Keep", tuner.unsaved());
}

void draw_tune_layers(const ReplayWorkspace& replay, Ui& ui) {
  struct LayersState {
    std::optional<std::size_t> selected;
  };
  const Tuner& tuner = replay.tuner();
  bold(ui, "Layers");
  if (!tuner.is_ready()) return hint("Those that hurt or reward are listed here, the worst first.");
  draw_row_end("Faults", theme::muted);
  KeyedList list{.name = "tune layers", .count = static_cast<int>(tuner.gathered()->targets.size())};
  list.draw_row = [&](int row) { draw_target_row(tuner, ui, row); };
  list.go_to = [&](int row, bool) { ui.post([row](ReplayWorkspace& w) { w.tuner().choose_target(row); }); };
  draw_tune_list<LayersState>(ui, list, tuner.target_index());
}

void draw_tune_encounters(const ReplayWorkspace& replay, Ui& ui) {
  struct EncountersState {
    std::optional<std::size_t> selected;
  };
  const Tuner& tuner = replay.tuner();
  bold(ui, "Encounters");
  const std::vector<std::uint32_t>& listed = tuner.tried().listed;
  if (!tuner.is_ready() || listed.empty())
    return hint("Each fault is listed here by its tick, and each encounter that a new hitbox changes.");
  draw_row_end("by tick", theme::muted);
  KeyedList list{.name = "tune encounters", .count = static_cast<int>(listed.size())};
  list.draw_row = [&](int row) { draw_encounter_row(tuner, ui, row); };
  list.go_to = [&](int row, bool) {
    ui.post([position = listed[row]](ReplayWorkspace& w) { w.tuner().show_encounter(position); });
  };
  draw_tune_list<EncountersState>(ui, list, tuner.listed_place());
}

void draw_tune_result(const ReplayWorkspace& replay, Ui& ui) {
  const Tuner& tuner = replay.tuner();
  bold(ui, "What changes");
  if (!tuner.is_ready()) return hint("The counts before and after appear here.");
  const Play& play = tuner.gathered()->play;
  draw_tuned_counts(tuner.tried().trial, ui, !tuner.hitboxes().empty());
  if (tuner.hitboxes().empty()) {
    hint("Press Propose, or drag the hitbox. Neither changes the recording or the game.");
  } else {
    bridge::push_font(ui.fonts.bold());
    wrapped(tuner.sentence());
    ImGui::PopFont();
  }
  if (const std::string remark = printable(tuner.layer_remark()); !remark.empty()) {
    ui.fonts.need(remark);
    hint(remark);
    ui.mark("layer remark");
  }
  if (const std::int64_t others = tuner.gathered()->faults_out_of_reach; others > 0)
    hint("The counts include " + counted(others, "fault") +
         " with a wall or a level, for which no hitbox is tuned.");
  if (!play.is_whole())
    wrapped("A part of the recording could not be read, and is not in the counts.", theme::warning);
  if (tuner.gathering().state != AnalysisStatus::State::ready) {
    wrapped("These are the counts from before the recording or its roles changed.", theme::warning);
    draw_why_absent(replay, ui, tuner.gathering());
  }
  ImGui::Separator();
  draw_tuned_code(replay, ui);
}

}  // namespace hitlens::app
