// An art's layers and numbered images, in the editor.

#include "editor/editing/art_edits.hpp"
#include "art/sequence.hpp"
#include "common/layered_art.hpp"
#include "editor/editor_fixture.hpp"
#include "editor/workspaces/scene/add_art.hpp"

namespace hitlens::app {

TEST_F(Editing, ALayerBecomesTheMaskInOneStepAndThePictureStays) {
  scratch.text("hero.ase", layered_hero());
  open(R"({"asset": "hero.ase"})");
  select(editor, {0});
  collide_by_art_layer(tab(), sprite_at(editor, 0).id, 4);
  settle();
  for (const char* id : {"copy_sprites", "paste_sprites"}) run_action(front(), id);
  settle();
  for (const int place : {0, 1}) {
    EXPECT_EQ(rows_of(*body_at(editor, place).raster->art)[0], "###..");
    EXPECT_EQ(rows_of(*body_at(editor, place).raster->collision)[0], "....#");
  }
  for (const char* id : {"undo", "undo"}) run_action(front(), id);
  EXPECT_FALSE(front().unsaved());
}

TEST_F(Editing, RelinkingDropsLayersThatTheNewArtLacks) {
  open(R"({"asset": "gone.ase", "mask_asset": "gone.ase", "hide_layers": ["shadow", "glow"]})");
  relink(tab(), sprite_at(editor, 0).appearance.asset.path, scratch.text("hero.ase", layered_hero()));
  settle();
  ASSERT_EQ(text_of(body_at(editor, 0).raster->error), "");
  EXPECT_EQ(rows_of(*body_at(editor, 0).raster->collision)[0], ".##..");
}

TEST_F(Editing, NumberedImagesJoinAsOneSprite) {
  drop_files(editor, {scratch.solid("walk_01.png", 2, 2), scratch.solid("walk_02.png", 2, 2),
                      scratch.solid("rock_1.png", 2, 2)});
  settle();
  EXPECT_THAT(editor.prompts.status, HasSubstr("Join Numbered Images"));
  ASSERT_TRUE(run_action(front(), "join_images"));
  editor.answer(0);
  settle();
  EXPECT_THAT(sprite_names(tab().session.scene()), testing::ElementsAre("square", "ring", "walk", "rock_1"));
  EXPECT_TRUE(sprite_at(editor, 2).appearance.asset.sequence);
  run_action(front(), "undo");
  EXPECT_EQ(sprite_count(editor), 5);
}

TEST(NumberedImages, ASequenceIsNamedWithoutItsNumber) {
  EXPECT_EQ(default_name({.path = "/2/walk (07).png", .sequence = true}), "walk");
  EXPECT_EQ(default_name({.path = "/2/01.png", .sequence = true}), "sprite");
  EXPECT_EQ(series_of("/2/walk_01@2x.png"), "/2/walk_@2x.png");
  EXPECT_EQ(series_of("/2/walk@2x.mp4"), std::nullopt);
}

TEST_F(Editing, ASequenceHasASequenceOfMasks) {
  for (const char* name : {"walk_1.png", "walk_2.png"}) scratch.solid(name, 2, 1);
  scratch.png("mask_1.png", image_of({"#."}));
  scratch.png("mask_2.png", image_of({".#"}));
  open(R"({"asset": "walk_1.png", "mask_asset": "mask_1.png", "sequence": true, "frame": 1})");
  ASSERT_EQ(text_of(body_at(editor, 0).raster->error), "");
  EXPECT_EQ(rows_of(*body_at(editor, 0).raster->collision)[0], ".#");
}

}  // namespace hitlens::app
