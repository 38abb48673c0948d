// The collision mask of a GameMaker sprite.
#pragma once

#include <cstdint>
#include <vector>

#include "art/asset.hpp"
#include "io/parse_context.hpp"

namespace hitlens::app {

/// The settings under "Collision Mask" in GameMaker's sprite editor.
struct GameMakerMask {
  /// In the order of the numbers in the file.
  enum class Kind : std::uint8_t {
    precise,
    rectangle,
    ellipse,
    diamond,
    precise_per_frame,
    rotating_rectangle
  };
  Kind kind = Kind::rectangle;
  Rect box;           ///< Shared by all frames. Nothing outside it collides.
  int tolerance = 0;  ///< A pixel of a precise mask is solid when its alpha is above this.
};

/// Gives each frame the mask as its colliders. A precise mask becomes the exact outlines of its pixels.
void add_mask_colliders(const GameMakerMask& mask, std::vector<Frame>& frames, ParseContext& context);

}  // namespace hitlens::app
