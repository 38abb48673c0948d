// Unity's .meta files.
#include <fmt/core.h>

#include "art/asset.hpp"
#include "common/fixtures.hpp"

namespace hitlens::app {
namespace {

/// A sheet of 6 x 4 and its .meta, whose importer has these lines.
TestPath unity_sheet(Scratch& scratch, const std::string& settings) {
  scratch.png("hero.png", image_of({"#.....", "......", "...##.", "...#.."}));
  return scratch.text("hero.png.meta", "fileFormatVersion: 2\nguid: 1f\nTextureImporter:\n" + settings);
}

std::string unity_sprites(const std::string& list) {
  return "  spriteMode: 2\n  textureType: 8\n  spriteSheet:\n    sprites:\n" + list;
}

}  // namespace

TEST(Unity, YCountsUpwards) {
  Scratch scratch;
  const Asset asset = load_asset({unity_sheet(scratch, unity_sprites(R"(
    - name: low
      rect: {x: 3, y: 0, width: 3, height: 2}
      alignment: 9
      pivot: {x: 1, y: 0.25}
      physicsShape:
      - - {x: -1.5, y: 1}
        - {x: 1.5, y: 1}
        - {x: 0, y: -1}
    - name: 007
      rect: {x: 0, y: 2, width: 2, height: 2}
)"))});
  ASSERT_EQ(asset.frames.size(), 2U);
  EXPECT_EQ(rows_of(*asset.frames[0].image), (std::vector<std::string>{"##.", "#.."}));
  EXPECT_EQ(asset.frames[0].pivot, (Vec2{3, 1.5}));
  EXPECT_EQ(asset.frames[0].colliders.at(0).group, "physicsShape");
  EXPECT_EQ(asset.frames[0].colliders.at(0).shape.points, (Ring{{0, 0}, {3, 0}, {1.5, 2}}));
  EXPECT_EQ(asset.frames[1].name, "007");
  EXPECT_EQ(rows_of(*asset.frames[1].image), (std::vector<std::string>{"#.", ".."}));
  EXPECT_EQ(asset.files.size(), 2U);
  EXPECT_THAT(asset.warnings, testing::IsEmpty());
  // The image itself stays one frame.
  const Asset plain = load_asset({scratch / "hero.png"});
  EXPECT_EQ(plain.frames.size(), 1U);
  EXPECT_FALSE(plain.frames[0].pivot);
}

TEST(Unity, ASingleSpriteIgnoresStaleSettings) {
  Scratch scratch;
  const Vec2 pivots[] = {{3, 2}, {0, 0}, {3, 0}, {6, 0}, {0, 2}, {6, 2}, {0, 4}, {3, 4}, {6, 4}, {1.5, 1}};
  for (int alignment = 0; alignment < 10; ++alignment) {
    const Asset asset = load_asset({unity_sheet(scratch, fmt::format(R"(  spriteMode: 1
  alignment: {}
  spritePivot: {{x: .25, y: .75}}
  spriteSheet:
    sprites:
    - name: stale
      rect: {{x: 0, y: 0, width: 1, height: 1}}
)",
                                                                     alignment))});
    ASSERT_EQ(asset.frames.size(), 1U);
    EXPECT_EQ(asset.frames[0].name, "hero");
    EXPECT_EQ(asset.frames[0].pivot, pivots[alignment]) << alignment;
  }
}

TEST(Unity, AFractionalRectangleKeepsItsPivotOnTheImage) {
  Scratch scratch;
  const Frame frame =
      load_asset({unity_sheet(scratch, unity_sprites("    - rect: {x: 2.75, y: 0, width: 3, height: 2}\n"))})
          .frames[0];
  EXPECT_EQ(rows_of(*frame.image), (std::vector<std::string>{"##.", "#.."}));
  EXPECT_EQ(frame.pivot, (Vec2{1.25, 1}));
}

TEST(Unity, AnOutlineInsideAnotherIsAHole) {
  Scratch scratch;
  std::string settings = "  spriteMode: 1\n  spriteSheet:\n    physicsShape:\n";
  for (const double r : {1.0, 2.0, 0.5})
    settings += fmt::format(
        "    - [{{x: -{0}, y: -{0}}}, {{x: {0}, y: -{0}}}, {{x: {0}, y: {0}}}, {{x: -{0}, y: {0}}}]\n", r);
  const auto colliders = load_asset({unity_sheet(scratch, settings)}).frames[0].colliders;
  ASSERT_EQ(colliders.size(), 2U);
  EXPECT_TRUE(colliders[0].shape.contains({4.5, 2}));
  EXPECT_FALSE(colliders[0].shape.contains({3.75, 2}));
  EXPECT_TRUE(colliders[1].shape.contains({3, 2}));
}

TEST(Unity, OneBadSpriteIsLeftOutWithAWarning) {
  Scratch scratch;
  const std::string outside = "    - {name: far, rect: {x: 5, y: 0, width: 2, height: 2}}\n";
  const Asset asset = load_asset({unity_sheet(
      scratch, unity_sprites(outside + "    - {name: good, rect: {x: 0, y: 0, width: 2, height: 2}}\n"))});
  EXPECT_EQ(asset.frames.size(), 1U);
  const std::string fault =
      (scratch / "hero.png.meta").string() +
      ": TextureImporter.spriteSheet.sprites[0].rect: the sprite \"far\" is empty or reaches "
      "outside its image, which is 6 x 4";
  EXPECT_THAT(texts_of(asset.warnings), testing::ElementsAre(fault + ": it is left out"));
  EXPECT_EQ(error_of([&] { load_asset({unity_sheet(scratch, unity_sprites(outside))}); }), fault);
}

TEST(Unity, FaultsAreNamed) {
  Scratch scratch;
  const auto error = [&](const std::string& settings) {
    return error_of([&] { load_asset({unity_sheet(scratch, settings)}); });
  };
  EXPECT_THAT(error("  spriteMode: 1\n  textureType: 0\n"), HasSubstr("holds no sprite"));
  EXPECT_THAT(error("  spriteMode: one\n"), HasSubstr("TextureImporter.spriteMode: must be a number"));
  EXPECT_THAT(error("  spriteMode: 1\n  a: b: c\n"), AllOf(HasSubstr("line 5"), HasSubstr("not valid YAML")));
  EXPECT_THAT(error("  a: &x [1]\n  b: *x\n"), HasSubstr("line 5, column 6: this is a YAML alias"));
  EXPECT_THAT(error("  a: " + std::string(100, '[') + std::string(100, ']')), HasSubstr("limit of 64"));
  const TestPath meta = unity_sheet(scratch, "  spriteMode: 1\n");
  fs::remove(scratch / "hero.png");
  EXPECT_THAT(error_of([&] { load_asset({meta}); }), HasSubstr("its image \"hero.png\" is missing"));
}

}  // namespace hitlens::app
