#include "recording/encounters/known_walls.hpp"

#include <algorithm>

#include "base/rects.hpp"

namespace hitlens::app {
namespace {

constexpr std::size_t most_kept = 2000;  ///< Of ids and of art. A game may make new ones in every tick.

bool has_run(const std::string& by, const Tick& tick) {
  return std::ranges::find(tick.clear, by, &CountedTests::by) != tick.clear.end() ||
         std::ranges::find(tick.claims, by, &GameClaim::by) != tick.claims.end();
}

Rect box_of(SpriteTrack& track, SpriteTracks& tracks) {
  const SpriteProperties& properties = *track.now.sprite.properties;
  if (properties.hidden || properties.appearance.backdrop) return {};
  const SpritePixels& pixels = tracks.pixels_of(track);
  return pixels.error() ? Rect{} : pixels.bounds().moved(track.now.at);
}

PlacedSprite with_shapes_of(const PlacedSprite& tested, PlacedSprite wall) {
  const SpriteProperties& own = *wall.sprite.properties;
  if (own.shapes.empty() && own.appearance == tested.sprite.properties->appearance) {
    wall.sprite.properties = tested.sprite.properties;
    wall.pixels = tested.pixels;
  }
  return wall;
}

}  // namespace

void KnownWalls::note_hit(const PlacedSprite& body, const PlacedSprite& wall, const std::string& by) {
  const std::string& art = wall.sprite.properties->art;
  if (art.empty() || tests_by_art_.size() == most_kept) return;
  const SpriteProperties& properties = *body.sprite.properties;
  if (bodies_.size() < most_kept) bodies_.insert(body.sprite.id);
  if (!properties.source.empty() && body_sources_.size() < most_kept)
    body_sources_[properties.kind()].insert(properties.source);
  tests_by_art_[art].try_emplace(properties.kind(), WallTest{by, wall});
}

bool KnownWalls::is_body(const RecordedSprite& sprite) const {
  if (bodies_.contains(sprite.id)) return true;
  const auto sources = body_sources_.find(sprite.properties->kind_view());
  return sources != body_sources_.end() && sources->second.contains(sprite.properties->source);
}

/// The same art may be a wall in one place, and mere scenery in another.
bool KnownWalls::is_wall(const PlacedSprite& placed, const WallTest& test, bool was_left_out) {
  const SpriteProperties& properties = *placed.sprite.properties;
  if (properties.layer != test.wall.sprite.properties->layer) return false;
  if (!properties.shapes.empty()) return true;
  if (look_alikes_.size() < most_kept && was_left_out) look_alikes_.insert(placed.sprite.id);
  return look_alikes_.size() < most_kept && !look_alikes_.contains(placed.sprite.id);
}

std::vector<BodyAtWall> KnownWalls::overlaps(const Tick& tick, SpriteTracks& tracks) {
  std::vector<BodyAtWall> found;
  if (tests_by_art_.empty()) return found;
  std::erase_if(bodies_, [&](GameId id) { return tracks.find(id) == nullptr; });
  // Each body is held against each wall in every tick. The first are the player and its like.
  constexpr std::size_t most_bodies = 64;
  std::vector<std::pair<Rect, const SpriteTrack*>> bodies;
  for (SpriteTrack& track : tracks.all()) {
    if (track.has_moved && bodies.size() < most_bodies && is_body(track.now.sprite))
      bodies.emplace_back(box_of(track, tracks), &track);
  }
  for (SpriteTrack& wall : tracks.all()) {
    const auto tests = tests_by_art_.find(wall.now.sprite.properties->art);
    if (tests == tests_by_art_.end()) continue;
    const Rect box = box_of(wall, tracks);
    for (const auto& [body_box, body] : bodies) {
      if (body == &wall || !intersects(body_box, box)) continue;
      const auto test = tests->second.find(body->now.sprite.properties->kind_view());
      if (test == tests->second.end()) continue;
      // A test that ran may have been for other bodies, but hardly for them and not for the player.
      const bool was_tested = (bodies.size() == 1 || traits_of(*body->now.sprite.properties).player) &&
                              has_run(test->second.by, tick);
      if (is_wall(wall.now, test->second, was_tested))
        found.push_back({body->now, with_shapes_of(test->second.wall, wall.now), test->second.by});
    }
  }
  return found;
}

}  // namespace hitlens::app
