// The rules about where an actor can be: start-in-wall, leak and tight-passage.
#include <fmt/core.h>

#include "base/rects.hpp"
#include "base/text.hpp"
#include "level/level_queries.hpp"
#include "level/rules/level_rules.hpp"

namespace hitlens::app {
namespace {

Rect actor_box(const Mask& actor, Point at) { return {at.x, at.y, actor.width(), actor.height()}; }

/// The positions from which a box of that size covers any of an area.
Rect covering(Rect area, Rect box) { return swept_by(area, box).moved({1 - box.w, 1 - box.h}); }

/// The tile or object that is nearest to a mask, if one is near.
LevelMask::Piece piece_near(const LevelMask& solid, const Mask& mask, Point at) {
  const auto nearest = gap(mask, at, solid, 4 * solid.level().tile_size);
  return nearest ? solid.piece_at(nearest->pixel_b).value_or(LevelMask::Piece{}) : LevelMask::Piece{};
}

/// The positions at which the actor is flush with a side.
Rect side_strip(Rect positions, Side side) {
  if (side == Side::left || side == Side::right)
    return {side == Side::left ? positions.x : positions.x + positions.w - 1, positions.y, 1, positions.h};
  return {positions.x, side == Side::top ? positions.y : positions.y + positions.h - 1, positions.w, 1};
}

/// The stretches of that strip which the actor reaches, in order.
std::vector<Rect> openings_in(const ReachableArea& reachable, Side side) {
  const Rect strip = side_strip(reachable.space.positions(), side);
  std::vector<Rect> openings;
  reachable.space.for_each_room(strip, [&](int room) {
    if (reachable.space.region_of(room) != reachable.region) return;
    const Rect part = intersection(reachable.space.rect_of(room), strip);
    if (!openings.empty() && intersects(inflated(openings.back(), 1), part))
      openings.back() = united(openings.back(), part);
    else
      openings.push_back(part);
  });
  return openings;
}

PlaceGroup leak_through(const LevelAudit& audit, const ActorStart& actor, const Routes& routes, Side side,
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
  leak.places = {{swept_by(opening, reachable.start), piece_near(*audit.solid, actor.mask, goal)}};
  leak.way = routes.way_to(std::get<1>(nearest), goal);
  for (Point& corner : leak.way) corner = corner + Point{reachable.start.w / 2, reachable.start.h / 2};
  return leak;
}

/// What is left of an actor when it loses that many pixels in width and in height. Wherever the actor fits,
/// this does too.
Mask slimmed(const Mask& actor, int by) {
  Mask holes(actor.width(), actor.height(), true);
  holes.erase(actor, {});
  Mask slim(std::max(actor.width() - by, 0), std::max(actor.height() - by, 0), true);
  for (int y = 0; y <= by; ++y) {
    for (int x = 0; x <= by; ++x) slim.erase(holes, {-x, -y});
  }
  return slim;
}

/// Finds the regions that only a slimmer actor gets to, and the passage to each.
class PassageSearch {
 public:
  PassageSearch(const LevelAudit& audit, const ActorStart& actor, int by, Progress& progress)
      : audit_(audit),
        actor_(actor),
        reachable_(audit.reachable.value()),
        by_(by),
        slim_(*audit.solid, slimmed(actor.mask, by),
              swept_by(reachable_.space.positions(), {0, 0, by + 1, by + 1}), progress) {}

  /// By the region that it leads to.
  [[nodiscard]] std::map<int, FindingPlace> passages() const {
    const int home = slim_.region_of(slim_.room_at(reachable_.start.origin()).value());
    std::optional<Routes> routes;
    std::map<int, std::tuple<double, int, int>>
        nearest;  // For each region: a distance, and its own and a slim room.
    for (int room = 0; room < reachable_.space.room_count(); ++room) {
      const int region = reachable_.space.region_of(room);
      const int slim_room =
          region != reachable_.region ? slim_.room_at(reachable_.space.rect_of(room).origin()).value() : -1;
      if (slim_room < 0 || slim_.region_of(slim_room) != home) continue;
      if (!routes) routes.emplace(slim_, reachable_.start.origin());
      const std::tuple way{routes->distance_to(slim_room), room, slim_room};
      auto& best = nearest.try_emplace(region, way).first->second;
      best = std::min(best, way);
    }
    std::map<int, FindingPlace> found;
    for (const auto& [region, way] : nearest)
      found[region] = passage_to(region, routes.value(), std::get<2>(way),
                                 reachable_.space.rect_of(std::get<1>(way)).origin());
    return found;
  }

 private:
  /// Walks back along the slim actor's way, until the real one would fit in another region.
  [[nodiscard]] FindingPlace passage_to(int region, const Routes& routes, int room, Point at) const {
    stop_if_cancelled();
    Rect squeezed;  // The positions since the last in `region`.
    const auto is_through_at = [&](Point p) {
      bool own = false;
      bool other = false;
      reachable_.space.for_each_room({p.x - by_, p.y - by_, by_ + 1, by_ + 1}, [&](int near) {
        (reachable_.space.region_of(near) == region ? own : other) = true;
      });
      squeezed = united(own ? Rect{} : squeezed, pixel_rect(p));
      return other;
    };
    const auto is_through_by = [&](Point goal) {
      const Point from = std::exchange(at, goal);
      for (int step = 0; step <= path_length(goal - from); ++step) {
        if (is_through_at(from + sweep_position(goal - from, step))) return true;
      }
      return false;
    };
    while (!is_through_by(routes.entry_of(room)) && routes.room_before(room) >= 0 &&
           !is_through_by(routes.exit_towards(room)))
      room = routes.room_before(room);
    return {swept_by(squeezed, {0, 0, reachable_.start.w - by_, reachable_.start.h - by_}),
            piece_near(*audit_.solid, actor_.mask, pixel_at(centre_of(squeezed)))};
  }

