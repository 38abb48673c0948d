#include "collision/run_set.hpp"
#include "common/fixtures.hpp"

namespace hitlens::app {
namespace {

RunSet runs_of(const oracle::Grid& grid) {
  RunSet set({grid.w, grid.h});
  for (const Point p : grid.pixels()) {
    if (grid.at(p - Point{1, 0})) continue;
    int end = p.x;
    while (grid.at({end, p.y})) ++end;
    set.add(p.y, {p.x, end});
  }
  return set;
}

}  // namespace

TEST(RunSet, AgreesWithTryingEveryPairOfPoints) {
  oracle::Random random(21);
  for (int round = 0; round < 150; ++round) {
    const oracle::Grid a = oracle::random_grid(random, random.between(1, 24), round % 10 == 0 ? 70 : 20);
    const oracle::Grid b = oracle::random_grid(random, a.w, a.h);
    const oracle::Grid only_a = oracle::grid_of(a.w, a.h, [&](Point p) { return a.at(p) && !b.at(p); });
    const std::vector<Point> in_b = b.pixels();
    int worst = 0;
    for (const Point p : in_b.empty() ? in_b : only_a.pixels()) {
      int nearest = INT_MAX;
      for (const Point q : in_b)
        nearest = std::min(nearest, (p.x - q.x) * (p.x - q.x) + (p.y - q.y) * (p.y - q.y));
      worst = std::max(worst, nearest);
    }
    const RunSet left = runs_of(a).without(runs_of(b));
    ASSERT_EQ(left.mask(), only_a.mask()) << round;
    ASSERT_EQ(left.count(), std::ssize(only_a.pixels()));
    ASSERT_EQ(left.furthest_from(runs_of(b)), std::sqrt(worst)) << round;
  }
}

}  // namespace hitlens::app
