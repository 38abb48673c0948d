// Notes which art each layer of a recording shows, and how.
#pragma once

#include <map>
#include <set>

#include "recording/tuning/play.hpp"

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
  /// Gives each art its anchor, and each layer its groups. The play must have its engine.
  void group_art();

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
  [[nodiscard]] bool belong_together(std::uint32_t art, std::uint32_t other) const;

  Play& play_;
  std::map<std::string, std::uint32_t> layers_;
  std::map<ArtName, std::uint32_t> arts_;
  std::map<PoseKey, std::uint32_t> poses_;
  std::map<ArtName, Sightings> sightings_;
  /// A layer and two of its arts, which one sprite showed one after the other.
  std::set<std::pair<ArtName, std::string>> changes_;
  std::vector<std::uint32_t> animations_;  ///< For each art, the first of those that such changes join it to.
  std::size_t ticks_ = 0;
};

}  // namespace hitlens::app
