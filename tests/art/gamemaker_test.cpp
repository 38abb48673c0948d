// GameMaker's .yy files, from before and after version 2.3.
#include <fmt/core.h>

#include "art/asset.hpp"
#include "common/fixtures.hpp"
#include "scene/scene_file.hpp"

namespace hitlens::app {
namespace {

/// A sprite of two frames, whose mask's box leaves out the last column.
TestPath gamemaker_sprite(Scratch& scratch, const std::string& keys) {
  fs::create_directories(scratch / "sprites/hero");
  scratch.png("sprites/hero/a.png", image_of({"#2..#", "....."}));
  scratch.png("sprites/hero/b.png", image_of({".....", "..3.#"}));
  return scratch.text("sprites/hero/hero.yy", R"({"width": 5, "height": 2, "bbox_left": 0, "bbox_top": 0,
    "bbox_right": 3, "bbox_bottom": 1, )" + keys + "}");
}

std::string new_yy(int kind, const std::string& sequence = "") {
  return fmt::format(R"("resourceType": "GMSprite", "frames": [{{"name": "a",}}, {{"name": "b",}},],
    "collisionKind": {}, "collisionTolerance": 20, "sequence": {{"xorigin": 2, "yorigin": -1, {}}},)",
                     kind, sequence);
}

std::string old_yy(const std::string& keys) {
  return R"("modelName": "GMSprite", "frames": [{"id": "a"}, {"id": "b"}], "xorig": 1, "yorig": 2, )" + keys;
}

std::vector<std::string> collider_rows(const Frame& frame) {
  std::vector<std::string> rows(frame.image->h, std::string(frame.image->w, '.'));
  for (int y = 0; y < frame.image->h; ++y) {
    for (int x = 0; x < frame.image->w; ++x) {
      for (const OwnCollider& collider : frame.colliders)
        rows[y][x] = collider.shape.contains(centre_of(Point{x, y})) ? '#' : rows[y][x];
    }
  }
  return rows;
}

}  // namespace

TEST(GameMaker, EachKindOfMaskIsACollider) {
  Scratch scratch;
  using Rows = std::vector<std::string>;
  const auto second = [&](const std::string& keys) {
    return load_asset({gamemaker_sprite(scratch, keys)}).frames.at(1);
  };
  EXPECT_EQ(collider_rows(second(new_yy(0))),
            (Rows{"#....", "..#.."}));  // Alpha 20 is not above the tolerance.
  EXPECT_EQ(collider_rows(second(new_yy(4))), (Rows{".....", "..#.."}));
  EXPECT_EQ(collider_rows(second(old_yy(R"("colkind": 0, "coltolerance": 0, "sepmasks": false)"))),
            (Rows{"##...", "..#.."}));
  EXPECT_EQ(collider_rows(second(old_yy(R"("colkind": 0, "coltolerance": 30, "sepmasks": true)"))),
            (Rows{".....", "....."}));
  for (const int kind : {1, 5})
    EXPECT_EQ(second(new_yy(kind)).colliders.at(0).shape, Shape::of({0, 0, 4, 2}));
  EXPECT_NEAR(signed_area(second(new_yy(2)).colliders.at(0).shape.points), 6.28, 0.02);
  EXPECT_EQ(second(new_yy(3)).colliders.at(0).shape.points, (Ring{{2, 0}, {4, 1}, {2, 2}, {0, 1}}));
  EXPECT_EQ(second(new_yy(1)).colliders.at(0).group, "mask");
  EXPECT_EQ(second(new_yy(1)).pivot, (Vec2{2, -1}));
  EXPECT_EQ(second(old_yy(R"("colkind": 1)")).pivot, (Vec2{1, 2}));
}

TEST(GameMaker, AFrameStretchedOnTheTimelineLastsLonger) {
  Scratch scratch;
  const auto load = [&](const std::string& keys) { return load_asset({gamemaker_sprite(scratch, keys)}); };
  const Asset stretched = load(new_yy(1, R"("playbackSpeed": 10.0, "tracks": [{"keyframes": {"Keyframes": [
    {"Length": 2.5, "Channels": {"0": {"Id": {"name": "b"}}}}]}}])"));
  EXPECT_EQ(stretched.frames[0].duration_ms, 100);
  EXPECT_EQ(stretched.frames[1].duration_ms, 250);
  EXPECT_EQ(stretched.animation("hero").frames, (std::vector{0, 1}));
  EXPECT_TRUE(load(new_yy(1, R"("playbackSpeed": 0)")).animations.empty());
}

TEST(GameMaker, ASpeedInStepsFollowsTheGamesSpeed) {
  Scratch scratch;
  const auto load = [&](const std::string& keys) { return load_asset({gamemaker_sprite(scratch, keys)}); };
  const std::string by_step = R"("playbackSpeed": 0.5, "playbackSpeedType": 1)";
  EXPECT_EQ(load(new_yy(1, by_step)).frames[0].duration_ms, 33);
  EXPECT_EQ(load(old_yy(by_step)).frames[0].duration_ms, 67);
  fs::create_directories(scratch / "options/main");
  scratch.text("options/main/options_main.yy", R"({"option_game_speed": 20,})");
  EXPECT_EQ(load(new_yy(1, by_step)).frames[0].duration_ms, 100);
}

TEST(GameMaker, AMissingImageLeavesAnEmptyFrame) {
  Scratch scratch;
  const TestPath file = gamemaker_sprite(scratch, new_yy(0));
  fs::remove(scratch / "sprites/hero/a.png");
  const Asset asset = load_asset({file});
  EXPECT_EQ(*asset.frames.at(0).image, Image(5, 2));
  EXPECT_THAT(texts_of(asset.warnings), testing::ElementsAre(HasSubstr("frame \"a\": its image is missing")));
  fs::remove(scratch / "sprites/hero/b.png");
  EXPECT_THAT(error_of([&] { load_asset({file}); }), HasSubstr("its image \"a.png\" is missing"));
}

TEST(GameMaker, FaultsAreNamed) {
  Scratch scratch;
  const auto error = [&](const TestPath& file) { return error_of([&] { load_asset({file}); }); };
  EXPECT_THAT(error(gamemaker_sprite(scratch, new_yy(9))),
              HasSubstr("collisionKind: must be within the limits 0 to 5"));
  EXPECT_THAT(error(gamemaker_sprite(scratch, new_yy(1) + R"("type": 2)")), HasSubstr("Spine"));
  const TestPath object = scratch.text("obj.yy", R"({"resourceType": "GMObject",})");
  EXPECT_THAT(error(object), HasSubstr("holds no sprite: it is a resource of the type \"GMObject\""));
  EXPECT_FALSE(is_scene_file(object));
  EXPECT_THAT(error(scratch.text("big.yy", R"({"width": 16384, "height": 16384, "bbox_left": 0, "bbox_top": 0,
    "bbox_right": 3, "bbox_bottom": 1, )" + new_yy(1) +
                                               "}")),
              HasSubstr("limit"));
}

}  // namespace hitlens::app
