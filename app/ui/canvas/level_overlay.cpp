// What the canvas draws over a level: its collision, where the actor can go, and the findings.

#include <optional>

#include "base/rects.hpp"
#include "base/text.hpp"
#include "level/report/role_colors.hpp"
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
    for (const Shape& shape : *piece.cover->shapes) {
      const Ring& ring = shape.points;
      for (std::size_t i = 0; i < ring.size() && ++edges < most_edges; ++i)
        painter.line(at + ring[i], at + ring[(i + 1) % ring.size()], canvas_color::selection.with_alpha(110),
                     Line::solid, 1);
    }
  });
  if (edges > 0) painter.legend("Each tile's shape", canvas_color::selection.with_alpha(110));
}

/// Each has a pattern of its own too, for those who cannot tell the colours apart.
void paint_roles(Painter& painter, const Body& body, const LevelRoles& roles, Painter::Swatch solid) {
  using Swatch = Painter::Swatch;
  for (const auto& [role, name, swatch] : {std::tuple{LevelRole::solid, "Solid", solid},
                                           {LevelRole::one_way, "One-way", Swatch::light},
                                           {LevelRole::ladder, "Ladder", Swatch::dashed},
                                           {LevelRole::spring, "Spring", Swatch::line},
                                           {LevelRole::mover, "Mover", Swatch::line},
                                           {LevelRole::hazard, "Hazard", Swatch::chequer}}) {
    if (roles.count(role) == 0) continue;
    const LevelMask& mask = *roles.mask_of(role);
    const auto sample = [&](const Samples& samples) { return mask.sampled(samples); };
    if (mask.may_have(inflated(painter.visible(), 2).moved(-body.at)) &&
        painter.region(key_of(body.raster->id, role), mask.bounds(), body.at, sample, color_of(role), swatch))
      painter.legend(name, color_of(role), swatch);
  }
}

/// Zoomed out, a line would fall between the samples.
void paint_level_lines(Painter& painter, const Body& body) {
  constexpr int most_lines = 5000;
  int lines = 0;
  const Rect view = painter.visible().moved(-body.at);
  for (const LevelMask::LineSide& side : body.level()->line_sides()) {
    side.before->for_each_piece(view, [&](const LevelMask::Piece& piece) {
      const Vec2 at = vec_of(piece.placed->at + body.at);
      for (const Shape& swept : *piece.cover->shapes) {
        if (++lines < most_lines)
          painter.line(at + swept.points[0], at + swept.points[1], palette::level_solid);
      }
    });
  }
}

void paint_spots(Painter& painter, const LevelRoles& roles, Point origin) {
  constexpr std::size_t most_named = 12;  // More names would hide the level.
  constexpr std::size_t most_marked = 2000;
  std::vector<const LevelSpot*> seen;
  for (const LevelSpot& spot : roles.spots()) {
    if (seen.size() < most_marked && painter.sees(inflated(spot.thing.area(), 1).moved(origin)))
      seen.push_back(&spot);
  }
  for (const LevelSpot* spot : seen) {
    const Rect area = spot->thing.area().moved(origin);
    const Color color = color_of(spot->role);
    const int corners = spot->role == LevelRole::start ? 3 : spot->role == LevelRole::door ? 4 : 0;
    if (std::min(area.w, area.h) * painter.zoom() < painter.px(8))
      painter.marker(centre_of(area), color, corners, 3);
    else
      painter.outline(area, color, spot->role == LevelRole::goal ? Line::dotted : Line::solid, 1.5F);
    painter.legend(spot->role == LevelRole::start  ? "Start"
                   : spot->role == LevelRole::door ? "Door"
                                                   : "Goal",
                   color, spot->role == LevelRole::goal ? Painter::Swatch::dotted : Painter::Swatch::line);
    if (seen.size() <= most_named && roles.level().tile_size * painter.zoom() >= painter.px(16))
      painter.label({centre_of(area).x, static_cast<double>(area.y)}, {0.5F, 1}, printable(spot->name()),
                    color);
  }
}

void paint_reachable(Painter& painter, const ListedAudit& listed, Point origin) {
  const ReachableArea& reachable = listed.audit.reachable.value();
  const Rect world = swept_by(reachable.space.positions(), reachable.box);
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
  const RolesPtr& roles = body.raster->roles;
  if (!roles || roles->level().states_solids) {
    if (painter.region(body, palette::level_solid, swatch))
      painter.legend("Solid", palette::level_solid, swatch);
  } else {
    paint_roles(painter, body, *roles, swatch);
    paint_level_lines(painter, body);
    paint_spots(painter, *roles, body.at);
  }
  if (roles) paint_level_pieces(painter, body);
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
    painter.legend("The actor at its start", palette::reachable, Painter::Swatch::dashed);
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
