// The overlays that cover whole areas: the contact map, the fairness map, and missed and added pixels.

#include <fmt/core.h>

#include <cstdint>
#include <string>

#include "base/text.hpp"
#include "editor/stage/pair_maps.hpp"
#include "ui/canvas/canvas_colors.hpp"
#include "ui/canvas/overlays.hpp"

namespace hitlens::app {
namespace {

void paint_hatched(Painter& painter, std::uint64_t key, const Mask& mask, Point origin, Color color,
                   const std::string& meaning) {
  if (painter.region(key, mask, origin, color, Painter::Swatch::hatch))
    painter.legend(meaning, color, Painter::Swatch::hatch);
}

std::string mover_name(const ExplainedPair& pair) {
  return printable(pair.b_moves ? pair.name_b : pair.name_a);
}

}  // namespace

void paint_contact_map(const Workspace& workspace, Painter& painter) {
  if (!workspace.pair()) return painter.note("Select a sprite to see its contact map.");
  const ExplainedPair& pair = *workspace.pair();
  const auto map = pivot_map(workspace.analyses, pair);
  if (!map) return;
  const Rect region = map->region.moved(pair.other().at);
  if (!painter.sees(region)) return;
  const bool in_level = pair.other().is_level();
  if (!in_level)
    painter.region(
        key_of(map.key, 1), region, [&](Point p, int) { return !map->hits(p); },
        palette::boxes_only.with_alpha(130), Painter::Swatch::hatch);
  painter.region(
      key_of(map.key, 2), region, [&](Point p, int) { return map->hits(p); }, canvas_color::contact,
      Painter::Swatch::light);
  painter.marker(centre_of(pair.mover().at), canvas_color::selection);
  painter.legend("Where " + mover_name(pair) + "'s pivot hits", canvas_color::contact,
                 Painter::Swatch::light);
  if (in_level)
    return painter.note("In a level, the contact map covers the surroundings of " + mover_name(pair) + ".");
  painter.legend(fmt::format("Where only its box does: {:.0f}%", 100 * map->boxes_only_share),
                 palette::boxes_only, Painter::Swatch::hatch);
}

void paint_fairness(const Workspace& workspace, Painter& painter) {
  if (!workspace.pair()) return painter.note("Select a sprite to see its fairness map.");
  const ExplainedPair& pair = *workspace.pair();
  const auto found = fairness_map(workspace.analyses, pair);
  if (!found) return;
  if (!*found)
    return painter.note("The fairness map needs a hitbox group as a collider, on sprites that are not huge.");
  const FairnessMap& fairness = **found;
  const Point origin = pair.other().at + fairness.origin;
  const std::string name = mover_name(pair);
  paint_hatched(painter, key_of(found.key, 1), fairness.false_hits, origin, canvas_color::added,
                name + " hits, art apart");
  paint_hatched(painter, key_of(found.key, 2), fairness.false_misses, origin, canvas_color::missed,
                name + " misses, art overlaps");
  painter.marker(centre_of(pair.mover().at), canvas_color::selection);
  // A punch's box is not meant to follow the whole fighter's art, so the figures would say nothing.
  if (!both_are_groups(pair.a, pair.b)) painter.note(name + ": " + fairness.figures.sentence());
}

void paint_misfit(const Workspace& workspace, Painter& painter, std::uint64_t key, const Misfit& misfit,
                  Point pivot) {
  if (!workspace.view.misfit) return;
  paint_hatched(painter, key_of(key, 1), misfit.missed.mask, pivot + misfit.missed.origin,
                canvas_color::missed, "Missed pixels");
  paint_hatched(painter, key_of(key, 2), misfit.added.mask, pivot + misfit.added.origin, canvas_color::added,
                "Added pixels");
}

}  // namespace hitlens::app
