#include "recording/encounters/aftermath.hpp"

#include <algorithm>

#include "base/rects.hpp"

namespace hitlens::app {
namespace {

/// What comes within this many ticks of a hit is taken for its direct outcome.
constexpr std::int64_t ticks_of_direct_outcome = 3;

constexpr int ticks_of_a_freeze = 5;

int count_of_kind(SpriteTracks& tracks, const std::string& kind) {
  return static_cast<int>(std::ranges::count_if(tracks.all(), [&](const SpriteTrack& track) {
    const SpriteProperties& properties = *track.now.sprite.properties;
    return !properties.hidden && !properties.appearance.backdrop && properties.kind() == kind;
  }));
}

void note_motion(const SpriteTrack* track, SideFacts& side) {
  constexpr int turns_of_steering = 3;
  if (track == nullptr) return;
  side.has_moved = side.has_moved || track->has_moved;
  side.steers = side.steers || track->turns >= turns_of_steering;
}

void sight_side(const PlacedSprite& placed, SpriteTracks& tracks, SideFacts& side) {
  constexpr int most_counts = 8;  // Each looks at every sprite.
  constexpr int most_sightings = 100;
  const SpriteTrack* const track = tracks.find(placed.sprite.id);
  note_motion(track, side);
  if (side.sightings == most_sightings) return;
  if (side.sightings++ < most_counts)
    side.most_at_once = std::max(side.most_at_once, count_of_kind(tracks, placed.sprite.properties->kind()));
  // One sprite may turn into an explosion, and a game may use an id again.
  const bool is_another =
      side.first_id && (side.first_id != placed.sprite.id || (track != nullptr && !track->changes_art));
  if (const NameTraits named = traits_of(*placed.sprite.properties);
      is_another && !side.named.player && !named.player && named.is_harmful() != side.named.is_harmful()) {
    side.is_mixed = true;
    side.named = {.hazard = true};
  }
  side.is_level = placed.pixels->is_level();
  if (!side.first_id) side.first_id = placed.sprite.id;
  side.has_several_ids = side.has_several_ids || side.first_id != placed.sprite.id;
  if (track != nullptr && track->appeared_beside) ++side.appeared_beside[track->appeared_beside->kind()];
}

/// Whether its shapes are far too large to be a body, however carelessly one was drawn.
bool has_range(const PlacedSprite& placed) {
  constexpr int least_reach = 48;
  constexpr std::int64_t times_the_art = 6;
  const Rect art = body_of(placed).box;
  const Rect shapes = game_body_of(placed).tight_box();
  return area_of(shapes) >= times_the_art * area_of(art) &&
         std::max(shapes.w - art.w, shapes.h - art.h) >= 2 * least_reach;
}

/// Whether an approach at `speed` along one axis has stopped or turned back, having gone `since` in two
/// ticks.
bool has_stopped(double speed, double since) {
  constexpr double slowest = 0.01;  // A resting body is pressed down by a fraction of a pixel.
  return std::abs(speed) > slowest && since / speed < 0.5;
}

}  // namespace

void Aftermath::sight(const Observation& seen, SpriteTracks& tracks, ContactFacts& facts) {
  sight_side(*seen.pair.a.now, tracks, facts.sides.at(seen.contact.side(0)));
  sight_side(*seen.pair.b.now, tracks, facts.sides.at(seen.contact.side(1)));
}

void Aftermath::watch(const Observation& seen, SpriteTracks& tracks, ContactFacts& facts) {
  constexpr int most_of_a_contact = 40;
  constexpr std::size_t most_at_once = 1000;
  const TestedPair& pair = seen.pair;
  const auto may_yet_block = [&](const TestedSide& side, std::size_t sprite) {
    const auto& known = facts.sides.at(seen.contact.side(sprite)).has_blocked_by_art;
    const auto found = known.find(side.now->sprite.properties->art);
    return !known.empty() && (found == known.end() || !found->second);
  };
  const bool is_only_for_art = facts.watched >= most_of_a_contact;
  if (watches_.size() == most_at_once ||
      (is_only_for_art && !may_yet_block(pair.a, 0) && !may_yet_block(pair.b, 1)))
    return;
  const auto watched = [&](const TestedSide& side) {
    const SpriteTrack* const track = tracks.find(side.now->sprite.id);
    const bool is_drawn = track != nullptr && track->before && !track->before->sprite.properties->hidden;
    return WatchedSprite{
        side.now->sprite.id, side.now->sprite.position,
        side.from != nullptr && !side.may_have_jumped ? side.step() : Vec2{}, is_drawn,
        is_drawn && !track->has_moved ? std::optional(side.now->sprite.properties->art) : std::nullopt};
  };
  if (!is_only_for_art) facts.is_range = facts.is_range || has_range(*pair.a.now) || has_range(*pair.b.now);
  watches_.push_back({.contact = seen.contact,
                      .sprites{watched(pair.a), watched(pair.b)},
                      .offset = pair.b.now->sprite.position - pair.a.now->sprite.position,
                      .faller = faller_of(pair),
                      .is_only_for_art = is_only_for_art,
                      .moving_before = tracks.moving_before(),
                      .sprites_before = tracks.all().size()});
}

void Aftermath::follow(WatchedSprite& sprite, std::int64_t age, const std::vector<GameId>& gone,
                       SpriteTracks& tracks) {
  if (sprite.is_gone || !sprite.is_drawn) return;
  const SpriteTrack* const track = tracks.find(sprite.id);
  sprite.is_gone = track == nullptr || std::ranges::binary_search(gone, sprite.id);
  const bool has_vanished = sprite.is_gone || track->now.sprite.properties->hidden;
  if (has_vanished && !sprite.vanished_at) sprite.vanished_at = age;
  bool is_put_elsewhere = false;
  if (track != nullptr) {
    const Vec2 position = track->now.sprite.position;
    if (position == sprite.position && age <= ticks_of_direct_outcome + ticks_of_a_freeze)
      ++sprite.still_ticks;
    if (position.y < sprite.position.y && age <= ticks_of_direct_outcome) ++sprite.rising_ticks;
    is_put_elsewhere = length(position - std::exchange(sprite.position, position)) >
                       shortest_way_back + 2 * length(sprite.step);
  }
  if ((has_vanished || is_put_elsewhere) && !sprite.harmed_at) sprite.harmed_at = age;
}

void Aftermath::follow(Watch& watch, const std::vector<GameId>& gone, SpriteTracks& tracks) {
  auto& [a, b] = watch.sprites;
  follow(a, watch.age, gone, tracks);
  follow(b, watch.age, gone, tracks);
  if (watch.age == 2 && !a.harmed_at && !b.harmed_at) {
    const Vec2 speed = b.step - a.step;
    const Vec2 since = b.position - a.position - watch.offset;
    if (speed != Vec2{}) watch.is_blocked = has_stopped(speed.x, since.x) || has_stopped(speed.y, since.y);
  }
  // One or two sprites may stop at any time, and the player may still fall when the rest has stopped.
  constexpr std::size_t fewest_movers = 3;
  const bool is_still = watch.moving_before >= fewest_movers && 3 * tracks.moving() <= watch.moving_before;
  watch.still_ticks += is_still && watch.age <= ticks_of_direct_outcome + ticks_of_a_freeze ? 1 : 0;
  const bool is_cleared =
      watch.sprites_before >= 2 * fewest_movers && watch.age <= ticks_of_direct_outcome &&
      3 * (tracks.all().size() - std::min(gone.size(), tracks.all().size())) <= watch.sprites_before;
  watch.has_frozen = watch.has_frozen || watch.still_ticks >= ticks_of_a_freeze || is_cleared;
  ++watch.age;
}

void Aftermath::note_art(const Watch& watch, ContactFacts& facts) {
  constexpr std::size_t most_art = 500;
  for (const std::size_t i : {0, 1}) {
    const std::optional<std::string>& art = watch.sprites.at(i).still_art;
    auto& known = facts.sides.at(watch.contact.side(i)).has_blocked_by_art;
    if (!art || !watch.is_blocked || known.size() == most_art) continue;
    bool& has_blocked = known[*art];
    has_blocked = has_blocked || *watch.is_blocked;
  }
}

void Aftermath::note_outcome(const Watch& watch, ContactFacts& facts) {
  note_art(watch, facts);
  if (watch.is_only_for_art) return;
  const auto is_direct = [](std::optional<std::int64_t> age) {
    return age && *age <= ticks_of_direct_outcome;
  };
  bool is_eventful = watch.has_frozen;
  for (const std::size_t i : {0, 1}) {
    const WatchedSprite& sprite = watch.sprites.at(i);
    SideFacts& side = facts.sides.at(watch.contact.side(i));
    side.vanished += is_direct(sprite.vanished_at) ? 1 : 0;
    side.harmed_at_once += is_direct(sprite.harmed_at) ? 1 : 0;
    side.harmed += sprite.harmed_at ? 1 : 0;
    // At a pixel a tick or less, standing still is only rounding.
    side.halted += length(sprite.step) > 1 && sprite.still_ticks > ticks_of_a_freeze ? 1 : 0;
    is_eventful = is_eventful || sprite.harmed_at;
  }
  if (watch.faller) {
    const WatchedSprite& upper = watch.sprites.at(*watch.faller);
    const WatchedSprite& lower = watch.sprites.at(1 - *watch.faller);
    SideFacts& side = facts.sides.at(watch.contact.side(*watch.faller));
    const bool is_beaten =
        lower.vanished_at || (lower.step != Vec2{} && lower.still_ticks > ticks_of_a_freeze);
    ++side.falls;
    // One step up is only a landing.
    side.stomps += upper.rising_ticks > 1 && !upper.harmed_at && is_beaten && !watch.has_frozen ? 1 : 0;
  }
  if (!is_eventful && !watch.is_blocked) return;  // Nothing moved, or the recording ended.
  ++facts.watched;
  facts.froze += watch.has_frozen ? 1 : 0;
  facts.blocked += watch.is_blocked == true && !watch.has_frozen ? 1 : 0;
}

void Aftermath::end_tick(const Tick& tick, const std::vector<GameId>& gone, SpriteTracks& tracks,
                         ContactTable& contacts) {
  const double half_a_second = std::clamp(tick.run->hz / 2, 10.0, 120.0);
  for (Watch& watch : watches_) follow(watch, gone, tracks);
  std::erase_if(watches_, [&](const Watch& watch) {
    if (static_cast<double>(watch.age) < half_a_second) return false;
    ContactFacts& facts = contacts[watch.contact];
    for (const std::size_t i : {0, 1}) {
      const WatchedSprite& sprite = watch.sprites.at(i);
      // A pickup that flies off when it is taken did not move by itself.
      if (!sprite.harmed_at) note_motion(tracks.find(sprite.id), facts.sides.at(watch.contact.side(i)));
    }
    note_outcome(watch, facts);
    return true;
  });
}

void Aftermath::end_all(ContactTable& contacts) const {
  for (const Watch& watch : watches_) note_outcome(watch, contacts[watch.contact]);
}

}  // namespace hitlens::app
