// The overlays that explain the selected pair.

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "base/rects.hpp"
#include "base/text.hpp"
#include "collision/pair_text.hpp"
#include "editor/stage/pair_maps.hpp"
#include "ui/canvas/canvas_colors.hpp"
#include "ui/canvas/overlays.hpp"
#include "ui/widgets.hpp"

namespace hitlens::app {
namespace {

Vec2 below(Rect box) { return {centre_of(box).x, static_cast<double>(box.y + box.h)}; }

std::string guide_name(const Workspace& workspace, const Painter& painter, const Body& body) {
  return shortened(printable(workspace.stage.evaluation().name(body.id)), painter.px(140));
}

/// A group stands for itself: the art around it would only blur the sprite's own.
void paint_ghost(Painter& painter, const Body& ghost) {
  if (!ghost.raster->exact) painter.art(ghost, 45);
  if (painter.region(ghost, canvas_color::guide.with_alpha(200), Painter::Swatch::line))
    painter.legend("Free position", canvas_color::guide);
}

void paint_separation(const Workspace& workspace, Painter& painter, const Explanation& found) {
  const Body& mover = workspace.pair()->mover();
  const double way = workspace.pair()->b_moves ? -1 : 1;
  const Point move = way > 0 ? *found.detail.separation : -*found.detail.separation;
  const Body ghost = mover.moved(move);
  const Vec2 contact = centre_of(found.detail.overlap_box);
  paint_ghost(painter, ghost);
  if (found.normal) {
    const Vec2 tip =
        contact + *found.normal * (way * (length(vec_of(move)) + 5 * workspace.view.world_reach()));
    painter.line(contact, tip, canvas_color::guide, Line::dashed, 1);
    if (painter.sees(found.detail.overlap_box))
      painter.legend("Normal", canvas_color::guide, Painter::Swatch::dashed);
  }
  painter.arrow(contact, contact + vec_of(move), canvas_color::guide);
  // Once more, because the ghost and the arrow must not hide them.
  if (workspace.view.overlap && workspace.view.mode != TestMode::boxes)
    painter.overlap(workspace.pair()->a, workspace.pair()->b);
  // At the foot of the canvas the legend would push the label onto the sprite, so there it goes above.
  const Rect both = united(ghost.box, mover.box);
  const Vec2 under = below(both) + Vec2{0, workspace.view.world_reach()};
  const bool fits_under = painter.to_screen(under).y < painter.area().max.y - painter.px(56);
  painter.label(
      fits_under ? under : Vec2{under.x, static_cast<double>(both.y)}, {0.5F, fits_under ? 0.0F : 1.0F},
      guide_name(workspace, painter, mover) + ": free after " + point_text(move), canvas_color::guide);
}

/// From the edge of one nearest pixel to the edge of the other.
void paint_ruler(Painter& painter, const Gap& gap) {
  const Point d = gap.pixel_b - gap.pixel_a;
  const Vec2 half = vec_of({std::clamp(d.x, -1, 1), std::clamp(d.y, -1, 1)}) * 0.5;
  const Vec2 from = centre_of(gap.pixel_a) + half;
  const Vec2 to = centre_of(gap.pixel_b) - half;
  painter.outline(pixel_rect(gap.pixel_a), canvas_color::guide);
  painter.outline(pixel_rect(gap.pixel_b), canvas_color::guide);
  painter.line(from, to, canvas_color::guide);
  if (painter.sees(united(pixel_rect(gap.pixel_a), pixel_rect(gap.pixel_b))))
    painter.legend("Gap", canvas_color::guide);
  painter.label((from + to) * 0.5 + Vec2{4 / painter.zoom(), 0}, {0, 0.5F},
                gap.distance == 0 ? "touching" : number_text(gap.distance, 1) + " px", canvas_color::guide);
}

void paint_sweep(const Workspace& workspace, Painter& painter, const Explanation& found) {
  const Body& a = workspace.pair()->a;
  const Body& b = workspace.pair()->b;
  const Sweep& sweep = *found.detail.sweep;
  // The sweep is a's, but when only b moves it reads better as b's.
  const bool b_moves = workspace.pair()->names().b_sweeps;
  const auto ghost = [&](Point move) { return b_moves ? b.moved(-move) : a.moved(move); };
  if (!sweep.last_free) return;
  paint_ghost(painter, ghost(*sweep.last_free));
  const Rect place = ghost(sweep.first_hit).box;
  if (workspace.view.overlap && painter.sees(place)) {
    painter.overlap(ghost(sweep.first_hit), b_moves ? a : b);
    painter.legend("Overlapping pixels", palette::hit, Painter::Swatch::chequer);
  }
  const std::string name = guide_name(workspace, painter, b_moves ? b : a);
  painter.label(below(place), {0.5F, 0},
                fmt::format("{}: last free {}, first hit {}", name,
                            point_text(b_moves ? -*sweep.last_free : *sweep.last_free),
                            point_text(b_moves ? -sweep.first_hit : sweep.first_hit)),
                canvas_color::guide);
  if (sweep.tunnels) {
    painter.label({centre_of(place).x, place.y - 3.0}, {0.5F, 1},
                  fmt::format("{} tunnels: step at most {} px along this path", name, found.safe_step),
                  theme::text);
  }
}

}  // namespace

void paint_guides(const Workspace& workspace, Painter& painter, bool with_pair) {
  constexpr std::size_t most_ghosts = 16;  // More would hide the scene.
  for (const SpriteId id :
       workspace.selection.ids().size() <= most_ghosts ? workspace.selection.ids() : SpriteIds{}) {
    if (const Body& body = workspace.stage.body(id);
        body.move != Point{} && body.active && workspace.view.guides) {
      painter.art(body.moved(body.move), 90);
      painter.line(centre_of(body.box), centre_of(body.box) + vec_of(body.move), canvas_color::guide,
                   Line::dotted);
      if (painter.sees(united(body.box, body.box.moved(body.move))))
        painter.legend("Move in one tick", canvas_color::guide, Painter::Swatch::dotted);
    }
  }
  if (workspace.view.guides && with_pair && workspace.pair() && workspace.pair()->explanation) {
    const Explanation& found = *workspace.pair()->explanation;
    if (found.detail.sweep) paint_sweep(workspace, painter, found);
    if (found.detail.separation) paint_separation(workspace, painter, found);
    if (found.detail.gap && !found.detail.sweep) paint_ruler(painter, *found.detail.gap);
  }
  if (const auto comparison = workspace.view.compared_engine && workspace.pair()
                                  ? compare_engines(workspace.analyses, *workspace.pair())
                                  : Answer<EngineComparison>()) {
    const PlacedMask& difference = comparison->results[*workspace.view.compared_engine].difference;
    const std::string meaning =
        fmt::format("{} that {} judges otherwise", counted(difference.mask.count(), "pixel"),
                    engines()[*workspace.view.compared_engine].name);
    if (painter.region(key_of(comparison.key, *workspace.view.compared_engine), difference.mask,
                       difference.origin, canvas_color::engine, Painter::Swatch::hatch)) {
      painter.legend(meaning, canvas_color::engine, Painter::Swatch::hatch);
    } else {
      painter.note(meaning);
    }
  }
  if (const auto& highlight = workspace.view.highlight;
      highlight && highlight->results_revision == workspace.stage.results_revision() &&
      painter.sees(highlight->place)) {
    painter.outline(highlight->place, canvas_color::pointed_out, Line::solid, 2);
    painter.legend("Finding", canvas_color::pointed_out);
  }
}

}  // namespace hitlens::app
