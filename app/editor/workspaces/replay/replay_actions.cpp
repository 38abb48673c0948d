// A replay's menus.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "editor/common_actions.hpp"
#include "editor/exports.hpp"
#include "editor/workspaces/replay/replay_commands.hpp"
#include "editor/workspaces/replay/tune/tuner.hpp"

namespace hitlens::app {
namespace {

bool shows_tick(const ReplayWorkspace& w) { return w.tick() != nullptr; }
bool has_tick_range(const ReplayWorkspace& w) { return w.range.has_value(); }

void step_ticks(ReplayWorkspace& replay, std::int64_t by) {
  replay.seek(
      static_cast<std::size_t>(std::max<std::int64_t>(static_cast<std::int64_t>(replay.index()) + by, 0)));
}

void add_transport_actions(ActionTable<ReplayWorkspace>& t) {
  t.group("Replay");
  t.add(
      "replay_play", "Play or Pause Recording", "Space",
      [](ReplayWorkspace& w) { w.set_playing(!w.playing()); }, shows_tick,
      [](const ReplayWorkspace& w) { return shows_tick(w) && w.playing(); });
  for (const auto& [id, label, keys, factor] :
       {std::tuple{"replay_slower", "Slower", "Shift+,", 0.5}, {"replay_faster", "Faster", "Shift+.", 2.0}}) {
    t.add(
        id, label, keys,
        [by = factor](ReplayWorkspace& w) {
          w.speed = std::clamp(w.speed * by, ReplayWorkspace::slowest, ReplayWorkspace::fastest);
        },
        shows_tick);
  }
  t.group("Replay");
  t.add(
      "previous_tick", "Previous Tick", "Left ,", [](ReplayWorkspace& w) { step_ticks(w, -1); }, shows_tick);
  t.add(
      "next_tick", "Next Tick", "Right .", [](ReplayWorkspace& w) { step_ticks(w, 1); }, shows_tick);
  for (const auto& [id, label, keys, direction] :
       {std::tuple{"back_10_ticks", "Back 10 Ticks", "Shift+Left", -10},
        {"on_10_ticks", "Forward 10 Ticks", "Shift+Right", 10}}) {
    t.add(
        id, label, keys, [by = direction](ReplayWorkspace& w) { step_ticks(w, by); }, shows_tick);
  }
  t.add(
      "first_tick", "First Tick", "Home", [](ReplayWorkspace& w) { w.seek(0); }, shows_tick);
  t.add(
      "last_tick", "Last Tick", "End", [](ReplayWorkspace& w) { w.seek(SIZE_MAX); }, shows_tick);
  t.add("go_to_tick", "Go to Tick", "Ctrl+G", window_does(WindowRequest::go_to_tick), shows_tick);
}

void add_jump_actions(ActionTable<ReplayWorkspace>& t) {
  t.group("Replay");
  for (const auto& [id, label, keys, direction] :
       {std::tuple{"previous_finding", "Previous Finding", "[ PageUp", -1},
        {"next_finding", "Next Finding", "] PageDown", 1}}) {
    t.add(
        id, label, keys, [to = direction](ReplayWorkspace& w) { w.go_to(w.next_finding(to).value()); },
        [to = direction](const ReplayWorkspace& w) { return shows_tick(w) && w.next_finding(to); });
  }
  t.add(
      "previous_hit", "Selected Sprite's Previous Hit", "Shift+[ Shift+PageUp",
      [](ReplayWorkspace& w) { go_to_hit(w, -1); }, shows_tick);
  t.add(
      "next_hit", "Selected Sprite's Next Hit", "Shift+] Shift+PageDown",
      [](ReplayWorkspace& w) { go_to_hit(w, 1); }, shows_tick);
  t.group("Replay");
  for (const auto& [id, label, keys, target] :
       {std::tuple{"follow_camera", "Follow the Game's View", "W", ReplayWorkspace::Follow::camera},
        {"follow_sprite", "Follow the Selected Sprite", "Shift+W", ReplayWorkspace::Follow::sprite}}) {
    const auto is_on = [what = target](const ReplayWorkspace& w) {
      return shows_tick(w) && w.follows() == what &&
             (what == ReplayWorkspace::Follow::sprite || w.tick()->camera);
    };
    t.add(
        id, label, keys,
        [what = target, is_on](ReplayWorkspace& w) {
          w.follow(is_on(w) ? ReplayWorkspace::Follow::nothing : what);
        },
        [what = target, is_on](const ReplayWorkspace& w) {
          return shows_tick(w) &&
                 (is_on(w) || (what == ReplayWorkspace::Follow::camera ? w.tick()->camera.has_value()
                                                                       : has_selection(w)));
        },
        is_on);
  }
}

void add_range_actions(ActionTable<ReplayWorkspace>& t) {
  t.group("Replay");
  t.add(
      "range_start", "Start Range Here", "Ctrl+[",
      [](ReplayWorkspace& w) {
        const bool keeps_end = w.range && w.range->last >= w.index();
        w.range = {w.index(), keeps_end ? w.range->last : w.recording().tick_count() - 1};
      },
      shows_tick);
  t.add(
      "range_end", "End Range Here", "Ctrl+]",
      [](ReplayWorkspace& w) {
        const bool keeps_start = w.range && w.range->first <= w.index();
        w.range = {keeps_start ? w.range->first : 0, w.index()};
      },
      shows_tick);
  t.add(
      "clear_range", "Clear Range", "Ctrl+\\", [](ReplayWorkspace& w) { w.range.reset(); }, has_tick_range);
  t.add("save_range", "Save Range...", "Ctrl+Shift+E", ask_to_save_range, has_tick_range);
  t.group("Replay");
  t.add("edit_tick", "Edit Tick as a Scene...", "E", ask_to_edit_tick, shows_tick);
}

}  // namespace

void add_shared_replay_actions(Actions& all, ReplayWorkspace& workspace) {
  ActionTable t(all, workspace);
  t.group("Edit");
  for (const auto& [id, label, keys, is_forward] :
       {std::tuple{"undo", "Undo", "Ctrl+Z", false}, {"redo", "Redo", "Ctrl+Shift+Z Ctrl+Y", true}}) {
    t.add(
        id, label, keys, [forward = is_forward](ReplayWorkspace& w) { w.cross_step(forward); },
        [forward = is_forward](const ReplayWorkspace& w) { return w.history.can_cross(forward); });
  }
  t.group("View");
  for (const auto& [id, label, keys, is_tune] :
       {std::tuple{"show_replay", "Replay", "Ctrl+R", false}, {"tune", "Tune Hitboxes", "Ctrl+T", true}}) {
    t.add(
        id, label, keys, [tunes = is_tune](ReplayWorkspace& w) { w.tuner().show(tunes); }, nullptr,
        [tunes = is_tune](const ReplayWorkspace& w) { return w.tuner().shows() == tunes; });
  }
}

Actions replay_actions(ReplayWorkspace& workspace) {
  Actions all;
  ActionTable t(all, workspace);
  add_opening_actions(all, workspace);
  t.group("File");
  // Before the next, which has the same keys for when nothing is unsaved.
  t.add(
      "keep_tuning", "Keep the Tuned Hitboxes", "Ctrl+S", [](ReplayWorkspace& w) { w.save(nullptr); },
      &ReplayWorkspace::unsaved);
  t.add("save", "Save Tick as a Scene...", "Ctrl+S Ctrl+Shift+S", ask_to_edit_tick, shows_tick);
  t.add(
      "export", "Export Tick's Report...", "Ctrl+E",
      [](ReplayWorkspace& w) { ask_to_export_report(w, w.tick_scene()); }, shows_tick);
  t.add("export_audit", "Export Findings...", "",
        [](ReplayWorkspace& w) { ask_to_export_audit(w, {.files{.paths{w.file().string()}}}); });
  add_closing_actions(all, workspace);
  add_shared_replay_actions(all, workspace);
  add_pair_view_actions(all, workspace);
  add_body_view_actions(all, workspace);
  t.group("View");
  t.add_switch("show_game_shapes", "The Game's Shapes", "", workspace.shows_game_shapes);
  t.add_switch("show_camera", "The Game's Camera", "", workspace.shows_camera);
  t.add_switch("show_game_marks", "Marks on Findings and Hits", "", workspace.shows_marks);
  t.add(
      "show_untested", "Boxes on Untested Sprites", "",
      [](ReplayWorkspace& w) { w.set_untested_is_backdrop(!w.untested_is_backdrop()); }, nullptr,
      [](const ReplayWorkspace& w) { return !w.untested_is_backdrop(); });
  t.add_switch("show_trails", "Selected Sprite's Trail", "H", workspace.shows_trails);
  t.group("View/Trail Length");
  for (const std::size_t ticks : ReplayWorkspace::trail_lengths) {
    t.add(
        fmt::format("trail_{}", ticks), fmt::format("{} Ticks", ticks), "",
        [ticks](ReplayWorkspace& w) { w.set_trail_length(ticks); }, nullptr,
        [ticks](const ReplayWorkspace& w) { return w.trail_length() == ticks; });
  }
  add_zoom_actions(all, workspace);
  add_transport_actions(t);
  add_jump_actions(t);
  add_range_actions(t);
  t.add(
      "select_none", "Select None", "Escape", [](ReplayWorkspace& w) { w.select({}); },
      [](const ReplayWorkspace& w) { return has_selection(w) || w.pair(); });
  add_last_actions(all, workspace);
  return all;
}

}  // namespace hitlens::app
