// The art's layers and numbered images in the Sprite pane, used through injected events.

#include "common/driver.hpp"
#include "common/layered_art.hpp"

namespace hitlens::app {

TEST(Window, ArtLayersAreTickedAndEachTickIsOneStep) {
  Scratch scratch;
  scratch.text("hero.ase", layered_art({{"shadow"}, {"body"}, {"hit", 0, false, false}}));
  Driver w({scratch.scene(R"({"asset": "hero.ase"})")});
  const auto seen_and_solid = [&] {
    const SpriteRaster& raster = *body_at(w.editor, 0).raster;
    return rows_of(*raster.art)[0] + " " + rows_of(*raster.collision)[0];
  };
  w.click("sprite 0");
  w.click("Art layers");
  w.click("art layer shadow");
  EXPECT_EQ(seen_and_solid(), ".#. .#.");
  w.click("Keep the picture whole");
  EXPECT_EQ(seen_and_solid(), "##. .#.");
  w.click("mask layer hit");
  EXPECT_EQ(seen_and_solid(), "##. ..#");
  w.click("As in the file");
  EXPECT_EQ(seen_and_solid(), "##. ##.");
  w.key(SDLK_ESCAPE);
  w.key(SDLK_z, KMOD_CTRL);
  EXPECT_EQ(seen_and_solid(), "##. ..#");
}

TEST(Window, TheSpritePaneOffersTheGridThatShapesWereSavedOn) {
  Scratch scratch;
  cli({"shapes", scratch.solid("strip.png", 12, 4), "--grid", "4x4", "--to", "hitboxes", "--group", "hurt"});
  Driver w({scratch.scene(R"({"asset": "strip.png"})")});
  w.click("sprite 0");
  w.click("Cut into 4 x 4");
  EXPECT_EQ(sprite_at(w.editor, 0).appearance.asset.grid, (Grid{4, 4}));
}

TEST(Window, ANumberedImageCanBecomeASequence) {
  Scratch scratch;
  scratch.solid("walk_1.png", 2, 2);
  Driver w({scratch.scene(R"({"asset": "walk_1.png"})")});
  w.click("sprite 0");
  w.click("Numbered images");
  EXPECT_TRUE(sprite_at(w.editor, 0).appearance.asset.sequence);
}

}  // namespace hitlens::app
