// The rules of a level's audit, for audit_level().
#pragma once

#include <map>
#include <unordered_map>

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
  int number_of(const LevelMask::Piece& piece);

  std::unordered_map<const Stamp*, int> by_stamp_;
  std::map<std::string, int> by_name_;
  std::map<std::tuple<std::ptrdiff_t, int, int, std::int64_t>, PlaceGroup> findings_;
};

/// An actor, and where it starts.
struct ActorStart {
  Mask mask;    ///< Cut to its tight box.
  Point at;     ///< Of that box.
  Point inset;  ///< That box's corner from the corner that the user knows.
};

/// Whether a start is given as "X,Y".
bool is_typed_position(const std::string& start);
/// Whether any of the level's objects has that name, class or id.
bool has_marker(const Level& level, const std::string& name);
/// Fills in `actor` and `actor_from`. Nothing when there is no actor or no start.
std::optional<ActorStart> choose_start(LevelAudit& audit, const LevelAuditOptions& options);

std::vector<PlaceGroup> find_lips_and_cracks(const LevelAudit& audit, Progress& progress);
std::vector<PlaceGroup> find_invisible_walls(const LevelAudit& audit,
                                             const std::shared_ptr<const Level>& level, const Solids& solids,
                                             Progress& progress);
std::vector<PlaceGroup> find_uncovered_art(const LevelAudit& audit, const std::shared_ptr<const Level>& level,
                                           const Solids& solids);

/// Moves the actor out of the wall too.
std::vector<PlaceGroup> find_start_in_wall(const LevelAudit& audit, ActorStart& actor);
ReachableArea reachable_area(const LevelMask& solid, const ActorStart& actor, Progress& progress);
std::set<Side> exits_of(const ReachableArea& reachable);
std::vector<PlaceGroup> find_leaks(const LevelAudit& audit, const ActorStart& actor,
                                   const std::set<Side>& closed);
std::vector<PlaceGroup> find_tight_passages(const LevelAudit& audit, const ActorStart& actor,
                                            Progress& progress);

}  // namespace hitlens::app
