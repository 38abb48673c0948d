#include "recording/rules/sprite_tracks.hpp"

#include <algorithm>
#include <utility>

#include "base/vec.hpp"
#include "recording/roles/name_traits.hpp"

namespace hitlens::app {
namespace {

constexpr std::size_t most_kinds = 10'000;

constexpr auto id_of_track = [](const SpriteTrack& track) { return track.now.sprite.id; };

bool look_alike(const RecordedSprite& a, const RecordedSprite& b) {
  if (a.properties == b.properties) return true;
  const Appearance& one = a.properties->appearance;
  const Appearance& other = b.properties->appearance;
  return one.rotation == other.rotation && one == other;  // The first only saves time.
}

bool differ_only_in_pose(const SpriteProperties& a, const SpriteProperties& b) {
  return &a.unposed() == &b.unposed();
}

/// Most sprites only move, and then no shared pointer is copied.
void copy_placed(PlacedSprite& to, const PlacedSprite& from) {
  to.sprite.id = from.sprite.id;
  to.sprite.position = from.sprite.position;
  to.at = from.at;
  if (to.sprite.properties != from.sprite.properties) to.sprite.properties = from.sprite.properties;
  if (to.pixels != from.pixels) to.pixels = from.pixels;
}

/// A sprite that turns has new properties in each tick, which the reader's thread wrote some ticks ago.
/// Asking for all of them before they are used lets the waits for memory overlap.
void fetch_new_properties(const Tick& tick, const std::vector<SpriteTrack>& tracks) {
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    const std::shared_ptr<const SpriteProperties>& properties = tick.sprites[i].properties;
    if (properties == tracks[i].now.sprite.properties) continue;
    static_cast<void>(properties.use_count());  // It reads the counts, whose address cannot be had.
#if defined(__GNUC__)
    __builtin_prefetch(&properties->appearance.flip_x);
    __builtin_prefetch(&properties->appearance.rotation);
    __builtin_prefetch(&properties->hidden);
    __builtin_prefetch(&properties->link);
#endif
  }
}

/// Gives whether the sprite moves.
bool note_step(SpriteTrack& track, Vec2 to) {
  const Vec2 step = to - track.now.sprite.position;
  if (step == Vec2{}) return false;
  const Vec2 earlier = track.before ? track.now.sprite.position - track.before->sprite.position : step;
  const auto is_new = [](double now, double before) { return std::abs(now) > 1 && now * before <= 0; };
  if (is_new(step.x, earlier.x) || is_new(step.y, earlier.y)) ++track.turns;
  return track.has_moved = true;
}

void move_track(SpriteTrack& track, const RecordedSprite& sprite, Rounding rounding) {
  if (track.now.sprite.properties) {
    if (track.before) track.two_before = track.before->sprite.position;
    if (look_alike(track.now.sprite, sprite)) {
      copy_placed(track.before ? *track.before : track.before.emplace(), track.now);
    } else {
      const SpriteProperties& earlier = *track.now.sprite.properties;
      if (!differ_only_in_pose(earlier, *sprite.properties) && earlier.art != sprite.properties->art)
        track.changes_art = true;
      track.before = std::exchange(track.now, {});
    }
  }
  if (track.now.sprite.properties != sprite.properties) track.now.sprite.properties = sprite.properties;
  track.now.sprite.id = sprite.id;
  track.now.sprite.position = sprite.position;
  track.now.at = pixel_for(sprite.position, rounding);
}

}  // namespace

void SpriteTracks::start_run(const GameRun& run) {
  tracks_.clear();
  places_.clear();
  gone_.clear();
  tested_elsewhere_.clear();
  rounding_ = run.rounding;
  maker_.start_run(run.alpha_threshold);
}

void SpriteTracks::advance(const Tick& tick) {
  const std::int64_t ticks = std::max<std::int64_t>(tick.number - std::exchange(number_, tick.number), 1);
  stretch_ = static_cast<double>(ticks) / static_cast<double>(std::exchange(ticks_a_step_, ticks));
  // A track with no properties starts afresh, so an id that comes again is another sprite.
  for (const GameId id : gone_) {
    if (SpriteTrack* track = find(id)) *track = {.now{.sprite{.id = id}}};
  }
  gone_ = tick.gone;
  if (!std::ranges::equal(tick.sprites, tracks_, {}, &RecordedSprite::id, id_of_track)) rearrange(tick);
  fetch_new_properties(tick, tracks_);
  moving_before_ = std::exchange(moving_, 0);
  newcomers_.clear();
  const Point camera = tick.camera.value_or(Rect{}).origin();
  const Vec2 scroll = vec_of(camera - std::exchange(camera_, camera));
  for (std::size_t i = 0; i < tracks_.size(); ++i) {
    const RecordedSprite& sprite = tick.sprites[i];
    const SpriteProperties* const before = tracks_[i].now.sprite.properties.get();
    // Games keep their bullets, and show one again when it is fired.
    const bool appears =
        before != sprite.properties.get() &&
        (before == nullptr || (before->hidden && !sprite.properties->hidden) ||
         (!differ_only_in_pose(*before, *sprite.properties) && before->layer != sprite.properties->layer));
    if (appears) newcomers_.push_back(i);
    if (before == nullptr) {
      tracks_[i].origin = sprite.position;
      tracks_[i].first_look = sprite.properties;
    } else if (note_step(tracks_[i], sprite.position) && !sprite.properties->unposed().appearance.backdrop) {
      const Vec2 on_screen = sprite.position - tracks_[i].now.sprite.position - scroll;
      if (scroll == Vec2{} || dot(on_screen, on_screen) > 1) ++moving_;
      note_flight(tracks_[i], sprite.position);
    }
    move_track(tracks_[i], sprite, rounding_);
  }
  note_newcomers();
  ++ticks_;
  note_tested_places(tick);
}

