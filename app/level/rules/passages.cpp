// The rule tight-passage.
#include <fmt/core.h>

#include "level/level_queries.hpp"
#include "level/rules/level_rules.hpp"

namespace hitlens::app {
namespace {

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
  PassageSearch(const LevelCase& job, const LevelMask& obstacles, const Mask& actor, int by)
      : audit_(job.audit),
        actor_(actor),
        reachable_(job.audit.reachable.value()),
        by_(by),
        slim_(obstacles, slimmed(actor, by), swept_by(reachable_.space.positions(), {0, 0, by + 1, by + 1}),
              job.progress, all_platforms(job.roles())) {}

  /// By the region that it leads to.
  [[nodiscard]] std::map<int, FindingPlace> passages() const {
    const std::vector<bool> slim_reached = slim_.reached_from(reachable_.starts);
    std::vector<bool> entered(reachable_.space.room_count());
    for (int room = 0; room < reachable_.space.room_count(); ++room) {
      if (reachable_.reached[room]) entered[reachable_.space.region_of(room)] = true;
    }
    std::optional<Routes> routes;
    std::map<int, std::tuple<double, int, int>>
        nearest;  // For each region: a distance, and its own and a slim room.
    for (int room = 0; room < reachable_.space.room_count(); ++room) {
      const int region = reachable_.space.region_of(room);
      const int slim_room =
          !entered[region] ? slim_.room_at(reachable_.space.rect_of(room).origin()).value() : -1;
      if (slim_room < 0 || !slim_reached[slim_room]) continue;
      if (!routes) routes.emplace(slim_, reachable_.starts);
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
    return {swept_by(squeezed, {0, 0, reachable_.box.w - by_, reachable_.box.h - by_}),
            thing_near(*audit_.solid, actor_, pixel_at(centre_of(squeezed)))};
  }

  const LevelAudit& audit_;
  const Mask& actor_;
  const ReachableArea& reachable_;
  int by_;
  FreeSpace slim_;
};

}  // namespace

std::vector<PlaceGroup> find_tight_passages(const LevelCase& job, const Actor& actor) {
  std::map<int, std::pair<int, FindingPlace>> passages;
  // What is 1 px too tight is found at 2 px too, so with none there the second search is saved.
  for (const int by : {2, 1}) {
    if (slimmed(actor.mask.value(), by).count() == 0) continue;
    for (const auto& [region, place] :
         PassageSearch(job, sure_obstacles(job, actor), actor.mask.value(), by).passages())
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
