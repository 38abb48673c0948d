// Where a recording's sprites were in the last ticks, and the hitboxes that they had there.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <vector>

#include "recording/tick.hpp"

namespace hitlens::app {

/// One tick's sprites, without its backdrops.
class TrailStep {
 public:
  struct Entry {
    /// As the game tested it, if it hit or if only a claim has its shapes. Otherwise as the tick has it.
    RecordedSprite sprite;
    bool hit = false;   ///< The game claimed one.
    bool ends = false;  ///< A later sprite with this id is another.
  };

  explicit TrailStep(const Tick& tick);

  [[nodiscard]] std::int64_t tick() const { return tick_; }
  /// Null when the tick has no such sprite.
  [[nodiscard]] const Entry* find(GameId id) const;

 private:
  [[nodiscard]] std::size_t place_of(GameId id) const;
  void take_claim(const RecordedSprite& side, bool hit);

  std::int64_t tick_;
  std::vector<Entry> entries_;  ///< Sorted by id.
};

/// A sprite's hitbox in an earlier tick: the game's shapes, or else the edge of its frame.
struct PastHitbox {
  std::size_t age = 0;  ///< 1 for the tick before the shown one.
  bool hit = false;
  std::vector<Ring> outlines;  ///< In world pixels.
  Vec2 middle;
};

/// The shapes of the tick's claims that belong to no sprite of it, such as a ray, in world pixels. Each
/// collider comes once.
std::vector<Ring> passing_colliders(const Tick& tick, const TrailStep& step);

/// Gives the art that a sprite shows, or null when it has none that can be read.
using ArtOfSprite = std::function<const Asset*(const Appearance&)>;

/// The hitboxes of one sprite, the newest first. `steps` end with the shown tick, which is left out. So is a
/// tick with no hit in which the hitbox is just where it is in the next.
std::vector<PastHitbox> past_hitboxes(const std::deque<TrailStep>& steps, GameId id, Rounding rounding,
                                      const ArtOfSprite& art_of);

}  // namespace hitlens::app
