// The passes that the next play is likely to have: like the recorded ones, and some from every direction.
#pragma once

#include <deque>
#include <map>

#include "recording/tuning/lanes.hpp"
#include "recording/tuning/play.hpp"

namespace hitlens::app {

/// With fewer encounters than this, a layer is fitted to its art alone.
inline constexpr std::int64_t fewest_encounters = 3;

struct LikelyPass {
  Lanes lanes;
  std::uint32_t pose_a = 0;
  std::uint32_t pose_b = 0;
  double weight = 0;  ///< Those of two layers under one role add up to 1.
  Role role = Role::none;
  bool is_stressed = false;  ///< It stands for one encounter, and not for what is likely.
};

class LikelyPasses {
 public:
  /// For the contacts of the layers that `is_wanted` marks, by their positions. Such a layer that has no
  /// contact passes itself.
  LikelyPasses(const Play& play, const std::vector<bool>& is_wanted);

  /// Makes one recorded encounter count for much, at that step.
  void stress(const PlayedEncounter& encounter, std::size_t step);
  [[nodiscard]] std::deque<LikelyPass>& all() { return passes_; }

 private:
  /// The encounters of two layers under one role.
  struct Meetings {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    Role role = Role::none;
    double slack = default_slack;
    std::vector<const PlayedEncounter*> met;
  };

  [[nodiscard]] std::vector<Meetings> meetings_of(const std::vector<bool>& is_wanted) const;
  void add_meetings(const Meetings& meetings);
  void add_from_all_sides(const Meetings& meetings, double speed, double weight);
  void add_recorded(const PlayedEncounter& encounter, std::size_t step, double weight, double stress);
  void add(Pass pass, std::uint32_t pose_a, std::uint32_t pose_b, double weight);
  [[nodiscard]] std::vector<std::uint32_t> sample_of(std::uint32_t layer, std::size_t count) const;
  const std::vector<Vec2>& edge_of(std::uint32_t pose);

  const Play& play_;
  std::map<std::uint32_t, std::vector<Vec2>> edges_;
  std::deque<LikelyPass> passes_;
};

}  // namespace hitlens::app
