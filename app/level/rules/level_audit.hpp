// Finds where a player would snag, stick or fall out of a level. Coordinates are the map's.
#pragma once

#include <set>

#include "level/rules/free_space.hpp"

namespace hitlens::app {

enum class LevelRule : std::uint8_t {
  lip,
  crack,
  invisible_wall,
  start_in_wall,
  leak,
  not_judged,
  tight_passage,
  uncovered_art
};
/// In the order of LevelRule.
const std::vector<std::string>& level_rule_names();
inline const std::string& name_of(LevelRule rule) {
  return level_rule_names()[static_cast<std::size_t>(rule)];
}
/// What it finds, and what to do about it.
const char* level_rule_meaning(LevelRule rule);
inline bool is_warning(LevelRule rule) { return rule < LevelRule::tight_passage; }

enum class Side : std::uint8_t { left, right, top, bottom };
/// In the order of Side.
const std::vector<std::string>& side_names();

/// The choices of one audit.
struct LevelAuditOptions {
  std::optional<Mask> actor;  ///< Without one, the start's object gives the size.
  /// Of the actor's top-left corner: "X,Y", or an object's name, class or id. When empty it is guessed.
  std::string start;
  std::set<Side> closed;
  std::set<LevelRule> disabled{LevelRule::uncovered_art};
};

/// One place of a finding, with the tile or object to change there.
struct FindingPlace {
  Rect at;
  LevelMask::Piece piece;  ///< It has no layer when there is none to name.
  LevelMask::Piece other;  ///< Across a lip or a crack.

  [[nodiscard]] std::string where() const;
};

/// One cause, with all its places.
struct LevelFinding {
  LevelRule rule = LevelRule::lip;
  /// In pixels: a lip's height, a crack's width, a wall's depth, how much too tight a passage is, or a count.
  /// Of a leak, the positions at which the actor passes.
  double size = 0;
  std::string subject;               ///< The tiles or objects, without their cells.
  std::string problem;               ///< "a lip of 1 px"
  std::vector<FindingPlace> places;  ///< Never empty.
  std::vector<Point> way;            ///< Of a leak: the corners of the path of the actor's middle.

  [[nodiscard]] std::string message(std::size_t place) const;
  /// About the first place, and how many more there are.
  [[nodiscard]] std::string message() const;
};

/// Where an actor can get to from its start.
struct ActorReach {
  FreeSpace space;
  int region = 0;
  Rect start;  ///< The actor's tight box, moved out of any wall.

  [[nodiscard]] bool touches(Point pixel) const;
  /// One byte for each sample: 1 where the actor's box can be.
  [[nodiscard]] std::vector<std::uint8_t> sampled(const Samples& samples) const;
};

/// The findings point into the level, which `solid` keeps alive.
struct LevelAudit {
  std::shared_ptr<const LevelMask> solid;
  std::string solid_from;
  std::optional<Rect> actor;  ///< Its box at the start.
  std::string actor_from;     ///< In words; without an actor, which rules did not run and why.
  std::optional<ActorReach> reach;
  std::set<Side> exits;                ///< The sides that the actor can leave by.
  std::vector<LevelFinding> findings;  ///< In the order of the rules.

  [[nodiscard]] const Level& level() const { return solid->level(); }
  [[nodiscard]] std::int64_t warning_count() const;
  [[nodiscard]] std::int64_t note_count() const { return std::ssize(findings) - warning_count(); }
  [[nodiscard]] bool passed() const { return warning_count() == 0 && level().faults.empty(); }
  /// "2 warnings, 1 note"
  [[nodiscard]] std::string counts() const;
  /// "It can leave by: left, top." Empty without an actor.
  [[nodiscard]] std::string exits_sentence() const;
};

/// Throws Error when nothing is solid, or the start cannot be found.
LevelAudit audit_level(const std::shared_ptr<const Level>& level, const Solids& solids,
                       const LevelAuditOptions& options, Progress& progress);

}  // namespace hitlens::app
