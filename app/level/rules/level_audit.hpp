// Finds where a player would snag, stick or fall out of a level. Coordinates are the map's.
#pragma once

#include <set>

#include "findings/finding.hpp"
#include "level/roles/level_roles.hpp"
#include "level/rules/free_space.hpp"
#include "level/rules/level_rule_table.hpp"

namespace hitlens::app {

enum class Side : std::uint8_t { left, right, top, bottom };
/// In the order of Side.
const std::vector<std::string>& side_names();

/// The choices of one audit.
struct LevelAuditOptions {
  std::optional<Mask> actor;  ///< Without one, the start's object gives the size.
  /// "X,Y" for the actor's top-left corner, or an object's name, class or id. When empty, the roles give it.
  std::string start;
  std::vector<std::string> goals;  ///< Objects, likewise.
  std::set<Side> closed;
  RuleSettings rules;
  /// Starts that the game sets in its code, by patterns of levels' names. The last that fits stands in for an
  /// empty `start`.
  std::vector<std::pair<std::string, Point>> fixed_starts;
};

/// One place of a finding, with the tile or object to change there.
struct FindingPlace {
  Rect at;
  LevelThing piece;  ///< It has no layer when there is none to name.
  LevelThing other;  ///< Across a lip or a crack.

  [[nodiscard]] std::string where() const;
};

/// The places that one rule found with one cause. It becomes a Finding, and stays as its evidence.
struct PlaceGroup {
  const Rule* rule = nullptr;
  double size = 0;                   ///< As MapPlace::size.
  std::string subject;               ///< The tiles or objects, without their cells.
  std::string problem;               ///< "a lip of 1 px"
  std::vector<FindingPlace> places;  ///< Never empty.
  std::vector<Point> way;            ///< Of a leak: the corners of the path of the actor's middle.
  bool is_shared = false;            ///< One fix, such as in a tileset, mends every level that has it.
  bool is_note = false;              ///< Whatever its rule's severity.

  [[nodiscard]] std::string message(std::size_t place) const;
};
/// For one of LevelAudit::findings.
const PlaceGroup& places_of(const Finding& finding);

/// Where an actor can get to from its starts.
struct ReachableArea {
  FreeSpace space;
  Rect box;                   ///< The actor's tight one, at (0, 0).
  std::vector<Point> starts;  ///< Free positions.
  std::vector<bool> reached;  ///< For each room.

  /// The rooms from which the actor's box covers any of an area.
  [[nodiscard]] std::vector<int> rooms_at(Rect area) const;
  [[nodiscard]] bool covers(Rect area) const;
  /// One byte for each sample: 1 where the actor's box can be.
  [[nodiscard]] std::vector<std::uint8_t> sampled(const Samples& samples) const;
};

/// A goal or a door, and what came of it.
struct AuditedGoal {
  LevelSpot spot;
  std::optional<bool> reached;  ///< Nothing when the level has no start.
};

/// The findings point into the level, which `roles` keeps alive.
struct LevelAudit {
  RolesPtr roles;
  std::shared_ptr<const LevelMask> solid;  ///< With the one-way platforms.
  std::optional<Rect> actor;               ///< Its box at the start.
  std::string actor_from;                  ///< In words; without an actor, which rules did not run and why.
  std::string actor_guess;  ///< The same without its position, and empty when nothing was guessed.
  std::optional<ReachableArea> reachable;
  std::set<Side> exits;  ///< The sides that the actor can leave by.
  std::vector<AuditedGoal> goals;
  Findings findings;  ///< In the order of the rules.

  [[nodiscard]] const Level& level() const { return solid->level(); }
  [[nodiscard]] bool passed() const { return counts_of(findings).warnings == 0 && level().faults.empty(); }
  /// Adds the group as a finding, in its rule's order, unless that rule is off.
  void add(PlaceGroup group, const RuleSettings& rules);
  /// "It can leave by: left, top." Empty without an actor.
  [[nodiscard]] std::string exits_sentence() const;
  /// "It reaches 3 of 4 goals and doors." Empty when none was judged.
  [[nodiscard]] std::string goals_sentence() const;
};

/// Throws Error when nothing is solid, or the start or a goal cannot be found.
LevelAudit audit_level(const RolesPtr& roles, const LevelAuditOptions& options, Progress& progress);

}  // namespace hitlens::app
