// The walls that a body lies in while the game does not test it there.
#pragma once

#include <map>
#include <unordered_map>

#include "recording/encounters/encounter.hpp"

namespace hitlens::app {

/// A body and one wall, where they are drawn, and a test of the two.
struct BodyAtWall {
  PlacedSprite body;
  PlacedSprite wall;
  std::string by;
};

/// It learns from the hits what bodies and their walls look like.
class KnownWalls {
 public:
  void note_hit(const PlacedSprite& body, const PlacedSprite& wall, const std::string& by);
  /// Those of the present tick whose boxes overlap.
  std::vector<BodyAtWall> overlaps(const Tick& tick, SpriteTracks& tracks);

 private:
  struct WallTest {
    std::string by;
    PlacedSprite wall;  ///< As it was tested. Its like may have no shapes until they are.
  };
  /// For each layer of bodies, the test that holds them against an art.
  using TestsByBody = std::map<std::string, WallTest, std::less<>>;

  [[nodiscard]] bool is_body(const RecordedSprite& sprite) const;
  bool is_wall(const PlacedSprite& placed, const WallTest& test, bool was_left_out);

  std::set<GameId> bodies_;
  /// For each layer of bodies, the files of their art. One class may serve for walkers and for ghosts.
  std::map<std::string, std::set<std::string>, std::less<>> body_sources_;
  std::set<GameId> look_alikes_;  ///< They have a wall's art, but a test that ran left them out.
  std::unordered_map<std::string, TestsByBody> tests_by_art_;
};

}  // namespace hitlens::app
