// The overlays' colours, in the window and in pictures. They stay distinct for colour-blind eyes, and
// each verdict has its own line style too.
#pragma once

#include "art/formats/image/image.hpp"
#include "base/verdict.hpp"

namespace hitlens::app {

enum class Line : std::uint8_t { solid, dashed, dotted };

namespace palette {

inline constexpr Color checker_dark = rgb(0x23262D);
inline constexpr Color checker_light = rgb(0x2A2E36);
inline constexpr Color box = rgb(0x9AA4B5);
inline constexpr Color tight_box = rgb(0x3FD0A4);
inline constexpr Color sprite_a = rgb(0x56B4E9);
inline constexpr Color sprite_b = rgb(0xF0E442);
inline constexpr Color boxes_only = rgb(0xF5A623);
inline constexpr Color hit = rgb(0xFF4FA3);
inline constexpr Color level_solid = rgb(0x7FB8FF);  ///< A level's collision.
inline constexpr Color reachable = rgb(0x58E08A);    ///< Where an actor can go in it.
// A level's other roles.
inline constexpr Color one_way = rgb(0x5BE8E0);
inline constexpr Color ladder = rgb(0xF0E442);
inline constexpr Color spring = rgb(0xC6F25C);
inline constexpr Color mover = rgb(0xC9D3FF);
inline constexpr Color hazard = rgb(0xFF5A5A);
inline constexpr Color door = rgb(0xB58CFF);
inline constexpr Color goal = rgb(0xFFD9A0);
inline constexpr Color white = rgb(0xFFFFFF);

constexpr Color of(Verdict verdict) {
  return verdict == Verdict::hit ? hit : verdict == Verdict::boxes_only ? boxes_only : box;
}
constexpr Line line_of(Verdict verdict) {
  return verdict == Verdict::hit ? Line::solid : verdict == Verdict::boxes_only ? Line::dashed : Line::dotted;
}
/// Overlapping pixels alternate between two tones: no art hides both, and the pixels can be counted.
constexpr Color overlap(Point pixel) {
  return ((pixel.x ^ pixel.y) & 1) != 0 ? rgb(0xFF2D92) : rgb(0xFFC2E0);
}

}  // namespace palette
}  // namespace hitlens::app
