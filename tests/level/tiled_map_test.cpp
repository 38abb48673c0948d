// Tiled maps are read as Tiled draws them.
#include "base/base64.hpp"
#include "base/rects.hpp"
#include "level/level_fixture.hpp"

namespace hitlens::app {
namespace {

#ifndef _WIN32  // It runs Tiled.
TEST_F(Levels, EveryKindOfGridIsDrawnAsTiledDrawsIt) {
  // Oblong tiles that are larger than the grid, have an offset, and have no symmetry.
  Image sheet(24, 20);
  for (int i = 0; i < std::ssize(sheet.pixels); ++i)
    sheet.pixels[i] = rgb(i * 77777 & 0xFFFFFF).with_alpha(i * i % 7 < 2 ? 0 : 255);
  scratch.png("o.png", sheet);
  scratch.text(
      "o.tsx",
      R"(<tileset name="o" tilewidth="12" tileheight="20"><tileoffset x="2" y="-1"/><image source="o.png"/>
    <tile id="1"><animation><frame tileid="0" duration="9"/><frame tileid="1" duration="9"/></animation></tile></tileset>)");
  for (const std::string grid :
       {R"("orthogonal" renderorder="right-down")", R"("orthogonal" renderorder="left-up")", R"("isometric")",
        R"("staggered" staggeraxis="y" staggerindex="odd")",
        R"("staggered" staggeraxis="x" staggerindex="even")",
        R"("hexagonal" hexsidelength="4" staggeraxis="x" staggerindex="odd")",
        R"("hexagonal" hexsidelength="4" staggeraxis="y" staggerindex="even")"}) {
    // A hexagonal map turns by 60 degrees in place of the transposition, which no two programs sample alike.
    const std::uint32_t flips = grid.starts_with("\"hex") ? 6 : 7;
    std::vector<std::uint32_t> gids(144);
    for (std::uint32_t i = 0; i < 16; ++i)
      gids[(4 + i / 4) * 12 + 4 + i % 4] = (i & flips) << 29 | (1 + i / 8);
    const TestPath file = scratch.text(
        "o.tmx", fmt::format(R"(<map orientation={} width="12" height="12" tilewidth="16" tileheight="8">
      <tileset firstgid="1" source="o.tsx"/><layer name="a" width="12" height="12"><data encoding="base64" compression="zlib">{}</data></layer>
      <objectgroup name="b"><object id="1" gid="2147483649" x="32" y="48" width="12" height="20"/>
      <object id="2" gid="1" x="24" y="24" width="12" height="20" rotation="90"/></objectgroup></map>)",
                             grid, packed_gids(gids)));
    ASSERT_EQ(run_offscreen({"tmxrasterizer", "--no-smoothing", file, scratch / "tiled.png"}).status, 0);
    const Image theirs = read_image(scratch / "tiled.png")[0].image;
    const auto level = level_in(file);
    EXPECT_EQ(level->bounds, theirs.rect()) << grid;
    EXPECT_GT(theirs.mask(1).count(), 1000);
    EXPECT_TRUE(draw_level(*level, {theirs.rect()}) == theirs) << grid;
    const LevelLayer& layer = level->layers[0];
    for (int i = 0; i < 16; ++i)
      EXPECT_EQ(layer.grid.cell_at(layer.grid.corner_of({i % 4 - 2, i / 4 - 2})),
                (Point{i % 4 - 2, i / 4 - 2}))
          << grid;
  }
}
#endif

TEST_F(Levels, TheShapeEqualsTheArtUnderAllEightFlips) {
  std::vector<std::uint32_t> gids(8);
  for (std::uint32_t i = 0; i < 8; ++i) gids[i] = i << 29 | 5;
  const TestPath file = map({fmt::format("{}", fmt::join(gids, ","))});
  const Mask solid = solid_in(file)->window({0, 0, 128, 16});
  EXPECT_EQ(solid.count(), 8 * 32);
  EXPECT_EQ(solid, art_in(file)->window({0, 0, 128, 16}));
  EXPECT_EQ(solid_in(file)->window({16, 0, 16, 16}).bounds(), (Rect{0, 0, 8, 4}));
}

TEST_F(Levels, EveryEncodingGivesTheSameLevel) {
  const Mask wanted = solid_in(map({"1,0", "2147483653,7"}))->window({0, 0, 32, 32});
  const std::string plain = to_base64(std::string("\1\0\0\0\0\0\0\0\5\0\0\x80\7\0\0\0", 16));
  const auto xml = [](const std::string& data) {
    return R"(<?xml version="1.0"?><!-- a --><map width="2" height="2" tilewidth="16" tileheight="16"><tileset firstgid="1" source="t.tsx"/><layer name="g">)" +
           data + "</layer></map>";
  };
  const auto json = [](const std::string& data) {
    return R"({"height": 2, "layers": [{"type": "tilelayer", "name": "g", "width": 2, "height": 2, )" + data +
           R"(}], "tileheight": 16, "tilesets": [{"firstgid": 1, "source": "t.tsx"}], "tilewidth": 16, "width": 2})";
  };
  const std::string packed = packed_gids({1, 0, 2147483653, 7});
  for (
      const std::string& text :
      {xml(R"(<data><tile gid="1"/><tile/><tile gid="2147483653"/><tile gid="7"/></data>)"),
       xml("<data encoding=\"csv\">\r\n1, 0,<!-- b -->\r\n2147483653,7,\r\n</data>"),
       xml("<data encoding=\"base64\">\n\t" + plain + "\n</data>"),
       xml(R"(<data encoding="base64" compression="zlib">)" + packed + "</data>"),
       xml(R"(<data encoding="csv"><chunk x="0" y="1" width="2" height="1">2147483653,7</chunk><chunk x="0" y="0" width="2" height="1">1,0</chunk></data>)"),
       json(R"("data": [1, 0, 2147483653, 7])"),
       json(R"("encoding": "base64", "compression": "zlib", "data": ")" + packed + "\""),
       "\xEF\xBB\xBF" +
           json(R"("chunks": [{"x": 0, "y": 0, "width": 2, "height": 2, "data": [1, 0, 2147483653, 7]}])")}) {
    const TestPath file = scratch.text("any name.json", text);
    EXPECT_THAT(level_in(file)->faults, testing::IsEmpty()) << text;
    EXPECT_EQ(solid_in(file)->window({0, 0, 32, 32}), wanted) << text;
  }
}

