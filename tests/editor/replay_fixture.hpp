// An editor in which the small recording is open.
#pragma once

#include "editor/replay/recording_feed.hpp"
#include "editor/replay/replay.hpp"
#include "editor/replay/replay_commands.hpp"
#include "editor_fixture.hpp"
#include "replay_game.hpp"

namespace hitlens::app {

class Replaying : public Editing {
 protected:
  Replaying() { open_game(replay_game::text()); }

  void open_game(const std::string& content) {
    open_files(editor, {scratch.text("game.hitlens.jsonl", content)});
    settle();
  }
  Replay& replay() { return *editor.replay(); }
  std::int64_t shown() { return replay().tick() != nullptr ? replay().tick()->number : -1; }
  void select_game_sprite(GameId id) {
    editor.selection.select(editor.session.evaluation(), {sprite_id_of(id)});
    editor.refresh();
  }

  TestPath game = scratch / "game.hitlens.jsonl";
};

}  // namespace hitlens::app