void SpriteTracks::note_flight(const SpriteTrack& track, Vec2 to) {
  constexpr double slowest = 64;  // Slower steps are swept anyway, and they are nearly all.
  const Vec2 from = track.now.sprite.position;
  if (dot(to - from, to - from) > slowest * slowest && track.before && speeds_.size() < most_kinds &&
      is_same_motion(to - from, from - track.before->sprite.position))
    speeds_[track.now.sprite.properties->kind()] = length(to - from);
}

void SpriteTracks::note_newcomers() {
  constexpr std::size_t most_comparisons = 50'000;  // More come at once only when a level is loaded.
  constexpr double furthest = 100;                  // Between pivots, which may be corners of large sprites.
  const bool looks_around = newcomers_.size() * tracks_.size() <= most_comparisons;
  for (const std::size_t i : newcomers_) {
    const RecordedSprite& sprite = tracks_[i].now.sprite;
    if (kinds_.size() < most_kinds) kinds_.insert(sprite.properties->kind());
    tracks_[i].appeared_beside = nullptr;
    if (!looks_around) continue;
    double nearest = furthest * furthest;
    for (const SpriteTrack& other : tracks_) {
      const Vec2 apart = other.now.sprite.position - sprite.position;
      if (dot(apart, apart) >= nearest || !other.before ||
          !(other.has_moved || other.tested_where_drawn >= 0))
        continue;
      const SpriteProperties& properties = *other.now.sprite.properties;
      if (properties.hidden || properties.appearance.backdrop ||
          properties.kind_view() == sprite.properties->kind_view())
        continue;
      // What has moved is the likelier to have fired, so a wall must be much nearer.
      const double weighed = dot(apart, apart) * (other.has_moved ? 1 : 16) + (other.has_moved ? 0 : 1024);
      if (weighed >= nearest) continue;
      nearest = weighed;
      tracks_[i].appeared_beside = other.now.sprite.properties;
    }
  }
}

bool SpriteTracks::is_wall(const RecordedSprite& sprite) {
  const SpriteProperties& properties = *sprite.properties;
  if (properties.appearance.tile_map) return true;
  auto known = are_walls_.find(properties.kind_view());
  if (known == are_walls_.end()) {
    if (are_walls_.size() == most_kinds) return false;
    const NameTraits named = traits_of(properties);
    known = are_walls_.emplace(properties.kind(), named.wall && !named.is_harmful()).first;
  }
  return known->second;
}

void SpriteTracks::note_tested_places(const Tick& tick) {
  for (const auto& [id, position] : tested_elsewhere_) {
    SpriteTrack* const track = find(id);
    if (track != nullptr && track->now.sprite.position == position && track->tested_where_drawn != ticks_ - 1)
      track->drawn_where_last_tested = ticks_;
  }
  tested_elsewhere_.clear();
  for (const GameClaim& claim : tick.claims) {
    for (const RecordedSprite* side : {&claim.a, &claim.b}) {
      SpriteTrack* const track = find(side->id);
      if (track == nullptr) continue;
      if (claim.hit && track->struck != ticks_ && !is_wall(side == &claim.a ? claim.b : claim.a))
        track->struck = ticks_;
      if (track->now.sprite.position == side->position) {
        track->tested_where_drawn = ticks_;
      } else {
        tested_elsewhere_.emplace_back(side->id, side->position);
      }
    }
  }
}

bool SpriteTracks::moved_after_drawing(const SpriteTrack& track, Vec2 tested) const {
  if (!track.before) return false;
  if (is_drawn_late(track)) return true;
  // Without an earlier claim, the motion must tell.
  const Vec2 drawn = track.now.sprite.position;
  const Vec2 before = track.before->sprite.position;
  if (!is_same_motion(tested - drawn, drawn - before)) return false;
  if (!track.two_before) return true;
  // A sprite that was pushed back by half its step looks alike. Its whole step is then the more usual one.
  const Vec2 usual = (before - *track.two_before) * stretch_;
  return length(tested - drawn - usual) <= length(tested - before - usual);
}

