// Large Godot projects and scenes: what is read, held and listed grows in step with them.
#include <set>
#include <thread>

#include "art/formats/godot/godot_search.hpp"
#include "collision/asset_cache.hpp"
#include "common/growing_files.hpp"

namespace hitlens::app {
namespace {

std::size_t distinct_pictures(const Asset& asset) {
  std::set<const Image*> pictures;
  for (const Frame& frame : asset.frames) pictures.insert(frame.image.get());
  return pictures.size();
}

/// Moves an image with its .import file, as Godot does.
void move_imported(const Scratch& scratch, const std::string& from, const std::string& to) {
  fs::rename(scratch / from, scratch / to);
  fs::rename(scratch / (from + ".import"), scratch / (to + ".import"));
}

}  // namespace

TEST(GodotUids, AProjectIsNotReadAgainForEachScene) {
  for (const bool imported : {true, false}) {
    for (const char* command : {"lint", "inspect", "shapes"}) {
      const Scratch scratch;
      const TestPath project = write_moved_project(scratch, 100, imported);
      const std::size_t before = godot_uids_read();
      const CliResult result = cli({command, project});
      EXPECT_EQ(result.status, imported ? 0 : 2) << command << result.err;
      // A reading for each scene would be 10,000 files or more.
      EXPECT_LT(godot_uids_read() - before, 2000U) << command;
    }
  }
}

TEST(GodotUids, ArtThatMovesAgainIsFoundAgain) {
  const Scratch scratch;
  write_moved_project(scratch, 2);
  EXPECT_EQ(load_asset({scratch / "s/e1.tscn"}).files.back().filename(), "new1.png");
  move_imported(scratch, "art/new1.png", "later.png");
  EXPECT_EQ(load_asset({scratch / "s/e1.tscn"}).files.back().filename(), "later.png");
}

TEST(GodotUids, AMovedSceneIsFoundByTheUidInItsFirstLine) {
  const Scratch scratch;
  write_moved_project(scratch, 1);
  write_quickly(scratch, "base.tscn", R"gd([gd_scene format=3 uid="uid://base"]
[ext_resource type="Texture2D" path="uid://a0" id="1"]
[node name="S" type="Sprite2D"]
texture = ExtResource("1"))gd");
  const TestPath heir = write_quickly(scratch, "heir.tscn", R"gd([gd_scene format=3]
[ext_resource type="PackedScene" uid="uid://base" path="res://gone.tscn" id="1"]
[node name="S" instance=ExtResource("1")])gd");
  EXPECT_EQ(load_asset({heir}).frames.at(0).image->w, 2);
}

TEST(GodotUids, AReloadSeesAUidThatTheLastSearchDidNotFind) {
  const Scratch scratch;
  write_moved_project(scratch, 1, false);
  Executor executor;
  AssetCache cache(executor);
  const AssetRef scene{scratch / "s/e0.tscn"};
  const auto settled = [&] {
    cache.get(scene);
    for (cache.watch(); cache.busy(); cache.poll()) std::this_thread::yield();
    return cache.get(scene);
  };
  EXPECT_THAT(text_of(settled().error), HasSubstr("is missing"));
  write_quickly(scratch, "art/new0.png.import", "[remap]\nuid=\"uid://a0\"\n");
  write_quickly(scratch, "s/e0.tscn", read_file(scene.path) + "\n");
  ASSERT_EQ(text_of(settled().error), "");
  move_imported(scratch, "art/new0.png", "later.png");
  EXPECT_EQ(settled().asset->files.back().filename(), "later.png");
}

TEST(GodotRoom, EachShapeGoesWithTheSpriteThatItLiesOn) {
  const Scratch scratch;
  const Asset room = load_asset({write_room(scratch, 600, sprite_and_wall)});
  ASSERT_EQ(room.frames.size(), 600U);
  for (const Frame& frame : room.frames) {
    ASSERT_EQ(frame.colliders.size(), 1U) << frame.name;
    EXPECT_EQ(frame.colliders[0].group, "Walls");
    EXPECT_EQ(frame.colliders[0].shape, Shape::of({0, 0, 16, 16})) << frame.name;
  }
}

TEST(GodotRoom, AShapeOnNoSpriteGoesWithTheNearest) {
  const Scratch scratch;
  const TestPath file = write_room(scratch, 60, sprite_and_wall);
  write_quickly(scratch, "room.tscn",
                read_file(file) + R"gd([node name="Far" type="CollisionShape2D" parent="Walls"]
position = Vector2(2000, 0)
shape = SubResource("r"))gd");
  const Frame rightmost = load_asset({file}).frames.at(39);  // At x = 1248.
  ASSERT_EQ(rightmost.colliders.size(), 2U);
  EXPECT_EQ(rightmost.colliders[1].shape, Shape::of({752, 0, 16, 16}));
}

TEST(GodotRoom, ACharactersSpritesEachHaveAllItsShapes) {
  const Scratch scratch;
  EXPECT_EQ(load_asset({write_room(scratch, 50, sprite_and_wall)}).frames.at(7).colliders.size(), 50U);
  const TestPath limbs = write_room(scratch, 80, sprite_of_256_cells, 16, "CharacterBody2D");
  write_quickly(scratch, "room.tscn",
                read_file(limbs) + R"gd([node name="Body" type="CollisionShape2D" parent="."]
shape = SubResource("r"))gd");
  const Asset character = load_asset({limbs});
  EXPECT_EQ(character.frames.size(), 80U * 256);
  EXPECT_EQ(character.frames.back().colliders.size(), 1U);
}

TEST(GodotRoom, TenTimesTheNodesGiveTenTimesTheOutput) {
  const Scratch scratch;
  const auto output_size = [&](int count) {
    return cli({"inspect", write_room(scratch, count, sprite_and_wall), "--format", "json"}).out.size();
  };
  const std::size_t small = output_size(60);
  EXPECT_THAT(output_size(600), AllOf(testing::Gt(9 * small), testing::Lt(11 * small)));
}

TEST(GodotRoom, ASheetsCellsAreListedOnce) {
  const Scratch scratch;
  const Asset props = load_asset({write_room(scratch, 2500, sprite_of_256_cells, 1024)});
  ASSERT_EQ(props.frames.size(), 256U + 2499);
  EXPECT_EQ(props.frames.back().name, "S2499/7");
  EXPECT_EQ(distinct_pictures(props), 256U);
}

TEST(SharedPixels, GodotSpritesThatShowTheSameCellShareIt) {
  const Scratch scratch;
  EXPECT_EQ(distinct_pictures(load_asset({write_room(scratch, 10, sprite_of_256_cells, 64)})), 256U);
  const std::string flipped_region = R"gd([node name="S{0}" type="Sprite2D" parent="."]
texture = ExtResource("1")
region_enabled = true
region_rect = Rect2(2, 2, 8, 8)
flip_h = true
)gd";
  EXPECT_EQ(distinct_pictures(load_asset({write_room(scratch, 10, flipped_region)})), 1U);
}

