// What a recording holds beside its sprites: the game's shapes, camera and claims, and where things came
// from.
#include "base/rects.hpp"
#include "editor/replay/replay.hpp"
#include "ui/canvas/inks.hpp"
#include "ui/canvas/overlays.hpp"

namespace hitlens::app {
namespace {

/// With more than this many in view, only the selected sprites get a trail, and other shapes are faint.
constexpr std::size_t most_recorded_in_full = 40;

bool is_looked_at(const Editor& editor, SpriteId id) {
  return editor.selection.contains(id) ||
         (editor.pair() && (editor.pair()->a.id == id || editor.pair()->b.id == id));
}

/// Null when the sprite is not drawn.
const Body* drawn_body_of(const Editor& editor, const RecordedSprite& sprite) {
  const Evaluation& evaluation = editor.session.evaluation();
  const SpriteId id = sprite_id_of(sprite.id);
  return evaluation.has(id) && evaluation.body(id).active ? &evaluation.body(id) : nullptr;
}

/// The tick's sprites that are in view, with a finding's pair as the game tested it.
std::vector<const RecordedSprite*> recorded_in_view(const Editor& editor, const Painter& painter) {
  const Replay& replay = *editor.replay();
  const auto current = replay.current_finding();
  const PairAsTested* as_tested = current ? &pair_of(replay.audit().findings[*current]) : nullptr;
  std::vector<const RecordedSprite*> seen;
  const auto add = [&](const RecordedSprite& sprite) {
    const Body* body = drawn_body_of(editor, sprite);
    // A shape or a trail may reach into the view from outside it.
    if (body != nullptr && (painter.sees(inflated(body->box, 32)) || is_looked_at(editor, body->id)))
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
bool paint_trail(const Replay& replay, Painter& painter, const RecordedSprite& sprite, const Body& body,
                 int opacity) {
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
    painter.dot(at, inks::trail.with_alpha(opacity * static_cast<int>(steps.size() - age) /
                                           static_cast<int>(steps.size())));
    drawn = true;
  }
  return drawn;
}

void paint_game_shapes(const Editor& editor, Painter& painter) {
  std::vector<const RecordedSprite*> seen = recorded_in_view(editor, painter);
  std::erase_if(seen, [](const RecordedSprite* sprite) { return sprite->properties->shapes.empty(); });
  const int quiet = seen.size() > most_recorded_in_full ? 70 : 130;
  bool in_view = false;
  for (const RecordedSprite* sprite : seen) {
    const Body& body = *drawn_body_of(editor, *sprite);
    const bool loud = is_looked_at(editor, body.id);
    paint_shapes(painter, body, sprite->properties->shapes, inks::game.with_alpha(loud ? 255 : quiet),
                 loud ? 1.5F : 1);
    in_view = in_view || painter.sees(body.box);
  }
  if (in_view) painter.legend("The game's shapes", inks::game);
}

/// The middle of what two boxes share, or of the space between them.
Vec2 meeting_point(Rect a, Rect b) {
  return {(std::max(a.x, b.x) + std::min(a.x + a.w, b.x + b.w)) / 2.0,
          (std::max(a.y, b.y) + std::min(a.y + a.h, b.y + b.h)) / 2.0};
}

/// The selected pair has its guides instead, and a mark would hide its pixels.
void paint_game_marks(const Editor& editor, Painter& painter) {
  constexpr int most_marks = 200;  // More would hide the art.
  const Replay& replay = *editor.replay();
  std::set<std::pair<GameId, GameId>> marked;
  if (const auto& pair = editor.pair())
    marked.insert(std::minmax({game_id_of(pair->a.id), game_id_of(pair->b.id)}));
  int left = most_marks;
  const auto mark = [&](const RecordedSprite& a, const RecordedSprite& b, const char* meaning, Color color) {
    const Body* first = drawn_body_of(editor, a);
    const Body* second = drawn_body_of(editor, b);
    if (left == 0 || first == nullptr || second == nullptr || !marked.emplace(a.id, b.id).second) return;
    const Vec2 at = meeting_point(first->box, second->box);
    if (!painter.sees(pixel_rect(pixel_at(at)))) return;
    --left;
    painter.marker(at, color, 0, 3);
    painter.legend(meaning, color, Painter::Swatch::dot);
  };
  for (const std::size_t index : replay.tick_findings()) {
    const PairAsTested& pair = pair_of(replay.audit().findings[index]);
    mark(pair.a, pair.b, "Finding", inks::pointed_out);
  }
  for (const GameClaim& claim : replay.tick()->claims) {
    if (claim.hit) mark(claim.a, claim.b, "The game said hit", inks::game);
  }
}

bool shows_a_tick(const Editor& editor) {
  return editor.replay() != nullptr && editor.replay()->tick() != nullptr;
}

}  // namespace

void paint_trails(const Editor& editor, Painter& painter) {
  if (!shows_a_tick(editor) || !editor.view.trails) return;
  const std::vector<const RecordedSprite*> seen = recorded_in_view(editor, painter);
  bool drawn = false;
  for (const RecordedSprite* sprite : seen) {
    const Body& body = *drawn_body_of(editor, *sprite);
    const bool loud = is_looked_at(editor, body.id);
    if (loud || seen.size() <= most_recorded_in_full)
      drawn = paint_trail(*editor.replay(), painter, *sprite, body, loud ? 255 : 130) || drawn;
  }
  if (drawn) painter.legend("Earlier ticks", inks::trail, Painter::Swatch::dotted);
}

void paint_game(const Editor& editor, Painter& painter) {
  if (!shows_a_tick(editor)) return;
  if (const auto& camera = editor.replay()->tick()->camera; camera && editor.view.camera_frame) {
    painter.outline(*camera, inks::camera, Line::dashed);
    const Rect view = editor.view.camera.visible();
    if (painter.sees(*camera) && intersection(*camera, view) != view)
      painter.legend("Camera", inks::camera, Painter::Swatch::dashed);
  }
  if (editor.view.game_shapes) paint_game_shapes(editor, painter);
  if (editor.replay()->shows_marks) paint_game_marks(editor, painter);
}

}  // namespace hitlens::app
