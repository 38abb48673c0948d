// Two sprites as the game tested them, and what their pixels say.
#pragma once

#include <algorithm>

#include "base/vec.hpp"
#include "recording/recording.hpp"
#include "recording/rules/sprite_tracks.hpp"

namespace hitlens::app {

/// One of the two sprites of a test. Both placed sprites have their pixels, and those can be read.
struct TestedSide {
  const PlacedSprite* now = nullptr;
  const PlacedSprite* from = nullptr;  ///< Where it came from; null when it is new.
  bool may_have_jumped = false;  ///< Its step is unlike the one before, and over `max_step` or to its start.

  [[nodiscard]] Vec2 step() const { return now->sprite.position - from->sprite.position; }
  [[nodiscard]] Point last_move() const { return now->at - from->at; }
};

struct TestedPair {
  TestedSide a;  ///< It has the smaller id.
  TestedSide b;
  std::int64_t ticks_a_step = 1;  ///< From the previous tick's number to this one's.

  [[nodiscard]] bool has_moves() const { return a.from != nullptr && b.from != nullptr; }
  [[nodiscard]] bool may_have_jumped() const { return a.may_have_jumped || b.may_have_jumped; }
  /// b's pivot from a's.
  [[nodiscard]] Point offset() const { return b.now->at - a.now->at; }
  // These two need the moves. On them, the sprites keep their present pictures all the way.
  [[nodiscard]] Point offset_before() const { return b.from->at - a.from->at; }
  [[nodiscard]] Point relative_move() const { return a.last_move() - b.last_move(); }
};

/// A TestedPair that outlasts its tick.
class Moment {
 public:
  Moment(const TestedPair& pair, TickName in_tick, ClaimKind of_kind);

  /// It points into this object.
  [[nodiscard]] TestedPair pair() const { return {a_.side(), b_.side(), ticks_a_step_}; }

  TickName tick;
  ClaimKind kind;

 private:
  struct Side {
    explicit Side(const TestedSide& tested);
    [[nodiscard]] TestedSide side() const { return {&now, from ? &*from : nullptr, may_have_jumped}; }

    PlacedSprite now;
    std::optional<PlacedSprite> from;
    bool may_have_jumped;
  };

  Side a_;
  Side b_;
  std::int64_t ticks_a_step_;
};

/// All that a box covers between where it is and where `move` takes it.
constexpr Rect swept_box(Rect box, Point move) {
  if (box.empty()) return box;
  return {box.x + std::min(move.x, 0), box.y + std::min(move.y, 0), box.w + std::max(move.x, -move.x),
          box.h + std::max(move.y, -move.y)};
}

enum class Touch : std::uint8_t { none, faint, firm };
Touch touch_of(const TestedPair& pair);

inline Body body_of(const PlacedSprite& placed) { return body_at(placed.pixels->raster(), placed.at); }
/// What the game tested of a sprite: its shapes, or its pixels where it gave none.
Body game_body_of(const PlacedSprite& placed);
/// In world pixels. Nothing when one has no solid pixel.
std::optional<Gap> gap_between(const TestedPair& pair);

/// Where two sprites that keep their speeds would first touch, within half a second.
struct Meeting {
  Point move_a;  ///< For the whole half second.
  Point move_b;
  std::int64_t ticks = 0;
};
std::optional<Meeting> meeting_ahead(const TestedPair& pair);

/// How far two sprites whose pixels overlap are into each other.
struct Depth {
  Point way_out;  ///< The shortest move of a that parts them.
  bool is_half_through = false;

  [[nodiscard]] double pixels() const { return length(vec_of(way_out)); }
};
Depth depth_of(const TestedPair& pair);
/// The pixels that two sprites share when their pivots are at `at_a` and `at_b`, in world pixels.
PlacedMask shared_pixels(const TestedPair& pair, Point at_a, Point at_b);

/// Whether the pixels met between the two tests, though at neither.
bool meets_between_tests(const TestedPair& pair);
/// For such a pair: whether one went through the other, and did not only clip its edge or cut its corner.
bool goes_through(const TestedPair& pair, double slack);
/// For such a pair: whether the game's shapes met on the way too. True when it gave none.
bool game_shapes_meet_between_tests(const TestedPair& pair);

}  // namespace hitlens::app
