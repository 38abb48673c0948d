// Where an actor can get to in free flight. hitlens does not know all of a game, so it asks twice: a leak
// must hold when everything stops the actor, and a goal is out of reach only when every doubt is in its
// favour.
#include "level/level_queries.hpp"
#include "level/rules/level_rules.hpp"

namespace hitlens::app {
namespace {

bool stops_flight(const StampRole& own) {
  return own.role == LevelRole::solid || own.role == LevelRole::hazard;
}

const LevelMask& all_obstacles(const LevelRoles& roles) { return *roles.mask_where(stops_flight); }

const LevelMask& firm_obstacles(const LevelRoles& roles) {
  return *roles.mask_where([](const StampRole& own) { return stops_flight(own) && !own.may_not_stop; });
}

/// Walls may stand outside the map, and a side is open only beyond them.
Rect world_of(const LevelCase& job, const Actor& actor, Rect box) {
  Rect world = united(job.level().bounds, job.audit.solid->bounds());
  for (const ActorStart& start : actor.starts) world = united(world, box.moved(standing_at(start.feet, box)));
  return united(world, box.moved(world.origin()));
}

Platforms platforms_where(const LevelRoles& roles, const std::function<bool(const StampRole&)>& counts) {
  const auto& one_way =
      *roles.mask_where([&](const StampRole& own) { return own.role == LevelRole::one_way && counts(own); });
  return {one_way.bounds().empty() ? nullptr : &one_way, roles.mask_of(LevelRole::ladder).get()};
}

void add_starts(ReachableArea& area, const std::vector<Point>& more) {
  area.starts.insert(area.starts.end(), more.begin(), more.end());
  area.reached = area.space.reached_from(area.starts);
}

/// A door in a wall may open onto the void too. So it is a start only when nothing else leads to it, and then
/// on one side.
void start_at_doors(const LevelCase& job, ReachableArea& area) {
  std::vector<Point> starts;
  for (const AuditedGoal& goal : job.audit.goals) {
    if (goal.spot.role != LevelRole::door) continue;
    const Rect door = target_of(job, goal.spot.thing);
    if (area.covers(door)) continue;
    const Rect own = goal.spot.thing.area();
    const Point wanted = standing_at({own.x + own.w / 2, own.y + own.h}, area.box);
    std::optional<Point> best;
    for (const int room : area.rooms_at(door)) {
      const Point free = nearest_in(intersection(area.space.rect_of(room), covering(door, area.box)), wanted);
      if (!best || distance_squared(free - wanted) < distance_squared(*best - wanted)) best = free;
    }
    if (best) starts.push_back(*best);
  }
  if (!starts.empty()) add_starts(area, starts);
}

void start_at_joins(const Level& level, ReachableArea& area) {
  std::vector<Point> starts;
  for (const Side side : {Side::left, Side::right, Side::top, Side::bottom}) {
    for (const Rect join : joins_in(level, area, side))
      area.space.for_each_room(
          join, [&](int room) { starts.push_back(intersection(area.space.rect_of(room), join).origin()); });
  }
  if (!starts.empty()) add_starts(area, starts);
}

/// What one flight goes by.
struct Flight {
  const LevelMask& obstacles;
  Platforms platforms;
  Mask actor;
  Rect world;
  bool always_enters_at_joins = false;  ///< Else only where there is no other way in.
};

std::optional<ReachableArea> fly(const LevelCase& job, const Actor& actor, const Flight& flight) {
  const auto is_door = [](const AuditedGoal& goal) { return goal.spot.role == LevelRole::door; };
  if (actor.starts.empty() && job.level().neighbours.empty() &&
      std::ranges::none_of(job.audit.goals, is_door))
    return std::nullopt;
  const Rect box{0, 0, flight.actor.width(), flight.actor.height()};
  const Rect world = flight.world;
  ReachableArea area{
      FreeSpace(flight.obstacles, flight.actor, {world.x, world.y, world.w - box.w + 1, world.h - box.h + 1},
                job.progress, flight.platforms),
      box};
  std::vector<Point> starts;
  for (const ActorStart& start : actor.starts) {
    std::optional<Point> free;
    for (std::int64_t range = 0; !free && range < 4 * std::int64_t{std::max(world.w, world.h)};
         range = 4 * range + 4)
      free = area.space.nearest_to(standing_at(start.feet, box), static_cast<int>(range));
    if (free) starts.push_back(*free);
  }
  add_starts(area, starts);
  start_at_doors(job, area);
  if (flight.always_enters_at_joins || area.starts.empty()) start_at_joins(job.level(), area);
  return area.starts.empty() ? std::nullopt : std::optional(std::move(area));
}

}  // namespace

std::vector<int> ReachableArea::rooms_at(Rect area) const {
  std::vector<int> rooms;
  if (!area.empty()) space.for_each_room(covering(area, box), [&](int room) { rooms.push_back(room); });
  return rooms;
}

bool ReachableArea::covers(Rect area) const {
  bool found = false;
  if (!area.empty())
    space.for_each_room(covering(area, box), [&](int room) { found = found || reached[room]; });
  return found;
}

std::vector<std::uint8_t> ReachableArea::sampled(const Samples& samples) const {
  const Point size = samples.size();
  std::vector<std::uint8_t> covered(static_cast<std::size_t>(size.x) * size.y);
  space.for_each_room(covering(inflated(samples.area, samples.step / 2), box), [&](int room) {
    if (!reached[room]) return;
    const Rect cells = samples.within(swept_by(space.rect_of(room), box));
    for (int y = cells.y; y < cells.y + cells.h; ++y)
      std::fill_n(covered.begin() + std::ptrdiff_t{y} * size.x + cells.x, cells.w, 1);
  });
  return covered;
}

LevelThing thing_near(const LevelMask& solid, const Mask& mask, Point at) {
  const auto nearest = gap(mask, at, solid, 4 * solid.level().tile_size);
  return nearest ? solid.piece_at(nearest->pixel_b).value_or(LevelMask::Piece{}) : LevelThing{};
}

Rect covering(Rect area, Rect box) { return swept_by(area, box).moved({1 - box.w, 1 - box.h}); }

Rect side_strip(Rect positions, Side side) {
  if (side == Side::left || side == Side::right)
    return {side == Side::left ? positions.x : positions.x + positions.w - 1, positions.y, 1, positions.h};
  return {positions.x, side == Side::top ? positions.y : positions.y + positions.h - 1, positions.w, 1};
}

std::vector<Rect> joins_in(const Level& level, const ReachableArea& area, Side side) {
  const Rect strip = side_strip(area.space.positions(), side);
  const bool upright = side == Side::left || side == Side::right;
  const int outward = side == Side::left || side == Side::top ? -1 : 1;
  const Rect beyond = side_strip(level.bounds, side).moved(upright ? Point{outward, 0} : Point{0, outward});
  std::vector<Rect> joins;
  for (const Rect neighbour : level.neighbours) {
    const Rect shared = intersection(beyond, neighbour);
    const Rect near = covering(shared, area.box);
    if (!shared.empty())
      joins.push_back(
          intersection(strip, upright ? Rect{strip.x, near.y, 1, near.h} : Rect{near.x, strip.y, near.w, 1}));
  }
  return joins;
}

Rect target_of(const LevelCase& job, const LevelThing& goal) {
  const int side = job.level().tile_size;
  const Rect area = goal.area();
  const Rect map = job.level().bounds;
  // An exit often lies just outside the map.
  const Rect inner = intersection(inflated(area, 2 * side), map);
  if (!job.level().has_no_edges && !inner.empty() && !intersects(inflated(area, area.empty() ? 1 : 0), map))
    return inflated(united(pixel_rect(nearest_in(inner, area.origin())),
                           pixel_rect(nearest_in(inner, area.origin() + Point{area.w - 1, area.h - 1}))),
                    side / 2);
  // A point has no size to go by, and what lies in a wall is used from in front of it.
  const Rect middle = intersection(area, inflated(pixel_rect(pixel_at(centre_of(area))), 256));
  return area.empty() || 2 * job.audit.solid->window(middle).count() > area_of(middle)
             ? inflated(area, std::max(side / 2, 1))
             : area;
}

const LevelMask& sure_obstacles(const LevelCase& job, const Actor& actor) {
  const LevelMask& all = all_obstacles(job.roles());
  const LevelMask& firm = firm_obstacles(job.roles());
  // An actor that starts inside what is passable must pass it. The nearest free place may lie beyond a wall.
  const auto is_inside = [&](const ActorStart& start) {
    const Rect middle = pixel_rect(start.feet - Point{0, (actor.mask.value().height() + 1) / 2});
    return all.window(middle).count() > firm.window(middle).count();
  };
  return std::ranges::any_of(actor.starts, is_inside) ? firm : all;
}

Platforms all_platforms(const LevelRoles& roles) {
  return platforms_where(roles, [](const StampRole&) { return true; });
}

std::optional<ReachableArea> sure_reach(const LevelCase& job, const Actor& actor) {
  if (!actor.mask) return std::nullopt;
  return fly(job, actor,
             {sure_obstacles(job, actor), all_platforms(job.roles()), *actor.mask,
              world_of(job, actor, {0, 0, actor.mask->width(), actor.mask->height()})});
}

std::optional<ReachableArea> hopeful_reach(const LevelCase& job, const Actor& actor) {
  const Level& level = job.level();
  const int side =
      std::clamp(level.tile_size / 4, 1, 64);  // Smaller than any player, and larger than a crack.
  const auto is_firm = [](const StampRole& own) { return !own.may_not_stop; };
  const bool is_known = actor.mask && !actor.is_guess;
  Flight flight{firm_obstacles(job.roles()),
                platforms_where(job.roles(), is_firm),
                is_known ? *actor.mask : Mask(side, side, true),
                {},
                true};
  const bool has_doubt = !is_known || level.has_no_edges || !level.neighbours.empty() ||
                         &flight.obstacles != &all_obstacles(job.roles()) ||
                         flight.platforms.one_way != all_platforms(job.roles()).one_way;
  if (!has_doubt) return std::nullopt;
  const Rect box{0, 0, flight.actor.width(), flight.actor.height()};
  flight.world = world_of(job, actor, box);
  if (level.has_no_edges) {
    for (const AuditedGoal& goal : job.audit.goals)
      flight.world = united(flight.world, inflated(goal.spot.thing.area(), 1));
    flight.world = inflated(united(flight.world, flight.obstacles.bounds()), std::max(box.w, box.h) + 1);
  }
  return fly(job, actor, flight);
}

}  // namespace hitlens::app
