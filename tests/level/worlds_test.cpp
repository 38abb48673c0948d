// The files around a level: worlds, Tiled's project, and levels of other editors.
#include "art/formats/image/codecs.hpp"
#include "base/base64.hpp"
#include "level/level_fixture.hpp"

namespace hitlens::app {
namespace {

class Worlds : public Levels {
 protected:
  /// Two corridors, each open at both ends. Only the first has a start.
  Worlds() {
    const std::vector<std::string> rows{"block,block", "air,air", "block,block"};
    write_test_map(scratch, rows, spawn_at(2, 18), "m_0_0.tmx");
    write_test_map(scratch, rows, "", "m_1_0.tmx");
  }
  static std::vector<std::string> leaks_in(const TestPath& path) {
    std::vector<std::string> leaks;
    const Json report =
        cli({"audit", path, "--actor", "8x8", "--closed", "left,right", "--format", "json"}).json();
    for (const Json& finding : report["findings"])
      leaks.push_back(fmt::format("{} {} at x = {}", finding["level"].get<std::string>(),
                                  finding["rule"].get<std::string>(), finding["at"]["x"].get<int>()));
    return leaks;
  }
  const std::vector<std::string> outer_ends{"m_0_0 leak at x = 0", "m_1_0 leak at x = 24"};
};

TEST_F(Worlds, ASideThatJoinsANeighbourIsNoLeak) {
  const TestPath world = scratch.text(
      "w.world",
      R"({"maps": [{"fileName": "m_0_0.tmx", "x": 0, "y": 0}, {"fileName": "m_1_0.tmx", "x": 32, "y": 0}]})");
  EXPECT_EQ(leaks_in(world), outer_ends);
  EXPECT_EQ(leaks_in(scratch / "m_0_0.tmx"), std::vector{outer_ends[0]});
}

TEST_F(Worlds, APatternPlacesMapsByTheirNames) {
  EXPECT_EQ(
      leaks_in(scratch.text(
          "w.world",
          R"({"patterns": [{"regexp": "m_(\\d+)_(\\d+)\\.tmx", "multiplierX": 32, "multiplierY": 48}], "type": "world"})")),
      outer_ends);
  EXPECT_THAT(cli({"audit", scratch.text("w.world", R"({"patterns": [{"regexp": "m_(("}]})")}).err,
              HasSubstr("patterns[0].regexp: is not a regular expression"));
}

TEST_F(Worlds, AMissingMapDoesNotStopTheOthers) {
  const CliResult result = cli(
      {"audit", scratch.text("w.world", R"({"maps": [{"fileName": "gone.tmx"}, {"fileName": "m_1_0.tmx"}]})"),
       "--format", "json"});
  EXPECT_EQ(result.status, 2);
  EXPECT_EQ(result.json()["unread_levels"], Json::array({"gone"}));
  EXPECT_EQ(result.json()["level"], "m_1_0");
}

TEST_F(Worlds, LdtkLevelsJoinUnlessTheirWorldIsLinear) {
  const auto placed = [](const std::string& name, int x) {
    return fmt::format(R"({{"worldX": {}, "worldY": 0, )", x) +
           ldtk_level(name, "0,0,0,1,1,1", "",
                      R"({"__identifier": "Things", "__type": "Entities", "__gridSize": 16,
      "entityInstances": [{"__identifier": "Player", "px": [20, 4], "width": 8, "height": 8}]},)")
               .substr(1);
  };
  const auto leaks_with = [&](const char* layout) {
    return leaks_in(
        scratch.text("w.ldtk", ldtk_project(fmt::format(R"("worldLayout": "{}", "levels": [{}, {}])", layout,
                                                        placed("A", 0), placed("B", 48)))));
  };
  EXPECT_EQ(leaks_with("GridVania"), (std::vector<std::string>{"A leak at x = 0", "B leak at x = 40"}));
  EXPECT_EQ(leaks_with("LinearHorizontal").size(), 4U);
}

TEST_F(Levels, AnLdtkOffsetThatIsOutOfDateIsNamed) {
  const TestPath file = scratch.text(
      "p.ldtk",
      R"({"jsonVersion": "1.5.3", "defs": {"layers": [{"uid": 1, "pxOffsetX": 0, "pxOffsetY": -5}]}, "levels": [{"identifier": "A", "pxWid": 16, "pxHei": 32,
    "layerInstances": [{"__identifier": "Collisions", "__type": "IntGrid", "__gridSize": 16, "__cWid": 1, "__cHei": 2, "layerDefUid": 1, "__pxTotalOffsetY": -3, "intGridCsv": [0, 1]}]}]})");
  EXPECT_THAT(cli({"inspect", file}).err,
              HasSubstr("what is read at (0, 13) lies at (0, 11) by the layer's definition"));
}

