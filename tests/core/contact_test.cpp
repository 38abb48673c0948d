#include <tuple>

#include "core/each_kernel.hpp"

namespace hitlens {
namespace {

int squared(Point p) { return p.x * p.x + p.y * p.y; }

/// Tries every move in turn. `hits(offset)` is a test that has its own oracle.
template <class Hits>
Point brute_separation(Hits hits, Point offset, int reach) {
  Point best{reach, reach};
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      if (squared({x, y}) < squared(best) && !hits(offset - Point{x, y})) best = {x, y};
    }
  }
  return best;
}

double pixel_gap(Point d) {
  return std::sqrt(squared({std::max(std::abs(d.x) - 1, 0), std::max(std::abs(d.y) - 1, 0)}));
}

}  // namespace

KERNEL_SUITE(Contact);

TEST_P(Contact, TheSeparationOfSmallMasksIsTheMaps) {
  oracle::Random random(41);
  int hits = 0;
  for (int round = 0; round < 300; ++round) {
    // Up to and just past the largest side that is searched by its rows.
    const auto side = [&] { return random.one_in(3) ? random.between(126, 129) : random.between(1, 80); };
    const auto grid = [&] {
      const int w = side();
      return oracle::random_grid(random, w, side());
    };
    const oracle::Grid a = grid();
    const oracle::Grid b = grid();
    const Mask mask_a = a.mask();
    const Mask mask_b = b.mask();
    const ContactMap map(mask_a, mask_b);
    for (int i = 0; i < 20; ++i) {
      const Point offset = i == 0 ? Point{} : oracle::near_offset(random, a, b);
      hits += map.hits(offset) ? 1 : 0;
      ASSERT_EQ(separation(mask_a, mask_b, offset), map.separation(offset)) << "round " << round;
    }
  }
  EXPECT_GT(hits, 1500);
}

TEST_P(Contact, TheMapAndTheSeparationMatchTryingEveryOffset) {
  oracle::Random random(4);
  for (int round = 0; round < 160; ++round) {
    const bool large = round % 8 == 0;
    const oracle::Grid a = large            ? oracle::random_grid(random, 150, 110)
                           : round % 2 == 0 ? oracle::small_grid(random, 20)
                                            : oracle::random_grid(random);
    const oracle::Grid b = large ? oracle::random_grid(random, 100, 130) : oracle::small_grid(random, 70);
    const Mask mask_a = a.mask();
    const Mask mask_b = b.mask();
    const ContactMap map(mask_a, mask_b);
    ASSERT_EQ(map.region(), (Rect{1 - b.w, 1 - b.h, a.w + b.w - 1, a.h + b.h - 1}));
    std::int64_t hits = 0;
    for (int y = -b.h; y <= a.h; ++y) {
      for (int x = -b.w; x <= a.w; ++x) {
        if (map.hits({x, y}) != overlaps(mask_a, mask_b, {x, y}))
          FAIL() << "round " << round << " at " << Point{x, y};
        hits += map.hits({x, y}) ? 1 : 0;
      }
    }
    ASSERT_EQ(map.count(), hits);
    for (int i = 0; i < 4; ++i) {
      const Point offset = oracle::near_offset(random, a, b);
      const Point expected =
          brute_separation([&](Point at) { return map.hits(at); }, offset, std::min(a.w + b.w, a.h + b.h));
      ASSERT_EQ(separation(mask_a, mask_b, offset), expected) << "round " << round;
      ASSERT_EQ(map.separation(offset), expected) << "round " << round;
    }
  }
}

TEST_P(Contact, PushesOutFromDeepInside) {
  EXPECT_EQ(separation(Mask(2, 2, true), Mask(10, 10, true), {-3, -4}), (Point{-5, 0}));
  EXPECT_EQ(separation(Mask(2, 2, true), Mask(10, 10, true), {-4, -4}), (Point{0, -6}));  // A four-way tie.
  EXPECT_EQ(separation(Mask(32, 32, true), Mask(4096, 4096, true), {-2000, -500}), (Point{0, -532}));
  EXPECT_EQ(ContactMap(Mask(16384, 100, true), Mask(16384, 100, true)).count(), 32767 * 199);
}

TEST_P(Contact, TheGapMatchesEveryPairOfPixels) {
  oracle::Random random(5);
  for (int round = 0; round < 600; ++round) {
    const oracle::Grid a = oracle::small_grid(random, round % 10 == 0 ? 140 : 24);
    const oracle::Grid b = oracle::small_grid(random, round % 10 == 1 ? 140 : 24);
    const Point offset =
        oracle::near_offset(random, a, b) + Point{random.between(-30, 30), random.between(-30, 30)};
    std::optional<double> least;
    const std::vector<Point> in_b = b.pixels();
    for (const Point p : a.pixels()) {
      for (const Point q : in_b) least = std::min(least.value_or(1e9), pixel_gap(q + offset - p));
    }
    const auto found = gap(a.mask(), b.mask(), offset);
    ASSERT_EQ(found.has_value(), least.has_value());
    if (!found) continue;
    ASSERT_EQ(found->distance, *least) << "round " << round;
    ASSERT_TRUE(a.at(found->pixel_a) && b.at(found->pixel_b - offset));
    ASSERT_EQ(pixel_gap(found->pixel_a - found->pixel_b), *least);
  }
  EXPECT_EQ(gap(Mask(1, 1, true), Mask(1, 1, true), {-(1 << 30), 1}).value().distance, (1 << 30) - 1);
}

TEST_P(Contact, TheNormalFollowsTheOverlapsSlope) {
  EXPECT_EQ(contact_normal(Mask(4, 4, true), Mask(40, 9, true), {-9, 4}),
            (Vec2{0, -1}));  // Resting on a floor.
  EXPECT_EQ(contact_normal(Mask(2, 2, true), Mask(10, 10, true), {-3, -4}), (Vec2{-1, 0}));
  EXPECT_FALSE(contact_normal(Mask(4, 4, true), Mask(4, 4, true), {6, 0}));
  oracle::Random random(6);
  for (int round = 0; round < 300; ++round) {
    const oracle::Grid a = oracle::small_grid(random, 40);
    const oracle::Grid b = oracle::small_grid(random, 40);
    const Point offset = oracle::near_offset(random, a, b);
    const auto after = [&](Point move) {
      return static_cast<double>(oracle::shared_pixels(a, b, offset - move).size());
    };
    const Vec2 slope{after({-1, 0}) - after({1, 0}), after({0, -1}) - after({0, 1})};
    if (slope == Vec2{}) continue;
    const Vec2 normal = contact_normal(a.mask(), b.mask(), offset).value();
    ASSERT_NEAR(normal.x, slope.x / std::hypot(slope.x, slope.y), 1e-12);
    ASSERT_NEAR(normal.y, slope.y / std::hypot(slope.x, slope.y), 1e-12);
  }
}

}  // namespace hitlens
