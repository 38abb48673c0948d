// What the canvas draws over a level: its collision, where the actor can go, and the findings.

#include <optional>

#include "base/rects.hpp"
#include "base/text.hpp"
#include "ui/canvas/canvas_colors.hpp"
#include "ui/canvas/overlays.hpp"

namespace hitlens::app {
namespace {

/// From close up, each tile's own shapes. They show seams, and steps that are less than a pixel.
void paint_level_pieces(Painter& painter, const Body& body) {
  constexpr int most_across = 14;  // With more tiles in view the lines would be a mesh over the art.
  constexpr int most_edges = 5000;
  const Rect view = painter.visible().moved(-body.at);
  if (painter.zoom() < 4 || view.w > most_across * body.level()->level().tile_size) return;
  int edges = 0;
  body.level()->for_each_piece(view, [&](const LevelMask::Piece& piece) {
    const Vec2 at = vec_of(piece.placed->at + body.at);
    for (const Shape& shape : *piece.shapes) {
      const Ring& ring = shape.points;
      for (std::size_t i = 0; i < ring.size() && ++edges < most_edges; ++i)
        painter.line(at + ring[i], at + ring[(i + 1) % ring.size()], canvas_color::selection.with_alpha(110),
                     Line::solid, 1);
    }
  });
  if (edges > 0) painter.legend("Each tile's shape", canvas_color::selection.with_alpha(110));
}

void paint_reachable(Painter& painter, const ListedAudit& listed, Point origin) {
  const ReachableArea& reachable = listed.audit.reachable.value();
  const Rect world = swept_by(reachable.space.positions(), reachable.start);
  if (painter.region(
          key_of(listed.key, 'a'), world, origin,
          [&](const Samples& samples) { return reachable.sampled(samples); },
          palette::reachable.with_alpha(190), Painter::Swatch::light))
    painter.legend("Where the actor can go", palette::reachable, Painter::Swatch::light);
}

}  // namespace

void paint_level_reachable(const LevelHost& level, Painter& painter, const Body& body) {
  const std::optional<AuditedLevel>& audited = level.level();
  if (level.host.view.level_reachable && audited && audited->body.id == body.id && audited->listed &&
      audited->listed->audit.reachable)
    paint_reachable(painter, *audited->listed, body.at);
}

void paint_level_solids(Painter& painter, const Body& body, Painter::Swatch swatch) {
  if (painter.region(body, palette::level_solid, swatch))
    painter.legend("Solid", palette::level_solid, swatch);
  if (body.raster->solids) paint_level_pieces(painter, body);
}

void paint_level_findings(const LevelHost& level, Painter& painter) {
  constexpr int most_marks = 150;  // More would hide the level.

  const std::optional<AuditedLevel>& audited = level.level();
  if (!level.host.view.level_findings || !audited || !audited->listed || !audited->body.active) return;
  const ListedAudit& listed = *audited->listed;
  const Point origin = audited->body.at;
  if (const auto& start = listed.audit.actor;
      start && !audited->starts_at_sprite && painter.sees(start->moved(origin))) {
    painter.outline(start->moved(origin), palette::reachable, Line::dashed);
    painter.legend("Start", palette::reachable, Painter::Swatch::dashed);
  }
  int marks = 0;
  for (const FindingEntry& entry : listed.folded->entries) {
    const Finding& found = listed.folded->finding(entry);
    const MapPlace& in_map = found.in_map();
    const bool is_current = level.is_shown_spot(found, entry.spot);
    for (std::size_t k = 1; entry.spot == 0 && k < in_map.way.size(); ++k) {
      painter.line(vec_of(in_map.way[k - 1] + origin), vec_of(in_map.way[k] + origin),
                   canvas_color::pointed_out, Line::solid, is_current ? 2 : 1);
      painter.legend("The way out", canvas_color::pointed_out);
    }
    const Rect place = in_map.spots[entry.spot].moved(origin);
    if (!painter.sees(place) || (++marks > most_marks && !is_current)) continue;
    if (std::max(place.w, place.h) * painter.zoom() < painter.px(8))
      painter.marker(centre_of(place), canvas_color::pointed_out, 0, 3.5F);
    else
      painter.outline(place, canvas_color::pointed_out, found.is_warning() ? Line::solid : Line::dashed,
                      is_current ? 3 : 1.5F);
    painter.legend("Finding", canvas_color::pointed_out, Painter::Swatch::dot);
    if (is_current)
      painter.label({centre_of(place).x, static_cast<double>(place.y)}, {0.5F, 1},
                    printable(places_of(found).problem), canvas_color::pointed_out);
  }
}

}  // namespace hitlens::app
