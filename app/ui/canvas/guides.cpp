// The overlays that explain the selected pair.
#include <fmt/core.h>

#include "base/rects.hpp"
#include "base/text.hpp"
#include "collision/pair_text.hpp"
#include "editor/analyses/pair_maps.hpp"
#include "ui/canvas/inks.hpp"
#include "ui/canvas/overlays.hpp"
#include "ui/widgets.hpp"

namespace hitlens::app {
namespace {

Vec2 below(Rect box) { return {centre_of(box).x, static_cast<double>(box.y + box.h)}; }

std::string guide_name(const Editor& editor, const Painter& painter, const Body& body) {
  return shortened(printable(editor.session.sprite(body.id).name), painter.px(140));
}

/// A group stands for itself: the art around it would only blur the sprite's own.
void paint_ghost(Painter& painter, const Body& ghost) {
  if (!ghost.raster->exact) painter.art(ghost, 45);
  if (painter.region(ghost, inks::guide.with_alpha(200), Painter::Swatch::line))
    painter.legend("Free position", inks::guide);
}

void paint_separation(const Editor& editor, Painter& painter, const Explanation& found) {
  const Body& mover = editor.pair()->mover();
  const double way = editor.pair()->b_moves ? -1 : 1;
  const Point move = way > 0 ? *found.detail.separation : -*found.detail.separation;
  const Body ghost = mover.moved(move);
  const Vec2 contact = centre_of(found.detail.overlap_box);
  paint_ghost(painter, ghost);
  if (found.normal) {
    const Vec2 tip = contact + *found.normal * (way * (length(vec_of(move)) + 5 * editor.view.world_reach()));
    painter.line(contact, tip, inks::guide, Line::dashed, 1);
    if (painter.sees(found.detail.overlap_box))
      painter.legend("Normal", inks::guide, Painter::Swatch::dashed);
  }
  painter.arrow(contact, contact + vec_of(move), inks::guide);
  // Once more, because the ghost and the arrow must not hide them.
  if (editor.view.overlap && editor.view.mode != TestMode::boxes)
    painter.overlap(editor.pair()->a, editor.pair()->b);
  // At the foot of the canvas the legend would push the label onto the sprite, so there it goes above.
  const Rect both = united(ghost.box, mover.box);
  const Vec2 under = below(both) + Vec2{0, editor.view.world_reach()};
  const bool fits_under = painter.to_screen(under).y < painter.area().max.y - painter.px(56);
  painter.label(fits_under ? under : Vec2{under.x, static_cast<double>(both.y)},
                {0.5F, fits_under ? 0.0F : 1.0F},
                guide_name(editor, painter, mover) + ": free after " + point_text(move), inks::guide);
}

/// From the edge of one nearest pixel to the edge of the other.
void paint_ruler(Painter& painter, const Gap& gap) {
  const Point d = gap.pixel_b - gap.pixel_a;
  const Vec2 half = vec_of({std::clamp(d.x, -1, 1), std::clamp(d.y, -1, 1)}) * 0.5;
  const Vec2 from = centre_of(gap.pixel_a) + half;
  const Vec2 to = centre_of(gap.pixel_b) - half;
  painter.outline(pixel_rect(gap.pixel_a), inks::guide);
  painter.outline(pixel_rect(gap.pixel_b), inks::guide);
  painter.line(from, to, inks::guide);
  if (painter.sees(united(pixel_rect(gap.pixel_a), pixel_rect(gap.pixel_b))))
    painter.legend("Gap", inks::guide);
  painter.label((from + to) * 0.5 + Vec2{4 / painter.zoom(), 0}, {0, 0.5F},
                gap.distance == 0 ? "touching" : number_text(gap.distance, 1) + " px", inks::guide);
}

void paint_sweep(const Editor& editor, Painter& painter, const Explanation& found) {
  const Body& a = editor.pair()->a;
  const Body& b = editor.pair()->b;
  const Sweep& sweep = *found.detail.sweep;
  // The sweep is a's, but when only b moves it reads better as b's.
  const bool b_moves = editor.pair()->names().b_sweeps;
  const auto ghost = [&](Point move) { return b_moves ? b.moved(-move) : a.moved(move); };
  if (!sweep.last_free) return;
  paint_ghost(painter, ghost(*sweep.last_free));
  const Rect place = ghost(sweep.first_hit).box;
  if (editor.view.overlap && painter.sees(place)) {
    painter.overlap(ghost(sweep.first_hit), b_moves ? a : b);
    painter.legend("Overlapping pixels", palette::hit, Painter::Swatch::chequer);
  }
  const std::string name = guide_name(editor, painter, b_moves ? b : a);
  painter.label(below(place), {0.5F, 0},
                fmt::format("{}: last free {}, first hit {}", name,
                            point_text(b_moves ? -*sweep.last_free : *sweep.last_free),
                            point_text(b_moves ? -sweep.first_hit : sweep.first_hit)),
                inks::guide);
  if (sweep.tunnels) {
    painter.label({centre_of(place).x, place.y - 3.0}, {0.5F, 1},
                  fmt::format("{} tunnels: step at most {} px along this path", name, found.safe_step),
                  theme::text);
  }
}

void paint_handles(const Editor& editor, Painter& painter) {
  for (const Handle& handle : editor.tools.handles()) {
    if (handle.at != handle.from)
      painter.line(handle.from, handle.at, inks::selection.with_alpha(130), Line::solid, 1);
    painter.marker(handle.at, inks::selection,
                   handle.kind == Handle::Kind::scale  ? 4
                   : handle.kind == Handle::Kind::move ? 3
                                                       : 0);
    if (handle.kind == Handle::Kind::pivot) painter.marker(handle.at, theme::backdrop, 0, 0.2F);
  }
}

}  // namespace

void paint_guides(const Editor& editor, Painter& painter) {
  constexpr std::size_t most_ghosts = 16;  // More would hide the scene.
  for (const SpriteId id :
       editor.selection.ids().size() <= most_ghosts ? editor.selection.ids() : SpriteIds{}) {
    if (const Body& body = editor.session.body(id);
        body.move != Point{} && body.active && editor.view.guides) {
      painter.art(body.moved(body.move), 90);
      painter.line(centre_of(body.box), centre_of(body.box) + vec_of(body.move), inks::guide, Line::dotted);
      if (painter.sees(united(body.box, body.box.moved(body.move))))
        painter.legend("Move in one tick", inks::guide, Painter::Swatch::dotted);
    }
  }
  if (editor.view.guides && !editor.tools.editing_hitboxes() && editor.pair() && editor.pair()->explanation) {
    const Explanation& found = *editor.pair()->explanation;
    if (found.detail.sweep) paint_sweep(editor, painter, found);
    if (found.detail.separation) paint_separation(editor, painter, found);
    if (found.detail.gap && !found.detail.sweep) paint_ruler(painter, *found.detail.gap);
  }
  if (const auto comparison = editor.view.compared_engine && editor.pair()
                                  ? compare_engines(editor.analyses, *editor.pair())
                                  : Answer<EngineComparison>()) {
    const PlacedMask& difference = comparison->results[*editor.view.compared_engine].difference;
    const std::string meaning =
        fmt::format("{} that {} judges otherwise", counted(difference.mask.count(), "pixel"),
                    engines()[*editor.view.compared_engine].name);
    if (painter.region(key_of(comparison.key, *editor.view.compared_engine), difference.mask,
                       difference.origin, inks::engine, Painter::Swatch::hatch)) {
      painter.legend(meaning, inks::engine, Painter::Swatch::hatch);
    } else {
      painter.note(meaning);
    }
  }
  if (const auto& highlight = editor.view.highlight;
      highlight && highlight->results_revision == editor.session.results_revision() &&
      painter.sees(highlight->place)) {
    painter.outline(highlight->place, inks::pointed_out, Line::solid, 2);
    painter.legend("Finding", inks::pointed_out);
  }
  paint_handles(editor, painter);
}

}  // namespace hitlens::app
