#include "collision/pair_queries.hpp"

#include <cstdlib>

#include "base/rects.hpp"
#include "level/level_queries.hpp"
#include "level/rules/free_space.hpp"

namespace hitlens::app {
namespace {

int sign_of(int value) { return value > 0 ? 1 : value < 0 ? -1 : 0; }

/// How far a sprite gets in a level that has roles. Walls and hazards stop it, unless it is in one
/// `at_first`. A platform stops its feet on their way down, except at a ladder.
Point move_by_roles(const Mask& sprite, Point at_first, Point from, Point move, const LevelRoles& roles) {
  Point reached = move;
  for (const LevelRole role : {LevelRole::solid, LevelRole::hazard}) {
    const LevelMask& obstacle = *roles.mask_of(role);
    const auto hit =
        overlaps(sprite, at_first, obstacle) ? std::nullopt : sweep(sprite, from, obstacle, move);
    if (hit && path_length(hit->first_hit) <= path_length(reached))
      reached = hit->last_free.value_or(Point{});
  }
  const LevelMask& platforms = *roles.mask_of(LevelRole::one_way);
  const PlacedMask feet = feet_of(sprite);
  if (move.y <= 0 || !platforms.may_have(swept_by(united(pixel_rect(from), pixel_rect(from + move)),
                                                  {0, 0, sprite.width(), sprite.height()})))
    return reached;
  for (std::int64_t step = 0; step < path_length(reached); ++step) {
    const Point here = from + sweep_position(move, step) + feet.origin;
    const Point next = from + sweep_position(move, step + 1) + feet.origin;
    const bool lands =
        next.y > here.y && overlaps(feet.mask, next, platforms) && !overlaps(feet.mask, here, platforms);
    if (lands && !overlaps(ladder_reach(sprite, roles.level()), next, *roles.mask_of(LevelRole::ladder)))
      return sweep_position(move, step);
  }
  return reached;
}

}  // namespace

AlphaCurve alpha_curve(const Body& a, const Body& b, Progress& progress) {
  AlphaCurve curve{};
  const Rect area = can_collide(a, b) ? intersection(a.box, b.box) : Rect{};
  for (int y = area.y; y < area.y + area.h; ++y) {
    progress.report(y - area.y, area.h);
    for (int x = area.x; x < area.x + area.w; ++x) ++curve[std::min(a.alpha_at({x, y}), b.alpha_at({x, y}))];
  }
  // So far each pixel counts at its own alpha. It overlaps at every threshold under that too.
  for (int threshold = 254; threshold > 0; --threshold) curve[threshold] += curve[threshold + 1];
  return curve;
}

std::int64_t safe_step(const Body& a, const Body& b, const Sweep& sweep, Progress& progress) {
  const Point move = a.move - b.move;
  std::int64_t longest = 0;
  std::int64_t run = 0;
  for (std::int64_t step = path_length(sweep.first_hit); step <= path_length(move); ++step) {
    progress.report(step, path_length(move));
    const Point at = sweep_position(move, step);
    if (!intersects(a.box.moved(at), b.box)) break;
    run = overlaps(a.moved(at), b) ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  return longest;
}

std::optional<Point> move_to_contact(const Body& mover, const Body& other) {
  const auto nearest = can_collide(mover, other) ? gap(mover, other) : std::nullopt;
  const auto hit = nearest ? sweep(mover, other, nearest->pixel_b - nearest->pixel_a) : std::nullopt;
  return hit ? hit->last_free : std::nullopt;
}

Point slide(const std::vector<Body>& movers, const std::vector<Body>& obstacles, Point wanted) {
  std::vector<std::pair<const Body*, const Body*>> pairs;
  for (const Body& mover : movers) {
    for (const Body& obstacle : obstacles) {
      if (can_collide(mover, obstacle) && (obstacle.raster->roles || !overlaps(mover, obstacle)))
        pairs.emplace_back(&mover, &obstacle);
    }
  }
  // Where a move from `from` ends. All pairs follow the same path, so the earliest stop is clear of all.
  const auto go = [&](Point from, Point move) {
    Point reached = move;
    for (const auto& [mover, obstacle] : pairs) {
      if (const RolesPtr& roles = obstacle->raster->roles) {
        const Point first = mover->box.origin() - obstacle->at;
        const Point stop = move_by_roles(mover->mask(), first, first + from, move, *roles);
        if (path_length(stop) < path_length(reached)) reached = stop;
        continue;
      }
      const auto hit = sweep(mover->moved(from), *obstacle, move);
      if (hit && path_length(hit->first_hit) <= path_length(reached))
        reached = hit->last_free.value_or(Point{});
    }
    return from + reached;
  };

  // Each round must get nearer to the goal, so this ends by itself; the limit bounds one frame of a drag.
  constexpr int most_rounds = 512;
  Point at = go({}, wanted);
  for (int round = 0; round < most_rounds && at != wanted; ++round) {
    const Point rest = wanted - at;
    Point best = at;
    const auto consider = [&](Point place) {
      if (distance_squared(wanted - place) < distance_squared(wanted - best)) best = place;
    };
    for (const Point move : {rest, Point{rest.x, 0}, Point{0, rest.y}}) consider(go(at, move));
    for (const int aside : {-1, 1, -2, 2}) {  // A step to the side gets along a slope.
      consider(go(go(at, {0, aside}), {sign_of(rest.x), 0}));
      consider(go(go(at, {aside, 0}), {0, sign_of(rest.y)}));
    }
    if (best == at) break;
    at = best;
  }
  return at;
}

}  // namespace hitlens::app
