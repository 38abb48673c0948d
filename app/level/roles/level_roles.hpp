// The role of each thing in a level, from a flag, the project file, the format or a guess.
#pragma once

#include <mutex>

#include "level/level_mask.hpp"
#include "level/roles/role_entry.hpp"
#include "level/roles/solid_choice.hpp"

namespace hitlens::app {

/// What the user has said. The flag wins over the entries, and those over all else.
struct RoleChoices {
  std::vector<std::string> solid;  ///< As chosen_solidity() takes it. With any, nothing else is solid.
  std::shared_ptr<const LevelRoleEntries> entries;  ///< May be null.
};

struct StampRole {
  enum class Source : std::uint8_t { guess, format, project, flag };
  LevelRole role = LevelRole::none;
  Source source = Source::guess;
  /// The player may get past it, by breaking it, opening it or dropping through. So it seals the map, but
  /// keeps no one from a goal, and no finding is about it.
  bool may_not_stop = false;
  bool is_unknown = false;  ///< It lies among the walls, and nothing says whether it is one.
  double height = 0;        ///< Of a spring's throw.
  std::int64_t count = 0;   ///< How often the stamp is placed.
  RoleShape::Kind shape = RoleShape::Kind::usual;
  Cover cover;
};

/// A start, a door or a goal.
struct LevelSpot {
  LevelRole role = LevelRole::none;
  LevelThing thing;
  bool is_guess = false;

  /// Its own name, else its class, its tile or its layer.
  [[nodiscard]] std::string name() const;
};

/// It never changes, and any thread may ask.
class LevelRoles {
 public:
  using MaskPtr = std::shared_ptr<const LevelMask>;

  /// Throws Error for a choice of solids that fits nothing.
  LevelRoles(std::shared_ptr<const Level> level, const RoleChoices& choices);

  [[nodiscard]] const Level& level() const { return *level_; }
  [[nodiscard]] const std::shared_ptr<const Level>& shared_level() const { return level_; }
  [[nodiscard]] const StampRole& of(const LevelLayer& layer, int stamp) const {
    return stamps_[level_->index_of(layer)][stamp];
  }
  [[nodiscard]] const StampRole& of(const LevelThing& thing) const {
    return of(*thing.layer, thing.placed->stamp);
  }
  /// How many tiles and objects have it.
  [[nodiscard]] std::int64_t count(LevelRole role) const { return counts_[static_cast<std::size_t>(role)]; }
  [[nodiscard]] bool any_collides() const { return count(LevelRole::solid) + count(LevelRole::one_way) > 0; }
  /// The starts come first, and of those the likeliest.
  [[nodiscard]] const std::vector<LevelSpot>& spots() const { return spots_; }
  [[nodiscard]] const LevelSpot* first_start() const {
    return !spots_.empty() && spots_[0].role == LevelRole::start ? spots_.data() : nullptr;
  }
  /// For each layer, the nearest that a choice of solids comes to these roles.
  [[nodiscard]] const std::vector<LayerSolidity>& solidity() const { return solidity_; }
  /// The positions of the project's entries that fit something here.
  [[nodiscard]] const std::set<std::size_t>& used_entries() const { return used_entries_; }
  /// What collides and why, in words.
  [[nodiscard]] const std::string& solid_from() const { return solid_from_; }

  /// The pixels of the stamps for which `wanted` is true. Equal choices share one mask.
  [[nodiscard]] MaskPtr mask_where(const std::function<bool(const StampRole&)>& wanted) const;
  [[nodiscard]] const MaskPtr& mask_of(LevelRole role) const;
  /// Walls and one-way platforms.
  [[nodiscard]] MaskPtr colliding_mask() const;

 private:
  void apply_entries(const LevelRoleEntries& entries, std::vector<std::vector<const RoleShape*>>& shapes);
  void apply_solid_choice(const std::vector<std::string>& wanted);
  void find_spots();
  void hollow_out_rooms();

  std::shared_ptr<const Level> level_;
  std::vector<std::vector<StampRole>> stamps_;  ///< By layer.
  std::vector<LayerSolidity> solidity_;
  std::array<std::int64_t, all_level_roles.size() + 1> counts_{};
  std::vector<LevelSpot> spots_;
  std::set<std::size_t> used_entries_;
  std::string solid_from_;
  mutable std::recursive_mutex mutex_;  ///< Guards the masks, which are made when they are first asked for.
  mutable std::map<std::vector<bool>, MaskPtr> masks_;
  mutable std::array<MaskPtr, all_level_roles.size() + 1> masks_by_role_;
};
using RolesPtr = std::shared_ptr<const LevelRoles>;

}  // namespace hitlens::app
