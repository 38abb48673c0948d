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
  void end_tick(const std::vector<GameId>& gone, AuditLog& log);
  void end_all(AuditLog& log) const;

 private:
  /// A body's id, and the layer of its walls.
  using BodyInWalls = std::pair<GameId, std::string>;
  /// A body and one wall, where they are drawn.
  struct Touching {
    PlacedSprite body;
    PlacedSprite wall;
    ContactRef contact;
    bool is_rising;
  };
  struct Stay {
    Fault fault;
    Moment first;
  };

  /// The wall that holds most of the body, if all of them together hold half.
  static const Touching* holding_half(const std::vector<Touching>& walls);
  static void report(Stay stay, AuditLog& log);

  std::map<BodyInWalls, std::vector<Touching>> touching_;  ///< In the present tick.
  std::map<BodyInWalls, Stay> stays_;
};

}  // namespace hitlens::app
