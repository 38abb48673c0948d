// An editor in which the small recording is open.
#pragma once

#include "editor/workspaces/replay/replay_workspace.hpp"
#include "editor_fixture.hpp"
#include "replay_game.hpp"

namespace hitlens::app {

class Replaying : public Editing {
 protected:
  Replaying() { open_game(replay_game::text()); }

  void open_game(const std::string& content) {
    open_alone(editor, scratch.text("game.hitlens.jsonl", content));
    settle();
  }
  ReplayWorkspace& replay() { return tab<ReplayWorkspace>(); }
  std::int64_t shown() { return replay().tick() != nullptr ? replay().tick()->number : -1; }
  void select_game_sprite(GameId id) {
    front().select({sprite_id_of(id)});
    front().refresh();
  }

  TestPath game = scratch / "game.hitlens.jsonl";
};

}  // namespace hitlens::app
