#include "recording/encounters/fast_shots.hpp"

#include <algorithm>

#include "base/rects.hpp"

namespace hitlens::app {
namespace {

constexpr double slowest = 48;  ///< In pixels a tick. A slower shot does not clear a figure in one step.
constexpr int muzzle_reach = 24;

bool is_shown(SpriteTrack& track, SpriteTracks& tracks) {
  const SpriteProperties& properties = *track.now.sprite.properties;
  if (!track.before || properties.hidden || track.before->sprite.properties->hidden ||
      properties.appearance.backdrop)
    return false;
  return !tracks.pixels_of(track).error() && !tracks.pixels_of(*track.before).error();
}

PlacedSprite moved(PlacedSprite placed, Vec2 step, const SpriteTracks& tracks) {
  placed.sprite.position = placed.sprite.position + step;
  placed.at = tracks.pixel_of(placed.sprite.position);
  return placed;
}

/// Whether a shot that was first seen at `first` came from a figure at `start`, one step before.
bool was_fired_from(const PlacedSprite& start, const PlacedSprite& first, SpriteTracks& tracks) {
  bool has_shooter = false;
  for (SpriteTrack& track : tracks.all()) {
    if (track.now.sprite.id == first.sprite.id || !is_shown(track, tracks)) continue;
    const bool is_at_first = are_near(*track.before, first, muzzle_reach);
    if (!is_at_first && !are_near(*track.before, start, muzzle_reach)) continue;
    const NameTraits named = traits_of(*track.now.sprite.properties);
    if (named.is_thing() || !(named.player || named.vehicle)) continue;
    if (is_at_first) return false;  // The shot had not yet moved.
    has_shooter = true;
  }
  return has_shooter;
}

}  // namespace

void FastShots::note_hit(const Observation& seen, const std::string& by, SpriteTracks& tracks) {
  constexpr std::size_t most_layers = 100;
  for (const auto& [shot, target] :
       {std::pair{seen.pair.a.now, seen.pair.b.now}, {seen.pair.b.now, seen.pair.a.now}}) {
    const SpriteProperties& properties = *shot->sprite.properties;
    const NameTraits named = traits_of(properties);
    const SpriteTrack* const track = tracks.find(shot->sprite.id);
    const bool may_be_shot = named == NameTraits{} && track != nullptr && track->appeared_beside;
    if (!(named.shot || may_be_shot) || targets_.size() == most_layers) continue;
    hit_.push_back(shot->sprite.id);
    Targets& targets = targets_[properties.kind()];
    if (targets.size() < most_layers && !target->pixels->is_level())
      targets.try_emplace(target->sprite.properties->kind(), by);
  }
}

/// `is_previous` says in which tick the step ended. The targets are held still where that has them.
void FastShots::sweep(const TestedSide& shot, bool is_previous, SpriteTracks& tracks,
                      std::vector<Pass>& found) const {
  const RecordedSprite& sprite = shot.now->sprite;
  const auto targets = targets_.find(sprite.properties->kind_view());
  if (targets == targets_.end()) return;
  const Rect path = swept_box(shot.now->pixels->bounds().moved(shot.from->at), shot.last_move());
  for (SpriteTrack& track : tracks.all()) {
    const GameId id = track.now.sprite.id;
    const auto test = targets->second.find(track.now.sprite.properties->kind_view());
    if (test == targets->second.end() || id == sprite.id || !is_shown(track, tracks) ||
        has_died(track.now, tracks))
      continue;
    const PlacedSprite* const place = is_previous ? &*track.before : &track.now;
    if (!intersects(path, place->pixels->bounds().moved(place->at))) continue;
    const TestedSide target{place, place};
    const TestedPair pair = sprite.id < id ? TestedPair{shot, target} : TestedPair{target, shot};
    // A shot may start beside a player that enemies' shots of its layer hit.
    const bool is_shooter =
        traits_of(*place->sprite.properties).player && are_near(*place, *shot.from, muzzle_reach);
    if (!is_shooter && touch_of(pair) == Touch::none && meets_between_tests(pair))
      found.push_back(
          {sprite.id, {pair, is_previous ? previous_ : present_, ClaimKind::unknown}, test->second});
  }
}

/// A shot may be tested at the gun, and then move before it is drawn.
void FastShots::sweep_new_shots(const Tick& tick, SpriteTracks& tracks, std::vector<Pass>& found) const {
  std::set<GameId> swept;
  for (const GameClaim& claim : tick.claims) {
    for (const RecordedSprite* tested : {&claim.a, &claim.b}) {
      SpriteTrack* const shot = tracks.find(tested->id);
      if (shot == nullptr || shot->before || length(shot->now.sprite.position - tested->position) < slowest ||
          shot->now.sprite.properties->appearance.backdrop || tracks.pixels_of(*shot).error() ||
          !swept.insert(tested->id).second)
        continue;
      const PlacedSprite start = moved(shot->now, tested->position - shot->now.sprite.position, tracks);
      // Or it is drawn at the gun, and tested a step on. But a new box may also lie in the corner of the
      // view.
      const bool is_unplaced = start.at == Point{} || start.at == tick.camera.value_or(Rect{}).origin();
      if (!is_unplaced &&
          (was_fired_from(start, shot->now, tracks) || was_fired_from(shot->now, start, tracks)))
        sweep({&shot->now, &start}, false, tracks, found);
    }
  }
}

std::vector<FastShots::Pass> FastShots::passes(const Tick& tick, SpriteTracks& tracks) {
  previous_ = std::exchange(present_, {tick.run->number, tick.number});
  if (targets_.empty()) return {};
  const std::vector<GameId> hit = std::exchange(hit_, {});
  const auto has_hit = [&](GameId id) { return std::ranges::find(hit, id) != hit.end(); };
  std::vector<Pass> found = std::exchange(last_steps_, {});
  std::erase_if(found, [&](const Pass& pass) {
    const SpriteTrack* const shot = tracks.find(pass.shot);
    return (shot != nullptr && !shot->now.sprite.properties->hidden) || has_hit(pass.shot);
  });
  sweep_new_shots(tick, tracks, found);
  for (SpriteTrack& shot : tracks.all()) {
    const Vec2 step = shot.before ? shot.now.sprite.position - shot.before->sprite.position : Vec2{};
    if (dot(step, step) < slowest * slowest || !targets_.contains(shot.now.sprite.properties->kind_view()) ||
        !is_shown(shot, tracks))
      continue;
    // A shot that is used again goes back to the gun in one long step.
    if (shot.two_before && !is_same_motion(step, shot.before->sprite.position - *shot.two_before)) continue;
    const PlacedSprite start = moved(*shot.before, step * -1, tracks);
    if (!shot.two_before && was_fired_from(start, *shot.before, tracks))
      sweep({&*shot.before, &start}, true, tracks, found);
    if (!has_hit(shot.now.sprite.id)) sweep({&shot.now, &*shot.before}, false, tracks, last_steps_);
  }
  return found;
}

}  // namespace hitlens::app
