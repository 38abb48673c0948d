// A recording in the window's model: opening it, and showing a tick with its evaluation.

#include <fmt/core.h>

#include "bench/harness.hpp"
#include "bench/long_recording.hpp"
#include "common/editor_helpers.hpp"
#include "editor/replay_game.hpp"
#include "editor/workspaces/replay/track_marks.hpp"
#include "editor/workspaces/replay/tune/hitbox_drag.hpp"
#include "editor/workspaces/replay/tune/tuner.hpp"

namespace hitlens::app::bench {
namespace {

struct ReplayedGame {
  void open() {
    if (!open_alone(editor, file) || front_as<ReplayWorkspace>(editor).tick() == nullptr)
      throw Error("the first tick does not show");
  }

  Scratch scratch;
  fs::path file = scratch / "game.jsonl";
  Editor editor;
};

constexpr int replayed_ticks = 36'000;

ReplayedGame& ten_minute_game() {
  static ReplayedGame game;
  if (!fs::exists(game.file)) write_long_recording(game.file, replayed_ticks);
  return game;
}

Sides replay_open_sides() {
  return {1, [&game = ten_minute_game()] {
            game.open();
            const auto shown = static_cast<std::uint64_t>(sprite_count(game.editor));
            game.editor.close_tab(game.editor.front());
            game.editor.poll();  // Its jobs must not run on into other rows.
            return shown;
          }};
}

Sides replay_seek_sides(std::size_t stride) {
  ReplayedGame& game = ten_minute_game();
  game.open();
  game.editor.finish_work();
  constexpr int jumps = 100;
  return {jumps,
          [&editor = game.editor, stride] {
            std::uint64_t sum = 0;
            for (std::size_t i = 0; i < jumps; ++i) {
              front_as<ReplayWorkspace>(editor).seek(i * stride % replayed_ticks);
              sum = digest(sum, editor.front().stage.evaluation().pairs.size());
            }
            return sum;
          },
          nullptr, nullptr, "300 sprites, 36000 ticks; a 60 Hz frame is 16.7 ms"};
}

/// Each move does all that the window's model does for it: the trial, the lines to paste, the encounter both
/// ways, and the timeline's marks.
Sides tune_drag_sides() {
  ReplayedGame& game = ten_minute_game();
  game.open();
  Tuner& tuner = front_as<ReplayWorkspace>(game.editor).tuner();
  tuner.show(true);
  game.editor.finish_work();
  run_action(game.editor.front(), "propose");
  game.editor.finish_work();
  constexpr int moves = 20;
  return {moves,
          [&editor = game.editor, &tuner] {
            const Vec2 side = hitbox_handles(tuner.edited_shapes().at(0)).back();
            const std::uint64_t first = tuner.revision();
            std::uint64_t sum = 0;
            press_at(editor, side);
            for (int i = 0; i < moves; ++i) {
              move_to(editor, side - Vec2{1.0 + i % 5, 0});
              sum = digest(sum, tuner.tried().trial.after.false_hits);
              sum = digest(sum, tune_columns(*tuner.gathered(), tuner.tried().trial, 1200).size());
            }
            if (tuner.revision() != first + moves) throw Error("a move changed no hitbox");
            editor.front().mouse.cancel();
            return sum;
          },
          nullptr, nullptr,
          fmt::format("{} encounters of 300 sprites in 36000 ticks; a 60 Hz frame is 16.7 ms",
                      tuner.gathered()->play.encounters.size())};
}

Sides replay_track_sides() {
  constexpr int ticks = 360'000;
  const auto game = std::make_shared<ReplayedGame>();
  constexpr int run_ticks = 100;
  write_file(game->file, [run = replay_game::text(run_ticks)](std::ostream& out) {
    for (int written = 0; written < ticks; written += run_ticks) out << run;
  });
  game->open();
  game->editor.finish_work();
  return {1,
          [game] {
            return track_columns(front_as<ReplayWorkspace>(game->editor), {{0, ticks - 1}, 1200}).size();
          },
          nullptr, nullptr,
          fmt::format("{} findings; made again only when they or the zoom change",
                      front_as<ReplayWorkspace>(game->editor).audit().findings.size())};
}

}  // namespace

void add_replay_benchmarks() {
  measure("replay, open to the first tick", replay_open_sides, 0, true);
  measure(
      "replay, show the next tick", [] { return replay_seek_sides(1); }, 0, true);
  measure(
      "replay, show a far tick", [] { return replay_seek_sides(13'331); }, 0, true);
  compare_rows("replay, far tick against next", "replay, show a far tick", "replay, show the next tick");
  measure("replay, marks of a track of 360000 ticks", replay_track_sides, 0, true);
  measure("replay, a move of a tuned hitbox", tune_drag_sides, 0, true);
}

}  // namespace hitlens::app::bench
