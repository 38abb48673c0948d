// Which part of the world each frame of a clip shows.
#pragma once

#include <array>
#include <hitlens/geometry.hpp>
#include <vector>

namespace hitlens::app {

struct ClipView {
  double zoom = 1;          ///< Pixels of the page to one of the world's.
  std::vector<Rect> areas;  ///< One for each frame, all of one size.
};

/// Around each of the two sprites in one frame. Empty for one that is not there.
using PairBoxes = std::array<Rect, 2>;

/// `meeting` is where the two touch or come nearest in the decisive frame, and may be empty. The view stands
/// still, unless it has to move to keep one of the two in sight.
ClipView choose_clip_view(const std::vector<PairBoxes>& frames, std::size_t decisive, Rect meeting);

}  // namespace hitlens::app
