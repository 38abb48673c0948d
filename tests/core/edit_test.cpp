#include "core/each_kernel.hpp"

namespace hitlens {

KERNEL_SUITE(Edits);

TEST_P(Edits, KeepEveryQueryRight) {
  oracle::Random random(8);
  for (int round = 0; round < 150; ++round) {
    oracle::Grid grid = oracle::random_grid(random);
    Mask mask = grid.mask();
    const oracle::Grid probe = oracle::random_grid(random, grid.w, grid.h);
    const Mask probe_mask = probe.mask();
    for (int step = 0; step < 12; ++step) {
      const bool solid = random.one_in(2);
      const int kind = random.between(0, 19);
      const oracle::Grid brush = kind == 3 ? grid : oracle::small_grid(random, 80);
      const Point at = oracle::near_offset(random, grid, brush);
      if (kind == 0) {
        solid ? mask.fill() : mask.clear();
        grid = oracle::grid_of(grid.w, grid.h, [&](Point) { return solid; });
      } else if (kind == 1) {
        mask.invert();
        grid = oracle::grid_of(grid.w, grid.h, [&](Point p) { return !grid.at(p); });
      } else if (kind > 15) {
        mask.set(at, solid);
        grid.set(at, solid);
      } else {
        const Mask other = brush.mask();
        solid ? mask.draw(kind == 3 ? mask : other, at) : mask.erase(kind == 3 ? mask : other, at);
        for (const Point p : brush.pixels()) grid.set(p + at, solid);
      }
      ASSERT_EQ(mask, grid.mask()) << "round " << round;
      ASSERT_EQ(mask.count(), std::ssize(grid.pixels()));
      const Point offset = oracle::near_offset(random, grid, probe);
      const auto shared = std::ssize(oracle::shared_pixels(grid, probe, offset));
      ASSERT_EQ(overlap_area(mask, probe_mask, offset), shared) << "round " << round;
      ASSERT_EQ(overlaps(probe_mask, mask, -offset), shared > 0) << "round " << round;
    }
  }
}

TEST_P(Edits, TakeNegativeOffsets) {
  Mask dot(1, 1, true);
  dot.erase(Mask(3, 1, true), {-2, 0});
  EXPECT_EQ(dot.count(), 0);
}

TEST_P(Edits, GrowShrinkScaleAndCentroidMatchTheirDefinitions) {
  oracle::Random random(9);
  for (int round = 0; round < 120; ++round) {
    const oracle::Grid grid = oracle::small_grid(random, 70);
    const int r = random.between(0, 4);
    const auto near = [&](Point p, bool solid) {
      for (int i = 0; i < (2 * r + 1) * (2 * r + 1); ++i) {
        const Point d{i % (2 * r + 1) - r, i / (2 * r + 1) - r};
        if (d.x * d.x + d.y * d.y <= r * r && grid.at(p + d) == solid) return true;
      }
      return false;
    };
    ASSERT_EQ(grown(grid.mask(), r), oracle::grid_of(grid.w + 2 * r, grid.h + 2 * r, [&](Point p) {
                                       return near(p - Point{r, r}, true);
                                     }).mask());
    ASSERT_EQ(shrunk(grid.mask(), r),
              oracle::grid_of(grid.w, grid.h, [&](Point p) { return !near(p, false); }).mask());
    const Point size{random.between(0, 150), random.between(0, 150)};
    ASSERT_EQ(
        scaled(grid.mask(), size.x, size.y),
        oracle::grid_of(size.x, size.y, [&](Point p) {
          return grid.at({(2 * p.x + 1) * grid.w / (2 * size.x), (2 * p.y + 1) * grid.h / (2 * size.y)});
        }).mask());
    Vec2 sum;
    for (const Point p : grid.pixels()) sum = {sum.x + p.x + 0.5, sum.y + p.y + 0.5};
    const auto count = static_cast<double>(grid.pixels().size());
    ASSERT_EQ(centroid(grid.mask()),
              count == 0 ? std::nullopt : std::optional(Vec2{sum.x / count, sum.y / count}));
  }
}

TEST(Components, MatchAFloodFill) {
  oracle::Random random(10);
  for (int round = 0; round < 200; ++round) {
    oracle::Grid left = oracle::small_grid(random, 70);
    const bool corners = round % 2 == 0;
    for (const PlacedMask& part :
         components(left.mask(), corners ? Connectivity::edges_and_corners : Connectivity::edges)) {
      std::vector<Point> flooded{left.pixels().at(0)};
      left.set(flooded[0], false);
      for (std::size_t i = 0; i < flooded.size(); ++i) {
        for (int n = 0; n < 9; ++n) {
          const Point next = flooded[i] + Point{n % 3 - 1, n / 3 - 1};
          if (!left.at(next) || (!corners && n % 2 == 0)) continue;
          left.set(next, false);
          flooded.push_back(next);
        }
      }
      std::ranges::sort(flooded, {}, [](Point p) { return std::pair(p.y, p.x); });
      ASSERT_EQ(oracle::pixels_of(part.mask, part.origin), flooded);
      ASSERT_EQ(oracle::bounds_of(flooded),
                (Rect{part.origin.x, part.origin.y, part.mask.width(), part.mask.height()}));
    }
    ASSERT_TRUE(left.pixels().empty());
  }
}

TEST(MaskMemory, StaysWithinTwoBitsAPixelOnSmoothShapes) {
  for (const int side : {256, 257, 300, 1024}) {
    const Mask rings =
        oracle::grid_of(side, side, [&](Point p) {
          return static_cast<int>(std::hypot(p.x - side / 2, p.y - side / 2) * 8 / side) % 2 == 1;
        }).mask();
    EXPECT_LE(rings.memory_bytes() * 8, 2U * side * side) << side;
  }
}

}  // namespace hitlens
