#include "collision/reach.hpp"

#include <random>

#include "common/fixtures.hpp"

namespace hitlens::app {
namespace {

/// A few frames of scattered pixels with their own durations, some of them empty, placed in any way.
Body scattered_body(std::mt19937& random) {
  const auto between = [&](int low, int high) { return low + static_cast<int>(random() % (high - low + 1)); };
  Asset asset;
  for (int frame = between(1, 4); frame > 0; --frame) {
    Image image(between(1, 70), between(1, 8));
    for (int dots = between(0, 12); dots > 0; --dots)
      image.at(between(0, image.w - 1), between(0, image.h - 1)) = rgb(0xFFFFFF);
    asset.frames.push_back({"", std::make_shared<const Image>(std::move(image)), between(1, 5)});
  }
  RasterSource source;
  source.asset = std::make_shared<const Asset>(std::move(asset));
  source.appearance.pivot = {Pivot::Kind::point, vec_of({between(-5, 20), between(0, 3)})};
  source.appearance.flip_x = between(0, 1) == 1;
  source.appearance.scale.x = between(0, 3) == 0 ? -1.5 : 1;
  source.appearance.rotation = between(0, 3) == 0 ? 10 : 0;
  Body body;
  body.at = {between(-15, 15), between(-2, 2)};
  return showing(body, make_raster(std::move(source)));
}

}  // namespace

TEST(Reach, IsWhatTryingEveryDistanceAtEveryMomentFinds) {
  std::mt19937 random(13);
  std::map<int, int> connecting_by_side;
  int missed_within_reach = 0;
  for (int round = 0; round < 150; ++round) {
    Progress progress;
    const Body a = scattered_body(random);
    const Body b = scattered_body(random);
    const AnimationRasters frames_a = rasters_of(*a.raster, progress);
    const AnimationRasters frames_b = rasters_of(*b.raster, progress);
    const Reach found = measure_reach(a, frames_a, b, frames_b, progress);
    ASSERT_EQ(a.at.x + found.side * found.distance, b.at.x);

    std::vector<StepReach> tried(frames_a.playlist.frames.size());
    std::optional<std::size_t> first;
    for (std::int64_t time = 0; time < frames_a.playlist.length_ms(); ++time) {
      const std::size_t step = frames_a.playlist.step_at(time);
      const Body striker = showing(a, frames_a.rasters.at(frames_a.playlist.frame_at(time)));
      const Body target = showing(b, frames_b.rasters.at(frames_b.playlist.frame_at(time)));
      tried[step].active = striker.mask().count() > 0;
      for (int distance = -250; distance <= 250; ++distance) {
        const Point by{found.side * (distance - found.distance), 0};
        if (!overlaps(striker, target.moved(by))) continue;
        tried[step].reach = std::max(tried[step].reach, std::optional(distance));
        if (distance != found.distance) continue;
        tried[step].connects_ms = tried[step].connects_ms.value_or(time);
        first = first.value_or(step);
      }
    }
    ASSERT_EQ(found.steps.size(), tried.size());
    for (std::size_t step = 0; step < tried.size(); ++step) {
      EXPECT_EQ(found.steps[step].active, tried[step].active) << round;
      EXPECT_EQ(found.steps[step].reach, tried[step].reach) << round;
      EXPECT_EQ(found.steps[step].connects_ms, tried[step].connects_ms) << round;
      if (tried[step].reach > found.distance && !tried[step].connects_ms) ++missed_within_reach;
    }
    EXPECT_EQ(found.first_connecting, first) << round;
    if (first) ++connecting_by_side[found.side];
  }
  EXPECT_EQ(connecting_by_side.size(), 2U);
  EXPECT_GT(missed_within_reach, 10);
}

}  // namespace hitlens::app