TEST_F(Levels, ALayerInheritsItsGroupsSettings) {
  const auto level = level_in(
      map({"air"},
          R"(<group name="a" offsetx="10" offsety="0.5" opacity="0.5"><group name="b" offsetx="3" visible="0">
    <layer name="c" opacity="0.5" width="1" height="1"><data encoding="csv">1</data></layer></group></group>)"));
  const LevelLayer& layer = level->layers.at(1);
  EXPECT_EQ(layer.name, "a/b/c");
  EXPECT_FALSE(layer.shown);
  EXPECT_EQ(layer.tint.a, 64);
  EXPECT_EQ(layer.box_of(layer.placed.at(0)), (Rect{13, 1, 16, 16}));
  EXPECT_EQ(layer.describe(layer.placed[0]), R"(tile 0 of "t" at cell (0, 0))");
}

TEST_F(Levels, ATemplatesGidCountsInItsOwnTileset) {
  scratch.text(
      "sub/post.tx",
      R"(<template><tileset firstgid="11" source="../t.tsx"/><object name="post" gid="15" width="32" height="32"/></template>)");
  const auto solid = solid_in(
      map({"air"},
          R"(<objectgroup name="o"><object id="7" template="sub/post.tx" x="100" y="50"/></objectgroup>)"));
  EXPECT_EQ(solid->bounds(), (Rect{100, 18, 8, 16}));
  EXPECT_EQ(solid->piece_at({100, 18}).value().describe(), R"(object 7 "post" (tile 4 of "t") on "o")");
}

TEST_F(Levels, ATilesetsDrawingSettingsApply) {
  const TestPath file = scratch.text("f.tmx", R"(<map width="1" height="1" tilewidth="8" tileheight="4">
    <tileset firstgid="1" name="f" objectalignment="center" tilerendersize="grid" fillmode="preserve-aspect-fit">
    <tile id="3" x="16" width="16" height="16"><image source="t.png"/></tile></tileset>
    <layer name="a"><data encoding="csv">4</data></layer><objectgroup name="b"><object id="1" gid="4" x="50" y="50"/></objectgroup></map>)");
  EXPECT_EQ(art_in(file)->window({0, 0, 20, 20}).bounds(), (Rect{2, 0, 4, 4}));
  EXPECT_EQ(art_in(file)->window({20, 20, 60, 60}).bounds(), (Rect{22, 22, 16, 16}));
}

TEST_F(Levels, FarChunksCostNothingBetweenThem) {
  const auto solid = solid_in(
      scratch.text("far.tmx", R"(<map infinite="1" width="1" height="1" tilewidth="16" tileheight="16">
    <tileset firstgid="1" source="t.tsx"/><layer name="g"><data encoding="csv"><chunk x="-8000" y="-8000" width="1" height="1">1</chunk>
    <chunk x="8000" y="8000" width="1" height="1">1</chunk></data></layer></map>)"));
  EXPECT_EQ(solid->level().bounds, (Rect{-128000, -128000, 256016, 256016}));
  EXPECT_EQ(solid->count(), 512);
  int blocks = 0;
  solid->for_each_block(solid->bounds(), 512, 0, [&](Rect) { ++blocks; });
  EXPECT_EQ(blocks, 2);
  EXPECT_EQ(findings(scratch / "far.tmx", {"--actor", "8x8", "--start", "0,0", "--closed", "top"}).size(),
            1U);
}

TEST_F(Levels, AFaultyCellIsNamedWhileTheRestIsRead) {
  const auto fault_in = [&](const TestPath& file, std::int64_t pixels_left) {
    const CliResult result = cli({"audit", file});
    EXPECT_EQ(result.status, 2);
    EXPECT_EQ(solid_in(file)->count(), pixels_left);
    EXPECT_THAT(result.err, HasSubstr(file.string()));
    EXPECT_EQ(cli({"inspect", file}).status, 2);
    EXPECT_EQ(cli({"shapes", file}).out, "");
    EXPECT_THAT(cli({"report", scratch.scene(R"({"asset": "m.tmx"})")}).err,
                HasSubstr(level_in(file)->faults.at(0).text()));
    return result.err;
  };
  EXPECT_THAT(
      fault_in(map({"block,air", "air,99"}), 256),
      HasSubstr(R"(layer "g", cell (1, 1): tile id 98 is out of range: the tileset "t" has 7 tiles)"));
  EXPECT_THAT(fault_in(map({"block,block", "block"}), 768),
              HasSubstr(R"(layer "g", cell (1, 1): the data has 3 cells, where 4 are needed)"));
  EXPECT_THAT(fault_in(map({"block,block", "block,block,block"}), 1024),
              HasSubstr("the data has 5 cells, where 4 are needed"));
  EXPECT_THAT(fault_in(map({"block,x"}), 256), HasSubstr(R"(cell (1, 0): "x" is not a tile id)"));
  EXPECT_THAT(fault_in(map({"block,50"}, R"(<tileset firstgid="50" source="gone.tsx"/>)"), 256),
              HasSubstr(R"(layer "g", cell (1, 0): the tileset "gone.tsx" is missing)"));
  EXPECT_THAT(
      fault_in(map({"block"}, R"(<objectgroup name="o"><object id="3" template="gone.tx"/></objectgroup>)"),
               256),
      HasSubstr(R"(layer "o", object 3: the template "gone.tx" is missing)"));
  const TestPath file = map({"air,block"});
  fs::remove(scratch / "t.png");
  EXPECT_THAT(fault_in(file, 256), HasSubstr(R"(layer "g", cell (1, 0): the image "t.png" is missing)"));
}

TEST_F(Levels, NoCommandWritesToALevelOrItsFiles) {
  const TestPath file = map({"block"});
  for (const char* command : {"audit", "shapes", "inspect"}) {
    for (const TestPath& target : {file, scratch / "t.tsx", scratch / "t.png"}) {
      const std::string before = read_file(target);
      EXPECT_EQ(cli({command, file, "-o", target}).status, 2) << command;
      EXPECT_EQ(read_file(target), before);
    }
  }
}

}  // namespace
}  // namespace hitlens::app
