// Follows a recording's sprites from one tick to the next.
#pragma once

#include <map>

#include "recording/rules/recorded_pixels.hpp"

namespace hitlens::app {

/// In pixels. A knock back is a few steps long, and a way back to the start after a death is far longer.
inline constexpr double shortest_way_back = 64;

/// A sprite at one place, with its pixels once they are asked for.
struct PlacedSprite {
  RecordedSprite sprite;
  Point at;  ///< The pivot's pixel.
  std::shared_ptr<SpritePixels> pixels;
};

/// One sprite of the present tick, and its past.
struct SpriteTrack {
  PlacedSprite now;
  std::optional<PlacedSprite> before;  ///< At the previous tick; absent for a sprite that is new.
  std::optional<Vec2> two_before;      ///< Its position at the tick before that.
  /// The last pixels that a claim gave it and the tick did not, as by another threshold. The next claim
  /// mostly has them again.
  std::shared_ptr<const PlacedSprite> last_tested;
  // Each of these is the count of ticks at which it last held.
  std::int64_t tested_where_drawn = -1;
  std::int64_t drawn_where_last_tested = -1;
  std::int64_t struck = -1;  ///< It was hit by something other than a wall.
  Vec2 origin;               ///< Where it first was.
  std::shared_ptr<const SpriteProperties> first_look;
  bool has_moved = false;
  bool changes_art = false;
  int turns = 0;  ///< How often it has set off, or turned back, along an axis.
  /// The nearest sprite of another layer when it appeared, if one was near that had moved or been tested.
  std::shared_ptr<const SpriteProperties> appeared_beside;
};

/// The tracks of one run. The previous tick is the one before in the file, whatever its number.
class SpriteTracks {
 public:
  void start_run(const GameRun& run);
  void advance(const Tick& tick);

  /// In the order of the tick's sprites.
  [[nodiscard]] std::vector<SpriteTrack>& all() { return tracks_; }
  /// Null when the tick has no such sprite.
  SpriteTrack* find(GameId id);
  /// A sprite as a claim gives it, or at any other place. It shares the track's pixels if it can.
  PlacedSprite place(const RecordedSprite& sprite);
  SpritePixels& pixels_of(PlacedSprite& placed);
  /// Those of the track's present place.
  SpritePixels& pixels_of(SpriteTrack& track);
  /// Whether a step of the present tick, such as one to where the game tested the sprite, goes on from its
  /// motion so far. Its first step does if it is a shot that was just fired, or if others of its kind fly as
  /// fast.
  bool continues_motion(const RecordedSprite& tested, Vec2 step);
  /// Whether the previous tick tested the sprite only away from where it drew it, and at the place where this
  /// one draws it. A game does that when it draws first, and then moves and tests.
  [[nodiscard]] bool is_drawn_late(const SpriteTrack& track) const {
    return track.drawn_where_last_tested == ticks_;
  }
  /// Whether the game tested the sprite one step on from where the present tick has it.
  [[nodiscard]] bool moved_after_drawing(const SpriteTrack& track, Vec2 tested) const;
  /// Whether a step put the sprite back where it first was, all of a sudden, as after a death. So
  /// does a sudden long step just after a hit, as to a checkpoint, and a step back of a shot that is fired
  /// again.
  bool starts_again(const RecordedSprite& tested, Vec2 step);
  /// Whether the sprite's present motion goes on from a step of the previous tick.
  bool keeps_up(GameId id, Vec2 earlier_step);
  /// From the previous tick's number to this one's.
  [[nodiscard]] std::int64_t ticks_a_step() const { return ticks_a_step_; }
  [[nodiscard]] Point pixel_of(Vec2 position) const { return pixel_for(position, rounding_); }
  /// How many sprites moved in the present tick, and in the one before. Those that follow the camera do not
  /// count.
  [[nodiscard]] std::size_t moving() const { return moving_; }
  [[nodiscard]] std::size_t moving_before() const { return moving_before_; }
  /// The kinds of all the sprites so far, in every run, up to a limit.
  [[nodiscard]] const std::set<std::string>& kinds() const { return kinds_; }
  [[nodiscard]] SpritePixelsMaker& maker() { return maker_; }

 private:
  void rearrange(const Tick& tick);
  void note_tested_places(const Tick& tick);
  bool is_wall(const RecordedSprite& sprite);
  void note_newcomers();
  void note_flight(const SpriteTrack& track, Vec2 to);
  /// Whether the track's last two steps are one motion, of which `step` may be a part, as along one axis.
  [[nodiscard]] bool moves_steadily(const SpriteTrack& track, Vec2 step) const;

  SpritePixelsMaker maker_;
  Rounding rounding_ = Rounding::floor;
  std::int64_t ticks_ = 0;  ///< How many there have been.
  /// The sides of the present tick's claims that are not where it has their sprites.
  std::vector<std::pair<GameId, Vec2>> tested_elsewhere_;
  std::int64_t number_ = 0;
  std::int64_t ticks_a_step_ = 1;
  double stretch_ = 1;  ///< How many times as many ticks this step takes as the one before.
  Point camera_;
  std::size_t moving_ = 0;
  std::size_t moving_before_ = 0;
  std::set<std::string> kinds_;
  std::map<std::string, bool, std::less<>> are_walls_;  ///< By the names of each kind that was hit.
  std::map<std::string, double, std::less<>>
      speeds_;                          ///< The last, of each kind that has flown fast and steadily.
  std::vector<std::size_t> newcomers_;  ///< Places in `tracks_`.
  std::vector<SpriteTrack> tracks_;
  std::vector<SpriteTrack> spare_;
  std::vector<GameId> gone_;    ///< At the end of the present tick.
  bool are_ids_rising_ = true;  ///< As most games give them. Then `tracks_` itself can be searched.
  /// Ids with their places in `tracks_`, sorted. It is made when it is first needed after a rearrangement.
  std::vector<std::pair<GameId, std::size_t>> places_;
};

}  // namespace hitlens::app
