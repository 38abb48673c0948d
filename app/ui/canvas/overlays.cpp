#include "ui/canvas/overlays.hpp"

#include <vector>

#include "base/text.hpp"
#include "ui/canvas/canvas_colors.hpp"

namespace hitlens::app {
namespace {

void paint_placeholder(const Workspace& workspace, const Body& body, Painter& painter) {
  const bool failed = body.raster->error.has_value();
  const Color color = failed ? theme::error : theme::muted;
  painter.fill(body.box, color.with_alpha(40));
  painter.outline(body.box, color, Line::dashed);
  if (painter.zoom() * body.box.w >= 32)
    painter.label(
        centre_of(body.box), {0.5F, 0.5F},
        printable(workspace.stage.evaluation().name(body.id)) +
            (failed ? (body.raster->source.loaded() != nullptr ? ": error" : ": missing") : ": loading"),
        color);
}

void paint_sprites(const Workspace& workspace, Painter& painter, const OwnOverlays& own) {
  bool masked = false;
  for (const Body& body : workspace.stage.evaluation().bodies) {
    if (own.under_body) own.under_body(painter, body);
    if (body.hidden || !painter.sees(body.box)) continue;
    if (!body.raster->usable()) {
      paint_placeholder(workspace, body, painter);
      continue;
    }
    painter.art(body);
    if (body.is_backdrop()) continue;
    if (body.is_level() && own.over_level) own.over_level(painter, body);
    if (body.is_level() && own.hatches_solids && workspace.view.level_solid)
      paint_level_solids(painter, body, Painter::Swatch::hatch);
    if (!workspace.view.masks) continue;
    const bool partner = workspace.pair() && workspace.pair()->b.id == body.id;
    painter.mask(body, (partner ? canvas_color::partner : canvas_color::solid).with_alpha(170));
    if (partner)
      painter.legend("Solid in " + workspace.pair()->name_b, canvas_color::partner, Painter::Swatch::fill);
    masked = masked || !partner;
  }
  if (masked) painter.legend("Solid pixels", canvas_color::solid, Painter::Swatch::fill);
}

void paint_boxes(const Workspace& workspace, Painter& painter) {
  constexpr double smallest = 12;    // Screen pixels; around anything smaller a box would hide the art.
  constexpr std::size_t crowd = 40;  // More boxes than this are a mesh over the art, unless they are faint.
  const View& view = workspace.view;
  if (!view.boxes && !view.tight_boxes) return;
  const Evaluation& evaluation = workspace.stage.evaluation();
  std::vector<const Body*> seen;
  for (const Body& body : evaluation.bodies) {
    // A game's collider or tile map has an outline of its own, and no frame for a box to stand for.
    if (body.raster->is_only_shapes() || body.raster->source.appearance.tile_map) continue;
    if (body.active && std::max(body.box.w, body.box.h) * painter.zoom() >= smallest &&
        painter.sees(body.box))
      seen.push_back(&body);
  }
  for (const Body* body : seen) {
    if (view.tight_boxes) painter.outline(body->tight_box(), canvas_color::tight_box, Line::dotted);
    if (!view.boxes) continue;
    const bool by_groups =
        view.mode != TestMode::boxes && (body->raster->exact || !evaluation.other_bodies(body->id).empty());
    painter.outline(body->box, palette::box.with_alpha(by_groups || seen.size() > crowd ? 40 : 130));
  }
  if (seen.empty()) return;
  if (view.boxes) painter.legend("Box", palette::box);
  if (view.tight_boxes) painter.legend("Tight box", canvas_color::tight_box, Painter::Swatch::dotted);
}

void paint_selection(const Workspace& workspace, Painter& painter) {
  bool seen = false;
  for (const SpriteId id : workspace.selection.ids()) {
    const Body& body = workspace.stage.body(id);
    if (!painter.sees(body.box)) continue;
    seen = true;
    if (body.active) {
      painter.brackets(body.box, canvas_color::selection);
    } else {
      painter.outline(body.box, canvas_color::selection, Line::dotted, 2);
    }
  }
  if (seen) painter.legend("Selected", canvas_color::selection);
}

}  // namespace

void paint_stage(const Workspace& workspace, Painter& painter, const OwnOverlays& own) {
  painter.checkerboard();
  if (own.under_sprites) own.under_sprites(painter);
  paint_sprites(workspace, painter, own);
  if (workspace.view.contact_map) paint_contact_map(workspace, painter);
  if (workspace.view.pixel_grid) painter.pixel_grid();
  paint_boxes(workspace, painter);
  if (own.over_sprites) own.over_sprites(painter);
  if (own.marks_selection) paint_selection(workspace, painter);
  if (own.under_contacts) own.under_contacts(painter);
  paint_contacts(workspace, painter);
  paint_guides(workspace, painter, own.has_pair_guides);
  if (own.on_top) own.on_top(painter);
  if (const auto band = workspace.mouse.band()) {
    painter.fill(*band, canvas_color::selection.with_alpha(20));
    painter.outline(*band, canvas_color::selection);
  }
}

Vec2 in_world(const Body& body, Vec2 in_frame) {
  return vec_of(body.at) + body.raster->placement.to_placed(in_frame);
}

void paint_ring(Painter& painter, const Body& body, const Ring& ring, Color color, float width, bool closed) {
  for (std::size_t i = 0; i + (closed ? 0 : 1) < ring.size(); ++i)
    painter.line(in_world(body, ring[i]), in_world(body, ring[(i + 1) % ring.size()]), color, Line::solid,
                 width);
}

void paint_shapes(Painter& painter, const Body& body, const Shapes& shapes, Color color, float width) {
  for (const Shape& shape : shapes) {
    paint_ring(painter, body, shape.outline(), color, width);
    for (const Ring& hole : shape.holes) paint_ring(painter, body, hole, color, width);
  }
}

}  // namespace hitlens::app
