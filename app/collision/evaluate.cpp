#include "collision/evaluate.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "art/hitboxes/own_hitboxes.hpp"
#include "base/rects.hpp"
#include "collision/pair_finder.hpp"

namespace hitlens::app {

std::optional<ColliderId> Evaluation::collider_at(int place, const ColliderName& name) const {
  if (!name || *name == bodies[place].collider()) return ColliderId::own;
  for (const OtherBody& other : others_at(place)) {
    if (other.body.collider() == *name) return other.collider;
  }
  return std::nullopt;
}

const Body* Evaluation::find_body(SpriteId id, const ColliderName& collider) const {
  const auto found = collider_at(order_of(id), collider);
  return found ? &body_at(order_of(id), *found) : nullptr;
}

std::vector<NamedPair> Evaluation::tests_between(SpriteId a, SpriteId b) const {
  if (!tests) return {{a, b}};
  std::vector<NamedPair> found;
  const auto add = [&](const ColliderName& collider_a, const ColliderName& collider_b) {
    if (find_body(a, collider_a) != nullptr && find_body(b, collider_b) != nullptr)
      found.push_back({a, b, collider_a, collider_b});
  };
  for (const TestRule& rule : *tests) {
    if (covers_layer(rule.a, layer(a)) && covers_layer(rule.b, layer(b)))
      add(rule.collider_a, rule.collider_b);
    if (covers_layer(rule.b, layer(a)) && covers_layer(rule.a, layer(b)))
      add(rule.collider_b, rule.collider_a);
  }
  return found;
}

std::int64_t Evaluation::count(Verdict verdict) const {
  return std::ranges::count(pairs, verdict, &Pair::verdict);
}

Rect Evaluation::extent() const {
  Rect all;
  Rect backdrops;
  for (const Body& body : bodies) {
    Rect& kind = body.is_backdrop() ? backdrops : all;
    if (!body.hidden) kind = united(kind, united(body.box, body.active ? body.box.moved(body.move) : Rect{}));
  }
  for (const std::vector<OtherBody>& others : others_) {
    for (const OtherBody& other : others) all = united(all, other.body.active ? other.body.box : Rect{});
  }
  return all.empty() ? backdrops : all;
}

Body place_body(const SnapshotBody& body, Rounding rounding, RasterPtr raster) {
  const Point at = pixel_for(body.position, rounding);
  const Rect box = raster->box.moved(at);
  const bool active = !body.hidden && raster->collides();
  return {std::move(raster), at, box, body.move, active, body.hidden, body.id, body.position, body.tint};
}

bool Evaluator::take_order(const Snapshot& snapshot) {
  if (std::ranges::equal(snapshot.bodies, result_.bodies, {}, &SnapshotBody::id, &Body::id)) return false;
  result_.bodies.resize(snapshot.bodies.size());
  result_.names_.resize(snapshot.bodies.size());
  result_.layers_.resize(snapshot.bodies.size());
  result_.order_.assign(std::bit_ceil(2 * snapshot.bodies.size() + 1), -1);
  for (int place = 0; place < std::ssize(snapshot.bodies); ++place) {
    const SpriteId id = result_.bodies[place].id = snapshot.bodies[place].id;
    require(std::exchange(result_.order_[result_.slot_of(id)], place) < 0, "no two sprites have one id");
  }
  return true;
}

bool Evaluator::take_tests(const Snapshot& snapshot) {
  if (snapshot.tests == result_.tests && snapshot.named_pairs == named_) return false;
  result_.tests = snapshot.tests;
  named_ = snapshot.named_pairs;
  collider_ids_.clear();
  asked_of_layer_.clear();
  asked_of_sprite_.clear();
  const auto ask = [&](auto& asked, const auto& whom, const ColliderName& name) {
    // The rules, which come first, are limited to fewer names than there are ids.
    if (!name || collider_ids_.size() == std::numeric_limits<std::uint16_t>::max()) return;
    collider_ids_.try_emplace(*name, static_cast<ColliderId>(collider_ids_.size() + 1));
    asked[whom].insert(*name);
  };
  for (const TestRule& rule : snapshot.tests.value_or(std::vector<TestRule>())) {
    ask(asked_of_layer_, rule.a, rule.collider_a);
    ask(asked_of_layer_, rule.b, rule.collider_b);
  }
  for (const NamedPair& pair : named_) {
    ask(asked_of_sprite_, pair.a, pair.collider_a);
    ask(asked_of_sprite_, pair.b, pair.collider_b);
  }
  return true;
}

bool Evaluator::take_other_bodies(const Snapshot& snapshot, int place, AssetCache& assets) {
  const SnapshotBody& wanted = snapshot.bodies[place];
  std::set<std::string_view> names;
  const auto add = [&](const auto& asked, const auto& whom) {
    if (const auto found = asked.find(whom); found != asked.end())
      names.insert(found->second.begin(), found->second.end());
  };
  add(asked_of_layer_, wanted.layer);
  add(asked_of_layer_, every_layer);
  add(asked_of_sprite_, wanted.id);
  names.erase(result_.bodies[place].collider());

  std::vector<Evaluation::OtherBody> others;
  for (const std::string_view view : names) {
    const std::string name(view);
    const Body& own = result_.bodies[place];
    const bool has_it =
        name == pixels_collider ||
        (own.is_level() ? name == solid_collider
                        : find_hitbox_group(*snapshot.rules.hitboxes_of(wanted.appearance.asset.path),
                                            own.raster->source.asset, name) != nullptr);
    if (!has_it) continue;
    Appearance appearance = wanted.appearance;
    appearance.collide_by(name);
    others.push_back({collider_ids_.at(name),
                      place_body(wanted, snapshot.rules.rounding,
                                 rasters_.get(appearance, wanted.shown_frame, snapshot.rules, assets))});
  }
  const auto raster_of = [](const Evaluation::OtherBody& other) { return other.body.raster.get(); };
  if (!std::ranges::equal(others, result_.others_[place], {}, raster_of, raster_of)) raster_replaced_ = true;
  return others != std::exchange(result_.others_[place], others);
}

bool Evaluator::take_body(const Snapshot& snapshot, int place, AssetCache& assets, bool raster_may_be_stale) {
  stop_if_cancelled();
  const SnapshotBody& wanted = snapshot.bodies[place];
  Body& body = result_.bodies[place];
  result_.names_[place] = wanted.name;
  // Most changes are moves, and comparing one appearance is quicker than finding it in the cache.
  const bool keeps_raster = !raster_may_be_stale && body.raster->source.appearance == wanted.appearance &&
                            wanted.shown_frame.value_or(body.raster->own_frame) == body.raster->frame;
  Body placed =
      place_body(wanted, snapshot.rules.rounding,
                 keeps_raster ? body.raster
                              : rasters_.get(wanted.appearance, wanted.shown_frame, snapshot.rules, assets));
  const bool new_layer = result_.layers_[place] != wanted.layer;
  if (new_layer) result_.layers_[place] = wanted.layer;
  const bool changed = new_layer || placed != body;
  raster_replaced_ = raster_replaced_ || placed.raster != body.raster;
  body = std::move(placed);
  return (!result_.others_.empty() && take_other_bodies(snapshot, place, assets)) || changed;
}

const Evaluation& Evaluator::update(const Snapshot& snapshot, AssetCache& assets,
                                    const std::optional<SpriteIds>& touched) {
  const bool new_rules = !touched && snapshot.rules != result_.rules;
  const bool new_art = assets.generation() != std::exchange(result_.art_generation, assets.generation());
  if (new_rules) result_.rules = snapshot.rules;
  const bool new_pixels = (new_rules || new_art) && rasters_.drop_stale(snapshot.rules, assets);
  const bool new_order = !touched && take_order(snapshot);
  const bool new_tests = !touched && take_tests(snapshot);
  result_.others_.resize(collider_ids_.empty() ? 0 : snapshot.bodies.size());

  std::vector<int> changed;
  raster_replaced_ = new_order || new_tests;
  const auto take = [&](int place) {
    if (take_body(snapshot, place, assets, new_pixels || new_order)) changed.push_back(place);
  };
  if (touched && !new_pixels) {
    for (const SpriteId id : *touched) take(result_.order_of(id));
  } else {
    for (int place = 0; place < std::ssize(snapshot.bodies); ++place) take(place);
  }
  if (raster_replaced_) {
    rasters_.drop_unused();
    result_.levels.clear();
    for (const Body& body : result_.bodies) {
      if (body.raster->source.level_file) result_.levels.push_back(body.id);
    }
  }

  // Each changed body is compared with every other, so past a few dozen the grid is quicker.
  constexpr std::size_t most_repaired = 48;
  pairs_tested_ = 0;
  if (new_order || new_tests || result_.too_many_pairs || changed.size() > most_repaired) {
    rebuild_pairs();
  } else if (!changed.empty()) {
    repair_pairs(changed);
  }
  return result_;
}

void Evaluator::test_and_add(Candidate candidate, bool named) {
  stop_if_cancelled();
  ++pairs_tested_;
  const Body& a = result_.body_at(candidate.a, candidate.collider_a);
  const Body& b = result_.body_at(candidate.b, candidate.collider_b);
  Pair pair = test_pair(a, b);
  pair.collider_a = candidate.collider_a;
  pair.collider_b = candidate.collider_b;
  pair.exact_only = pair.verdict == Verdict::apart && hit_exactly(a, b);
  if (pair.verdict != Verdict::apart || pair.path_hits || pair.exact_only || named)
    result_.pairs.push_back(pair);
}

void Evaluator::test_and_add(std::vector<Candidate> candidates, std::vector<Candidate> named) {
  const PairFinder finder(result_);
  finder.sort_unique(named);
  candidates.insert(candidates.end(), named.begin(), named.end());
  finder.sort_unique(candidates);
  auto next_named = named.begin();
  for (const Candidate& candidate : candidates) {
    const bool is_named = next_named != named.end() && *next_named == candidate;
    if (is_named) ++next_named;
    test_and_add(candidate, is_named);
  }
}

void Evaluator::rebuild_pairs() {
  result_.pairs.clear();
  const PairFinder finder(result_);
  auto candidates = finder.all();
  result_.too_many_pairs = !candidates;
  if (!candidates) return;
  std::vector<Candidate> named;
  for (const NamedPair& pair : named_) {
    if (const auto found = finder.named(pair)) named.push_back(*found);
  }
  test_and_add(*std::move(candidates), std::move(named));
}

void Evaluator::repair_pairs(const std::vector<int>& changed) {
  const PairFinder finder(result_);
  SpriteIds changed_ids;
  std::vector<Candidate> candidates;
  for (const int place : changed) {
    changed_ids.push_back(result_.bodies[place].id);
    finder.add_around(place, candidates);
  }
  std::ranges::sort(changed_ids);
  const auto is_changed = [&, lowest = changed_ids.front(), highest = changed_ids.back()](SpriteId id) {
    return id >= lowest && id <= highest && std::ranges::binary_search(changed_ids, id);
  };
  std::vector<Candidate> named;
  for (const NamedPair& pair : named_) {
    if (!is_changed(pair.a) && !is_changed(pair.b)) continue;
    if (const auto found = finder.named(pair)) named.push_back(*found);
  }

  // The pairs that stay and the new ones are each in order, so merging them keeps the whole list in order.
  // All the pairs of two sprites are on one side of the merge, so it need not look at colliders.
  std::vector<Pair>& pairs = result_.pairs;
  std::erase_if(pairs, [&](const Pair& pair) { return is_changed(pair.a) || is_changed(pair.b); });
  const auto kept = std::ssize(pairs);
  test_and_add(std::move(candidates), std::move(named));
  std::inplace_merge(pairs.begin(), pairs.begin() + kept, pairs.end(), [&](const Pair& p, const Pair& q) {
    return p.a != q.a ? result_.order_of(p.a) < result_.order_of(q.a)
                      : result_.order_of(p.b) < result_.order_of(q.b);
  });
}

Evaluation evaluate(const Snapshot& snapshot, AssetCache& assets) {
  Evaluator evaluator;
  evaluator.update(snapshot, assets);
  return std::move(evaluator).result();
}

}  // namespace hitlens::app
