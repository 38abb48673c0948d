// Edits, and the other operations that pygame's masks have too, beside pygame's.
#include <fmt/core.h>

#include "bench/harness.hpp"
#include "bench/shapes.hpp"

namespace hitlens::app::bench {
namespace {

using pygame::Bitmask;

/// Two of the sprites, by their index.
struct Case {
  int a;
  int b;
  Point offset;  ///< At which their boxes intersect.
  Point pixel;   ///< Inside both.
};

/// Each side's own copies of the sprites of one size, and random cases on them.
struct EditInputs {
  const Subjects& sprites;
  std::vector<Mask> ours;
  std::vector<pygame::Owned> peers;
  std::vector<Case> cases;

  EditInputs(int side, int count) : sprites(sprites_of(side)) {
    reset();
    oracle::Random random(3);
    const int last = static_cast<int>(sprites.size()) - 1;
    while (std::ssize(cases) < count) {
      cases.push_back({random.between(0, last),
                       random.between(0, last),
                       {random.between(1 - side, side - 1), random.between(1 - side, side - 1)},
                       {random.between(0, side - 1), random.between(0, side - 1)}});
    }
  }

  void reset() {
    ours.clear();
    peers.clear();
    for (const Subject& sprite : sprites) {
      ours.push_back(*sprite.mask);
      peers.emplace_back(pygame::functions().copy(sprite.peer.get()), pygame::functions().free);
    }
  }
};

/// For small sprites, more cases than a branch predictor can learn. For large ones that hardly matters.
int cases_for(int side) { return side <= 64 ? 32768 : 262144 / side; }

/// Runs `ours(a, b, case)` and `peer(a, b, case)` on each case; they may edit a. Afterwards it runs the first
/// cases again on fresh copies. After each it compares the answers and a's pixels, and asks
/// `same(our a, our b, peer a, peer b, case)`.
template <class Ours, class Peer, class Same>
Sides sides_of(int side, int count, const Ours& ours, const Peer& peer, Same same) {
  const auto in = std::make_shared<EditInputs>(side, count);
  const auto run_ours = [=](const Case& c) { return ours(in->ours[c.a], *in->sprites[c.b].mask, c); };
  const auto run_peer = [=](const Case& c) {
    return peer(in->peers[c.a].get(), in->sprites[c.b].peer.get(), c);
  };
  const auto batch = [in](const auto& run) {
    return [in, run] {
      std::uint64_t sum = 0;
      for (const Case& c : in->cases) sum = digest(sum, run(c));
      return sum;
    };
  };
  const auto agree = [=] {
    in->reset();
    return std::all_of(
        in->cases.begin(), in->cases.begin() + std::min(count, 4096 / side), [&](const Case& c) {
          const Subject& b = in->sprites[c.b];
          return static_cast<std::int64_t>(run_ours(c)) == static_cast<std::int64_t>(run_peer(c)) &&
                 pygame::same_pixels(*in->peers[c.a], in->ours[c.a]) &&
                 same(in->ours[c.a], *b.mask, in->peers[c.a].get(), b.peer.get(), c);
        });
  };
  return {count, batch(run_ours), batch(run_peer), agree};
}

template <class Ours, class Peer>
Sides sides_of(int side, int count, const Ours& ours, const Peer& peer) {
  return sides_of(side, count, ours, peer, [](auto&&...) { return true; });
}

/// For edits that give no answer.
template <class Ours, class Peer>
Sides edit_sides(int side, const Ours& ours, const Peer& peer) {
  return sides_of(
      side, cases_for(side),
      [=](Mask& a, const Mask& b, const Case& c) {
        ours(a, b, c);
        return 0;
      },
      [=](Bitmask* a, const Bitmask* b, const Case& c) {
        peer(a, b, c);
        return 0;
      });
}

template <auto Edit>
Sides stamp_sides(int side, decltype(pygame::Functions::draw) peer) {
  return edit_sides(
      side, [](Mask& a, const Mask& b, const Case& c) { (a.*Edit)(b, c.offset); },
      [peer](Bitmask* a, const Bitmask* b, const Case& c) { peer(a, b, c.offset.x, c.offset.y); });
}

template <auto Edit>
Sides whole_sides(int side, void (*peer)(Bitmask*)) {
  return edit_sides(
      side, [](Mask& a, const Mask&, const Case&) { (a.*Edit)(); },
      [peer](Bitmask* a, const Bitmask*, const Case&) { peer(a); });
}

/// An edit leaves some work to later queries, which this shows. Each case draws on a new copy of a sprite,
/// because a mask that is drawn on again and again ends up full, and then any query is quick.
Sides draw_and_query_sides(int side, int queries) {
  const auto& f = pygame::functions();
  // Other offsets at which the boxes intersect.
  const auto offset = [side](const Case& c, int i) {
    return Point{((c.pixel.x + 37 * i) & (side - 1)) * 2 - side + 1,
                 ((c.pixel.y + 23 * i) & (side - 1)) * 2 - side + 1};
  };
  return sides_of(
      side, cases_for(side) / 8,
      [=](const Mask& a, const Mask& b, const Case& c) {
        Mask edited = a;
        edited.draw(b, c.offset);
        int hits = 0;
        for (int i = 0; i < queries; ++i) hits += overlaps(edited, b, offset(c, i)) ? 1 : 0;
        return hits;
      },
      [=](const Bitmask* a, const Bitmask* b, const Case& c) {
        Bitmask* edited = f.copy(a);
        f.draw(edited, b, c.offset.x, c.offset.y);
        int hits = 0;
        for (int i = 0; i < queries; ++i)
          hits += f.overlap(edited, b, offset(c, i).x, offset(c, i).y) != 0 ? 1 : 0;
        f.free(edited);
        return hits;
      });
}

/// The same in place, with one query. What is drawn is erased again, so the masks settle but do not fill up.
Sides edit_and_query_sides(int side) {
  const auto& f = pygame::functions();
  Sides sides = sides_of(
      side, cases_for(side),
      [](Mask& a, const Mask& b, const Case& c) {
        c.b % 2 == 0 ? a.draw(b, c.offset) : a.erase(b, c.offset);
        return overlaps(a, b, -c.offset);
      },
      [=](Bitmask* a, const Bitmask* b, const Case& c) {
        (c.b % 2 == 0 ? f.draw : f.erase)(a, b, c.offset.x, c.offset.y);
        return f.overlap(a, b, -c.offset.x, -c.offset.y) != 0;
      });
  // A pixel ends a batch as its last edit left it, so after one batch every other gives the same answers.
  sides.ours();
  sides.peer();
  return sides;
}

/// pygame's method makes a mask as large as a, where ours covers just the boxes' intersection.
Sides overlap_mask_sides(int side) {
  const auto& f = pygame::functions();
  const auto peer = [f](const Bitmask* a, const Bitmask* b, const Case& c) {
    Bitmask* both = f.create(a->w, a->h);
    f.overlap_mask(a, b, both, c.offset.x, c.offset.y);
    return both;
  };
  return sides_of(
      side, cases_for(side),
      [](const Mask& a, const Mask& b, const Case& c) { return overlap_mask(a, b, c.offset).origin.x; },
      [=](const Bitmask* a, const Bitmask* b, const Case& c) {
        f.free(peer(a, b, c));
        return std::max(c.offset.x, 0);
      },
      [=](const Mask& a, const Mask& b, const Bitmask* peer_a, const Bitmask* peer_b, const Case& c) {
        const PlacedMask both = overlap_mask(a, b, c.offset);
        return pygame::same_pixels(*pygame::Owned(peer(peer_a, peer_b, c), f.free), both.mask, both.origin);
      });
}

/// pygame gives the first pixel in its first strip that has one, which is never above ours.
Sides first_overlap_sides(int side) {
  const auto peer = [f = pygame::functions().overlap_pos](const Bitmask* a, const Bitmask* b, const Case& c) {
    Point hit;
    return f(a, b, c.offset.x, c.offset.y, &hit.x, &hit.y) != 0 ? std::optional(hit) : std::nullopt;
  };
  return sides_of(
      side, cases_for(64),
      [](const Mask& a, const Mask& b, const Case& c) { return first_overlap(a, b, c.offset).has_value(); },
      [=](const Bitmask* a, const Bitmask* b, const Case& c) { return peer(a, b, c).has_value(); },
      [=](const Mask& a, const Mask& b, const Bitmask* peer_a, const Bitmask* peer_b, const Case& c) {
        const auto hit = first_overlap(a, b, c.offset);
        return !hit || (pygame::get(*peer_a, *hit) && pygame::get(*peer_b, *hit - c.offset) &&
                        hit->y <= peer(peer_a, peer_b, c)->y);
      });
}

Sides get_sides(int side) {
  return sides_of(
      side, cases_for(64), [](const Mask& a, const Mask&, const Case& c) { return a.get(c.pixel); },
      [](const Bitmask* a, const Bitmask*, const Case& c) { return pygame::get(*a, c.pixel); });
}

Sides set_sides(int side) {
  return edit_sides(
      side, [](Mask& a, const Mask&, const Case& c) { a.set(c.pixel, c.b % 2 == 0); },
      [](Bitmask* a, const Bitmask*, const Case& c) { pygame::set(*a, c.pixel, c.b % 2 == 0); });
}

Sides count_sides(int side) {
  return sides_of(
      side, cases_for(side), [](const Mask& a, const Mask&, const Case&) { return a.count(); },
      [f = pygame::functions().count](const Bitmask* a, const Bitmask*, const Case&) { return f(a); });
}

Sides copy_sides(int side) {
  return sides_of(
      side, cases_for(side), [](const Mask& a, const Mask&, const Case&) { return Mask(a).width(); },
      [f = pygame::functions()](const Bitmask* a, const Bitmask*, const Case&) {
        f.free(f.copy(a));
        return a->w;
      });
}

/// To twice the size, at which sampling at corners, as pygame does, is the same as sampling at centres.
Sides scale_sides(int side) {
  const auto& f = pygame::functions();
  const int to = 2 * side;
  return sides_of(
      side, 4096 / side, [=](const Mask& a, const Mask&, const Case&) { return scaled(a, to, to).width(); },
      [=](const Bitmask* a, const Bitmask*, const Case&) {
        f.free(f.scale(a, to, to));
        return to;
      },
      [=](const Mask& a, const Mask&, const Bitmask* peer_a, const Bitmask*, const Case&) {
        return pygame::same_pixels(*pygame::Owned(f.scale(peer_a, to, to), f.free), scaled(a, to, to));
      });
}

Sides components_sides(int side) {
  const auto pixels = static_cast<std::size_t>(side) * side;
  const auto scratch = std::make_shared<std::vector<unsigned>>(3 * pixels);
  Sides sides = sides_of(
      side, 4096 / side, [](const Mask& a, const Mask&, const Case&) { return components(a).size(); },
      [=, f = pygame::functions().label](const Bitmask* a, const Bitmask*, const Case&) {
        unsigned* parents = scratch->data() + pixels;
        int parts = 0;
        for (unsigned label = f(a, scratch->data(), parents, parents + pixels); label > 0; --label)
          parts += parents[label] == label ? 1 : 0;
        return parts;
      });
  sides.note = "pygame only labels the pixels";
  return sides;
}

/// Craters far apart, each followed by a query that needs the summaries.
Sides crater_and_sweep_sides(int side) {
  const auto ground = std::make_shared<Mask>(side, side, true);
  constexpr int craters = 64;
  return {2 * craters, [=, &crater = *sprites_of(32)[0].mask] {
            std::uint64_t sum = 0;
            for (int i = 0; i < 2 * craters; ++i) {
              const Point at{i / 2 * 1237 % (side - 32), i / 2 * 2711 % (side - 32)};
              i % 2 == 0 ? ground->erase(crater, at) : ground->draw(crater, at);
              sum = digest(sum, sweep(crater, *ground, -at, {0, 8}).has_value() ? 1 : 0);
            }
            return sum;
          }};
}

}  // namespace

void add_edit_benchmarks() {
  const auto rows = [](const char* name, double target, const std::function<Sides(int)>& prepare) {
    for (const int side : {16, 32, 64, 256, 1024})
      measure(
          fmt::format("{}, {} px", name, side), [=] { return prepare(side); }, target);
  };
  rows("draw", 0.5, [](int side) { return stamp_sides<&Mask::draw>(side, pygame::functions().draw); });
  rows("erase", 0.5, [](int side) { return stamp_sides<&Mask::erase>(side, pygame::functions().erase); });
  rows("overlap_mask", 0.5, overlap_mask_sides);
  rows("invert", 0.5, [](int side) { return whole_sides<&Mask::invert>(side, pygame::functions().invert); });
  rows("edit then one query", 0, edit_and_query_sides);
  rows("copy, draw, then 100 queries", 0, [](int side) { return draw_and_query_sides(side, 100); });
  rows("fill", 0, [](int side) { return whole_sides<&Mask::fill>(side, pygame::functions().fill); });
  rows("clear", 0, [](int side) { return whole_sides<&Mask::clear>(side, pygame::functions().clear); });
  rows("get", 0, get_sides);
  rows("set", 0, set_sides);
  rows("count", 0, count_sides);
  rows("copy", 0, copy_sides);
  rows("first_overlap", 0, first_overlap_sides);
  rows("scaled", 0, scale_sides);
  rows("components", 0, components_sides);
  for (const int side : {256, 4096})
    measure(fmt::format("crater then a sweep in {} px", side),
            [side] { return crater_and_sweep_sides(side); });
}

}  // namespace hitlens::app::bench
