// What the canvas draws.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "collision/fairness.hpp"
#include "editor/stage/level_host.hpp"
#include "ui/canvas/painter.hpp"

namespace hitlens::app {

/// Whether both collide by hitbox groups. Their frames' boxes and their art then say little about the pair.
inline bool both_are_groups(const Body& a, const Body& b) { return a.raster->exact && b.raster->exact; }

/// Nor do the boxes say anything when one is a level, which has all the sprites inside its own.
inline bool boxes_matter(const Body& a, const Body& b) { return !both_are_groups(a, b) && are_sprites(a, b); }

/// What a workspace adds to the canvas, from the back to the front. Each may be null.
struct OwnOverlays {
  using Paint = std::function<void(Painter&)>;
  Paint under_sprites;
  std::function<void(Painter&, const Body&)> under_body;  ///< Also of one that is hidden or out of view.
  std::function<void(Painter&, const Body&)> over_level;  ///< Between a level's art and its collision.
  Paint over_sprites;
  Paint under_contacts;
  Paint on_top;
  bool has_pair_guides = true;
  bool marks_selection = true;
  bool hatches_solids = true;  ///< False for a workspace that draws a level's collision in its own way.
};

/// For a canvas pane. take_canvas_input() has run in its window.
void draw_canvas(const Workspace& workspace, Ui& ui, const OwnOverlays& own);
/// Where a right click on empty ground has opened the menu in this frame, if one has.
std::optional<Vec2> ground_menu_place(Ui& ui);
/// The sprites with their boxes, masks and contacts.
void paint_stage(const Workspace& workspace, Painter& painter, const OwnOverlays& own);
/// The pairs' overlapping pixels and marks, and the selected pair's label.
void paint_contacts(const Workspace& workspace, Painter& painter);
/// Where the selected pair's hitboxes and art disagree.
void paint_fairness(const Workspace& workspace, Painter& painter);
/// The pixels that hitboxes miss and add. `key` must change whenever they do.
void paint_misfit(const Workspace& workspace, Painter& painter, std::uint64_t key, const Misfit& misfit,
                  Point pivot);
/// Where the selected sprite's pivot would hit.
void paint_contact_map(const Workspace& workspace, Painter& painter);
/// The selected pair's separation, gap and sweep, an engine's difference, and a finding that is pointed out.
void paint_guides(const Workspace& workspace, Painter& painter, bool with_pair);
/// Where a point of a body's frame lies.
Vec2 in_world(const Body& body, Vec2 in_frame);
void paint_ring(Painter& painter, const Body& body, const Ring& ring, Color color, float width,
                bool closed = true);
/// Outlines of shapes that are given in the pixels of the body's frame.
void paint_shapes(Painter& painter, const Body& body, const Shapes& shapes, Color color, float width = 1.5F);
/// What is solid in a level.
void paint_level_solids(Painter& painter, const Body& body, Painter::Swatch swatch);
/// Where the actor can go, if `body` is the audited level.
void paint_level_reachable(const LevelHost& level, Painter& painter, const Body& body);
/// The audit's start, its places, and the ways out.
void paint_level_findings(const LevelHost& level, Painter& painter);

}  // namespace hitlens::app
