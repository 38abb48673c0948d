// Finds the sprites that stay half inside a wall.
#pragma once

#include <map>

#include "recording/encounters/known_walls.hpp"

namespace hitlens::app {

/// A wall is often many tiles, so a body is held against all of them together.
class StuckBodies {
 public:
  /// For two sprites that hit or touch.
  void see(const Observation& seen, SpriteTracks& tracks, const ContactFacts& facts);
  /// `gone` is sorted.
  void end_tick(const Tick& tick, const std::vector<GameId>& gone, SpriteTracks& tracks, AuditLog& log);
  void end_all(AuditLog& log) const;

 private:
  /// A body's id, and the layer of what may be its walls. That is empty for all that plainly are walls.
  using BodyInWalls = std::pair<GameId, std::string>;
  struct Touching {
    std::vector<BodyAtWall> walls;
    bool is_tested = false;
  };
  struct Stay {
    Fault fault;
    Moment first;
    Point first_at;  ///< The body's, and so is the next.
    Point last_at;
    int ticks = 0;  ///< In the file.
    int moving_ticks = 0;
    bool has_travelled = false;  ///< It has come a long way from where it went in.
    bool has_walked_out = false;
    int tested_ticks = 0;
    int standing_ticks = 0;  ///< It stood on another wall, with a gap between that and this one.
    Rect body_size;

    [[nodiscard]] bool is_untested() const { return 2 * tested_ticks < ticks; }
  };

  void learn_walls();
  void note_held(const BodyInWalls& key, const BodyAtWall& held, AuditLog& log);
  void end_stay(GameId id, Stay stay, SpriteTracks& tracks, AuditLog& log);
  void settle_doubts(const std::vector<GameId>& gone, SpriteTracks& tracks, AuditLog& log);
  static void report(Stay stay, AuditLog& log);

  KnownWalls known_walls_;
  std::map<BodyInWalls, Touching> touching_;  ///< In the present tick, and so are the next three.
  std::vector<BodyAtWall> hits_;
  std::set<GameId> stopped_;
  std::map<GameId, int> floors_;  ///< The top of the wall that each body stands on.
  std::map<BodyInWalls, Stay> stays_;
  /// Stays that the game did not test, of bodies that sank, rose or lay still. The dead do so, so they count
  /// only once a wall has stopped that body again.
  std::multimap<GameId, Stay> in_doubt_;
};

}  // namespace hitlens::app
