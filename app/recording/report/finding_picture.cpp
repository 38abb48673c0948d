#include "recording/report/finding_picture.hpp"

#include <utility>

#include "art/report/svg.hpp"
#include "art/report/web_picture.hpp"
#include "base/rects.hpp"
#include "collision/picture.hpp"
#include "collision/sketch.hpp"
#include "findings/html.hpp"

namespace hitlens::app {
namespace {

constexpr Point finding_picture_size{360, 240};

/// The two sprites, of which only the first moves: the picture is seen from the second.
struct PicturedPair {
  Body mover;
  Body still;
  Point move;
  PairDetail detail;
};

PicturedPair pictured_pair(const std::array<Body, 2>& bodies) {
  // A level is always the still one, which is drawn first.
  const auto speed = [](const Body& body) { return body.is_level() ? -1 : path_length(body.move); };
  const std::size_t faster = speed(bodies[1]) > speed(bodies[0]) ? 1 : 0;
  const Body& mover = bodies.at(faster);
  const Body& still = bodies.at(1 - faster);
  return {mover, still, mover.move - still.move, detail_of(mover, still)};
}

/// Small sprites are shown whole, and larger ones around where they meet. `shapes` is around the outlines.
Rect part_to_show(const PicturedPair& pair, Point drawn_move, Rect shapes) {
  const PairDetail& detail = pair.detail;
  const Rect sprites = united(united(pair.mover.box, pair.mover.box.moved(drawn_move)), pair.still.box);
  const Rect all = inflated(united(sprites, shapes), 3);
  Rect interest = detail.overlap_box;
  if (detail.gap) interest = united(pixel_rect(detail.gap->pixel_a), pixel_rect(detail.gap->pixel_b));
  if (detail.sweep) {
    const Rect met = intersection(pair.mover.box.moved(detail.sweep->first_hit), pair.still.box);
    const Rect start = met.moved(Point{} - detail.sweep->first_hit);
    interest = united(united(start, met), start.moved(drawn_move));
  }
  const bool fits = 2 * all.w <= finding_picture_size.x && 2 * all.h <= finding_picture_size.y;
  return fits || interest.empty() ? all : intersection(inflated(interest, 32), all);
}

Json marked_line(Vec2 from, Vec2 to, const char* part) {
  return {{"part", part}, {"x1", from.x}, {"y1", from.y}, {"x2", to.x}, {"y2", to.y}};
}

void add_outline(Json& paths, const Outline& outline, Point at) {
  const auto place = [&](Vec2 point) { return outline.placing.point(point) + vec_of(at); };
  for (const Shape& shape : outline.shapes)
    paths.push_back({{"part", outline.part}, {"path", svg_path(shape, place)}});
}

/// The path of the sweep, and the gap.
Json marked_lines(const PicturedPair& pair, Point drawn_move) {
  Json lines = Json::array();
  if (pair.detail.sweep) {
    const Rect box = pair.mover.tight_box();
    lines.push_back(marked_line(centre_of(box), centre_of(box.moved(drawn_move)), "path"));
  }
  if (const auto& gap = pair.detail.gap; gap && !(pair.detail.sweep && drawn_move == pair.move))
    lines.push_back(
        marked_line(centre_of(pixel_rect(gap->pixel_a)), centre_of(pixel_rect(gap->pixel_b)), "gap"));
  return lines;
}

Image draw_finding(const PicturedPair& pair, Point drawn_move, Rect view, double zoom) {
  Sketch sketch(view, zoom);
  sketch.draw(pair.still);
  const Body met = pair.detail.sweep ? pair.mover.moved(pair.detail.sweep->first_hit) : pair.mover;
  if (pair.detail.sweep) {
    sketch.draw(met, 40);
    if (drawn_move != pair.detail.sweep->first_hit) sketch.draw(pair.mover.moved(drawn_move), 65);
  }
  sketch.draw(pair.mover);
  if (pair.detail.sweep) sketch.outline(met.tight_box(), palette::hit, Line::dotted);
  sketch.paint(intersection(met.box, pair.still.box), [&](Point p) {
    return met.solid_at(p) && pair.still.solid_at(p) ? palette::overlap(p) : Color{};
  });
  return sketch.image();
}

}  // namespace

std::string finding_picture(const ShownPair& shown, AssetCache& assets) {
  static const HtmlTemplate form(
#include "recording/report/finding_picture.mustache.inc"
  );
  const std::array<Body, 2> bodies = shown.bodies(assets);
  const PicturedPair pair = pictured_pair(bodies);
  // The path of an early hit is a guess, so it is drawn only as far as it touches.
  Point drawn_move;
  if (pair.detail.sweep) drawn_move = shown.has_passed ? pair.move : pair.detail.sweep->first_hit;
  Json shapes = Json::array();
  Rect shapes_box;
  for (std::size_t side = 0; side < 2; ++side) {
    const Body& body = bodies.at(side);
    for (const Outline& outline : shown.outlines(side, shown.side(side), *body.raster)) {
      add_outline(shapes, outline, body.at);
      shapes_box = united(shapes_box, outline.box().moved(body.at));
    }
  }
  const Rect view = part_to_show(pair, drawn_move, shapes_box);
  const double zoom = std::min(zoom_to_fit({0, 0, view.w, 1}, finding_picture_size.x),
                               zoom_to_fit({0, 0, 1, view.h}, finding_picture_size.y));
  const Json lines = marked_lines(pair, drawn_move);
  Json has{{"touch", pair.detail.sweep || !pair.detail.overlap_box.empty()}};
  for (const Json* marks : {&std::as_const(shapes), &lines}) {
    for (const Json& mark : *marks) has[mark["part"].get<std::string>()] = true;
  }
  return form.filled({{"has", has},
                      {"sprites", cut_for_page(shown.title())},
                      {"png", png_address(draw_finding(pair, drawn_move, view, zoom))},
                      {"view", json_of(view)},
                      {"shapes", shapes},
                      {"lines", lines}});
}

}  // namespace hitlens::app
