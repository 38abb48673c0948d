// What can be said about two placed sprites. Everything here is in world pixels.
#pragma once

#include <memory>
#include <optional>

#include "base/verdict.hpp"
#include "collision/body.hpp"

namespace hitlens::app {

/// Stands for a collider's name within one evaluation.
enum class ColliderId : std::uint16_t { own };

/// The cheap results, which are kept for every listed pair.
struct Pair {
  SpriteId a{};  ///< In an evaluation, the earlier of the two.
  SpriteId b{};
  Verdict verdict = Verdict::apart;
  std::int64_t overlap_pixels = 0;

  bool path_hits = false;   ///< Whether the sweep by the two moves hits.
  bool exact_only = false;  ///< It is listed because its true shapes hit, though its boxes are apart.
  ColliderId collider_a{};
  ColliderId collider_b{};

  friend bool operator==(const Pair&, const Pair&) = default;
};

Pair test_pair(const Body& a, const Body& b);
/// For two hitbox groups: what their true shapes say at the unrounded positions.
std::optional<Exact> exact_of(const Body& a, const Body& b);
/// False unless both colliders are hitbox groups.
bool hit_exactly(const Body& a, const Body& b);

/// The costly results, which are worked out on request.
struct PairDetail {
  Pair pair;
  std::optional<BoxOverlap> boxes;
  Rect tight_intersection;
  Rect overlap_box;
  std::optional<Point> first_pixel;
  std::optional<Point> separation;  ///< For a hit: the move of a.
  std::optional<Gap> gap;           ///< For a miss.
  std::optional<Sweep> sweep;       ///< Of a, by `a.move - b.move`.
  /// For a hit: the highest threshold, applied to both, at which it is still one.
  std::optional<int> holds_to_alpha;
  std::optional<Exact> exact;
  std::string touched;  ///< With a level: the tile or object that is hit, else the nearest.
};

/// Only `pair`, `boxes` and `tight_intersection`, which are quick at any size.
PairDetail quick_detail_of(const Body& a, const Body& b);
PairDetail detail_of(const Body& a, const Body& b);

}  // namespace hitlens::app
