// Notes how the sprites of a contact behave, and what the game does after a hit.
#pragma once

#include "recording/encounters/encounter.hpp"

namespace hitlens::app {

/// It fills the ContactFacts that roles are guessed from. Only a contact's first few hits are watched, so the
/// cost does not grow with the recording.
class Aftermath {
 public:
  /// Notes what the two sprites have done so far.
  static void sight(const Observation& seen, SpriteTracks& tracks, ContactFacts& facts);
  /// Starts to watch an encounter's first hit.
  void watch(const Observation& seen, SpriteTracks& tracks, ContactFacts& facts);
  /// `gone` is sorted.
  void end_tick(const Tick& tick, const std::vector<GameId>& gone, SpriteTracks& tracks,
                ContactTable& contacts);
  /// Notes what has been seen of the hits that are still watched.
  void end_all(ContactTable& contacts) const;

 private:
  struct WatchedSprite {
    GameId id = 0;
    Vec2 position;  ///< Where it was tested, and then where it was last drawn.
    Vec2 step;      ///< The last before the hit.
    bool is_drawn = false;
    std::optional<std::string> still_art;  ///< For one that has never moved.
    bool is_gone = false;
    int rising_ticks = 0;  ///< Just after the hit, and so is the next.
    int still_ticks = 0;
    std::optional<std::int64_t> vanished_at;  ///< In ticks after the hit, and so is the next.
    std::optional<std::int64_t> harmed_at;
  };
  struct Watch {
    ContactRef contact;
    std::array<WatchedSprite, 2> sprites;
    Vec2 offset;  ///< The second from the first, as tested.
    std::optional<std::size_t> faller;
    bool is_only_for_art = false;  ///< The contact has had its share.
    std::int64_t age = 0;
    std::size_t moving_before = 0;
    std::size_t sprites_before = 0;
    int still_ticks = 0;
    bool has_frozen = false;
    std::optional<bool> is_blocked;
  };

  static void follow(WatchedSprite& sprite, std::int64_t age, const std::vector<GameId>& gone,
                     SpriteTracks& tracks);
  static void follow(Watch& watch, const std::vector<GameId>& gone, SpriteTracks& tracks);
  static void note_art(const Watch& watch, ContactFacts& facts);
  static void note_outcome(const Watch& watch, ContactFacts& facts);

  std::vector<Watch> watches_;
};

}  // namespace hitlens::app
