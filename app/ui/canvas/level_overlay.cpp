// What the canvas draws over a level: its collision, where the actor can go, and the findings.
#include "base/rects.hpp"
#include "base/text.hpp"
#include "ui/canvas/inks.hpp"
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
        painter.line(at + ring[i], at + ring[(i + 1) % ring.size()], inks::selection.with_alpha(110),
                     Line::solid, 1);
    }
  });
  if (edges > 0) painter.legend("Each tile's shape", inks::selection.with_alpha(110));
}

void paint_reach(Painter& painter, const ListedAudit& listed, Point origin) {
  const ReachableArea& reachable = listed.audit.reachable.value();
  const Rect world = swept_by(reachable.space.positions(), reachable.start);
  if (painter.region(
          key_of(listed.key, 'a'), world, origin,
          [&](const Samples& samples) { return reachable.sampled(samples); },
          palette::reachable.with_alpha(190), Painter::Swatch::light))
    painter.legend("Where the actor can go", palette::reachable, Painter::Swatch::light);
}

}  // namespace

void paint_level(const Editor& editor, Painter& painter, const Body& body) {
  const LevelView& view = editor.view.level;
  const std::optional<AuditedLevel>& audited = editor.level();
  if (view.shows_reach && audited && audited->body.id == body.id && audited->listed &&
      audited->listed->audit.reachable)
    paint_reach(painter, *audited->listed, body.at);
  if (!view.shows_solid) return;
  if (painter.region(body, palette::level_solid, Painter::Swatch::hatch))
    painter.legend("Solid", palette::level_solid, Painter::Swatch::hatch);
  if (body.raster->solids) paint_level_pieces(painter, body);
}

void paint_level_findings(const Editor& editor, Painter& painter) {
  constexpr int most_marks = 150;  // More would hide the level.
  const LevelView& view = editor.view.level;
  const std::optional<AuditedLevel>& audited = editor.level();
  if (!view.shows_findings || !audited || !audited->listed || !audited->body.active) return;
  const ListedAudit& listed = *audited->listed;
  const Point origin = audited->body.at;
  if (const auto& start = listed.audit.actor;
      start && !audited->starts_at_sprite && painter.sees(start->moved(origin))) {
    painter.outline(start->moved(origin), palette::reachable, Line::dashed);
    painter.legend("Start", palette::reachable, Painter::Swatch::dashed);
  }
  int marks = 0;
  for (std::size_t i = 0; i < listed.entries.size(); ++i) {
    const PlaceGroup& finding = places_of(listed.audit.findings[listed.entries[i].finding]);
    const bool is_current = view.current == std::pair(i, listed.key);
    for (std::size_t k = 1; listed.entries[i].place == 0 && k < finding.way.size(); ++k) {
      painter.line(vec_of(finding.way[k - 1] + origin), vec_of(finding.way[k] + origin), inks::pointed_out,
                   Line::solid, is_current ? 2 : 1);
      painter.legend("The way out", inks::pointed_out);
    }
    const Rect place = listed.rect_of(listed.entries[i]).moved(origin);
    if (!painter.sees(place) || (++marks > most_marks && !is_current)) continue;
    if (std::max(place.w, place.h) * painter.zoom() < painter.px(8))
      painter.marker(centre_of(place), inks::pointed_out, 0, 3.5F);
    else
      painter.outline(
          place, inks::pointed_out,
          listed.audit.findings[listed.entries[i].finding].is_warning() ? Line::solid : Line::dashed,
          is_current ? 3 : 1.5F);
    painter.legend("Finding", inks::pointed_out, Painter::Swatch::dot);
    if (is_current)
      painter.label({centre_of(place).x, static_cast<double>(place.y)}, {0.5F, 1}, printable(finding.problem),
                    inks::pointed_out);
  }
}

}  // namespace hitlens::app
