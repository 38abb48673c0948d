#include "recording/encounters/deepest_overlap.hpp"

#include <algorithm>

namespace hitlens::app {
namespace {

bool is_turned(const PlacedSprite& placed) { return placed.sprite.properties->appearance.rotation != 0; }

/// Whether a guess finds a move that parts the two and is no longer than the way out of `known`.
bool is_no_deeper(const TestedPair& pair, const Depth& known) {
  const auto parts = [&](Point move) {
    return !pair.a.now->pixels->touches(*pair.b.now->pixels, pair.offset() - move);
  };
  // Until one is half through, measuring may also show that, so this guess waits until then.
  if (const Vec2 apart = middles_apart(pair); known.is_half_through && apart != Vec2{}) {
    const Vec2 away = apart * (known.pixels() / length(apart));
    if (parts({static_cast<int>(away.x), static_cast<int>(away.y)})) return true;
  }
  return parts(known.way_out);
}

/// An old overlap is about to be let go, and that would wait for each of its counts in turn to come from
/// memory. Reading them first lets the waits overlap.
void fetch_owner_counts(const TestedPair& pair) {
  for (const PlacedSprite* placed : {pair.a.now, pair.b.now})
    static_cast<void>(placed->sprite.properties.use_count() + placed->pixels.use_count());
}

}  // namespace

Vec2 middles_apart(const TestedPair& pair) {
  return centre_of(pair.a.now->pixels->bounds()) -
         centre_of(pair.b.now->pixels->bounds().moved(pair.offset()));
}

DeepestOverlap deepest_of(const std::vector<Moment>& overlaps, std::optional<double> enough) {
  // The nearest is mostly the deepest. Another is measured only if it may be deeper.
  std::vector<std::pair<double, std::size_t>> order;
  order.reserve(overlaps.size());
  for (std::size_t i = 0; i < overlaps.size(); ++i) {
    const TestedPair pair = overlaps[i].pair();
    fetch_owner_counts(pair);
    order.emplace_back(length(middles_apart(pair)), i);
  }
  std::ranges::sort(order);
  DeepestOverlap deepest;
  for (const auto& [apart, i] : order) {
    const TestedPair pair = overlaps[i].pair();
    if (deepest.moment != nullptr && is_no_deeper(pair, deepest.depth)) continue;
    const Depth depth = depth_of(pair);
    const bool is_half_through = depth.is_half_through || deepest.depth.is_half_through;
    if (deepest.moment == nullptr || depth.pixels() > deepest.depth.pixels()) deepest = {&overlaps[i], depth};
    deepest.depth.is_half_through = is_half_through;
    if (enough && depth.pixels() > *enough && (is_turned(*pair.a.now) || is_turned(*pair.b.now))) break;
  }
  return deepest;
}

}  // namespace hitlens::app
