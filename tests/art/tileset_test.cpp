// Tiled's tilesets as art and as imports, and PhysicsEditor's bodies for P2.
#include "art/formats/tiled/tileset.hpp"

#include "art/hitboxes/hitboxes.hpp"
#include "common/process.hpp"

namespace hitlens::app {

class TilesetFiles : public testing::Test {
 protected:
  /// The shapes that a file gives one frame of some art.
  Shapes imported(const std::string& text, const AssetRef& art, const std::string& frame,
                  const std::string& group = "collision") {
    ParseContext context{scratch.text("shapes", text)};
    return import_hitboxes(context, load_asset(art)).of(group, frame);
  }
  CliResult run_tiled(std::vector<std::string> command) {
    command.insert(command.begin(), {"env", "HOME=" + (scratch / "").string(), "QT_QPA_PLATFORM=offscreen"});
    return run_program(command);
  }
  /// Three tiles of 2 x 2 behind a margin, with a spacing and a colour key.
  TestPath keyed_sheet() {
    Image sheet(10, 4, rgb(0xFF00FF));
    for (const Point p : {Point{1, 1}, {4, 1}, {5, 2}, {8, 2}}) sheet.at(p.x, p.y) = rgb(0x102030);
    scratch.png("k.png", sheet);
    scratch.text("box.tx",
                 R"(<template><object type="hurt" width="4" height="4"><ellipse/></object></template>)");
    return scratch.text("k.tsx", R"(<tileset name="k" tilewidth="2" tileheight="2" margin="1" spacing="1">
      <tileoffset x="1" y="0"/><image source="k.png" trans="ff00ff" width="10" height="4"/>
      <tile id="1" type="spin"><objectgroup><object id="1" x="1" y="0" width="2" height="1" rotation="30"/>
      <object id="2" x="1" y="1" template="box.tx"/><object id="3" x="0" y="1"><polygon points="0,0 2,0 1,1"/>
      </object><object id="4" x="1" y="1"><point/></object></objectgroup>
      <animation><frame tileid="2" duration="70"/><frame tileid="0" duration="30"/></animation></tile></tileset>)");
  }

  Scratch scratch;
};

TEST_F(TilesetFiles, ASheetIsCutWithItsColourKey) {
  const Asset asset = load_asset({keyed_sheet()});
  ASSERT_EQ(asset.frames.size(), 3U);
  EXPECT_THAT(rows_of(*asset.frames[1].image), testing::ElementsAre("#.", ".#"));
}

TEST_F(TilesetFiles, AnAnimatedTileIsAnAnimation) {
  const Asset asset = load_asset({keyed_sheet()});
  EXPECT_THAT(asset.animation("spin").frames, testing::ElementsAre(2, 0));
  EXPECT_EQ(asset.frames[2].duration_ms, 70);
}

TEST_F(TilesetFiles, ATilesObjectsAreItsColliders) {
  const Asset asset = load_asset({keyed_sheet()});
  ASSERT_EQ(asset.frames[1].colliders.size(), 3U);
  EXPECT_EQ(asset.frames[1].colliders[1].group, "hurt");
  EXPECT_EQ(asset.frames[1].colliders[1].shape, (Shape{Shape::Kind::circle, {{3, 3}}, 2}));
  EXPECT_THAT(texts_of(asset.warnings), testing::ElementsAre(HasSubstr("tile 1: a point or a line")));
}

#ifndef _WIN32  // It runs Tiled.
TEST_F(TilesetFiles, TiledsOwnJsonGivesTheSameArt) {
  const Asset xml = load_asset({keyed_sheet()});
  ASSERT_EQ(run_tiled({"tiled", "--export-tileset", "json", scratch / "k.tsx", scratch / "k.json"}).status,
            0);
  const Asset json = load_asset({scratch / "k.json"});
  ASSERT_EQ(json.frames.size(), xml.frames.size());
  EXPECT_EQ(json.animation("spin").frames, xml.animation("spin").frames);
  for (std::size_t i = 0; i < xml.frames.size(); ++i) {
    EXPECT_EQ(*json.frames[i].image, *xml.frames[i].image);
    EXPECT_EQ(json.frames[i].pivot, xml.frames[i].pivot);
    ASSERT_EQ(json.frames[i].colliders.size(), xml.frames[i].colliders.size());
    for (std::size_t k = 0; k < xml.frames[i].colliders.size(); ++k)
      EXPECT_EQ(json.frames[i].colliders[k].shape, xml.frames[i].colliders[k].shape);
  }
}
#endif

#ifndef _WIN32  // It runs Tiled.
TEST_F(TilesetFiles, TiledDrawsATileWhereItsPivotSays) {
  const Frame tile = load_asset({keyed_sheet()}).frames[0];
  const TestPath map =
      scratch.text("m.tmx", R"(<map orientation="orthogonal" width="2" height="1" tilewidth="2"
      tileheight="2"><tileset firstgid="1" source="k.tsx"/><layer width="2" height="1">
      <data encoding="csv">1,0</data></layer></map>)");
  EXPECT_FALSE(is_art_file(map));
  ASSERT_EQ(run_tiled({"tmxrasterizer", map, scratch / "m.png"}).status, 0);
  EXPECT_THAT(rows_of(read_image(scratch / "m.png")[0].image), testing::ElementsAre(".#..", "...."));
  EXPECT_EQ(tile.pivot, (Vec2{-1, 0}));
}
#endif

TEST_F(TilesetFiles, IsometricShapesLieOnTheDiamond) {
  const Shapes shapes = imported(R"(<tileset tilewidth="32" tileheight="32">
      <grid orientation="isometric" width="32" height="16"/><image source="a.png" height="32"/>
      <tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile></tileset>)",
                                 {scratch.solid("a.png", 32, 32)}, "a");
  EXPECT_EQ(shapes.at(0).points, (Ring{{16, 16}, {32, 24}, {16, 32}, {0, 24}}));
}

