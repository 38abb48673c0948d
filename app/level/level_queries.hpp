// The library's queries, for a sprite and a level. The answers are those that one mask of the whole level
// would give. `at` is the sprite mask's top-left corner in the map, and pixels are the map's.
#pragma once

#include <hitlens/hitlens.hpp>

#include "level/level_mask.hpp"

namespace hitlens::app {

/// Whose move a separation is. It decides between equally short ones.
enum class Mover : std::uint8_t { sprite, level };

/// How far a search may go, in pixels. Its cost grows with the square of the distance.
inline constexpr int any_distance = 1 << 30;

bool overlaps(const Mask& sprite, Point at, const LevelMask& level);
/// Nothing when it is longer than `farthest`.
std::optional<Point> separation(const Mask& sprite, Point at, const LevelMask& level, Mover mover,
                                int farthest = any_distance);
/// `pixel_a` is the sprite's. Nothing when one of the two has no pixel within `farthest` of the other.
std::optional<Gap> gap(const Mask& sprite, Point at, const LevelMask& level, int farthest = any_distance);
std::optional<Sweep> sweep(const Mask& sprite, Point at, const LevelMask& level, Point move);

/// The side of the squares of positions that are best tested at once for a sprite.
int position_block_side(const Mask& sprite, int wanted);
/// Calls `visit(y, start, end)` for each run of `positions` at which the sprite hits, as
/// for_each_contact_run() does. They must fit in such a square.
void for_each_blocked_run(const Mask& sprite, const LevelMask& level, Rect positions,
                          const std::function<void(int y, int start, int end)>& visit);

}  // namespace hitlens::app
