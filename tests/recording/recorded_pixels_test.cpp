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

TEST(RecordedPixels, ATurnedSpritesMaskAndTestsAreThoseOfItsRaster) {
  oracle::Random random(2);
  SpritePixelsMaker maker;
  const auto look_of = [&](const char* name) {
    Appearance look;
    look.asset.path = (source_folder() / "assets/sprites" / name).string();
    look.pivot.kind = Pivot::Kind::center;
    look.flip_x = random.one_in(3);
    look.rotation = random.one_in(4) ? 0 : random.between(1, 3599) / 10.0;
    return look;
  };
  std::set<bool> answers;
  for (int i = 0; i < 300; ++i) {
    const Appearance rock = look_of("rock.png");
    const Appearance sword = look_of("sword.png");
    const Point offset{random.between(-45, 45), random.between(-45, 45)};
    const Body placed_rock = body_at(maker.make(rock)->raster(), {});
    const bool hit = overlaps(placed_rock, body_at(maker.make(sword)->raster(), offset));
    const auto pixels = maker.make(rock);
    EXPECT_EQ(pixels->touches(*maker.make(sword), offset), hit) << "case " << i;
    EXPECT_EQ(pixels->mask(), placed_rock.mask()) << "case " << i;
    EXPECT_EQ(pixels->mask_origin(), placed_rock.box.origin()) << "case " << i;
    answers.insert(hit);
  }
  EXPECT_EQ(answers.size(), 2);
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
