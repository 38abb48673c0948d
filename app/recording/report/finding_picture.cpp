#include "recording/report/finding_picture.hpp"

#include "art/report/svg.hpp"
#include "art/report/web_picture.hpp"
#include "base/rects.hpp"
#include "collision/evaluate.hpp"
#include "collision/picture.hpp"
#include "collision/sketch.hpp"
#include "findings/html.hpp"
#include "scene/scene_hitboxes.hpp"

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

PicturedPair pictured_pair(const PairAsTested& as_tested, const std::shared_ptr<const GameRun>& run,
                           AssetCache& assets) {
  Scene scene = scene_of_tick({run}, as_tested);
  load_hitboxes(scene);
  for (Sprite& sprite : scene.sprites) sprite.tint = no_tint;  // A sprite that has faded out still collides.
  const Evaluation evaluation = evaluate(snapshot_of(scene), assets);
  for (const Body& body : evaluation.bodies) {
    if (!body.raster->usable()) throw Error(body.raster->why_unusable());
  }
  // A level is always the still one, which is drawn first.
  const auto speed = [](const Body& body) { return body.is_level() ? -1 : path_length(body.move); };
  const std::size_t faster = speed(evaluation.bodies[1]) > speed(evaluation.bodies[0]) ? 1 : 0;
  const Body& mover = evaluation.bodies[faster];
  const Body& still = evaluation.bodies[1 - faster];
  return {mover, still, mover.move - still.move, detail_of(mover, still)};
}

/// Around the game's shapes as they are placed. They may lie far from the art.
Rect game_shapes_box(const RecordedSprite& sprite, const Body& body) {
  Shapes placed;
  for (const Shape& shape : sprite.properties->shapes) {
    for (Vec2& point : placed.emplace_back(Shape{.points = shape.outline()}).points)
      point = body.raster->placement.to_placed(point);
  }
  return pixel_bounds(placed).moved(body.at);
}

/// Small sprites are shown whole, and larger ones around where they meet. `shapes` is around the game's.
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

Vec2 middle_of_box(Rect box) { return {box.x + box.w / 2.0, box.y + box.h / 2.0}; }

Json marked_line(Vec2 from, Vec2 to, const char* kind) {
  return {{"kind", kind}, {"x1", from.x}, {"y1", from.y}, {"x2", to.x}, {"y2", to.y}};
}

std::string svg_game_shapes(const RecordedSprite& sprite, const Body& body) {
  if (sprite.properties->shapes.empty()) return "";
  return svg_group({"game", sprite.properties->shapes}, css_color(palette::boxes_only),
                   [&](Vec2 p) { return body.raster->placement.to_placed(p) + vec_of(body.at); });
}

/// The path of the sweep, and the gap.
Json marked_lines(const PicturedPair& pair, Point drawn_move) {
  Json lines = Json::array();
  if (pair.detail.sweep) {
    const Rect box = pair.mover.tight_box();
    lines.push_back(marked_line(middle_of_box(box), middle_of_box(box.moved(drawn_move)), "path"));
  }
  if (const auto& gap = pair.detail.gap; gap && !(pair.detail.sweep && drawn_move == pair.move))
    lines.push_back(
        marked_line(middle_of_box(pixel_rect(gap->pixel_a)), middle_of_box(pixel_rect(gap->pixel_b)), "gap"));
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
  const bool mover_is_a = pair.mover.id < pair.still.id;
  sketch.outline(pair.mover.box, mover_is_a ? palette::sprite_a : palette::sprite_b, Line::solid);
  sketch.outline(pair.still.box, mover_is_a ? palette::sprite_b : palette::sprite_a, Line::solid);
  if (pair.detail.sweep) sketch.outline(met.tight_box(), palette::hit, Line::dotted);
  sketch.paint(intersection(met.box, pair.still.box), [&](Point p) {
    return met.solid_at(p) && pair.still.solid_at(p) ? palette::overlap(p) : Color{};
  });
  return sketch.image();
}

}  // namespace

std::string finding_picture(const Finding& finding, AssetCache& assets) {
  static const HtmlTemplate form(
#include "recording/report/finding_picture.mustache.inc"
  );
  const TickEvidence& tested = tick_evidence(finding);
  const PicturedPair pair = pictured_pair(tested.pair, tested.run, assets);
  // The path of an early hit is a guess, so it is drawn only as far as it touches.
  Point drawn_move;
  if (pair.detail.sweep)
    drawn_move = is_about_a_miss(finding.rule) ? pair.move : pair.detail.sweep->first_hit;
  std::string shapes;
  Rect shapes_box;
  for (const RecordedSprite* sprite : {&tested.pair.a, &tested.pair.b}) {
    const Body& body = sprite_id_of(sprite->id) == pair.mover.id ? pair.mover : pair.still;
    shapes += svg_game_shapes(*sprite, body);
    shapes_box = united(shapes_box, game_shapes_box(*sprite, body));
  }
  const Rect view = part_to_show(pair, drawn_move, shapes_box);
  const double zoom = std::min(zoom_to_fit({0, 0, view.w, 1}, finding_picture_size.x),
                               zoom_to_fit({0, 0, 1, view.h}, finding_picture_size.y));
  return form.filled({{"sprites", cut_for_page(finding.in_ticks().sprites)},
                      {"png", png_address(draw_finding(pair, drawn_move, view, zoom))},
                      {"view", json_of(view)},
                      {"shapes", shapes},
                      {"lines", marked_lines(pair, drawn_move)}});
}

}  // namespace hitlens::app
