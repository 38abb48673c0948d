// What a recording holds beside its sprites: the game's shapes, camera and claims, and where things came
// from.

#include <algorithm>
#include <deque>
#include <optional>
#include <set>
#include <vector>

#include "base/rects.hpp"
#include "ui/canvas/canvas_colors.hpp"
#include "ui/canvas/overlays.hpp"
#include "ui/workspaces/replay/replay_panes.hpp"

namespace hitlens::app {
namespace {

/// With more than this many in view, only the selected sprites get a trail, and other shapes are faint.
constexpr std::size_t most_recorded_in_full = 40;

bool is_looked_at(const ReplayWorkspace& replay, SpriteId id) {
  return replay.selection.contains(id) ||
         (replay.pair() && (replay.pair()->a.id == id || replay.pair()->b.id == id));
}

/// Null when the sprite is not drawn.
const Body* drawn_body_of(const ReplayWorkspace& replay, const RecordedSprite& sprite) {
  const Evaluation& evaluation = replay.stage.evaluation();
  const SpriteId id = sprite_id_of(sprite.id);
  return evaluation.has(id) && evaluation.body(id).active ? &evaluation.body(id) : nullptr;
}

/// The tick's sprites that are in view, with a finding's pair as the game tested it.
std::vector<const RecordedSprite*> recorded_in_view(const ReplayWorkspace& replay, const Painter& painter) {
  const auto current = replay.current_finding();
  const PairAsTested* as_tested = current ? &pair_of(replay.audit().findings[*current]) : nullptr;
  std::vector<const RecordedSprite*> seen;
  const auto add = [&](const RecordedSprite& sprite) {
    const Body* body = drawn_body_of(replay, sprite);
    // A shape or a trail may reach into the view from outside it.
    if (body != nullptr && (painter.sees(inflated(body->box, 32)) || is_looked_at(replay, body->id)))
      seen.push_back(&sprite);
  };
  for (const RecordedSprite& sprite : replay.tick()->sprites) {
    if (as_tested == nullptr || (sprite.id != as_tested->a.id && sprite.id != as_tested->b.id)) add(sprite);
  }
  if (as_tested != nullptr) {
    add(as_tested->a);
    add(as_tested->b);
  }
  return seen;
}

/// One dot for each earlier tick, so that their spacing shows the speed. Gives whether any is in view.
bool paint_trail(const ReplayWorkspace& replay, Painter& painter, const RecordedSprite& sprite,
                 const Body& body, int opacity) {
  const std::deque<TrailStep>& steps = replay.trail();
  // The pivot may be a corner, and a trail reads best behind the middle.
  const Vec2 to_middle = centre_of(body.box) - body.position;
  std::optional<Vec2> later;
  bool drawn = false;
  for (std::size_t age = 0; age < steps.size(); ++age) {
    const auto& positions = steps[steps.size() - 1 - age].positions;
    const auto found = std::ranges::lower_bound(positions, sprite.id, {}, &std::pair<GameId, Vec2>::first);
    if (found == positions.end() || found->first != sprite.id) break;
    const Vec2 at = found->second + to_middle;
    const double step = length(at - later.value_or(at));
    if (step > replay.tick()->run->max_step) break;
    later = at;
    if (step == 0 || !painter.sees(pixel_rect(pixel_at(at)))) continue;
    painter.dot(at, canvas_color::trail.with_alpha(opacity * static_cast<int>(steps.size() - age) /
                                                   static_cast<int>(steps.size())));
    drawn = true;
  }
  return drawn;
}

void paint_game_shapes(const ReplayWorkspace& replay, Painter& painter) {
  std::vector<const RecordedSprite*> seen = recorded_in_view(replay, painter);
  std::erase_if(seen, [](const RecordedSprite* sprite) { return sprite->properties->shapes.empty(); });
  const int quiet = seen.size() > most_recorded_in_full ? 70 : 130;
  bool in_view = false;
  for (const RecordedSprite* sprite : seen) {
    const Body& body = *drawn_body_of(replay, *sprite);
    const bool loud = is_looked_at(replay, body.id);
    paint_shapes(painter, body, sprite->properties->shapes, canvas_color::game.with_alpha(loud ? 255 : quiet),
                 loud ? 1.5F : 1);
    in_view = in_view || painter.sees(body.box);
  }
  if (in_view) painter.legend("The game's shapes", canvas_color::game);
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

bool shows_a_tick(const ReplayWorkspace& replay) { return replay.tick() != nullptr; }

}  // namespace

void paint_trails(const ReplayWorkspace& replay, Painter& painter) {
  if (!shows_a_tick(replay) || !replay.shows_trails) return;
  const std::vector<const RecordedSprite*> seen = recorded_in_view(replay, painter);
  bool drawn = false;
  for (const RecordedSprite* sprite : seen) {
    const Body& body = *drawn_body_of(replay, *sprite);
    const bool loud = is_looked_at(replay, body.id);
    if (loud || seen.size() <= most_recorded_in_full)
      drawn = paint_trail(replay, painter, *sprite, body, loud ? 255 : 130) || drawn;
  }
  if (drawn) painter.legend("Earlier ticks", canvas_color::trail, Painter::Swatch::dotted);
}

void paint_game(const ReplayWorkspace& replay, Painter& painter) {
  if (!shows_a_tick(replay)) return;
  if (const auto& camera = replay.tick()->camera; camera && replay.shows_camera) {
    painter.outline(*camera, canvas_color::camera, Line::dashed);
    const Rect view = replay.view.camera.visible();
    if (painter.sees(*camera) && intersection(*camera, view) != view)
      painter.legend("Camera", canvas_color::camera, Painter::Swatch::dashed);
  }
  if (replay.shows_game_shapes) paint_game_shapes(replay, painter);
  if (replay.shows_marks) paint_game_marks(replay, painter);
}

}  // namespace hitlens::app
