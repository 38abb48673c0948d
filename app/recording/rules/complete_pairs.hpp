// Finds the sprites that came near each other in the layers for which no claim means a miss.
#pragma once

#include <algorithm>
#include <functional>
#include <set>
#include <unordered_map>

#include "recording/tick.hpp"

namespace hitlens::app {

/// A run's `complete` pairs. Layers are put into groups such that no two sprites meet under two rules, and
/// sprites that no rule pairs are never compared, even in a pile.
class CompletePairs {
 public:
  explicit CompletePairs(const GameRun& run = {});

  [[nodiscard]] bool empty() const { return rules_.empty(); }
  /// Nothing for a layer that is in no pair.
  [[nodiscard]] std::optional<std::size_t> group_of(const std::string& layer) const;

  [[nodiscard]] bool pairs(std::size_t group, std::size_t other) const {
    return rules_.contains(std::minmax(group, other));
  }

  /// Forgets the sprites of the last tick.
  void clear();
  /// `path` holds the sprite's pixels throughout its move.
  void add(std::size_t group, Rect path, std::size_t sprite);
  /// Whether a rule pairs any two of the sprites, however far apart.
  [[nodiscard]] bool pairs_any() const;
  /// Calls `found` once for each such two whose paths intersect, until it gives false. Gives whether it never
  /// did.
  using Found = std::function<bool(std::size_t, std::size_t)>;
  bool for_each_near(const Found& found);

 private:
  struct Member {
    Rect path;
    std::size_t sprite = 0;
  };
  using Members = std::vector<Member>;

  void sort_along_longer_side();
  void sort_by_x(Members& members, int lowest, int highest);
  static bool scan(const Member& member, const Members& others, std::size_t first, const Found& found);
  static bool meet(const Members& a, const Members& b, const Found& found);

  std::unordered_map<std::string, std::size_t> named_;
  std::optional<std::size_t> unnamed_;  ///< The group of every other layer.
  std::set<std::pair<std::size_t, std::size_t>> rules_;
  std::vector<Members> groups_;
  // These two are members only to keep their room.
  std::vector<std::ptrdiff_t> strip_starts_;
  Members dealt_;
};

}  // namespace hitlens::app
