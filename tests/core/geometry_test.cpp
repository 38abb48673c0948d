#include <gtest/gtest.h>

#include <climits>

#include "core/oracle.hpp"

namespace hitlens {

TEST(Geometry, RectanglesThatShareAnEdgeDoNotIntersect) {
  EXPECT_FALSE(intersects({0, 0, 4, 4}, {4, 0, 4, 4}));
  EXPECT_FALSE(intersects({0, 0, 4, 4}, {0, -4, 4, 4}));
  EXPECT_FALSE(intersects({0, 0, 4, 4}, {1, 1, 0, 2}));
  EXPECT_EQ(intersection({0, 0, 4, 4}, {3, 3, 4, 4}), (Rect{3, 3, 1, 1}));
}

TEST(Geometry, BoxOverlapGivesThePlaceInsideEachBox) {
  const BoxOverlap boxes = box_overlap({10, 20, 40, 30}, {-2, 44, 20, 20}).value();
  EXPECT_EQ(boxes.world, (Rect{10, 44, 8, 6}));
  EXPECT_EQ(boxes.local_a, (Rect{0, 24, 8, 6}));
  EXPECT_EQ(boxes.local_b, (Rect{12, 0, 8, 6}));
  EXPECT_FALSE(box_overlap({0, 0, 1, 1}, {1, 1, 1, 1}));
}

TEST(Geometry, ExtremeCoordinatesDoNotOverflow) {
  EXPECT_FALSE(intersects({INT_MAX, INT_MAX, 9, 9}, {INT_MIN, INT_MIN, 9, 9}));
  EXPECT_EQ(intersection({INT_MAX - 1, 0, 9, 1}, {INT_MAX, 0, 9, 1}), (Rect{INT_MAX, 0, 8, 1}));
  EXPECT_FALSE((Rect{INT_MIN, 0, 5, 5}).contains({INT_MAX, 0}));
}

}  // namespace hitlens
