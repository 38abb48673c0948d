// What a recording holds beside its sprites: the game's shapes, camera and claims, and where things came
// from.

#include <algorithm>
#include <cmath>
#include <set>
#include <vector>

#include "base/rects.hpp"
#include "ui/canvas/canvas_colors.hpp"
#include "ui/canvas/overlays.hpp"
#include "ui/workspaces/replay/replay_panes.hpp"

namespace hitlens::app {
namespace {

constexpr const char* collider_meaning = "Collider with no picture";

bool sees_ring(const Painter& painter, const Ring& ring) {
  return painter.sees(inflated(pixel_bounds({{.points = ring}}), 1));
}

bool is_looked_at(const ReplayWorkspace& replay, SpriteId id) {
  return replay.selection.contains(id) ||
         (replay.pair() && (replay.pair()->a.id == id || replay.pair()->b.id == id));
}

/// Null when the sprite takes no part in the shown tick.
const Body* drawn_body_of(const ReplayWorkspace& replay, const RecordedSprite& sprite) {
  const Evaluation& evaluation = replay.stage.evaluation();
  const SpriteId id = sprite_id_of(sprite.id);
  return evaluation.has(id) && evaluation.body(id).active ? &evaluation.body(id) : nullptr;
}

/// A sprite's shapes, and the body that places them.
struct PlacedGameShapes {
  Body body;
  const Shapes* shapes = nullptr;

