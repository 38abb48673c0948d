// What the canvas draws.
#pragma once

#include "collision/fairness.hpp"
#include "ui/canvas/painter.hpp"

namespace hitlens::app {

/// Whether both collide by hitbox groups. Their frames' boxes and their art then say little about the pair.
inline bool both_are_groups(const Body& a, const Body& b) { return a.raster->exact && b.raster->exact; }

/// Nor do the boxes say anything when one is a level, which has all the sprites inside its own.
inline bool boxes_matter(const Body& a, const Body& b) { return !both_are_groups(a, b) && are_sprites(a, b); }

/// The sprites with their boxes, masks and contacts.
void paint_scene(const Editor& editor, Painter& painter);
/// The pairs' overlapping pixels and marks, and the selected pair's label.
void paint_contacts(const Editor& editor, Painter& painter);
/// Where the selected pair's hitboxes and art disagree.
void paint_fairness(const Editor& editor, Painter& painter);
/// The pixels that hitboxes miss and add. `key` must change whenever they do.
void paint_misfit(const Editor& editor, Painter& painter, std::uint64_t key, const Misfit& misfit,
                  Point pivot);
/// Where the selected sprite's pivot would hit.
void paint_contact_map(const Editor& editor, Painter& painter);
/// The selected pair's separation, gap and sweep, an engine's difference, and the handles.
void paint_guides(const Editor& editor, Painter& painter);
/// Outlines of shapes that are given in the pixels of the body's frame.
void paint_shapes(Painter& painter, const Body& body, const Shapes& shapes, Color color, float width = 1.5F);
/// Over a level's art: what is solid, and where the actor can go.
void paint_level(const Editor& editor, Painter& painter, const Body& body);
/// The audit's start, its places, and the ways out.
void paint_level_findings(const Editor& editor, Painter& painter);
/// In a recording: where the sprites were in the last ticks.
void paint_trails(const Editor& editor, Painter& painter);
/// In a recording: the game's camera and shapes, and marks on the tick's findings and claimed hits.
void paint_game(const Editor& editor, Painter& painter);
/// Colliders, the hitboxes being edited with their error, and the fairness map.
void paint_hitboxes(const Editor& editor, Painter& painter);

}  // namespace hitlens::app