  const LevelAudit& audit_;
  const ActorStart& actor_;
  const ReachableArea& reachable_;
  int by_;
  FreeSpace slim_;
};

}  // namespace

bool ReachableArea::touches(Point pixel) const {
  bool found = false;
  space.for_each_room(covering(inflated(pixel_rect(pixel), 1), start),
                      [&](int room) { found = found || space.region_of(room) == region; });
  return found;
}

std::vector<std::uint8_t> ReachableArea::sampled(const Samples& samples) const {
  const Point size = samples.size();
  std::vector<std::uint8_t> covered(static_cast<std::size_t>(size.x) * size.y);
  space.for_each_room(covering(inflated(samples.area, samples.step / 2), start), [&](int room) {
    if (space.region_of(room) != region) return;
    const Rect cells = samples.within(swept_by(space.rect_of(room), start));
    for (int y = cells.y; y < cells.y + cells.h; ++y)
      std::fill_n(covered.begin() + std::ptrdiff_t{y} * size.x + cells.x, cells.w, 1);
  });
  return covered;
}

std::vector<PlaceGroup> find_start_in_wall(const LevelAudit& audit, ActorStart& actor) {
  const Rect box = actor_box(actor.mask, actor.at);
  const PlacedMask shared = overlap_mask(actor.mask, audit.solid->window(box), {});
  const auto first = first_overlap(shared.mask, shared.mask, {});
  if (!first) return {};
  const Point out = separation(actor.mask, actor.at, *audit.solid, Mover::sprite).value();
  actor.at = actor.at + out;
  const LevelMask::Piece piece = audit.solid->piece_at(*first + box.origin()).value_or(LevelMask::Piece{});
  return {{&rule::start_in_wall,
           static_cast<double>(shared.mask.count()),
           "the start",
           fmt::format("the actor starts with {} in a wall, and moving it by {} frees it",
                       counted(shared.mask.count(), "pixel"), point_text(out)),
           {{shared.mask.bounds().moved(box.origin()), piece}}}};
}

ReachableArea reachable_area(const LevelMask& solid, const ActorStart& actor, Progress& progress) {
  const Rect start = actor_box(actor.mask, actor.at);
  // Walls may stand outside the map, and a side is open only beyond them.
  const Rect world = united(united(solid.level().bounds, solid.bounds()), start);
  ReachableArea reachable{
      FreeSpace(solid, actor.mask, {world.x, world.y, world.w - start.w + 1, world.h - start.h + 1},
                progress),
      0, start};
  reachable.region = reachable.space.region_of(reachable.space.room_at(actor.at).value());
  return reachable;
}

std::set<Side> exits_of(const ReachableArea& reachable) {
  std::set<Side> exits{Side::left, Side::right, Side::top, Side::bottom};
  std::erase_if(exits, [&](Side side) { return openings_in(reachable, side).empty(); });
  return exits;
}

std::vector<PlaceGroup> find_leaks(const LevelAudit& audit, const ActorStart& actor,
                                   const std::set<Side>& closed) {
  constexpr std::size_t most_apart = 8;  // With more openings, the cause is that the side has no wall.
  const ReachableArea& reachable = audit.reachable.value();
  std::optional<Routes> routes;
  std::vector<PlaceGroup> leaks;
  for (const Side side : closed) {
    const std::vector<Rect> openings = openings_in(reachable, side);
    if (!routes && !openings.empty()) routes.emplace(reachable.space, actor.at);
    for (std::size_t i = 0; i < openings.size(); ++i) {
      if (i == 0 || openings.size() <= most_apart)
        leaks.push_back(leak_through(audit, actor, routes.value(), side, openings[i]));
      else
        leaks.back().places.push_back({swept_by(openings[i], reachable.start),
                                       piece_near(*audit.solid, actor.mask, openings[i].origin())});
    }
  }
  return leaks;
}

std::vector<PlaceGroup> find_tight_passages(const LevelAudit& audit, const ActorStart& actor,
                                            Progress& progress) {
  std::map<int, std::pair<int, FindingPlace>> passages;
  // What is 1 px too tight is found at 2 px too, so with none there the second search is saved.
  for (const int by : {2, 1}) {
    if (slimmed(actor.mask, by).count() == 0) continue;
    for (const auto& [region, place] : PassageSearch(audit, actor, by, progress).passages())
      passages[region] = {by, place};
    if (passages.empty()) break;
  }
  Causes causes;
  for (const auto& [region, passage] : passages) {
    PlaceGroup& group = causes.add(&rule::tight_passage, passage.first, passage.second);
    group.problem = fmt::format("a passage is {} px too tight for the actor", passage.first);
    group.is_shared = false;  // The way is widened in the level.
  }
  return std::move(causes).finish();
}

}  // namespace hitlens::app
