#include "editor/stage/obstacles.hpp"

#include <algorithm>
#include <unordered_set>
#include <vector>

#include "base/rects.hpp"
#include "collision/pair_queries.hpp"

namespace hitlens::app {
namespace {

/// The bodies that `mover`'s collider is tested against, of those whose boxes reach into `area`.
std::vector<const Body*> obstacles_in(const Evaluation& evaluation, const Body& mover, Rect area) {
  std::vector<const Body*> found;
  for (const Body& body : evaluation.bodies) {
    if (!can_collide(mover, body) || body.id == mover.id) continue;
    if (!intersects(area, body.box) && evaluation.other_bodies(body.id).empty()) continue;
    for (const NamedPair& test : evaluation.tests_between(mover.id, body.id)) {
      if (evaluation.find_body(mover.id, test.collider_a)->collider() != mover.collider()) continue;
      const Body* obstacle = evaluation.find_body(body.id, test.collider_b);
      if (obstacle->active && intersects(area, obstacle->box)) found.push_back(obstacle);
    }
  }
  return found;
}

}  // namespace

std::optional<Point> way_out(const Evaluation& evaluation, const Body& mover, const Body& other) {
  if (mover.is_level())
    return can_collide(mover, other) ? std::optional(separation(mover, other)) : std::nullopt;
  // The obstacles within a reach are drawn into one mask. Those further off can only rule more places out, so
  // a move within the reach is the shortest of all.
  for (int reach = 64;; reach *= 2) {
    const Rect area = inflated(mover.box, reach);
    std::vector<const Body*> near = obstacles_in(evaluation, mover, area);
    near.push_back(&other);  // Any two sprites can be selected, whatever the rules test.
    Rect covered;
    for (const Body* body : near) covered = united(covered, intersection(area, body->box));
    if (std::max(covered.w, covered.h) > Mask::max_side) return std::nullopt;
    Mask all(covered.w, covered.h);
    for (const Body* body : near) {
      const Rect part = intersection(covered, body->box);
      all.draw(body->window(part), part.origin() - covered.origin());
    }
    const Point move = separation(mover.mask(), all, covered.origin() - mover.box.origin());
    if (std::max(std::abs(move.x), std::abs(move.y)) <= reach) return move;
  }
}

std::optional<SpriteId> touched_sprite(const Evaluation& evaluation, const Body& mover, Point heading) {
  std::vector<Point> steps{{0, 1}, {1, 0}, {-1, 0}, {0, -1}};
  std::ranges::stable_sort(steps, std::greater<>(),
                           [&](Point step) { return step.x * heading.x + step.y * heading.y; });
  const std::vector<const Body*> near = obstacles_in(evaluation, mover, inflated(mover.box, 1));
  for (const Point step : steps) {
    for (const Body* body : near) {
      if (overlaps(mover.moved(step), *body)) return body->id;
    }
  }
  return std::nullopt;
}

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

}  // namespace hitlens::app
