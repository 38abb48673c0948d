// Notes which art each layer of a recording shows, and how.
#pragma once

#include <map>

#include "recording/tuning/art_groups.hpp"

namespace hitlens::app {

/// Fills a play's layers, arts and poses.
class ShownArtTable {
 public:
  explicit ShownArtTable(Play& play) : play_(play) {}

  /// The position of a pose, which is added if it is new. `upright` has a frame.
  std::uint32_t pose_for(const std::shared_ptr<const SpriteProperties>& sprite, const RasterPtr& upright);
  /// Call it for every tick.
  void see_sprites(SpriteTracks& tracks, int threshold);
  /// Makes the poses of what was seen. Call it when a recording ends.
  void end_recording();
  [[nodiscard]] std::vector<ArtChange> changes() const;

 private:
  using ArtName = std::pair<std::string, std::string>;  ///< The layer, and the art.
  struct Sightings {
    std::int64_t count = 0;
    int threshold = 1;
    std::vector<std::shared_ptr<const SpriteProperties>> sample;
  };
  struct PoseKey {
    const SpriteProperties* sprite;
    std::vector<double> shapes;

    bool operator<(const PoseKey& other) const;
  };

  std::uint32_t art_for(const SpriteProperties& sprite);
  void sight(const SpriteTrack& track, int threshold);

  Play& play_;
  std::map<std::string, std::uint32_t> layers_;
  std::map<ArtName, std::uint32_t> arts_;
  std::map<PoseKey, std::uint32_t> poses_;
  std::map<ArtName, Sightings> sightings_;
  /// The jump of the first change to an art, by that art and the one before.
  std::map<std::pair<ArtName, std::string>, Vec2> changes_;
  std::size_t ticks_ = 0;
};

}  // namespace hitlens::app
