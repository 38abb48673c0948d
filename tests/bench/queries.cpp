// Queries on two masks, beside pygame's.
#include <fmt/core.h>

#include "bench/harness.hpp"
#include "bench/shapes.hpp"

namespace hitlens::app::bench {
namespace {

struct Query {
  const Mask* a;
  const Mask* b;
  const pygame::Bitmask* peer_a;
  const pygame::Bitmask* peer_b;
  Point offset;
  Point move;
};
using Queries = std::shared_ptr<std::vector<Query>>;

// Far more than a branch predictor can learn.
constexpr int many = 32768;

const Subject& any_of(oracle::Random& random, const Subjects& subjects) {
  return subjects[random.between(0, static_cast<int>(subjects.size()) - 1)];
}

/// Random pairs, each at an offset where the boxes intersect unless `adjust` changes it. Keeps those
/// for which `adjust` gives true.
Queries make_queries(const Subjects& first, const Subjects& second, int count,
                     const std::function<bool(Query&, oracle::Random&)>& adjust = nullptr) {
  oracle::Random random(1);
  auto queries = std::make_shared<std::vector<Query>>();
  while (std::ssize(*queries) < count) {
    const Subject& a = any_of(random, first);
    const Subject& b = any_of(random, second);
    Query q{a.mask.get(),
            b.mask.get(),
            a.peer.get(),
            b.peer.get(),
            {random.between(1 - b.grid.w, a.grid.w - 1), random.between(1 - b.grid.h, a.grid.h - 1)}};
    if (!adjust || adjust(q, random)) queries->push_back(q);
  }
  return queries;
}

template <class Answer>
Work over(const Queries& queries, const Answer& answer) {
  return [queries, answer] {
    std::uint64_t sum = 0;
    for (const Query& q : *queries) sum = digest(sum, answer(q));
    return sum;
  };
}

Sides overlap_sides(const Queries& queries) {
  return {static_cast<int>(queries->size()),
          over(queries, [](const Query& q) { return overlaps(*q.a, *q.b, q.offset); }),
          over(queries, [f = pygame::functions().overlap](const Query& q) {
            return f(q.peer_a, q.peer_b, q.offset.x, q.offset.y) != 0;
          })};
}

Sides area_sides(const Queries& queries) {
  return {static_cast<int>(queries->size()),
          over(queries, [](const Query& q) { return overlap_area(*q.a, *q.b, q.offset); }),
          over(queries, [f = pygame::functions().overlap_area](const Query& q) {
            return f(q.peer_a, q.peer_b, q.offset.x, q.offset.y);
          })};
}

/// Puts b where the boxes share a quarter of their area, and keeps it when no pixel is shared.
bool near_miss(Query& q, oracle::Random& random) {
  const int side = q.a->width();
  const int w = random.between(side / 4, side);
  q.offset = {(side - w) * (random.one_in(2) ? 1 : -1),
              (side - side * side / 4 / w) * (random.one_in(2) ? 1 : -1)};
  return !overlaps(*q.a, *q.b, q.offset);
}

/// A 200 px move in any direction, from a clear start, along which the boxes meet.
bool swept(Query& q, oracle::Random& random) {
  const double angle = random.between(0, 6283) / 1000.0;
  q.move = {static_cast<int>(200 * std::cos(angle)), static_cast<int>(200 * std::sin(angle))};
  q.offset = q.offset + sweep_position(q.move, random.between(0, std::abs(q.move.x) + std::abs(q.move.y)));
  return !overlaps(*q.a, *q.b, q.offset);
}

/// Steps along the path, and calls pygame only where the boxes intersect.
std::uint64_t peer_sweep(const Query& q, decltype(pygame::Functions::overlap) overlap) {
  const int dx = std::abs(q.move.x);
  const int dy = std::abs(q.move.y);
  bool entered = false;
  for (int i = 0, j = 0; i + j <= dx + dy; ++((2 * i + 1) * dy <= (2 * j + 1) * dx ? i : j)) {
    const Point at = q.offset - Point{q.move.x < 0 ? -i : i, q.move.y < 0 ? -j : j};
    const bool inside =
        at.x > -q.peer_b->w && at.x < q.peer_a->w && at.y > -q.peer_b->h && at.y < q.peer_a->h;
    if (inside && overlap(q.peer_a, q.peer_b, at.x, at.y) != 0) return i + j + 1;
    if (entered && !inside) break;
    entered = inside;
  }
  return 0;
}

Sides sweep_sides(const Queries& queries) {
  return {static_cast<int>(queries->size()),
          over(queries,
               [](const Query& q) {
                 const auto hit = sweep(*q.a, *q.b, q.offset, q.move);
                 return hit ? std::abs(hit->first_hit.x) + std::abs(hit->first_hit.y) + 1 : 0;
               }),
          over(queries, [f = pygame::functions().overlap](const Query& q) { return peer_sweep(q, f); })};
}

Sides contact_sides(const Queries& queries) {
  const auto convolved = std::make_shared<std::vector<pygame::Owned>>(queries->size());
  const auto peer = [queries, convolved](const Query& q) {
    pygame::Owned& out = (*convolved)[&q - queries->data()] =
        pygame::blank(q.peer_a->w + q.peer_b->w - 1, q.peer_a->h + q.peer_b->h - 1);
    pygame::functions().convolve(q.peer_a, q.peer_b, out.get(), 0, 0);
    return out->w;
  };
  const auto agree = [queries, convolved] {
    for (std::size_t i = 0; i < queries->size(); ++i) {
      const ContactMap map(*(*queries)[i].a, *(*queries)[i].b);
      const Rect r = map.region();
      for (int n = 0; n < r.w * r.h; ++n) {
        if (map.hits(r.origin() + Point{n % r.w, n / r.w}) !=
            pygame::get(*(*convolved)[i], {n % r.w, n / r.w}))
          return false;
      }
    }
    return true;
  };
  return {static_cast<int>(queries->size()),
          over(queries, [](const Query& q) { return ContactMap(*q.a, *q.b).region().w; }),
          over(queries, peer), agree};
}

Sides pixel_loop_sides(int side) {
  const Subjects& all = sprites_of(side);
  const Queries queries = make_queries(all, all, many * 16 / side / 2);
  const auto grid = [&all](const Mask* mask) -> const oracle::Grid& {
    return std::ranges::find(all, mask, [](const Subject& s) { return s.mask.get(); })->grid;
  };
  Sides sides = overlap_sides(queries);
  sides.peer = over(queries, [grid, side](const Query& q) {
    const std::uint8_t* a = grid(q.a).alpha.data();
    const std::uint8_t* b = grid(q.b).alpha.data();
    const Rect r = intersection({0, 0, side, side}, {q.offset.x, q.offset.y, side, side});
    for (int y = r.y; y < r.y + r.h; ++y) {
      for (int x = r.x; x < r.x + r.w; ++x) {
        if (a[y * side + x] != 0 && b[(y - q.offset.y) * side + x - q.offset.x] != 0) return true;
      }
    }
    return false;
  });
  return sides;
}

Sides build_sides(int side) {
  const Subjects& all = sprites_of(side);
  std::size_t most = 0;
  for (const Subject& subject : all) most = std::max(most, subject.mask->memory_bytes());
  const auto build = [&all] {
    std::uint64_t sum = 0;
    for (const Subject& subject : all) sum = digest(sum, subject.grid.mask().count());
    return sum;
  };
  return {static_cast<int>(all.size()), build, nullptr, nullptr,
          fmt::format("at most {} bytes, {:.2f} bits a pixel", most,
                      8.0 * static_cast<double>(most) / side / side)};
}

void add_size_table() {
  constexpr int sides[] = {16, 32, 64, 256, 1024};
  const auto row = [&](const char* name, std::array<double, 5> targets,
                       const std::function<Sides(const Subjects&, int)>& prepare,
                       bool slow_when_large = false) {
    for (std::size_t i = 0; i < targets.size(); ++i) {
      measure(
          fmt::format("{}, {} px", name, sides[i]),
          [=, side = sides[i]] { return prepare(sprites_of(side), side); }, targets[i],
          slow_when_large && sides[i] >= 256);
    }
  };
  row("overlaps", {3, 2.5, 1.5, 3, 15},
      [](const Subjects& s, int) { return overlap_sides(make_queries(s, s, many)); });
  row("near miss", {4, 3, 2, 6, 40},
      [](const Subjects& s, int) { return overlap_sides(make_queries(s, s, many, near_miss)); });
  row("area", {3, 3, 1.7, 4, 20},
      [](const Subjects& s, int) { return area_sides(make_queries(s, s, many)); });
  row(
      "contact map", {2.5, 5, 15, 200, 2000},
      [](const Subjects& s, int side) {
        return contact_sides(make_queries(s, s, side == 1024 ? 3 : 8192 / side));
      },
      true);
  row("sweep", {2.5, 3, 3, 6, 50}, [](const Subjects& s, int side) {
    return sweep_sides(make_queries(s, s, side <= 64 ? many / 2 : many * 16 / side, swept));
  });
  row("per-pixel loop", {}, [](const Subjects&, int side) { return pixel_loop_sides(side); });
  row("build", {}, [](const Subjects&, int side) { return build_sides(side); });
}

/// Shapes that defeat summaries, on which hitlens must still not be slower.
void add_awkward_shapes() {
  const auto add = [](const std::string& name, const std::function<oracle::Grid(oracle::Random&)>& make) {
    const auto subjects = std::make_shared<Subjects>();
    const auto queries = [=](int count) {
      for (oracle::Random random(2); subjects->size() < 16;) subjects->emplace_back(make(random));
      return make_queries(*subjects, *subjects, count);
    };
    measure(
        name + ", overlaps", [=] { return overlap_sides(queries(many)); }, 1);
    measure(
        name + ", area", [=] { return area_sides(queries(many / 4)); }, 1);
  };
  for (const int side : {16, 32, 64, 256, 1024}) {
    add(fmt::format("noise, {} px", side), [side](oracle::Random& r) {
      return oracle::grid_of(side, side, [&](Point) { return r.one_in(2); });
    });
    add(fmt::format("checkerboard, {} px", side), [side](oracle::Random&) {
      return oracle::grid_of(side, side, [](Point p) { return (p.x + p.y) % 2 == 0; });
    });
  }
  for (const int largest : {70, 400}) {
    add(fmt::format("unlike sizes to {} px", largest), [largest](oracle::Random& r) {
      const Mask& sprite = *any_of(r, sprites_of(256)).mask;
      const int w = r.between(3, largest) | 1;
      const Mask mask = scaled(sprite, w, r.between(3, largest) | 1);
      return oracle::grid_of(w, mask.height(), [&](Point p) { return mask.get(p); });
    });
  }
}

void add_terrain() {
  const auto queries = [](int count) { return make_queries(terrain(), sprites_of(32), count); };
  measure(
      "terrain, overlaps", [=] { return overlap_sides(queries(many)); }, 1.3);
  measure("terrain, separation", [=] {
    return Sides{200, over(queries(200), [](const Query& q) { return separation(*q.b, *q.a, -q.offset).x; })};
  });
  measure("terrain, gap", [=] {
    return Sides{
        200, over(queries(200), [](const Query& q) { return gap(*q.b, *q.a, -q.offset).value().pixel_a.x; })};
  });
  measure("terrain, contact map", [=] {
    return Sides{1, over(queries(1), [](const Query& q) { return ContactMap(*q.a, *q.b).region().w; })};
  });
  for (const int side : {256, 4096}) {
    measure(fmt::format("crater in {} px", side), [side] {
      const auto ground = std::make_shared<Mask>(side, side, true);
      return Sides{2, [ground, &crater = *sprites_of(32)[0].mask] {
                     ground->erase(crater, {110, 100});
                     ground->draw(crater, {110, 100});
                     return ground->count();
                   }};
    });
  }
}

}  // namespace

void add_query_benchmarks() {
  add_size_table();
  add_awkward_shapes();
  add_terrain();
}

}  // namespace hitlens::app::bench
