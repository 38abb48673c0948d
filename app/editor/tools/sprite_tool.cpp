#include "editor/tools/sprite_tool.hpp"

#include "base/rects.hpp"
#include "collision/pair_queries.hpp"
#include "editor/obstacles.hpp"
#include "editor/session/edits.hpp"

namespace hitlens::app {
namespace {

bool can_pick(const Session& session, const Body& body) {
  return !body.hidden && !session.sprite(body.id).locked;
}

/// How far the sprites get together towards `wanted`, among the others that they are tested against.
Point slide_among(const Evaluation& evaluation, const SpriteIds& moving, Point wanted) {
  std::vector<Body> movers;
  Rect reach;
  for (const SpriteId id : moving) {
    const Body& body = evaluation.body(id);
    if (body.active) movers.push_back(body);
    reach = united(reach, body.box);
  }
  // A slide never ends further from the goal than it began, and steps aside by a few pixels on the way.
  reach = inflated(reach.moved(wanted), static_cast<int>(length(vec_of(wanted))) + 4);
  const std::unordered_set<SpriteId> is_moving(moving.begin(), moving.end());
  std::vector<Body> obstacles;
  for (const Body& body : evaluation.bodies) {
    if (!body.active || !intersects(reach, body.box) || is_moving.contains(body.id)) continue;
    const auto is_tested_with = [&](SpriteId id) { return !evaluation.tests_between(id, body.id).empty(); };
    if (std::ranges::any_of(moving, is_tested_with)) obstacles.push_back(body);
  }
  return slide(movers, obstacles, wanted);
}

/// A solid drag never makes a hit, which is what otherwise gives the selected sprite a new partner.
void pair_with_touched(const Evaluation& evaluation, Selection& selection, Point heading) {
  const auto one = selection.only();
  if (!one || !evaluation.body(*one).active) return;
  const auto touched = touched_sprite(evaluation, evaluation.body(*one), heading);
  if (!touched) return;
  selection.select_pair(evaluation, *one, *touched);
  selection.select(evaluation, {*one});  // The call above may have selected both.
}

}  // namespace

std::optional<SpriteId> pick(const Session& session, Point pixel) {
  const std::vector<Body>& bodies = session.evaluation().bodies;
  std::optional<SpriteId> by_box;
  for (std::size_t i = bodies.size(); i-- > 0;) {  // The topmost first.
    const Body& body = bodies[i];
    if (!body.box.contains(pixel) || !can_pick(session, body)) continue;
    if (body.solid_at(pixel)) return body.is_level() ? by_box.value_or(body.id) : body.id;
    if (!by_box && !body.is_level()) by_box = body.id;
  }
  return by_box;
}

Gesture SpriteTool::free_drag(Vec2 start) {
  std::vector<std::pair<SpriteId, Vec2>> origins;
  for (const SpriteId id : editable_selection(session, selection))
    origins.emplace_back(id, session.sprite(id).position());
  return {"Move", [this, origins, start](Vec2 world, Modifiers) {
            for (const auto& [id, origin] : origins) {
              // From the origin each time, so that dragging back gives the very same numbers.
              Sprite& sprite = session.document.edit_sprite(id);
              sprite.x = origin.x;
              sprite.y = origin.y;
              put_sprite(sprite, origin + vec_of(rounded(world - start)));
            }
          }};
}

/// The dragged sprites go from where they are towards the cursor, as far as the others let them.
Gesture SpriteTool::solid_drag(Vec2 start) {
  const SpriteIds moving = editable_selection(session, selection);
  return {"Move", [this, moving, start, first = session.body(moving.at(0)).at](Vec2 world, Modifiers) {
            const Point wanted = first + rounded(world - start) - session.body(moving[0]).at;
            const Point moved = slide_among(session.evaluation(), moving, wanted);
            for (const SpriteId id : moving) move_by_pixels(session.document, id, moved);
            session.refresh();
            pair_with_touched(session.evaluation(), selection, wanted - moved);
          }};
}

Gesture SpriteTool::rubber_band(Vec2 start) {
  const auto select_inside = [this, kept = selection.ids(), start](Vec2 world, Modifiers) {
    const Rect band = rect_between(start, world);
    SpriteIds chosen = kept;
    for (const Body& body : session.evaluation().bodies) {
      if (intersects(band, body.box) && can_pick(session, body)) chosen.push_back(body.id);
    }
    selection.select(session.evaluation(), std::move(chosen));
  };
  return {.label = "Select", .drag = select_inside, .shows_band = true};
}

std::optional<Gesture> SpriteTool::press(Vec2 world, Modifiers keys) {
  const auto picked = pick(session, pixel_at(world));
  if (!picked) {
    if (!keys.adding()) selection.select(session.evaluation(), {});
    return rubber_band(world);
  }
  const bool was_selected = selection.contains(*picked);
  SpriteIds after_click = keys.adding() ? selection.ids() : SpriteIds{};
  if (std::erase(after_click, *picked) == 0) after_click.push_back(*picked);
  // A press on a selected sprite may start a drag of them all, so the selection shrinks only on a click.
  if (!was_selected) selection.select(session.evaluation(), after_click);
  Gesture gesture = view.solid_drag ? solid_drag(world) : free_drag(world);
  gesture.click = [this, after_click] { selection.select(session.evaluation(), after_click); };
  return gesture;
}

}  // namespace hitlens::app
