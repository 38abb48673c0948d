// The flaws where a level's shapes meet, found on the shapes themselves and not on pixels.
#pragma once

#include "base/progress.hpp"
#include "level/level_mask.hpp"

namespace hitlens::app {

/// A lip or a crack.
struct Seam {
  enum class Kind : std::uint8_t { lip, crack };
  Kind kind = Kind::lip;
  double size = 0;  ///< A lip's height, or a crack's width.
  Rect at;
  /// A crack that does not open into a surface: it is buried, or it parts two things that only stand close.
  bool buried = false;
  Vec2 facing;             ///< Of a lip: the unit step from its surface into the open.
  double gap = 0;          ///< Of a lip in a floor: how far apart its two sides are.
  LevelMask::Piece first;  ///< What lies on each side. Both may be one piece.
  LevelMask::Piece second;
  /// Of a crack: shapes that fill it and overlap its sides, from `origin`. They last as long as the visit.
  const Shapes* patch = nullptr;
  Point origin;
};

/// A long crack comes in several parts. The mask must be one of shapes, and not of art.
void for_each_seam(const LevelMask& solid, Progress& progress, const std::function<void(const Seam&)>& visit);

/// Leaves out the corners that lie on a straight line.
Shapes without_straight_corners(Shapes polygons);

}  // namespace hitlens::app
