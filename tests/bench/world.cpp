// All pairs among moving sprites, beside sort-and-sweep with pygame's test.
#include <fmt/core.h>

#include "bench/harness.hpp"
#include "bench/shapes.hpp"

namespace hitlens::app::bench {
namespace {

constexpr int ticks_in_batch = 32;  // Enough to include the world's periodic reordering.

/// 32 px sprites whose boxes cover a quarter of the ground. Each side moves them there and back in a batch.
struct Crowd {
  struct Mover {
    Point at;
    Point move;
    const Subject* subject;
  };
  struct Entry {
    Point at;
    World::Id id;
    const pygame::Bitmask* mask;
  };

  std::vector<Mover> movers;
  World world;
  std::vector<Entry> by_x;

  explicit Crowd(int count) {
    oracle::Random random(3);
    const int side = static_cast<int>(std::sqrt(count) * 64);
    const Subjects& sprites = sprites_of(32);
    for (int i = 0; i < count; ++i) {
      const Mover mover{{random.between(0, side), random.between(0, side)},
                        {random.between(-4, 4), random.between(-4, 4)},
                        &sprites[i % sprites.size()]};
      movers.push_back(mover);
      by_x.push_back({mover.at, world.add(mover.subject->mask, mover.at), mover.subject->peer.get()});
    }
  }

  static std::uint64_t pair_digest(World::Id a, World::Id b) {
    return (std::uint64_t{a} + 1) * (std::uint64_t{b} + 1);
  }
  [[nodiscard]] Point position(World::Id id, bool moved) const {
    return moved ? movers[id].at + movers[id].move : movers[id].at;
  }

  std::uint64_t tick(bool moved) {
    for (World::Id id = 0; id < movers.size(); ++id) world.move_to(id, position(id, moved));
    std::uint64_t sum = 0;
    for (const auto& [a, b] : world.pairs()) sum += pair_digest(a, b);
    return sum;
  }

  std::uint64_t peer_tick(bool moved) {
    const auto overlap = pygame::functions().overlap;
    for (Entry& entry : by_x) entry.at = position(entry.id, moved);
    std::sort(by_x.begin(), by_x.end(), [](const Entry& a, const Entry& b) { return a.at.x < b.at.x; });
    std::uint64_t sum = 0;
    for (auto a = by_x.begin(); a != by_x.end(); ++a) {
      for (auto b = a + 1; b != by_x.end() && b->at.x < a->at.x + 32; ++b) {
        if (std::abs(b->at.y - a->at.y) < 32 &&
            overlap(a->mask, b->mask, b->at.x - a->at.x, b->at.y - a->at.y) != 0)
          sum += pair_digest(a->id, b->id);
      }
    }
    return sum;
  }
};

}  // namespace

void add_world_benchmarks() {
  for (const int count : {10'000, 100'000, 1'000'000}) {
    measure(
        fmt::format("world of {}", count),
        [count] {
          const auto crowd = std::make_shared<Crowd>(count);
          const auto ticks = [crowd](auto tick) {
            return [crowd, tick] {
              std::uint64_t sum = 0;
              for (int i = 0; i < ticks_in_batch; ++i) sum = digest(sum, (*crowd.*tick)(i % 2 == 0));
              return sum;
            };
          };
          return Sides{ticks_in_batch, ticks(&Crowd::tick),
                       count <= 100'000 ? Work(ticks(&Crowd::peer_tick)) : nullptr};
        },
        count == 100'000 ? 6 : 0, count >= 100'000);
  }
  compare_rows("Time for 100,000 sprites over 10,000", "world of 100000", "world of 10000");
  compare_rows("Time for 1,000,000 sprites over 100,000", "world of 1000000", "world of 100000");
  measure("world of 10000 and a terrain", [] {
    const auto crowd = std::make_shared<Crowd>(10'000);
    crowd->world.add(terrain()[0].mask, {});
    return Sides{1, [crowd] { return crowd->tick(false); }};
  });
}

}  // namespace hitlens::app::bench
