// Numbered images as one animation.
#include <thread>

#include "art/asset.hpp"
#include "common/fixtures.hpp"

namespace hitlens::app {
namespace {

AssetRef as_sequence(const TestPath& file) {
  AssetRef ref{file};
  ref.sequence = true;
  return ref;
}

std::vector<std::string> sequence_frames(const TestPath& file) {
  std::vector<std::string> names;
  for (const Frame& frame : load_asset(as_sequence(file)).frames) names.push_back(frame.name);
  return names;
}

}  // namespace

TEST(Sequence, AnyMemberGivesAllInTheOrderOfTheirNumbers) {
  Scratch scratch;
  for (const char* name : {"walk_10.png", "walk_9.png", "Walk_011.PNG", "walk_8@2x.png", "walk_9@2x.png",
                           "run_9.png", "walk_left_1.png", "walk.png", "jump (2).png", "jump (1).png"})
    scratch.solid(name, 2, 2);
  scratch.text("walk_9.png.meta", "");
  using testing::ElementsAre;
  EXPECT_THAT(sequence_frames(scratch / "walk_10.png"), ElementsAre("walk_9", "walk_10", "Walk_011"));
  EXPECT_THAT(sequence_frames(scratch / "walk_9@2x.png"), ElementsAre("walk_8@2x", "walk_9@2x"));
  EXPECT_THAT(sequence_frames(scratch / "run_9.png"), ElementsAre("run_9"));
  EXPECT_THAT(sequence_frames(scratch / "walk.png"), ElementsAre("walk"));
  const Asset jump = load_asset(as_sequence(scratch / "jump (2).png"));
  EXPECT_EQ(jump.animation("jump").frames, (std::vector{0, 1}));
  EXPECT_THAT(jump.files, ElementsAre(scratch / "jump (2).png", scratch / "jump (1).png"));
  EXPECT_THAT(jump.warnings, testing::IsEmpty());
  EXPECT_EQ(load_asset({scratch / "walk_10.png"}).frames.size(), 1U);
}

TEST(Sequence, FramesKeepTheirOwnSizes) {
  Scratch scratch;
  scratch.solid("a3.png", 4, 5);
  const Asset asset = load_asset(as_sequence(scratch.solid("a0.png", 2, 3)));
  EXPECT_EQ(asset.frames.at(1).image->rect(), (Rect{0, 0, 4, 5}));
}

TEST(Sequence, AGapInTheNumbersIsNamed) {
  Scratch scratch;
  scratch.solid("a3.png", 4, 5);
  const Asset asset = load_asset(as_sequence(scratch.solid("a0.png", 2, 3)));
  EXPECT_THAT(texts_of(asset.warnings),
              testing::ElementsAre(AllOf(HasSubstr("gap"), HasSubstr("\"a3.png\""))));
}

TEST(Sequence, ADamagedMemberIsNamed) {
  Scratch scratch;
  scratch.solid("a0.png", 2, 3);
  scratch.text("a1.png", "\x89PNG");
  EXPECT_THAT(error_of([&] { load_asset(as_sequence(scratch / "a0.png")); }), HasSubstr("a1.png: "));
}

TEST(Sequence, AnAddedFrameShowsInTheTrail) {
  Scratch scratch;
  const AssetRef ref = as_sequence(scratch.solid("a1.png", 2, 2));
#ifdef _WIN32  // MinGW cannot set a folder's time.
  std::this_thread::sleep_for(std::chrono::milliseconds(1100));
#else
  fs::last_write_time(scratch / "", fs::file_time_type::clock::now() - std::chrono::hours(1));
#endif
  Progress progress;
  FileTrail trail;
  EXPECT_EQ(load_asset(ref, progress, trail).frames.size(), 1U);
  const auto changed = [](const auto& seen) { return stamp_of(seen.first) != seen.second; };
  EXPECT_FALSE(std::ranges::any_of(trail, changed));
  scratch.solid("a2.png", 2, 2);
  EXPECT_TRUE(std::ranges::any_of(trail, changed));
  EXPECT_EQ(load_asset(ref).frames.size(), 2U);
}

}  // namespace hitlens::app