  /// They may lie far from the art. Their corners' box is quicker to find than their outlines'.
  [[nodiscard]] Rect reach() const {
    Rect all;
    for (const Shape& shape : *shapes) {
      const Vec2 scale = body.raster->transform.scale;
      const int radius = rounded({shape.radius * std::max(std::abs(scale.x), std::abs(scale.y)), 0}).x;
      for (const Vec2 point : shape.kind == Shape::Kind::rect ? shape.outline() : shape.points)
        all = united(all, inflated(pixel_rect(pixel_at(in_world(body, point))), radius + 1));
    }
    return all;
  }
};

/// Those in view. A finding's pair has them as it was tested, and so has a sprite that gets its shapes only
/// from a claim.
std::vector<PlacedGameShapes> game_shapes_in_view(const ReplayWorkspace& replay, const Painter& painter) {
  const auto current = replay.current_finding();
  const PairAsTested* as_tested = current ? &pair_of(replay.audit().findings[*current]) : nullptr;
  std::vector<PlacedGameShapes> seen;
  const auto add = [&](const RecordedSprite& sprite) {
    const Body* body = sprite.properties->shapes.empty() ? nullptr : drawn_body_of(replay, sprite);
    if (body == nullptr) return;
    PlacedGameShapes placed{body->moved(pixel_for(sprite.position, replay.tick()->run->rounding) - body->at),
                            &sprite.properties->shapes};
    if (painter.sees(placed.reach())) seen.push_back(std::move(placed));
  };
  for (const RecordedSprite& sprite : replay.tick()->sprites) {
    if (as_tested != nullptr && (sprite.id == as_tested->a.id || sprite.id == as_tested->b.id)) continue;
    const TrailStep::Entry* tested =
        sprite.properties->shapes.empty() ? replay.trail().back().find(sprite.id) : nullptr;
    add(tested != nullptr ? tested->sprite : sprite);
  }
  if (as_tested != nullptr) {
    add(as_tested->a);
    add(as_tested->b);
  }
  return seen;
}

void paint_game_shapes(const ReplayWorkspace& replay, Painter& painter) {
  constexpr std::size_t crowd =
      40;  // More outlines than this are a mesh over the art, unless they are faint.
  for (const SpriteId level : replay.stage.evaluation().levels) {
    const Body& body = replay.stage.body(level);
    if (body.active) paint_level_solids(painter, body, Painter::Swatch::line);
  }
  const std::vector<PlacedGameShapes> seen = game_shapes_in_view(replay, painter);
  const int quiet = seen.size() > crowd ? 70 : 150;
  for (const auto& [body, shapes] : seen) {
    const bool loud = is_looked_at(replay, body.id);
    const bool is_collider = body.raster->is_only_shapes();
    const Color color = is_collider ? canvas_color::collider : canvas_color::game;
    paint_shapes(painter, body, *shapes, color.with_alpha(loud ? 255 : quiet), loud ? 1.5F : 1);
    painter.legend(is_collider ? collider_meaning : "The game's shapes", color);
  }
  for (const Ring& ring : passing_colliders(*replay.tick(), replay.trail().back())) {
    if (!sees_ring(painter, ring)) continue;
    painter.thin_ring(ring, canvas_color::collider.with_alpha(quiet));
    painter.legend(collider_meaning, canvas_color::collider);
  }
}

/// Whether two hitboxes would merge on the screen. A slow sprite's trail would be a blot.
bool look_the_same(const Painter& painter, const PastHitbox& a, const PastHitbox& b) {
  const double apart = painter.px(8) / painter.zoom();
  const auto same_ring = [&](const Ring& one, const Ring& other) {
    return std::ranges::equal(one, other, [&](Vec2 p, Vec2 q) { return length(p - q) < apart; });
  };
  return a.hit == b.hit && std::ranges::equal(a.outlines, b.outlines, same_ring);
}

void dim_outside(Painter& painter, Rect camera) {
  const Rect view = painter.visible();
  const Rect seen = intersection(camera, view);
  const Point past = seen.origin() + Point{seen.w, seen.h};
  for (const Rect side : {Rect{view.x, view.y, view.w, seen.y - view.y},
                          {view.x, past.y, view.w, view.y + view.h - past.y},
                          {view.x, seen.y, seen.x - view.x, seen.h},
                          {past.x, seen.y, view.x + view.w - past.x, seen.h}})
    painter.fill(side, theme::backdrop.with_alpha(170));
}

void paint_game_camera(const ReplayWorkspace& replay, Painter& painter, Rect camera) {
  if (!painter.sees(camera) || intersection(camera, painter.visible()) == painter.visible()) return;
  // Whoever leaves the game's view wants to see what lies outside it.
  if (replay.follows() == ReplayWorkspace::Follow::camera) dim_outside(painter, camera);
  painter.outline(camera, canvas_color::camera, Line::dashed);
  painter.legend("Camera", canvas_color::camera, Painter::Swatch::dashed);
}

/// The middle of what two boxes share, or of the space between them.
Vec2 meeting_point(Rect a, Rect b) {
  return {(std::max(a.x, b.x) + std::min(a.x + a.w, b.x + b.w)) / 2.0,
          (std::max(a.y, b.y) + std::min(a.y + a.h, b.y + b.h)) / 2.0};
}

/// The selected pair has its guides instead, and a mark would hide its pixels.
void paint_game_marks(const ReplayWorkspace& replay, Painter& painter) {
  constexpr int most_marks = 200;  // More would hide the art.
  std::set<std::pair<GameId, GameId>> marked;
  if (const auto& pair = replay.pair())
    marked.insert(std::minmax({game_id_of(pair->a.id), game_id_of(pair->b.id)}));
  int left = most_marks;
  const auto mark = [&](const RecordedSprite& a, const RecordedSprite& b, const char* meaning, Color color) {
    const Body* first = drawn_body_of(replay, a);
    const Body* second = drawn_body_of(replay, b);
    if (left == 0 || first == nullptr || second == nullptr || !marked.emplace(a.id, b.id).second) return;
    const Vec2 at = meeting_point(first->box, second->box);
    if (!painter.sees(pixel_rect(pixel_at(at)))) return;
    --left;
    painter.marker(at, color, 0, 3);
    painter.legend(meaning, color, Painter::Swatch::dot);
  };
  for (const std::size_t index : replay.tick_findings()) {
    const PairAsTested& pair = pair_of(replay.audit().findings[index]);
    mark(pair.a, pair.b, "Finding", canvas_color::pointed_out);
  }
  for (const GameClaim& claim : replay.tick()->claims) {
    if (claim.hit) mark(claim.a, claim.b, "The game said hit", canvas_color::game);
  }
}

}  // namespace

void paint_trails(const ReplayWorkspace& replay, Painter& painter) {
  std::vector<const PastHitbox*> drawn;
  for (const PastHitbox& past : replay.trail_hitboxes()) {
    if (!drawn.empty() && look_the_same(painter, past, *drawn.back())) continue;
    if (std::ranges::any_of(past.outlines, [&](const Ring& ring) { return sees_ring(painter, ring); }))
      drawn.push_back(&past);
  }
  std::ranges::reverse(drawn);  // The newest on top.
  const auto ticks = static_cast<int>(replay.trail_length());
  for (const PastHitbox* past : drawn) {
    const int opacity = 30 + 190 * (ticks - static_cast<int>(past->age)) / ticks;
    const Color color = past->hit ? canvas_color::game : canvas_color::trail;
    for (const Ring& ring : past->outlines) painter.thin_ring(ring, color.with_alpha(opacity));
    // A hit has a dot too, so that colour is not the only sign.
    if (past->hit) painter.dot(past->middle, color);
    painter.legend(past->hit ? "Earlier hit" : "Earlier hitboxes", color,
                   past->hit ? Painter::Swatch::dot : Painter::Swatch::line);
  }
}

void paint_empty_screen(const ReplayWorkspace& replay, Painter& painter) {
  if (replay.tick() != nullptr && replay.tick()->camera && replay.shows_camera)
    painter.fill(*replay.tick()->camera, rgb(0));
}

void paint_game(const ReplayWorkspace& replay, Painter& painter) {
  if (replay.tick() == nullptr || replay.trail().empty()) return;
  if (replay.shows_game_shapes) paint_game_shapes(replay, painter);
  if (const auto& camera = replay.tick()->camera; camera && replay.shows_camera)
    paint_game_camera(replay, painter, *camera);
  if (replay.shows_marks) paint_game_marks(replay, painter);
}

}  // namespace hitlens::app
