// The rules of a level's audit, for audit_level().
#pragma once

#include <map>
#include <unordered_map>

#include "base/rects.hpp"
#include "level/rules/level_audit.hpp"

namespace hitlens::app {

/// Gathers places by their cause: the rule, the tiles or objects, and the size.
class Causes {
 public:
  /// Gives the cause's finding. `size` tells causes apart, to a hundredth of a pixel.
  PlaceGroup& add(const Rule* broken, double size, const FindingPlace& place);
  /// Places that lie end to end become one, and they come row by row.
  std::vector<PlaceGroup> finish() &&;

 private:
  /// The same for all the flips of a tile and the objects that show it, on any layer.
  int number_of(const LevelThing& piece);

  std::unordered_map<const Stamp*, int> by_stamp_;
  std::map<std::string, int> by_name_;
  std::map<std::tuple<std::ptrdiff_t, int, int, std::int64_t>, PlaceGroup> findings_;
};

/// What the rules share.
struct LevelCase {
  LevelAudit& audit;
  const LevelAuditOptions& options;
  Progress& progress;
  const LevelMask& walls;  ///< Only what is solid for sure.
  /// All that the player might get to, with the benefit of every doubt. Null when the level has no way in.
  const ReachableArea* within_reach = nullptr;

  [[nodiscard]] const Level& level() const { return audit.level(); }
  [[nodiscard]] const LevelRoles& roles() const { return *audit.roles; }
  [[nodiscard]] bool may_touch(Rect area) const {
    return within_reach == nullptr || within_reach->covers(inflated(area, 1));
  }
};

/// Where the actor begins.
struct ActorStart {
  Point feet;        ///< Under the middle of its tight box.
  LevelThing thing;  ///< It has no layer for a typed position.
};

struct Actor {
  std::optional<Mask> mask;  ///< Cut to its tight box. Nothing when its size is not known.
  Point inset;               ///< That box's corner from the corner that the user knows.
  bool is_guess = false;     ///< It only has the size of a start's marker.
  std::vector<ActorStart> starts;
};
/// The position at which a box stands with its feet on a point.
inline Point standing_at(Point feet, Rect box) { return feet - Point{box.w / 2, box.h}; }

/// Whether a start is given as "X,Y".
std::optional<Point> typed_position(const std::string& text);
/// The objects with that name; if there are none, with that class; and else with that id.
std::vector<LevelThing> objects_named(const Level& level, const std::string& name);
/// Throws Error for a name that fits none.
std::vector<LevelThing> need_objects_named(const Level& level, const std::string& name,
                                           const std::string& wanted_as);
/// Fills in the audit's `actor` and `actor_from`. `in_walls` gets the starts that are.
Actor choose_actor(const LevelCase& job, std::vector<PlaceGroup>& in_walls);

/// Where the actor goes when all that can stop it does. Nothing when it has no size, or no place to begin.
std::optional<ReachableArea> sure_reach(const LevelCase& job, const Actor& actor);
/// For LevelCase::within_reach. Nothing when there is no doubt, or no place to begin.
std::optional<ReachableArea> hopeful_reach(const LevelCase& job, const Actor& actor);
/// What stops the actor in sure_reach().
const LevelMask& sure_obstacles(const LevelCase& job, const Actor& actor);
Platforms all_platforms(const LevelRoles& roles);
/// What the actor must cover to have reached a goal or a door.
Rect target_of(const LevelCase& job, const LevelThing& goal);
/// The positions at which the actor is flush with a side.
Rect side_strip(Rect positions, Side side);
/// The positions from which a box of that size covers any of an area.
Rect covering(Rect area, Rect box);
/// The parts of that strip that lead into a neighbour of the level.
std::vector<Rect> joins_in(const Level& level, const ReachableArea& area, Side side);
/// The tile or object that is nearest to a mask, if one is near.
LevelThing thing_near(const LevelMask& solid, const Mask& mask, Point at);

std::vector<PlaceGroup> find_lips_and_cracks(const LevelCase& job, const Actor& actor);
std::vector<PlaceGroup> find_invisible_walls(const LevelCase& job);
/// The patches of wall that look like open ground, and are small enough to be slips.
std::vector<std::vector<FindingPlace>> walls_on_ground(
    const LevelCase& job, const std::function<bool(const LevelThing&)>& lacks_art);
/// Whether the player sees a layer that has walls.
bool is_shown_and_solid(const LevelRoles& roles, const LevelLayer& layer);
std::vector<PlaceGroup> find_uncovered_art(const LevelCase& job);
std::vector<PlaceGroup> find_unjudged_parts(const LevelCase& job);
/// Those that are named, or else those that have the role; and the doors. Throws Error for a name that fits
/// nothing.
std::vector<AuditedGoal> goals_of(const LevelRoles& roles, const std::vector<std::string>& names);
/// Says of each of the audit's `goals` whether it is reached.
std::vector<PlaceGroup> find_unreachable(const LevelCase& job, const Actor& actor);

// These need the audit's `reachable`.
std::set<Side> exits_of(const ReachableArea& reachable);
std::vector<PlaceGroup> find_leaks(const LevelCase& job, const Actor& actor);
std::vector<PlaceGroup> find_tight_passages(const LevelCase& job, const Actor& actor);

}  // namespace hitlens::app
