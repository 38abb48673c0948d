// The canvas's colours, each with one meaning. Pink and amber are the verdicts' (art/report/palette.hpp), and
// red, green, yellow and blue are left to the hitbox groups.
#pragma once

#include "art/formats/image/image.hpp"

namespace hitlens::app::canvas_color {

inline constexpr Color selection = rgb(0xFFFFFF);  ///< And the handles that act on it.
inline constexpr Color tight_box = rgb(0xC4CBD8);
inline constexpr Color guide = rgb(0x6FF3F0);   ///< Moves and distances.
inline constexpr Color missed = rgb(0xA678FF);  ///< The art says hit, and the hitboxes do not.
inline constexpr Color added = rgb(0xE3CFA8);   ///< The hitboxes say hit, and the art does not.
inline constexpr Color contact = rgb(0xC9D3FF);
inline constexpr Color engine = rgb(0x17B3A0);
inline constexpr Color pointed_out = rgb(0xFF8A3D);
inline constexpr Color game = rgb(0xC6F25C);      ///< A recorded game's own shapes and verdicts.
inline constexpr Color collider = rgb(0x5FD38D);  ///< A recorded one that has no picture.
inline constexpr Color tuned = rgb(0x62B0FF);     ///< A hitbox that is tried in place of the game's.
inline constexpr Color trail = rgb(0xA9C4F5);
inline constexpr Color camera = rgb(0x6E7F9E);
/// Solid pixels: of a pair's first sprite or of any other, and of the pair's second.
inline constexpr Color solid = rgb(0xD9DEE8);
inline constexpr Color partner = rgb(0x8490AE);

}  // namespace hitlens::app::canvas_color
