// A level's collision as outlines that have no inner edges, and those in the forms that engines load.
#pragma once

#include "art/hitboxes/export/export.hpp"
#include "level/roles/level_roles.hpp"

namespace hitlens::app {

/// The union of all the solid shapes, with the cracks closed. Outer rings run clockwise on the screen, and
/// holes the other way.
Shapes merged_outlines(const LevelMask& solid, Progress& progress);

/// The outlines of one role.
struct OutlineGroup {
  LevelRole role = LevelRole::solid;
  Shapes polygons;
  std::vector<Ring> lines;  ///< Walls with no thickness.
};
using LevelOutlines = std::vector<OutlineGroup>;
/// What is solid, and then the one-way platforms, the ladders and the hazards, where there are any.
LevelOutlines level_outlines(const LevelRoles& roles, double tolerance, Progress& progress);

/// A row of the table of formats. Of the job, only its scale and its figures for Box2D count.
struct OutlineFormat {
  const char* name;   ///< As given to --to.
  const char* label;  ///< As the window shows it.
  const char* extension;
  void (*write)(std::ostream& out, const Level& level, const LevelOutlines& outlines, const ShapeExport& job);
};
std::span<const OutlineFormat> outline_formats();

}  // namespace hitlens::app
