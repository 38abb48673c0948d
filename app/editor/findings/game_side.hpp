// What the game said about the selected pair.
#pragma once

#include "editor/replay/replay.hpp"

namespace hitlens::app {

/// The game's answer beside the pixels'.
struct GameSide {
  const Rule* rule;      ///< When the two disagree.
  std::string sentence;  ///< "game.py:372 said hit; the nearest pixels are 6 px apart"
  bool warning = false;
};

/// For the tick that is shown, which must be there.
GameSide game_side_of(const Replay& replay, const ExplainedPair& pair);

}  // namespace hitlens::app
