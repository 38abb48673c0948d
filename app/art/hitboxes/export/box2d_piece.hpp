// Makes a convex piece one that Box2D 3 takes as it is.
#pragma once

#include "base/shape.hpp"

namespace hitlens::app {

/// A piece in metres, and how it differs from the one asked for.
struct Box2DPiece {
  Ring ring;         ///< Empty when the piece is too small for Box2D.
  double lost = 0;   ///< Square metres.
  double added = 0;  ///< The same. It is 0 when the piece grew only by the margin for rounding.
};

/// b2ComputeHull welds vertices that are closer than 0.02 m, drops those within 0.01 m of the line between
/// their neighbours, and fails when fewer than three are left. This moves such vertices outwards or leaves
/// them out, whichever changes the area least. The piece must be convex, with a positive area.
Box2DPiece box2d_piece(Ring piece);

}  // namespace hitlens::app
