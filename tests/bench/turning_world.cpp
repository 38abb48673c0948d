// A tick in which every sprite turns, beside pygame's rotate, from_surface and overlap behind sort-and-sweep.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "bench/harness.hpp"
#include "bench/python.hpp"

namespace hitlens::app::bench {
namespace {

/// 64 px sprites, each turning at its own rate. Unturned, their boxes would cover a quarter of the ground.
class TurningCrowd {
 public:
  static constexpr int count = 1000;
  static constexpr int ticks = 4;

  TurningCrowd() : job_(new_python_name()) {
    const Subjects& sprites = sprites_of(side);
    std::vector<PreparedMask> prepared;
    for (const Subject& sprite : sprites) prepared.emplace_back(*sprite.mask);
    oracle::Random random(8);
    const int ground = static_cast<int>(std::sqrt(count) * 2 * side);
    for (int i = 0; i < count; ++i) {
      centres_.push_back({random.between(0, ground), random.between(0, ground)});
      rates_.push_back(random.between(-180'000, 180'000) / 1000.0);
      world_.add(prepared[i % prepared.size()], centres_.back(), Transform{});
    }
    run_python(
        fmt::format("surfaces = {}\n{} = [(surfaces[i % len(surfaces)], rate) for i, rate in enumerate({})]",
                    python_surfaces(sprites), job_, python_list(rates_)));
  }

  /// Each gives the number of pairs that collide.
  std::size_t tick(int time) {
    for (World::Id id = 0; id < count; ++id)
      world_.set_transform(id, {.pivot{side / 2.0, side / 2.0}, .rotation = rates_[id] * time});
    return world_.pairs().size();
  }

  /// Only the turning runs in Python. The search calls pygame's C code directly.
  [[nodiscard]] std::size_t peer_tick(int time) const {
    run_python(fmt::format("made = [from_surface(rotate(surface, -rate * {})) for surface, rate in {}]", time,
                           job_));
    std::vector<std::pair<Rect, const pygame::Bitmask*>> by_x;
    for (const pygame::Bitmask* mask : python_masks("made")) {
      const Point centre = centres_[by_x.size()];
      by_x.emplace_back(Rect{centre.x - mask->w / 2, centre.y - mask->h / 2, mask->w, mask->h}, mask);
    }
    std::ranges::sort(by_x, {}, [](const auto& entry) { return entry.first.x; });
    const auto overlap = pygame::functions().overlap;
    std::size_t pairs = 0;
    for (auto a = by_x.begin(); a != by_x.end(); ++a) {
      for (auto b = a + 1; b != by_x.end() && b->first.x < a->first.x + a->first.w; ++b) {
        const Point offset = b->first.origin() - a->first.origin();
        if (intersects(a->first, b->first) && overlap(a->second, b->second, offset.x, offset.y) != 0) ++pairs;
      }
    }
    return pairs;
  }

 private:
  static constexpr int side = 64;

  std::string job_;
  std::vector<Point> centres_;
  std::vector<double> rates_;  ///< In degrees a tick.
  World world_;
};

}  // namespace

void add_turning_world_benchmarks() {
  const auto prepare = [] {
    const auto crowd = std::make_shared<TurningCrowd>();
    const auto over_ticks = [](const auto& tick) {
      return [tick] {
        std::size_t pairs = 0;
        for (int time = 1; time <= TurningCrowd::ticks; ++time) pairs += tick(time);
        return std::uint64_t{pairs > 0};
      };
    };
    // pygame rounds a turned sprite by other rules, so the two may disagree on the pairs that only graze.
    const auto agree = [crowd] {
      const auto ours = static_cast<double>(crowd->tick(1));
      return std::abs(ours - static_cast<double>(crowd->peer_tick(1))) < ours / 20;
    };
    return Sides{TurningCrowd::ticks, over_ticks([crowd](int time) { return crowd->tick(time); }),
                 over_ticks([crowd](int time) { return crowd->peer_tick(time); }), agree};
  };
  measure("world of 1000 turning sprites", prepare, 40);
}

}  // namespace hitlens::app::bench
