#include "recording/report/clip_ticks.hpp"

#include <algorithm>
#include <cmath>

namespace hitlens::app {
namespace {

/// Sprite `id` as the pair's test had it in this tick, if that gave it shapes.
std::optional<RecordedSprite> side_with_shapes(const Tick& tick, const std::string& by, GameId id) {
  for (const GameClaim& claim : tick.claims) {
    const RecordedSprite& side = claim.a.id == id ? claim.a : claim.b;
    if (side.id == id && claim.by == by && !side.properties->shapes.empty()) return side;
  }
  return std::nullopt;
}

ClipTick clip_tick_of(const Tick& tick, const ShownPair& shown) {
  PairAsTested pair = shown.pair;
  if (shown.has_passed) {
    pair.a.position = pair.a.position + vec_of(pair.move_a);
    pair.b.position = pair.b.position + vec_of(pair.move_b);
  }
  const bool is_decisive = tick.number == shown.tick;
  ClipTick made{tick.number, is_decisive ? staged_sprites(tick, pair) : tick.sprites};
  for (std::size_t side = 0; side < 2; ++side) {
    const auto found = std::ranges::find(made.sprites, shown.side(side).id, &RecordedSprite::id);
    if (found == made.sprites.end()) continue;
    made.places.at(side) = static_cast<std::size_t>(found - made.sprites.begin());
    made.with_shapes.at(side) = is_decisive || !found->properties->shapes.empty()
                                    ? *found
                                    : side_with_shapes(tick, shown.by, found->id).value_or(*found);
  }
  return made;
}

void forget_side(ClipTick& tick, std::size_t side) {
  tick.places.at(side).reset();
  tick.with_shapes.at(side).reset();
}

}  // namespace

void ClipTickReader::index_past(TickName tick) {
  constexpr std::size_t bytes_at_once = std::size_t{1} << 20;
  Progress unwatched;
  while (recording_.tick_count() == 0 || recording_.name_of(recording_.tick_count() - 1) < tick) {
    stop_if_cancelled();
    const std::size_t before = recording_.bytes_read();
    recording_ = recording_.read_on(unwatched, bytes_at_once);
    if (recording_.bytes_read() == before) return;
  }
}

ClipTicks ClipTickReader::around(const ShownPair& shown) {
  const TickName name{shown.run->number, shown.tick};
  index_past(name);
  const std::optional<std::size_t> decisive = recording_.index_at(name);
  if (!decisive || recording_.name_of(*decisive) != name)
    throw Error(recording_.file(), "changed while it was read");
  // At a very high rate a whole second would take the room of several clips.
  const auto lead = static_cast<std::int64_t>(std::clamp(std::round(shown.run->hz), 5.0, 240.0));
  const std::optional<std::size_t> too_early = recording_.index_at({name.run, name.number - lead - 1});
  TickReader reader = recording_.reader_at(too_early ? *too_early + 1 : 0);
  ClipTicks clip;
  std::array<bool, 2> has_ended{};
  for (const Tick* tick = reader.next();
       tick != nullptr && tick->run->number == name.run && tick->number <= name.number + lead / 5;
       tick = reader.next()) {
    if (tick->number == name.number) clip.decisive = clip.ticks.size();
    clip.ticks.push_back(clip_tick_of(*tick, shown));
    // An id may be used again once its sprite is gone.
    for (std::size_t side = 0; side < 2; ++side) {
      if (has_ended.at(side)) forget_side(clip.ticks.back(), side);
      if (clip.ticks.back().places.at(side) && std::ranges::count(tick->gone, shown.side(side).id) == 0)
        continue;
      has_ended.at(side) = tick->number >= name.number;
      // A sprite that ends with the tick before may still be tested in the decisive one.
      if (tick->number >= name.number - 1) continue;
      for (ClipTick& earlier : clip.ticks) forget_side(earlier, side);
    }
  }
  return clip;
}

}  // namespace hitlens::app