void SpriteTracks::rearrange(const Tick& tick) {
  spare_.reserve(tick.sprites.size());
  std::size_t next = 0;  // Sprites mostly keep their order, which spares the search.
  for (const RecordedSprite& sprite : tick.sprites) {
    const bool in_order = next < tracks_.size() && tracks_[next].now.sprite.id == sprite.id;
    SpriteTrack* const track = in_order ? &tracks_[next] : find(sprite.id);
    if (track == nullptr) {
      spare_.emplace_back();
      continue;
    }
    spare_.push_back(std::move(*track));
    next = static_cast<std::size_t>(track - tracks_.data()) + 1;
  }
  tracks_.swap(spare_);
  spare_.clear();
  places_.clear();
  are_ids_rising_ = std::ranges::is_sorted(tick.sprites, {}, &RecordedSprite::id);
}

SpriteTrack* SpriteTracks::find(GameId id) {
  if (are_ids_rising_) {
    const auto found = std::ranges::lower_bound(tracks_, id, {}, id_of_track);
    return found != tracks_.end() && id_of_track(*found) == id ? &*found : nullptr;
  }
  if (places_.empty()) {
    for (std::size_t i = 0; i < tracks_.size(); ++i) places_.emplace_back(tracks_[i].now.sprite.id, i);
    std::ranges::sort(places_);
  }
  const auto found = std::ranges::lower_bound(places_, std::pair(id, std::size_t{0}));
  return found != places_.end() && found->first == id ? &tracks_[found->second] : nullptr;
}

bool SpriteTracks::moves_steadily(const SpriteTrack& track, Vec2 step) const {
  if (!track.before || !track.two_before) return false;
  const Vec2 before = track.before->sprite.position;
  const Vec2 present = track.now.sprite.position - before;
  return is_same_motion(present, (before - *track.two_before) * stretch_) &&
         length(step) <= 2 * length(present);
}

bool SpriteTracks::continues_motion(const RecordedSprite& tested, Vec2 step) {
  const SpriteTrack* const track = find(tested.id);
  if (track == nullptr || !track->before) return false;
  if (!track->two_before) {
    if (track->appeared_beside && traits_of(*tested.properties).shot) return true;
    const auto usual = speeds_.find(tested.properties->kind_view());
    return usual != speeds_.end() && std::abs(length(step) - usual->second) <= usual->second / 10;
  }
  const Vec2 before = track->before->sprite.position;
  // Where a game tests before it moves, `step` is the earlier step itself, which proves nothing.
  return moves_steadily(*track, step) ||
         (tested.position != before && is_same_motion(step, (before - *track->two_before) * stretch_));
}

bool SpriteTracks::starts_again(const RecordedSprite& tested, Vec2 step) {
  constexpr double shortest = 16;
  if (dot(step, step) <= shortest * shortest) return false;
  const SpriteTrack* const track = find(tested.id);
  if (track == nullptr || !track->before || !track->two_before) return false;
  const Vec2 before = track->before->sprite.position;
  // Where a game tests before it moves, `step` is the earlier step itself, so the next one stands in.
  const Vec2 earlier =
      tested.position == before ? track->now.sprite.position - before : before - *track->two_before;
  constexpr std::int64_t longest_delay = 2;
  const bool was_struck = track->struck >= 0 && ticks_ - track->struck <= longest_delay;
  if (was_struck && length(step) > shortest_way_back && !is_same_motion(step, earlier)) return true;
  if (4 * length(earlier) >= length(step)) return false;
  return tested.position == track->origin || (dot(earlier, step) < 0 && traits_of(*tested.properties).shot);
}

bool SpriteTracks::keeps_up(GameId id, Vec2 earlier_step) {
  const SpriteTrack* const track = find(id);
  if (track == nullptr || !track->before) return false;
  const Vec2 step = earlier_step * stretch_;
  return moves_steadily(*track, step) ||
         is_same_motion(step, track->now.sprite.position - track->before->sprite.position);
}

PlacedSprite SpriteTracks::place(const RecordedSprite& sprite) {
  PlacedSprite placed{sprite, pixel_for(sprite.position, rounding_), nullptr};
  SpriteTrack* const track = find(sprite.id);
  if (track == nullptr || sprite.properties->appearance.backdrop) return placed;
  if (look_alike(track->now.sprite, sprite)) {
    pixels_of(*track);
    placed.pixels = track->now.pixels;
  } else if (track->last_tested && look_alike(track->last_tested->sprite, sprite)) {
    placed.pixels = track->last_tested->pixels;
  } else {
    pixels_of(placed);
    track->last_tested = std::make_shared<const PlacedSprite>(placed);
  }
  return placed;
}

SpritePixels& SpriteTracks::pixels_of(PlacedSprite& placed) {
  if (!placed.pixels) placed.pixels = maker_.make(placed.sprite.properties->appearance);
  return *placed.pixels;
}

SpritePixels& SpriteTracks::pixels_of(SpriteTrack& track) {
  if (track.now.pixels) return *track.now.pixels;
  const SpriteProperties& properties = *track.now.sprite.properties;
  const SpritePixels* const earlier = track.before ? track.before->pixels.get() : nullptr;
  track.now.pixels = earlier != nullptr && differ_only_in_pose(*track.before->sprite.properties, properties)
                         ? maker_.make_posed(properties.appearance, *earlier)
                         : maker_.make(properties.appearance, earlier);
  return *track.now.pixels;
}

}  // namespace hitlens::app
