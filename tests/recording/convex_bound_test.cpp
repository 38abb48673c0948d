// The quick answers about turned sprites, against placing them.
#include "recording/rules/convex_bound.hpp"

#include <cmath>

#include "common/fixtures.hpp"

namespace hitlens::app {
namespace {

/// With flips, uneven scales, and the angles at which pixel centres fall on edges.
Transform any_transform_of(const Mask& frame, oracle::Random& random) {
  const auto factor = [&] {
    return (random.one_in(2) ? 1 : random.between(30, 200) / 100.0) * (random.one_in(4) ? -1 : 1);
  };
  return {.pivot{random.between(-10, 2 * frame.width()) / 2.0, random.between(-10, 2 * frame.height()) / 2.0},
          .flip_x = random.one_in(3),
          .flip_y = random.one_in(3),
          .scale{factor(), factor()},
          .rotation =
              random.one_in(3) ? 15.0 * random.between(-48, 48) : random.between(-720'000, 720'000) / 1e3};
}

Mask any_frame_with_a_pixel(oracle::Random& random) {
  Mask frame = oracle::small_grid(random, 30).mask();
  frame.set({0, 0}, frame.count() == 0 || frame.get({0, 0}));
  return frame;
}

struct BoundedSubject {
  explicit BoundedSubject(oracle::Random& random)
      : frame(any_frame_with_a_pixel(random)),
        transform(any_transform_of(frame, random)),
        bound(frame),
        rough(RoughPlacement::of({frame.width(), frame.height()}, transform).value()),
        placed(place(frame, transform)) {}

  Mask frame;
  Transform transform;
  ConvexBound bound;
  RoughPlacement rough;
  PlacedMask placed;
};

}  // namespace

TEST(RoughPlacement, ItsBoxIsPlacements) {
  oracle::Random random(1);
  const Mask frame(52, 41);
  int answers = 0;
  for (int round = 0; round < 5000; ++round) {
    const Transform transform = any_transform_of(frame, random);
    const std::optional<Rect> box = RoughPlacement::of({52, 41}, transform).value().box();
    if (!box) continue;
    ++answers;
    ASSERT_EQ(*box, Placement(52, 41, transform).box()) << "round " << round;
  }
  EXPECT_GT(answers, 4000);
}

TEST(RoughPlacement, LeavesExtremeTransformsToPlacement) {
  for (const Transform& extreme :
       {Transform{.scale{0, 1}}, Transform{.scale{1, 1e-9}}, Transform{.scale{4097, 1}},
        Transform{.pivot{1e8, 0}}, Transform{.pivot{NAN, 0}}, Transform{.rotation = 1e15}})
    EXPECT_FALSE(RoughPlacement::of({4, 4}, extreme));
}

TEST(ConvexBound, AnObviousAnswerIsThatOfThePlacedMasks) {
  oracle::Random random(2);
  int misses = 0;
  int hits = 0;
  for (int round = 0; round < 500; ++round) {
    const BoundedSubject a(random);
    const BoundedSubject b(random);
    for (int i = 0; i < 100; ++i) {
      const Point corners{random.between(-b.placed.mask.width(), a.placed.mask.width()),
                          random.between(-b.placed.mask.height(), a.placed.mask.height())};
      const std::optional<bool> obvious =
          obvious_overlap({a.frame, a.bound, a.rough}, {b.frame, b.bound, b.rough},
                          corners + a.placed.origin - b.placed.origin);
      if (!obvious) continue;
      ++(*obvious ? hits : misses);
      ASSERT_EQ(*obvious, overlaps(a.placed.mask, b.placed.mask, corners)) << "round " << round;
    }
  }
  EXPECT_GT(hits, 3000);
  EXPECT_GT(misses, 15'000);
}

}  // namespace hitlens::app