TEST(SharedPixels, AnAtlasSharesOnlyFramesThatAreCutAlike) {
  Scratch scratch;
  scratch.png("a.png", image_of({"#."}));
  const Asset atlas = load_asset({scratch.text("a.xml", R"(<TextureAtlas imagePath="a.png">
    <SubTexture name="a" x="0" y="0" width="2" height="1"/>
    <SubTexture name="same" x="0" y="0" width="2" height="1"/>
    <SubTexture name="flipped" x="0" y="0" width="2" height="1" flipX="true"/></TextureAtlas>)")});
  EXPECT_EQ(atlas.frames[0].image, atlas.frames[1].image);
  EXPECT_THAT(rows_of(*atlas.frames[2].image), testing::ElementsAre(".#"));
}

TEST(SharedPixels, ATilesetsColourKeyKeepsThemShared) {
  Scratch scratch;
  scratch.solid("a.png", 4, 4);
  const Asset tiles = load_asset({scratch.text("a.tsj", R"({"tilewidth": 4, "tileheight": 4,
    "transparentcolor": "#ff00ff", "tiles": [{"id": 0, "image": "a.png"}, {"id": 1, "image": "a.png"}]})")});
  ASSERT_EQ(tiles.frames.size(), 2U);
  EXPECT_EQ(distinct_pictures(tiles), 1U);
}

}  // namespace hitlens::app
