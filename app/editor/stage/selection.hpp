// Which sprites the user is working on.
#pragma once

#include <optional>
#include <unordered_set>

#include "collision/evaluate.hpp"
#include "editor/stage/camera.hpp"

namespace hitlens::app {

/// The pair that the window explains, with `a` the earlier sprite.
struct SelectedPair {
  SpriteId a{};
  SpriteId b{};
  ColliderName collider_a;
  ColliderName collider_b;

  [[nodiscard]] bool has(SpriteId id) const { return a == id || b == id; }
  /// Each sprite with its collider, or with its own when that one is gone.
  [[nodiscard]] const Body& body_a(const Evaluation& evaluation) const;
  [[nodiscard]] const Body& body_b(const Evaluation& evaluation) const;
  /// Whether two bodies are these sprites with these colliders, in either order.
  [[nodiscard]] bool is(const Evaluation& evaluation, const Body& one, const Body& other) const;
  [[nodiscard]] bool is(const Evaluation& evaluation, const Pair& pair) const {
    return a == pair.a && b == pair.b && is(evaluation, evaluation.body_a(pair), evaluation.body_b(pair));
  }
};

/// The selected sprites, and the pair that follows from them. Both are always in the evaluation last given.
class Selection {
 public:
  /// In drawing order.
  [[nodiscard]] const SpriteIds& ids() const { return ids_; }
  [[nodiscard]] bool empty() const { return ids_.empty(); }
  [[nodiscard]] bool contains(SpriteId id) const { return members_.contains(id); }
  /// The sprite, when exactly one is selected.
  [[nodiscard]] std::optional<SpriteId> only() const {
    return ids_.size() == 1 ? std::optional(ids_[0]) : std::nullopt;
  }
  [[nodiscard]] const std::optional<SelectedPair>& pair() const { return pair_; }

  void select(const Evaluation& evaluation, SpriteIds ids);
  /// Selects `a` alone if that leaves `b` as its partner, else both.
  void select_pair(const Evaluation& evaluation, SpriteId a, SpriteId b);
  /// Makes the two the pair, with no sprite selected.
  void select_only_pair(const Evaluation& evaluation, SpriteId a, SpriteId b);
  /// Keeps to the colliders of two bodies, if they are the selected pair, until the selection changes.
  void hold_colliders(const Body& one, const Body& other);
  /// Call when the evaluation changed: lets go of sprites that are gone, and chooses the pair again.
  void follow(const Evaluation& evaluation);

  /// Whether there is a pair even when nothing is selected: the last one, or else the first that is listed.
  bool always_has_pair = true;

 private:
  void choose_pair(const Evaluation& evaluation);
  void choose_colliders(const Evaluation& evaluation);

  SpriteIds ids_;
  std::unordered_set<SpriteId> members_;
  std::optional<SelectedPair> pair_;
  bool colliders_held_ = false;
};

/// Selects a pair, and pans to it if it is out of view.
void go_to_pair(const Evaluation& evaluation, Selection& selection, Camera& camera, const Pair& pair);

}  // namespace hitlens::app
