// Polygons with many corners, of which each query sees only the near stretch.
#include <numbers>

#include "art/hitboxes/shape.hpp"
#include "common/growing_files.hpp"
#include "level/edge_index.hpp"
#include "level/level_fixture.hpp"

namespace hitlens::app {
namespace {

/// A band 20 px wide that winds ten times around the origin, so that shortcuts across it cross each other.
Ring spiral_band() {
  Ring ring;
  for (int i = 0; i < 2000; ++i) {
    const double turns = (i < 1000 ? i : 1999 - i) / 100.0;
    const double angle = 2 * std::numbers::pi * turns;
    ring.push_back(Vec2{std::cos(angle), std::sin(angle)} * (40 * turns + (i < 1000 ? 50 : 30)));
  }
  return ring;
}

/// Ground at y = 200 that zigzags by 4 px every 16 px, from x = 0 to 3200.
Ring zigzag_ground() {
  Ring ring;
  for (int i = 0; i <= 200; ++i) ring.push_back({16.0 * i, 200.0 + 4 * (i % 2)});
  ring.insert(ring.end(), {{3200, 480}, {0, 480}});
  return ring;
}

}  // namespace

TEST(EdgeIndex, TheNearPartHasTheSamePixelsAsTheWhole) {
  std::mt19937 random(3);
  const auto any = [&](int most) { return static_cast<int>(random() % most); };
  Ring tangle(300);
  for (Vec2& point : tangle) point = {any(1800) / 2.0 - 450, any(1800) / 2.0 - 450};
  const Shape with_hole{.points = Shape::of({-470, -470, 940, 940}).outline(), .holes{spiral_band()}};
  for (const Shape& shape : {Shape{.points = spiral_band()}, Shape{.points = tangle}, with_hole}) {
    const EdgeIndex index({shape});
    for (int i = 0; i < 200; ++i) {
      const Rect area{any(1000) - 500, any(1000) - 500, 1 + any(60), 1 + any(60)};
      ASSERT_EQ(rasterize_within(index.around(area), area), rasterize_within({shape}, area)) << i;
    }
  }
}

TEST(EdgeIndex, TheNearPartStaysSmallHoweverLongTheGroundIs) {
  const EdgeIndex index({Shape{.points = hills(100'000)}});
  // 64 corners lie in the area.
  EXPECT_THAT(vertex_count(index.around({400'000, 0, 512, 512})), AllOf(testing::Ge(64U), testing::Lt(200U)));
}

TEST_F(Levels, ALipIsFoundFarAlongALongOutline) {
  Ring ground = zigzag_ground();
  ground.insert(ground.begin() + 151, {{2408, 200}, {2408, 201.5}, {2414, 201.5}});
  for (const int tile_row : {-1, 20}) {
    const Json found = findings(write_object_map(scratch, 200, polygon_object(ground), tile_row),
                                {"--disable", "invisible-wall"});
    ASSERT_EQ(found.size(), 1U) << found;
    EXPECT_THAT(found[0]["message"].get<std::string>(), HasSubstr("a lip of 1.5 px"));
    EXPECT_EQ(found[0]["at"]["x"], 2408);
  }
}

TEST_F(Levels, ACrackBetweenTwoLongOutlinesIsFound) {
  Ring roof = zigzag_ground();
  for (Vec2& point : roof) point.y = point.y == 480 ? 0 : point.y - 0.5;
  const Json found =
      findings(write_object_map(scratch, 200, polygon_object(zigzag_ground()) + polygon_object(roof)));
  ASSERT_EQ(found.size(), 1U) << found;
  // Half a pixel upwards is a little less across a slope of 1 in 4.
  EXPECT_EQ(found[0]["rule"], "crack");
  EXPECT_NEAR(found[0]["size"].get<double>(), 0.485, 0.01);
}

TEST_F(Levels, ShortcutsThatCrossMakeNoSeam) {
  Shape band{.points = spiral_band()};
  band.move({500, 500});
  EXPECT_EQ(findings(write_object_map(scratch, 64, polygon_object(band.points), 29),
                     {"--disable", "invisible-wall"})
                .size(),
            0U);
}

}  // namespace hitlens::app
