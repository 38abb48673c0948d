#include "recording/tuning/shown_art.hpp"

#include <tuple>

namespace hitlens::app {
namespace {

constexpr std::size_t most_arts_seen = 5000;  // A game may draw a new picture in every tick.

std::vector<double> numbers_in(const Shapes& shapes) {
  std::vector<double> numbers;
  for (const Shape& shape : shapes) {
    numbers.insert(numbers.end(), {static_cast<double>(shape.kind), shape.radius});
    for (const Vec2 point : shape.points) numbers.insert(numbers.end(), {point.x, point.y});
  }
  return numbers;
}

ShapeTransform placing_of(const SpriteRaster& upright, const Appearance& appearance) {
  const Placement placement(
      upright.art->w, upright.art->h,
      {upright.transform.pivot, appearance.flip_x, appearance.flip_y, appearance.scale, appearance.rotation});
  const Vec2 origin = placement.to_placed({});
  return {placement.to_placed({1, 0}) - origin, placement.to_placed({0, 1}) - origin, origin};
}

Vec2 jump_of(const SpriteTrack& track) {
  const Vec2 before = track.before->sprite.position;
  return track.now.sprite.position - before - (before - track.two_before.value_or(before));
}

bool is_tunable_sprite(const SpriteProperties& sprite) {
  return !sprite.hidden && !sprite.appearance.backdrop && !sprite.appearance.tile_map;
}

}  // namespace

bool ShownArtTable::PoseKey::operator<(const PoseKey& other) const {
  // The cheap keys that mostly differ come first.
  const auto keys = [](const PoseKey& key) {
    const SpriteProperties& of = *key.sprite;
    return std::tie(of.appearance.rotation, of.art, of.layer, key.shapes, of.name, of.appearance);
  };
  return keys(*this) < keys(other);
}

std::uint32_t ShownArtTable::art_for(const SpriteProperties& sprite) {
  const std::string kind = sprite.kind();
  const auto [layer, is_new_layer] = layers_.try_emplace(kind, play_.layers.size());
  if (is_new_layer) play_.layers.push_back({kind});
  const auto [art, is_new] = arts_.try_emplace({kind, sprite.art}, play_.arts.size());
  if (is_new)
    play_.arts.push_back({sprite.art, sprite.art.empty() ? "" : art_file_of(sprite), layer->second});
  return art->second;
}

std::uint32_t ShownArtTable::pose_for(const std::shared_ptr<const SpriteProperties>& sprite,
                                      const RasterPtr& upright) {
  const auto [known, is_new] =
      poses_.try_emplace({sprite.get(), numbers_in(sprite->shapes)}, play_.poses.size());
  if (!is_new) return known->second;
  const std::uint32_t position = art_for(*sprite);
  play_.poses.push_back({sprite, upright, placing_of(*upright, sprite->appearance), position});
  ShownArt& art = play_.arts[position];
  if (art.poses.empty()) art.poses = {known->second};
  if (art.game_shapes.empty()) art.game_shapes = sprite->shapes;
  return known->second;
}

void ShownArtTable::sight(const SpriteTrack& track, int threshold) {
  const std::shared_ptr<const SpriteProperties>& sprite = track.now.sprite.properties;
  if (!is_tunable_sprite(*sprite)) return;
  const ArtName name{sprite->kind(), sprite->art};
  if (sightings_.size() >= most_arts_seen && !sightings_.contains(name)) return;
  Sightings& seen = sightings_[name];
  seen.threshold = threshold;
  constexpr std::size_t most_sampled = 32;
  const auto count = static_cast<std::uint64_t>(++seen.count);
  if (seen.sample.size() < most_sampled) return seen.sample.push_back(sprite);
  // Reservoir sampling, with a hash in place of a random number so that every run gives the same.
  const std::uint64_t slot = ((count * 0x9E3779B97F4A7C15U) >> 24U) % count;
  if (slot < most_sampled) seen.sample[slot] = sprite;
}

void ShownArtTable::see_sprites(SpriteTracks& tracks, int threshold) {
  // A prime, so that it does not keep step with an animation. In a crowd each sprite is looked at more
  // rarely.
  const std::size_t period = tracks.all().size() > 100 ? 61 : 7;
  std::size_t turn = ticks_++ % period;
  for (const SpriteTrack& track : tracks.all()) {
    const SpriteProperties& now = *track.now.sprite.properties;
    const SpriteProperties* const before = track.before ? track.before->sprite.properties.get() : nullptr;
    const bool has_new_art =
        before != &now && (before == nullptr || before->art != now.art || before->hidden);
    if (has_new_art && before != nullptr && changes_.size() < 4 * most_arts_seen && is_tunable_sprite(now))
      changes_.try_emplace({{now.kind(), now.art}, before->art}, jump_of(track));
    if (++turn == period) turn = 0;
    if (turn == 0 || (has_new_art && !sightings_.contains({now.kind(), now.art}))) sight(track, threshold);
  }
}

void ShownArtTable::end_recording() {
  SpritePixelsMaker maker;
  for (const auto& [name, seen] : sightings_) {
    stop_if_cancelled();
    maker.start_run(seen.threshold);
    std::vector<std::uint32_t> poses;
    for (const auto& sprite : seen.sample) {
      // Art that cannot be read gets no hitbox. Where the game tests it, the audit has said so.
      const std::shared_ptr<SpritePixels> pixels = maker.make(sprite->appearance);
      if (!pixels->error() && !pixels->is_level())
        poses.push_back(pose_for(sprite, pixels->masks()->raster()));
    }
    if (poses.empty()) continue;
    ShownArt& art = play_.arts[play_.poses[poses[0]].art];
    art.sightings += seen.count;
    art.poses.insert(art.poses.end(), poses.begin(), poses.end());
  }
  sightings_.clear();
}

std::vector<ArtChange> ShownArtTable::changes() const {
  std::vector<ArtChange> changes;
  for (const auto& [names, jump] : changes_) {
    const auto to = arts_.find(names.first);
    const auto from = arts_.find({names.first.first, names.second});
    if (from != arts_.end() && to != arts_.end()) changes.push_back({from->second, to->second, jump});
  }
  return changes;
}

}  // namespace hitlens::app
