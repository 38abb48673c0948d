#include "common/driver.hpp"
#include "io/installation.hpp"
#include "ui/ui.hpp"

namespace hitlens::app {

TEST(Window, DragsAnAnimationFromTheAssetPane) {
  Driver w({demo_scene("animation")});
  w.click("asset filter");
  w.type("HOP");
  w.drag(w.place("asset hop"), w.on_canvas({5, 45}));
  ASSERT_EQ(sprite_count(w.editor), 3);
  EXPECT_EQ(sprite_at(w.editor, 2).appearance.animation, "hop");
  EXPECT_TRUE(body_at(w.editor, 2).box.contains({5, 45}));
}

TEST(Window, ScrubsTheStripAndClicksTheMatrix) {
  Driver w({demo_scene("animation")});
  w.click("Timeline");
  w.click("matrix");
  EXPECT_EQ(body_at(w.editor, 0).raster->frame, 2);
  const Area strip = w.app.ui.places.at("strip");
  w.drag(strip.min, {strip.max.x - 2, strip.min.y});
  EXPECT_EQ(w.tab().timeline.time_ms(), 7 * 120);
  w.key(SDLK_SPACE);
  EXPECT_TRUE(w.tab().timeline.playing());
}

TEST(Window, SlicesASheetAndPicksItsKey) {
  Scratch scratch;
  Image sheet(48, 16, rgb(0xFF00FF));
  sheet.at(2, 3) = rgb(0x102030);
  Driver w({scratch.png("sheet.png", sheet)});
  w.click("Edit");
  w.click("menu slice");
  w.click("Cut into a grid");
  w.click("sheet");
  w.click("Apply");
  EXPECT_EQ(body_at(w.editor, 0).raster->source.asset->frames.size(), 3U);
  EXPECT_EQ(body_at(w.editor, 0).mask().count(), 1);
}

TEST(Window, ShowsTheLargestImageInTexturesThatAnyDriverTakes) {
  Scratch scratch;
  Image wide(16384, 600, rgb(0x20C040));
  wide.at(16383, 599) = rgb(0xF01020);
  Driver user({scratch.png("wide.png", wide)});
  const auto shown_at = [&](Vec2 pixel) {
    user.settle();
    const ImVec2 at = user.on_canvas(vec_of(body_at(user.editor, 0).box.origin()) + pixel);
    return user.screenshot().at(static_cast<int>(at.x), static_cast<int>(at.y));
  };
  select(user.editor, {});
  EXPECT_EQ(shown_at({15000, 300}), rgb(0x20C040));
  user.front().view.camera.zoom = 32;
  user.front().view.camera.centre = vec_of(body_at(user.editor, 0).box.origin()) + Vec2{16383, 599};
  EXPECT_EQ(shown_at({16383.5, 599.5}), rgb(0xF01020));
  EXPECT_LE(user.app.ui.textures.largest_side(), 1024) << "the least that OpenGL 3 guarantees";
}

}  // namespace hitlens::app
