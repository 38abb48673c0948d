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

}  // namespace hitlens::app