TEST_F(TilesetFiles, AClosedPolylineInJsonIsAPolygonOnItsOwnTile) {
  const std::string text =
      R"({"image": "s.png", "tilewidth": 8, "tileheight": 8, "tiles": [{"id": 3, "objectgroup":
      {"objects": [{"polyline": [{"x": 0, "y": 0}, {"x": 4, "y": 0}, {"x": 4, "y": 8}, {"x": 0, "y": 0}]}]}}]})";
  const TestPath art = scratch.solid("s.png", 32, 8);
  EXPECT_EQ(imported(text, {art, Grid{8, 8}}, "3").at(0).points, (Ring{{0, 0}, {4, 0}, {4, 8}}));
  EXPECT_EQ(imported(text, {art}, "s").at(0).points, (Ring{{24, 0}, {28, 0}, {28, 8}}));
}

TEST_F(TilesetFiles, APartOfAnImageFindsItsCell) {
  keyed_sheet();
  const std::string text = R"(<tileset><tile id="9" x="7" y="1" width="2" height="2"><image source="k.png"/>
      <objectgroup><object width="1" height="2"/></objectgroup></tile></tileset>)";
  EXPECT_EQ(imported(text, {scratch / "k.png", Grid{2, 2, 1, 1}}, "2"), Shapes{Shape::of({0, 0, 1, 2})});
  const Asset asset = load_asset({scratch / "shapes"});
  EXPECT_EQ(asset.frames.at(0).name, "9");
  EXPECT_EQ(asset.frames[0].image->at(1, 1), rgb(0x102030));
}

TEST_F(TilesetFiles, ATilesetInsideAMapIsReadOnlyAsPartOfIt) {
  ParseContext context{scratch.text("m.json", R"({"layers": [], "tileheight": 8, "tilesets":
      [{"image": "s.png", "tilewidth": 8, "tileheight": 4, "margin": 2}], "type": "map"})")};
  EXPECT_FALSE(is_art_file(context.file));
  const TiledDocument map(context);
  EXPECT_EQ(read_tileset(map.root().children("tileset", "tilesets").at(0)).grid, (Grid{8, 4, 2, 0}));
}

TEST_F(TilesetFiles, PhysicsEditorsBodiesForP2AreImported) {
  const std::string text = R"({"gem": [{"density": 2, "shape": [0, 0, 16, 0, 16, 16]},
      {"fixtureKey": "eye", "circle": {"radius": 2, "position": [3, 4]}}, {"polygons": [[0, 0, 1, 0, 1, 1]]}]})";
  const TestPath art = scratch.solid("gem.png", 16, 16);
  EXPECT_EQ(imported(text, {art}, "gem", "body"),
            (Shapes{{.points{{0, 0}, {16, 0}, {16, 16}}}, {.points{{0, 0}, {1, 0}, {1, 1}}}}));
  EXPECT_EQ(imported(text, {art}, "gem", "eye").at(0), (Shape{Shape::Kind::circle, {{3, 4}}, 2}));
}

}  // namespace hitlens::app