TEST_F(Levels, AClassInTheTiledProjectGivesItsDefaults) {
  scratch.text(
      "game.tiled-project",
      R"({"propertyTypes": [{"name": "Brick", "type": "class", "members": [{"name": "collides", "type": "bool", "value": true}]}]})");
  const std::string bricks =
      R"(<tileset firstgid="20" name="p" tilewidth="16" tileheight="16"><image source="t.png"/><tile id="0" type="Brick"/>
    <tile id="1" type="Brick"><properties><property name="collides" value="false"/></properties></tile></tileset>)";
  EXPECT_EQ(solid_in(map({"20,21"}, bricks))->count(), 256);
}

TEST_F(Levels, ATilesetsOffsetMovesATileObjectsBox) {
  const std::string more =
      R"(<tileset firstgid="20" name="p" tilewidth="16" tileheight="16"><tileoffset x="8" y="12"/><image source="t.png"/></tileset>
    <objectgroup name="collision"><object id="1" gid="20" x="16" y="32" width="16" height="16"/></objectgroup>)";
  EXPECT_EQ(solid_in(map({"air"}, more))->bounds(), (Rect{24, 28, 16, 16}));
}

TEST_F(Levels, ATilesetsImageMayLieInTheMap) {
  const std::string more = fmt::format(
      R"(<tileset firstgid="20" name="p" tilewidth="16" tileheight="16"><image format="png"><data encoding="base64">
    {}</data></image></tileset>)",
      to_base64(encode_png(Image(16, 16, rgb(0xFF0000)))));
  EXPECT_EQ(art_in(map({"20,20,20,20"}, more))->count(), 4 * 256);
}

TEST_F(Levels, AnObjectTakesItsTemplatesOpacity) {
  scratch.text(
      "ghost.tx",
      R"(<template><tileset firstgid="1" source="t.tsx"/><object gid="1" width="16" height="16" opacity="0.5"/></template>)");
  EXPECT_EQ(art_in(map({"air"}, R"(<objectgroup><object id="1" template="ghost.tx" y="16"/></objectgroup>)"))
                ->alpha_at({4, 4}),
            128);
}

TEST_F(Levels, ALevelOfAnotherEditorIsCalledThat) {
  for (const auto& [name, text, kind] :
       {std::tuple{"a.json", R"({"ogmoVersion": "3.4.0", "layers": []})", "an Ogmo level"},
        {"room.yy", R"({"resourceType": "GMRoom"})", "a GameMaker room"},
        {"a.lua", R"(return {tiledversion = "1.10"})", "a Tiled map exported to Lua"},
        {"a.scn", "RSCC", "a binary Godot scene"},
        {"a.csv", "1,2\n-1,0\n", "a bare grid"}}) {
    const CliResult result = cli({"audit", scratch.text(name, text)});
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, AllOf(HasSubstr(kind), HasSubstr("a kind of level that hitlens does not read")))
        << name;
  }
}

}  // namespace
}  // namespace hitlens::app
