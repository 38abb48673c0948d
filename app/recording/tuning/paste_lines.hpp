// The code that gives a game its tuned hitboxes, in its engine's own terms.
#pragma once

#include "io/shared_paths.hpp"
#include "recording/tuning/play.hpp"

namespace hitlens::app {

/// One hitbox, for the pictures of a layer that share it.
struct PasteBlock {
  std::string layer;
  std::vector<std::uint32_t> arts;  ///< Positions in Play::arts, the most shown first.
  std::vector<std::string> files;   ///< Theirs, each once.
  Shapes shapes;                    ///< In the frame pixels of the first.
  std::string code;                 ///< Whole lines. They hold no text of the user's.
};

struct PasteLines {
  std::vector<PasteBlock> blocks;
  std::string where;        ///< A sentence on where the blocks go.
  std::string shared_code;  ///< What the game needs once besides, as whole lines. Mostly empty.
};

PasteLines paste_lines(const Play& play, const TunedHitboxes& hitboxes);
/// All of it as one piece of code, with the words as comments.
std::string paste_text(const Play& play, const TunedHitboxes& hitboxes, const SharedPaths& paths = {});

/// "a box of 40 x 76 at (12, 4)"
std::string shapes_text(const Shapes& shapes);

}  // namespace hitlens::app
