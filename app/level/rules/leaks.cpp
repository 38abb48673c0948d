// The rule leak.
#include <fmt/core.h>

#include <queue>

#include "level/rules/level_rules.hpp"

namespace hitlens::app {
namespace {

/// The stretches of a side which the actor reaches, in order.
std::vector<Rect> openings_in(const ReachableArea& reachable, Side side) {
  const Rect strip = side_strip(reachable.space.positions(), side);
  std::vector<Rect> openings;
  reachable.space.for_each_room(strip, [&](int room) {
    if (!reachable.reached[room]) return;
    const Rect part = intersection(reachable.space.rect_of(room), strip);
    if (!openings.empty() && intersects(inflated(openings.back(), 1), part))
      openings.back() = united(openings.back(), part);
    else
      openings.push_back(part);
  });
  return openings;
}

PlaceGroup leak_through(const LevelAudit& audit, const Actor& actor, const Routes& routes, Side side,
                        Rect opening) {
  const ReachableArea& reachable = audit.reachable.value();
  std::tuple<double, int, int, int> nearest{std::numeric_limits<double>::infinity(), 0, 0, 0};
  reachable.space.for_each_room(opening, [&](int room) {
    const Point goal =
        nearest_in(intersection(reachable.space.rect_of(room), opening), routes.entry_of(room));
    nearest = std::min(nearest, {routes.distance_to(room) + length(vec_of(goal - routes.entry_of(room))),
                                 room, goal.x, goal.y});
  });
  const Point goal{std::get<2>(nearest), std::get<3>(nearest)};
  const bool upright = side == Side::left || side == Side::right;
  const Point first = opening.origin() - actor.inset;
  const int from = upright ? first.y : first.x;
  const int count = std::max(opening.w, opening.h);
  PlaceGroup leak{&rule::leak, static_cast<double>(count),
                  "the " + side_names()[static_cast<std::size_t>(side)] + " side"};
  leak.problem = fmt::format("the actor gets out by {}, at {} = {}{}", leak.subject, upright ? "y" : "x",
                             from, count > 1 ? fmt::format(" to {}", from + count - 1) : "");
  leak.places = {{swept_by(opening, reachable.box), thing_near(*audit.solid, actor.mask.value(), goal)}};
  leak.way = routes.way_to(std::get<1>(nearest), goal);
  for (Point& corner : leak.way) corner = corner + Point{reachable.box.w / 2, reachable.box.h / 2};
  return leak;
}

/// The openings, less where they lead into a neighbour or through a door or a goal, or into a hazard beyond
/// the side.
std::vector<Rect> unmeant_openings_in(const LevelCase& job, Side side) {
  const ReachableArea& reachable = job.audit.reachable.value();
  std::vector<Rect> meant = joins_in(job.level(), reachable, side);
  for (const AuditedGoal& goal : job.audit.goals) {
    const bool is_door = goal.spot.role == LevelRole::door;
    const Rect box = inflated(goal.spot.thing.area(), is_door ? job.level().tile_size / 2 : 0);
    // A goal must lie on the side itself, since a coin beside a hole does not excuse it.
    if (is_door || intersects(box, side_strip(job.level().bounds, side)))
      meant.push_back(covering(box, reachable.box));
  }
  std::vector<Rect> openings = openings_in(reachable, side);
  const bool upright = side == Side::left || side == Side::right;
  const auto along = upright ? &Rect::y : &Rect::x;
  const auto size = upright ? &Rect::h : &Rect::w;
  const Rect strip = side_strip(reachable.space.positions(), side);
  const Rect last_places = swept_by(strip, reachable.box);
  const LevelMask& hazards = *job.roles().mask_of(LevelRole::hazard);
  hazards.for_each_piece(hazards.bounds(), [&](const LevelMask::Piece& piece) {
    const Rect box = piece.area();
    const bool is_beyond = side == Side::left    ? box.x < last_places.x
                           : side == Side::top   ? box.y < last_places.y
                           : side == Side::right ? box.x + box.w > last_places.x + last_places.w
                                                 : box.y + box.h > last_places.y + last_places.h;
    if (!is_beyond) return;
    Rect caught = strip;
    const Rect over = covering(box, reachable.box);
    caught.*along = over.*along;
    caught.*size = over.*size;
    meant.push_back(caught);
  });
  for (const Rect way : meant) {
    for (const Rect opening : std::exchange(openings, {})) {
      const Rect shared = intersection(opening, way);
      Rect before = opening;
      Rect after = opening;
      if (!shared.empty()) before.*size = shared.*along - opening.*along;
      after.*along = shared.*along + shared.*size;
      after.*size = shared.empty() ? 0 : opening.*along + opening.*size - after.*along;
      std::ranges::copy_if(std::array{before, after}, std::back_inserter(openings),
                           [](Rect part) { return !part.empty(); });
    }
  }
  // One that lies wholly above the map, or beside it, is reached through another side.
  const Rect map = job.level().bounds;
  std::erase_if(openings, [&](Rect opening) {
    const Rect box = swept_by(opening, reachable.box);
    const Side through = box.*along + box.*size <= map.*along   ? (upright ? Side::top : Side::left)
                         : box.*along >= map.*along + map.*size ? (upright ? Side::bottom : Side::right)
                                                                : side;
    return !job.options.closed.contains(through);
  });
  return openings;
}

/// For each room, whether the actor gets there without rising more than a great jump over the highest floor
/// that it has come to.
std::vector<bool> reached_by_jumps(const LevelCase& job) {
  const ReachableArea& reachable = job.audit.reachable.value();
  const FreeSpace& space = reachable.space;
  const int jump = 5 * std::max(job.level().tile_size, reachable.box.h);  // Few double jumps go higher.
  int floor = std::ranges::min(reachable.starts, {}, &Point::y).y;
  for (const LevelRole lift : {LevelRole::ladder, LevelRole::spring, LevelRole::mover}) {
    const Rect box = job.roles().mask_of(lift)->bounds();
    if (!box.empty())
      floor = std::min(floor, box.y - reachable.box.h - (lift == LevelRole::ladder ? 0 : 2 * jump));
  }
  const auto bottom_of = [&](int room) { return space.rect_of(room).y + space.rect_of(room).h - 1; };
  std::priority_queue<std::pair<int, int>> waiting;  // The lowest room first.
  for (const Point start : reachable.starts) waiting.emplace(start.y, space.room_at(start).value());
  std::vector<bool> reached(space.room_count());
  while (!waiting.empty() && waiting.top().first >= floor - jump) {
    stop_if_cancelled();
    const int room = waiting.top().second;
    waiting.pop();
    if (reached[room]) continue;
    reached[room] = true;
    int open_below = 0;
    space.for_each_way_from(room, [&](int next, Rect entries) {
      open_below += next > room ? entries.w : 0;
      if (!reached[next]) waiting.emplace(bottom_of(next), next);
    });
    if (open_below < space.rect_of(room).w) floor = std::min(floor, bottom_of(room));
  }
  return reached;
}

/// Under an open sky, a game keeps its player in by walls that are too high to jump over.
void excuse_high_walls(const LevelCase& job, Side side, Rect opening,
                       std::optional<std::vector<bool>>& by_jumps, PlaceGroup& leak) {
  const FreeSpace& space = job.audit.reachable.value().space;
  if (job.options.closed.contains(Side::top) || !job.audit.exits.contains(Side::top) ||
      (side != Side::bottom && opening.y > space.positions().y))
    return;
  if (!by_jumps) by_jumps = reached_by_jumps(job);
  leak.is_note = true;
  space.for_each_room(opening, [&](int room) { leak.is_note = leak.is_note && !(*by_jumps)[room]; });
  if (leak.is_note) leak.problem += ", but only over a high wall";
}

}  // namespace

std::set<Side> exits_of(const ReachableArea& reachable) {
  std::set<Side> exits{Side::left, Side::right, Side::top, Side::bottom};
  std::erase_if(exits, [&](Side side) { return openings_in(reachable, side).empty(); });
  return exits;
}

std::vector<PlaceGroup> find_leaks(const LevelCase& job, const Actor& actor) {
  constexpr std::size_t most_apart = 8;  // With more openings, the cause is that the side has no wall.
  const LevelAudit& audit = job.audit;
  const ReachableArea& reachable = audit.reachable.value();
  std::optional<Routes> routes;
  std::optional<std::vector<bool>> by_jumps;
  std::vector<PlaceGroup> leaks;
  for (const Side side : job.options.closed) {
    const std::vector<Rect> openings = unmeant_openings_in(job, side);
    if (!routes && !openings.empty()) routes.emplace(reachable.space, reachable.starts);
    for (std::size_t i = 0; i < openings.size(); ++i) {
      if (i == 0 || openings.size() <= most_apart)
        leaks.push_back(leak_through(audit, actor, routes.value(), side, openings[i]));
      else
        leaks.back().places.push_back({swept_by(openings[i], reachable.box),
                                       thing_near(*audit.solid, actor.mask.value(), openings[i].origin())});
      if (openings.size() <= most_apart) excuse_high_walls(job, side, openings[i], by_jumps, leaks.back());
    }
  }
  return leaks;
}

}  // namespace hitlens::app
