// Two changes to the same hitboxes.
#include "art/hitboxes/hitbox_merge.hpp"

#include "common/fixtures.hpp"

namespace hitlens::app {
namespace {

Shapes box_of_width(double width) { return {{Shape::Kind::rect, {{0, 0}, {width, 1}}}}; }

}  // namespace

TEST(HitboxMerge, ChangesToDifferentFramesAreBothKept) {
  const Hitboxes before{{{"hit", {{"a", box_of_width(1)}, {"b", box_of_width(1)}}}}};
  const Hitboxes ours{{{"hit", {{"a", box_of_width(2)}, {"b", box_of_width(1)}}}}};
  const Hitboxes theirs{{{"hit", {{"a", box_of_width(1)}, {"c", box_of_width(3)}}}}};
  const MergedHitboxes merged = merge_hitboxes(before, ours, theirs);
  EXPECT_TRUE(merged.hitboxes.groups.at("hit") ==
              (HitboxGroup{{"a", box_of_width(2)}, {"c", box_of_width(3)}}));
  EXPECT_TRUE(merged.clashes.empty());
}

TEST(HitboxMerge, TwoChangesToOneFrameClash) {
  const Hitboxes ours{{{"hit", {{"a", box_of_width(2)}}}}};
  const Hitboxes theirs{{{"hit", {{"a", box_of_width(3)}}}}};
  const MergedHitboxes merged = merge_hitboxes({}, ours, theirs);
  EXPECT_TRUE(merged.hitboxes == ours);
  EXPECT_THAT(merged.clashes, testing::ElementsAre("hit"));
}

TEST(HitboxMerge, ADeletedGroupKeepsTheFramesThatTheOtherAdded) {
  const Hitboxes before{{{"hit", {{"a", box_of_width(1)}}}}};
  const Hitboxes theirs{{{"hit", {{"a", box_of_width(1)}, {"b", box_of_width(3)}}}}};
  EXPECT_TRUE(merge_hitboxes(before, {}, theirs).hitboxes.groups.at("hit") ==
              (HitboxGroup{{"b", box_of_width(3)}}));
  EXPECT_TRUE(merge_hitboxes(before, {}, before).hitboxes.groups.empty());
}

}  // namespace hitlens::app
