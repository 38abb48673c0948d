#include "recording/rules/recorded_pixels.hpp"

#include "common/fixtures.hpp"

namespace hitlens::app {
namespace {

Appearance new_embedded_picture() {
  Appearance appearance;
  appearance.asset.path = "game.jsonl: line 2";
  appearance.asset.embedded =
      std::make_shared<EmbeddedImage>(EmbeddedImage{"dot", [] { return encode_png(image_of({"##"})); }});
  return appearance;
}

}  // namespace

TEST(RecordedPixels, PicturesThatNoSpriteHasAreForgotten) {
  SpritePixelsMaker maker(0);
  Appearance shown = new_embedded_picture();
  const auto held = maker.make(shown);
  const std::weak_ptr<const Image> dropped = maker.make(new_embedded_picture())->raster()->art;
  ASSERT_FALSE(dropped.expired());
  maker.make(new_embedded_picture());
  EXPECT_TRUE(dropped.expired());
  shown.rotation = 30;
  EXPECT_EQ(maker.make(shown)->masks(), held->masks());
}

TEST(RecordedPixels, EmbeddedArtHasNoHitboxFile) {
  Appearance appearance = new_embedded_picture();
  appearance.collider = "hurt";
  EXPECT_THAT(text_of(SpritePixelsMaker().make(appearance)->error()),
              HasSubstr("embedded art does not have"));
}

TEST(RecordedPixels, ATurnedSpriteTunnelsWhenItsSweepDoes) {
  oracle::Random random(1);
  SpritePixelsMaker maker;
  const auto turned = [&](const char* name) {
    Appearance look;
    look.asset.path = (source_folder() / "assets/sprites" / name).string();
    look.rotation = random.between(1, 359);
    return maker.make(look);
  };
  std::set<bool> answers;
  for (int i = 0; i < 500; ++i) {
    const auto mover = turned("sword.png");
    const auto still = turned("ring.png");
    const Point offset{random.between(-20, 200), random.between(-40, 40)};
    const Point move{random.between(0, 250), random.between(-40, 40)};
    const bool tunnels = mover->tunnels(*still, offset, move);
    const std::optional<Sweep> path = mover->swept(*still, offset, move);
    EXPECT_EQ(tunnels, path && path->tunnels) << "case " << i;
    answers.insert(tunnels);
  }
  EXPECT_EQ(answers.size(), 2);
}

}  // namespace hitlens::app
