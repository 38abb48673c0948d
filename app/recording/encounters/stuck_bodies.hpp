// Finds the sprites that stay half inside a wall.
#pragma once

#include <map>

#include "recording/encounters/encounter.hpp"

namespace hitlens::app {

/// A wall is often many tiles, so a body is held against all the sprites of a layer together.
class StuckBodies {
 public:
  /// For two sprites that hit or touch.
  void see(const Observation& seen, SpriteTracks& tracks, const ContactFacts& facts);
  /// `gone` is sorted.
  void end_tick(const std::vector<GameId>& gone, SpriteTracks& tracks, AuditLog& log);
  void end_all(AuditLog& log) const;

 private:
  /// A body's id, and the layer of its walls.
  using BodyInWalls = std::pair<GameId, std::string>;
  /// A body and one wall, where they are drawn.
  struct Touching {
    PlacedSprite body;
    PlacedSprite wall;
    ContactRef contact;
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
  };

  static bool has_wall(const std::vector<Touching>& walls, GameId id);
  /// The wall that holds most of the body, if all of them together hold one of so many `parts` of it.
  static const Touching* holding(const std::vector<Touching>& walls, int parts);
  static void add_untested_walls(std::vector<Touching>& walls, SpriteTracks& tracks);
  void note_held(const BodyInWalls& key, const Touching& held, TickName tick);
  static void report(Stay stay, AuditLog& log);

  std::map<BodyInWalls, std::vector<Touching>> touching_;  ///< In the present tick.
  std::map<BodyInWalls, Stay> stays_;
};

}  // namespace hitlens::app
