#include "collision/picture.hpp"

#include <algorithm>
#include <cmath>

#include "art/report/group_colors.hpp"
#include "base/rects.hpp"
#include "collision/sketch.hpp"

namespace hitlens::app {

Color collider_color(const Body& body) {
  return GroupColors(*body.raster->source.hitboxes).of(std::string(body.collider()));
}

/// A hitbox group's pixels as a tint, stronger along their rim.
static void draw_collider(Sketch& sketch, const Body& body) {
  if (!body.active || !body.raster->exact) return;
  const Color color = collider_color(body);
  sketch.paint(body.tight_box(), [&](Point p) {
    if (!body.solid_at(p)) return Color{};
    const bool inner = body.solid_at({p.x - 1, p.y}) && body.solid_at({p.x + 1, p.y}) &&
                       body.solid_at({p.x, p.y - 1}) && body.solid_at({p.x, p.y + 1});
    return color.with_alpha(inner ? 40 : 170);
  });
}

double zoom_to_fit(Rect view, int side) {
  const double zoom = static_cast<double>(side) / std::max({view.w, view.h, 1});
  return zoom < 1 ? zoom : std::min(std::floor(zoom), 32.0);
}

Rect scene_view(const Evaluation& evaluation) { return inflated(evaluation.extent(), 4); }

Image draw_scene(const Evaluation& evaluation, Rect view, double zoom) {
  Sketch sketch(view, zoom);
  for (const Body& body : evaluation.bodies) {
    if (!body.hidden) sketch.draw(body);
  }
  for (const Body& body : evaluation.bodies) {
    if (!body.active) continue;
    if (evaluation.tests || body.raster->is_only_shapes()) draw_collider(sketch, body);
    for (const auto& other : evaluation.other_bodies(body.id)) draw_collider(sketch, other.body);
    sketch.outline(body.tight_box(), palette::tight_box, Line::dotted);
    sketch.outline(body.box, palette::box, Line::solid);
  }
  for (const Verdict verdict : {Verdict::boxes_only, Verdict::hit}) {  // Hits go on top.
    std::vector<Sketch::Contact> contacts;
    for (const Pair& pair : evaluation.pairs) {
      if (pair.verdict == verdict) contacts.emplace_back(&evaluation.body_a(pair), &evaluation.body_b(pair));
    }
    sketch.draw_contacts(contacts, verdict);
  }
  return sketch.image();
}

Image draw_pair(const Body& a, const Body& b, const PairDetail& detail, int side) {
  Rect interest = detail.overlap_box;
  if (detail.gap) interest = united(pixel_rect(detail.gap->pixel_a), pixel_rect(detail.gap->pixel_b));
  if (detail.sweep) interest = united(interest, intersection(a.box.moved(detail.sweep->first_hit), b.box));
  const Rect both = inflated(united(a.box, b.box), 2);
  // Small sprites are shown whole, and larger ones around where they meet.
  const Rect view =
      interest.empty() || std::max(both.w, both.h) <= 80 ? both : intersection(inflated(interest, 24), both);
  Sketch sketch(view, zoom_to_fit(view, side));
  for (const Body* body : {&a, &b}) sketch.draw(*body);
  for (const Body* body : {&a, &b}) draw_collider(sketch, *body);
  sketch.outline(a.box, palette::sprite_a, Line::solid);
  sketch.outline(b.box, palette::sprite_b, Line::solid);
  if (detail.boxes) sketch.draw_contacts({{{&a, &b}}}, detail.pair.verdict);
  if (detail.sweep) sketch.outline(a.tight_box().moved(detail.sweep->first_hit), palette::hit, Line::dotted);
  if (detail.gap) {
    for (const Point pixel : {detail.gap->pixel_a, detail.gap->pixel_b})
      sketch.outline(pixel_rect(pixel), palette::white, Line::solid);
  }
  return sketch.image();
}

}  // namespace hitlens::app
