#include "collision/pair_finder.hpp"

#include "base/limits.hpp"
#include "base/rects.hpp"

namespace hitlens::app {
namespace {

Candidate candidate_of(int a, ColliderId collider_a, int b, ColliderId collider_b) {
  return a < b ? Candidate{a, b, collider_a, collider_b} : Candidate{b, a, collider_b, collider_a};
}

}  // namespace

/// Everywhere that a body can touch another. Its true shapes may jut out of its box by a fraction.
Rect PairFinder::extent_of(const Body& body) const {
  if (!body.active) return {};
  if (extent_) return extent_(body);
  const Rect path = body.move == Point{} ? body.box : united(body.box, body.box.moved(body.move));
  return body.raster->exact ? united(path, body.raster->exact->extent(body.position)) : path;
}

bool PairFinder::before(const Candidate& p, const Candidate& q) const {
  if (p.a != q.a) return p.a < q.a;
  if (p.b != q.b) return p.b < q.b;
  const auto names = [&](const Candidate& c) {
    return std::pair(evaluation_.body_at(c.a, c.collider_a).collider(),
                     evaluation_.body_at(c.b, c.collider_b).collider());
  };
  return names(p) < names(q);
}

void PairFinder::sort_unique(std::vector<Candidate>& candidates) const {
  const auto less = [&](const Candidate& p, const Candidate& q) { return before(p, q); };
  if (!std::is_sorted(candidates.begin(), candidates.end(), less))
    std::sort(candidates.begin(), candidates.end(), less);
  candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());
}

PairFinder::Part PairFinder::part_of(int place, const std::string& layer,
                                     const ColliderName& collider) const {
  if (!covers_layer(layer, evaluation_.layers_[place])) return {};
  const auto id = evaluation_.collider_at(place, collider);
  if (!id) return {};
  const Body& body = evaluation_.body_at(place, *id);
  return {*id, body.raster->lacks_shapes() ? Rect{} : extent_of(body)};
}

BoxTree PairFinder::side(const std::string& layer, const ColliderName& collider) const {
  std::vector<BoxTree::Item> items;
  for (int place = 0; place < std::ssize(evaluation_.bodies); ++place) {
    if (const Rect extent = part_of(place, layer, collider).extent; !extent.empty())
      items.push_back({extent, place});
  }
  return BoxTree(std::move(items));
}

std::optional<std::vector<Candidate>> PairFinder::all_by_rules() const {
  std::map<std::pair<std::string, ColliderName>, BoxTree> sides;  // Many rules share one.
  const auto tree_of = [&](const std::string& layer, const ColliderName& collider) -> const BoxTree& {
    if (!sides.contains({layer, collider})) sides.emplace(std::pair(layer, collider), side(layer, collider));
    return sides.at({layer, collider});
  };
  std::vector<Candidate> found;
  const auto within_limit = [&] {
    sort_unique(found);
    return found.size() <= limits::pairs;
  };
  for (const TestRule& rule : evaluation_.tests.value()) {
    const BoxTree& side_b = tree_of(rule.b, rule.collider_b);
    for (const BoxTree::Item& item : tree_of(rule.a, rule.collider_a).items()) {
      stop_if_cancelled();
      const ColliderId collider = evaluation_.collider_at(item.value, rule.collider_a).value();
      side_b.query(item.box, [&](int other) {
        if (other != item.value)
          found.push_back(candidate_of(item.value, collider, other,
                                       evaluation_.collider_at(other, rule.collider_b).value()));
      });
      // A pair may be found from both sides and by several rules, so only the different ones count.
      if (found.size() > 2 * limits::pairs && !within_limit()) return std::nullopt;
    }
  }
  if (!within_limit()) return std::nullopt;
  return found;
}

std::optional<std::vector<Candidate>> PairFinder::all() const {
  if (evaluation_.tests) return all_by_rules();
  World world;
  for (const Body& body : evaluation_.bodies)
    world.add(extent_of(body));  // A world's ids count from 0, as places do.
  try {
    const auto pairs = world.pairs(limits::pairs);
    std::vector<Candidate> found;
    found.reserve(pairs.size());
    for (const auto& [a, b] : pairs) found.push_back({static_cast<int>(a), static_cast<int>(b)});
    return found;
  } catch (const std::length_error&) {
    return std::nullopt;  // Past the limit on pairs, which the caller reports.
  }
}

void PairFinder::add_around(int place, std::vector<Candidate>& found) const {
  const std::vector<Body>& bodies = evaluation_.bodies;
  if (!evaluation_.tests) {
    const Rect extent = extent_of(bodies[place]);
    for (int other = 0; other < std::ssize(bodies); ++other) {
      if (other != place && intersects(extent, extent_of(bodies[other])))
        found.push_back(candidate_of(place, ColliderId::own, other, ColliderId::own));
    }
    return;
  }
  const auto add = [&](Part mine, const std::string& layer, const ColliderName& collider) {
    for (int other = 0; !mine.extent.empty() && other < std::ssize(bodies); ++other) {
      const Part theirs = part_of(other, layer, collider);
      if (other != place && intersects(mine.extent, theirs.extent))
        found.push_back(candidate_of(place, mine.collider, other, theirs.collider));
    }
  };
  for (const TestRule& rule : *evaluation_.tests) {
    add(part_of(place, rule.a, rule.collider_a), rule.b, rule.collider_b);
    add(part_of(place, rule.b, rule.collider_b), rule.a, rule.collider_a);
  }
}

std::optional<Candidate> PairFinder::named(const NamedPair& pair) const {
  const int a = evaluation_.order_of(pair.a);
  const int b = evaluation_.order_of(pair.b);
  const auto collider_a = evaluation_.collider_at(a, pair.collider_a);
  const auto collider_b = evaluation_.collider_at(b, pair.collider_b);
  if (!collider_a || !collider_b) return std::nullopt;
  return candidate_of(a, *collider_a, b, *collider_b);
}

}  // namespace hitlens::app
