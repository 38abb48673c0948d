#include "editor/stage/selection.hpp"

#include <algorithm>
#include <limits>
#include <string>
#include <tuple>
#include <vector>

#include "base/vec.hpp"

namespace hitlens::app {
namespace {

/// The most telling listed pair of a sprite: its largest hit, else a miss.
const Pair* best_pair(const Evaluation& evaluation, SpriteId of) {
  const Pair* best = nullptr;
  for (const Pair& pair : evaluation.pairs) {
    if (pair.a != of && pair.b != of) continue;
    if (best == nullptr ||
        std::tie(pair.verdict, pair.overlap_pixels) > std::tie(best->verdict, best->overlap_pixels))
      best = &pair;
  }
  return best;
}

std::optional<SpriteId> nearest_sprite(const Evaluation& evaluation, SpriteId to) {
  const Rect a = evaluation.body(to).box;
  std::optional<SpriteId> nearest;
  double least = std::numeric_limits<double>::infinity();
  for (const Body& body : evaluation.bodies) {
    const Rect b = body.box;
    const Vec2 apart = vec_of(
        {std::max({0, a.x - b.x - b.w, b.x - a.x - a.w}), std::max({0, a.y - b.y - b.h, b.y - a.y - a.h})});
    if (body.id == to || !body.active || dot(apart, apart) >= least) continue;
    if (evaluation.tests && evaluation.tests_between(to, body.id).empty()) continue;
    least = dot(apart, apart);
    nearest = body.id;
  }
  return nearest;
}

SelectedPair in_order(const Evaluation& evaluation, SpriteId a, SpriteId b) {
  return evaluation.order_of(a) < evaluation.order_of(b) ? SelectedPair{a, b} : SelectedPair{b, a};
}

const Body& body_or_own(const Evaluation& evaluation, SpriteId id, const ColliderName& collider) {
  const Body* body = evaluation.find_body(id, collider);
  return body != nullptr ? *body : evaluation.body(id);
}

Verdict verdict_of(const Evaluation& evaluation, const SelectedPair& pair) {
  return test_pair(pair.body_a(evaluation), pair.body_b(evaluation)).verdict;
}

}  // namespace

const Body& SelectedPair::body_a(const Evaluation& evaluation) const {
  return body_or_own(evaluation, a, collider_a);
}
const Body& SelectedPair::body_b(const Evaluation& evaluation) const {
  return body_or_own(evaluation, b, collider_b);
}

bool SelectedPair::is(const Evaluation& evaluation, const Body& one, const Body& other) const {
  const auto is_side = [&](const Body& body) {
    return has(body.id) &&
           body.collider() == (body.id == a ? body_a(evaluation) : body_b(evaluation)).collider();
  };
  return is_side(one) && is_side(other);
}

void Selection::select(const Evaluation& evaluation, SpriteIds ids) {
  colliders_held_ = false;
  members_.clear();
  std::erase_if(ids, [&](SpriteId id) { return !members_.insert(id).second; });
  ids_ = std::move(ids);
  if (ids_.empty() && !always_has_pair) pair_.reset();
  follow(evaluation);
}

void Selection::select_pair(const Evaluation& evaluation, SpriteId a, SpriteId b) {
  pair_ = SelectedPair{a, b};
  select(evaluation, {a});
  if (!pair_ || !pair_->has(b)) select(evaluation, {a, b});
}

void Selection::select_only_pair(const Evaluation& evaluation, SpriteId a, SpriteId b) {
  select(evaluation, {});
  pair_ = SelectedPair{a, b};
  follow(evaluation);
}

void Selection::hold_colliders(const Body& one, const Body& other) {
  if (!pair_ || !pair_->has(one.id) || !pair_->has(other.id)) return;
  pair_->collider_a = (one.id == pair_->a ? one : other).collider();
  pair_->collider_b = (one.id == pair_->a ? other : one).collider();
  colliders_held_ = true;
}

void Selection::follow(const Evaluation& evaluation) {
  std::erase_if(ids_, [&](SpriteId id) { return !evaluation.has(id) && members_.erase(id) > 0; });
  const auto order = [&](SpriteId id) { return evaluation.order_of(id); };
  if (!std::ranges::is_sorted(ids_, {}, order)) std::ranges::sort(ids_, {}, order);
  if (pair_ && (!evaluation.has(pair_->a) || !evaluation.has(pair_->b))) pair_.reset();
  if (pair_ && order(pair_->a) > order(pair_->b))
    pair_ = SelectedPair{pair_->b, pair_->a, pair_->collider_b, pair_->collider_a};
  const std::optional<SelectedPair> before = pair_;
  choose_pair(evaluation);
  if (pair_ && before && before->has(pair_->a) && before->has(pair_->b)) {
    pair_ = before;
  } else {
    colliders_held_ = false;
  }
  if (pair_) choose_colliders(evaluation);
}

// Two sprites keep their colliders for as long as those are tested, until others have a stronger verdict.
void Selection::choose_colliders(const Evaluation& evaluation) {
  SelectedPair& pair = pair_.value();
  if (!evaluation.tests && evaluation.other_bodies(pair.a).empty() &&
      evaluation.other_bodies(pair.b).empty()) {
    pair = {pair.a, pair.b};
    return;
  }
  if (colliders_held_ && evaluation.find_body(pair.a, pair.collider_a) != nullptr &&
      evaluation.find_body(pair.b, pair.collider_b) != nullptr)
    return;
  std::vector<SelectedPair> choices;
  for (const Pair& listed : evaluation.pairs) {
    if (listed.a != pair.a || listed.b != pair.b) continue;
    choices.push_back({pair.a, pair.b, std::string(evaluation.body_a(listed).collider()),
                       std::string(evaluation.body_b(listed).collider())});
  }
  for (const NamedPair& tested : evaluation.tests_between(pair.a, pair.b))
    choices.push_back({pair.a, pair.b, tested.collider_a, tested.collider_b});
  const auto merit = [&](const SelectedPair& choice) {
    return std::pair(verdict_of(evaluation, choice),
                     pair.is(evaluation, choice.body_a(evaluation), choice.body_b(evaluation)));
  };
  pair = choices.empty() ? SelectedPair{pair.a, pair.b} : *std::ranges::max_element(choices, {}, merit);
}

// Two selected sprites are the pair. One selected sprite keeps its partner until it touches another more.
void Selection::choose_pair(const Evaluation& evaluation) {
  if (ids_.size() == 2) {
    pair_ = SelectedPair{ids_[0], ids_[1]};
  } else if (const auto one = only()) {
    const bool keeps = pair_ && pair_->has(*one);
    const Pair* best = best_pair(evaluation, *one);
    if (best != nullptr && (!keeps || best->verdict > verdict_of(evaluation, *pair_))) {
      pair_ = SelectedPair{best->a, best->b};
    } else if (!keeps) {
      const auto other = nearest_sprite(evaluation, *one);
      pair_ = other ? std::optional(in_order(evaluation, *one, *other)) : std::nullopt;
    }
  } else if (always_has_pair && !pair_ && !evaluation.pairs.empty()) {
    pair_ = SelectedPair{evaluation.pairs[0].a, evaluation.pairs[0].b};
  }
}

void go_to_pair(const Evaluation& evaluation, Selection& selection, Camera& camera, const Pair& pair) {
  selection.select_pair(evaluation, pair.a, pair.b);
  selection.hold_colliders(evaluation.body_a(pair), evaluation.body_b(pair));
  const Rect shared = intersection(evaluation.body_a(pair).box, evaluation.body_b(pair).box);
  const Rect place = pair.verdict != Verdict::apart ? shared : evaluation.body(pair.a).box;
  if (!intersects(camera.visible(), place)) camera.centre = centre_of(place);
}

}  // namespace hitlens::app
