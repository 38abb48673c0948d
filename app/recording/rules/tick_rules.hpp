// The rules for one verdict of the game on one pair.
#pragma once

#include "base/vec.hpp"
#include "recording/rules/recording_audit.hpp"
#include "recording/rules/sprite_tracks.hpp"

namespace hitlens::app {

/// One of the two sprites of a test. Both placed sprites have their pixels, and those can be read.
struct TestedSide {
  const PlacedSprite* now = nullptr;
  const PlacedSprite* from = nullptr;  ///< Where it came from; null when it is new.
  bool may_have_jumped = false;        ///< Its step is over `max_step`, and unlike the one before.

  [[nodiscard]] Vec2 step() const { return now->sprite.position - from->sprite.position; }
};

struct TestedPair {
  TestedSide a;  ///< It has the smaller id.
  TestedSide b;
  std::int64_t ticks_a_step = 1;  ///< From the previous tick's number to this one's.
};

/// A rule that a verdict breaks, and how badly.
struct BrokenRule {
  const Rule* rule = nullptr;
  bool warning = true;
};

std::optional<BrokenRule> judge_hit(const TestedPair& pair, std::optional<double> slack);
/// It gives `not_swept` for what would be a tunnel if neither sprite had jumped.
std::optional<BrokenRule> judge_miss(const TestedPair& pair);

/// "early-hit between player and rocks at game.py:372". `by` is null for a miss that the game did not claim.
std::string cause_of_finding(const Rule* broken, const TestedPair& pair, const std::string* by);
/// A broken rule with its figures and its sentence, in one tick.
Finding describe_finding(BrokenRule broken, const TestedPair& pair, const std::string* by, TickName tick,
                         std::shared_ptr<const GameRun> run);

}  // namespace hitlens::app
