// What is wrong with a hitbox, and where.
#pragma once

#include "art/hitboxes/hitboxes.hpp"

namespace hitlens::app {

/// A fault in a shape that engines refuse, or fill in different ways.
struct ShapeDefect {
  Vec2 at;           ///< In the frame's pixels.
  std::string text;  ///< Such as "the polygon crosses itself at (20, 20)".
};

/// No area, a repeated vertex, a ring that crosses itself, or a hole out of place. Of each kind, it gives the
/// first that it finds in each ring.
std::vector<ShapeDefect> defects_of(const Shape& shape);

/// A warning for each defect, with the file, group, frame and shape. One that frames share is given once.
std::vector<Diagnostic> defect_warnings(const Hitboxes& hitboxes, const fs::path& file);
/// The same for the groups that the asset holds itself, except those whose place a saved group takes.
std::vector<Diagnostic> own_defect_warnings(const Hitboxes& saved, const std::shared_ptr<const Asset>& asset);

}  // namespace hitlens::app
