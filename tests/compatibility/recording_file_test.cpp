// The file in recording-1/files is a recording of version 1. It never changes.
#include "recording/reading.hpp"

namespace hitlens::app {

TEST(Compatibility, ARecordingOfVersionOneOpensWhole) {
  const WholeReading got(source_folder() / "tests/compatibility/recording-1/files/game.jsonl");
  EXPECT_THAT(got.warnings, testing::IsEmpty());
  ASSERT_THAT(got.briefs,
              testing::ElementsAre("0 1:ship@10,20 2:rock@60.5,20",
                                   "1 1:ship@14,20 2:rock@60.5,20r5 miss(1:ship@14,20 2:rock@60.5,20r5)",
                                   "4 1:ship@14,20 2:rock@60.5,20 hit(1:ship@50,20 2:rock@60.5,20) -2",
                                   "5 1:ship@14,20", "2/0 1:wall@0,0"));
  const GameRun& run = *got.ticks[0].run;
  EXPECT_EQ(std::tuple(run.hz, run.alpha_threshold, run.rounding, run.max_step),
            std::tuple(30, 10, Rounding::nearest, 64));
  EXPECT_THAT(run.complete, testing::ElementsAre(testing::Pair("player", "rocks")));
  EXPECT_EQ(got.ticks[0].sprites[0].label(), "hero#1");
  EXPECT_EQ(got.ticks[0].sprites[1].label(), "rocks#2");
  EXPECT_EQ(got.properties(2, 1).shapes, (Shapes{{Shape::Kind::circle, {{4, 4}}, 4}}));
  EXPECT_EQ(got.properties(2, 1).appearance.scale, (Vec2{2, 3}));
  EXPECT_EQ(load_asset(got.properties(0, 1).appearance.asset).frames.at(0).image->w, 8);
  EXPECT_EQ(got.ticks[2].note, "boom");
  EXPECT_EQ(got.ticks[3].camera, (Rect{0, 0, 320, 200}));
  EXPECT_EQ(got.ticks[4].camera, std::nullopt);
}

}  // namespace hitlens::app
