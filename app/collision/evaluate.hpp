// The one evaluation that the canvas, the reports and the pictures all show.
#pragma once

#include <set>
#include <span>
#include <vector>

#include "base/key.hpp"
#include "collision/pair.hpp"
#include "collision/raster_cache.hpp"

namespace hitlens::app {

/// A snapshot's bodies as they are placed, and the pairs among them.
struct Evaluation {
  Rules rules;
  std::uint64_t art_generation = 0;  ///< The asset cache's, when this was worked out.
  std::vector<Body> bodies;          ///< In the snapshot's order.
  SpriteIds levels;                  ///< Those of them whose file is a level, even one that cannot be placed.
  TestRules tests;
  /// Every tested pair whose boxes intersect, whose sweep hits or whose true shapes hit, and those that the
  /// snapshot names. They are in the order of a, b, and the names of their two colliders.
  std::vector<Pair> pairs;
  bool too_many_pairs = false;  ///< Past the limit, `pairs` is left empty.

  [[nodiscard]] bool has(SpriteId id) const { return order_[slot_of(id)] >= 0; }
  /// A body's place in `bodies`. This and the next two need an id that is there.
  [[nodiscard]] int order_of(SpriteId id) const {
    const int place = order_[slot_of(id)];
    require(place >= 0, "a sprite is in the evaluation");
    return place;
  }
  [[nodiscard]] const Body& body(SpriteId id) const { return bodies[order_of(id)]; }
  [[nodiscard]] const std::string& name(SpriteId id) const { return names_[order_of(id)]; }
  /// In the order of `bodies`.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

  [[nodiscard]] const std::string& layer(SpriteId id) const { return layers_[order_of(id)]; }
  /// In the order of `bodies`.
  [[nodiscard]] const std::vector<std::string>& layers() const { return layers_; }

  /// A sprite with another collider than its own.
  struct OtherBody {
    ColliderId collider{};
    Body body;

    friend bool operator==(const OtherBody&, const OtherBody&) = default;
  };
  /// Those that a rule or a named pair asks of the sprite, and that its asset has.
  [[nodiscard]] std::span<const OtherBody> other_bodies(SpriteId id) const { return others_at(order_of(id)); }
  /// The sprite's own body or one of those, else null.
  [[nodiscard]] const Body* find_body(SpriteId id, const ColliderName& collider) const;
  /// The two sprites of a listed pair, each with the collider that it is tested by.
  [[nodiscard]] const Body& body_a(const Pair& pair) const {
    return body_at(order_of(pair.a), pair.collider_a);
  }
  [[nodiscard]] const Body& body_b(const Pair& pair) const {
    return body_at(order_of(pair.b), pair.collider_b);
  }
  /// The colliders that the rules ask of two sprites, whether or not their present frames have shapes.
  [[nodiscard]] std::vector<NamedPair> tests_between(SpriteId a, SpriteId b) const;

  [[nodiscard]] std::int64_t count(Verdict verdict) const;
  /// The smallest rectangle around the sprites that are not hidden, and around their moves. Backdrops
  /// count only when there is nothing else.
  [[nodiscard]] Rect extent() const;

 private:
  friend class Evaluator;
  friend class PairFinder;
  [[nodiscard]] std::span<const OtherBody> others_at(int place) const {
    return others_.empty() ? std::span<const OtherBody>() : others_[place];
  }
  [[nodiscard]] const Body& body_at(int place, ColliderId collider) const {
    if (collider == ColliderId::own) return bodies[place];
    return std::ranges::find(others_[place], collider, &OtherBody::collider)->body;
  }
  [[nodiscard]] std::optional<ColliderId> collider_at(int place, const ColliderName& name) const;
  /// The slot of `order_` that holds the body's place, or the free one where it would go.
  [[nodiscard]] std::size_t slot_of(SpriteId id) const {
    auto slot = static_cast<std::size_t>(id) & (order_.size() - 1);
    // An odd stride reaches every slot, and leaves a run of taken ones at once.
    while (order_[slot] >= 0 && bodies[order_[slot]].id != id)
      slot = (slot + (key_of(id) | 1)) & (order_.size() - 1);
    return slot;
  }

  // Apart from the bodies, which the canvas walks through several times in each frame.
  std::vector<std::string> names_;
  std::vector<std::string> layers_;
  std::vector<std::vector<OtherBody>> others_;  ///< Empty when nothing names a collider.
  /// Places by id, or -1: a hash table at most half full, whose size is a power of two. The canvas looks up
  /// both bodies of every pair in each frame, and with std::unordered_map that was a fifth of a crowded
  /// frame.
  std::vector<int> order_{-1};
};

/// A pair that is yet to be tested.
struct Candidate {
  int a = 0;  ///< Places in the evaluation's `bodies`, the lower first.
  int b = 0;
  ColliderId collider_a{};
  ColliderId collider_b{};

  friend bool operator==(const Candidate&, const Candidate&) = default;
};

Body place_body(const SnapshotBody& body, Rounding rounding, RasterPtr raster);

/// Keeps an evaluation up to date, working out again only the pairs of the bodies that changed.
class Evaluator {
 public:
  /// `touched`, if given, promises that nothing in the snapshot but those bodies changed since the last
  /// update.
  const Evaluation& update(const Snapshot& snapshot, AssetCache& assets,
                           const std::optional<SpriteIds>& touched = {});
  [[nodiscard]] const Evaluation& result() const& { return result_; }
  [[nodiscard]] Evaluation result() && { return std::move(result_); }
  /// How many pairs the last update tested.
  [[nodiscard]] std::size_t pairs_tested() const { return pairs_tested_; }

 private:
  /// Each gives whether anything changed.
  bool take_order(const Snapshot& snapshot);
  bool take_tests(const Snapshot& snapshot);
  bool take_other_bodies(const Snapshot& snapshot, int place, AssetCache& assets);
  bool take_body(const Snapshot& snapshot, int place, AssetCache& assets, bool raster_may_be_stale);

  void rebuild_pairs();
  void repair_pairs(const std::vector<int>& changed);
  void test_and_add(Candidate candidate, bool named);
  void test_and_add(std::vector<Candidate> candidates, std::vector<Candidate> named);

  RasterCache rasters_;

  std::vector<NamedPair> named_;
  std::map<std::string, ColliderId> collider_ids_;
  /// The colliders that the rules ask of each layer, and the named pairs of each sprite.
  std::map<std::string, std::set<std::string>> asked_of_layer_;
  std::map<SpriteId, std::set<std::string>> asked_of_sprite_;
  bool raster_replaced_ = false;  ///< In this update.
  Evaluation result_;
  std::size_t pairs_tested_ = 0;
};

Evaluation evaluate(const Snapshot& snapshot, AssetCache& assets);

}  // namespace hitlens::app
