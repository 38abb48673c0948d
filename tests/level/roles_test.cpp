// The roles of a level's things, as they are guessed and as the project file gives them.
#include "level/roles/kinds.hpp"
#include "level/roles_fixture.hpp"

namespace hitlens::app {
namespace {

TEST_F(LevelRoleCases, TheUsualNamesAreGuessed) {
  const auto role_of = [&](const std::string& layer, const std::string& attributes,
                           const std::string& inside = "") {
    const auto level = level_in(
        map({"block,air"}, objects(layer, object(R"(id="1" )" + attributes, {20, 0, 4, 4}, inside))));
    return name_of(LevelRoles(level, {}).of(level->layers[1], 0).role);
  };
  for (const auto& [label, role] : {std::pair{"solid_top", "one-way"},
                                    {"OneWayPlatform", "one-way"},
                                    {"climbable", "ladder"},
                                    {"killing_floor", "hazard"},
                                    {"spike_left", "hazard"},
                                    {"JumpPad", "spring"},
                                    {"movingplatform", "mover"},
                                    {"door", "door"},
                                    {"level_end", "goal"},
                                    {"Gem", "goal"},
                                    {"PlayerStart", "start"},
                                    {"trigger", "ignore"},
                                    {"enemy wall", "ignore"},
                                    {"window", "none"}})
    EXPECT_EQ(role_of("things", fmt::format(R"(class="{}")", label)), role) << label;
  EXPECT_EQ(role_of("Ladders", ""), "ladder");
  EXPECT_EQ(role_of("One Way Collision", ""), "one-way");
  EXPECT_EQ(role_of("collision", "", property("one_way", "true")), "one-way");
  EXPECT_EQ(role_of("collision", R"(name="chest")"), "solid");
  EXPECT_EQ(role_of("events", "", property("act1", "transition_teleport town.tmx,1,2")), "door");
}

TEST_F(LevelRoleCases, AFalseCollidesWinsWhereverItStands) {
  const std::string tiles =
      R"(<tileset firstgid="20" name="p" tilewidth="16" tileheight="16"><image source="t.png"/><tile id="0">)" +
      property("collides", "false") +
      R"(<objectgroup><object width="16" height="16"/></objectgroup></tile></tileset>)";
  EXPECT_EQ(solid_in(map({"20"}, tiles + tile_layer(R"(name="collision")", "20")))->count(), 0);
}

TEST_F(LevelRoleCases, ASpriteHitsALineOnlyWhenItLiesAcrossIt) {
  map({"air,air", "air,air"}, objects("collision", R"(<object id="1" x="0" y="16" width="32"/>)"));
  scratch.solid("hero.png", 8, 8);
  for (const auto& [y, hits] : {std::pair{8, false}, {9, true}, {15, true}, {16, false}}) {
    const TestPath scene =
        scratch.scene(fmt::format(R"({{"asset": "m.tmx"}}, {{"asset": "hero.png", "x": 4, "y": {}}})", y));
    EXPECT_EQ(cli({"report", scene, "--format", "csv"}).out.find(",hit,") != std::string::npos, hits) << y;
  }
}

TEST_F(LevelRoleCases, AMarkerTileCollidesByItsPixelsWhenItIsASlopeOrAPart) {
  scratch.png("marks.png",
              image_of({"...#....####.##.", "..##....#..#####", ".########..#####", "############.##."}));
  const auto pixels_of = [&](int gid) {
    return solid_in(
               scratch.text(
                   "marks.tmx",
                   fmt::format(
                       R"(<map width="1" height="1" tilewidth="4" tileheight="4"><tileset firstgid="1" name="t" tilewidth="4" tileheight="4">
      <image source="marks.png"/></tileset><layer name="collision"><data encoding="csv">{}</data></layer></map>)",
                       gid)))
        ->count();
  };
  EXPECT_EQ(pixels_of(1), 10);  // A slope.
  EXPECT_EQ(pixels_of(2), 8);   // The lower half.
  EXPECT_EQ(pixels_of(3), 16);  // A frame stands for its cell.
}

TEST_F(LevelRoleCases, ASlopeObjectLacksTheCornerThatItsClassNames) {
  const auto solid = solid_in(
      map({"air"}, objects("Collision Objects", object(R"(id="1" class="slope_topleft")", {0, 0, 16, 16}))));
  EXPECT_FALSE(solid->get({2, 2}));
  EXPECT_TRUE(solid->get({13, 13}));
}

TEST_F(LevelRoleCases, AnIntGridValueCanCollideByItsAutoTile) {
  const TestPath file = scratch.text(
      "w.ldtk",
      ldtk_project(
          R"("levels": [)" +
          ldtk_level("L", "2,2,0,0,0,0",
                     R"({"px": [0, 0], "src": [96, 0], "f": 0}, {"px": [16, 0], "src": [96, 0], "f": 1})") +
          "]"));
  give(R"({"layer": "Collisions", "value": "ladder", "role": "solid", "shape": "pixels"})");
  EXPECT_EQ(inspected(file)["solid_pixels"], 2 * 136);
  give(R"({"value": 2, "role": "solid", "shape": "cell"})");
  EXPECT_EQ(inspected(file)["solid_pixels"], 512);
}

TEST_F(LevelRoleCases, GivenShapesFollowATilesFlips) {
  give(R"({"tiles": 3, "role": "solid", "shape": {"type": "rect", "from": [0, 0], "to": [4, 20]}})");
  EXPECT_EQ(inspected(map({"2147483652"}))["tight_box"], json_of(Rect{12, 0, 4, 20}));  // Tile 3, mirrored.
}

TEST_F(LevelRoleCases, TheLastEntryThatFitsWins) {
  give(
      R"({"layer": "G", "role": "solid"}, {"tiles": "3-4,6", "role": "hazard"}, {"files": "other.tmx", "role": "ignore"}, {"property": "exit", "role": "goal"})");
  const Json roles = inspected(
      map({"block,art_only,slope"},
          objects("things", object(R"(id="1")", {0, 0, 4, 4}, property("Exit", "north")))))["roles"];
  EXPECT_EQ(roles["solid"], 1);
  EXPECT_EQ(roles["hazard"], 2);
  EXPECT_EQ(roles["goal"], 1);
}

TEST_F(LevelRoleCases, AWrongEntryIsNamed) {
  const TestPath file = map({"block"});
  for (const auto& [entry, cause] : {std::pair{R"({"layer": "g", "role": "soild"})", "solid"},
                                     {R"({"role": "solid"})", "to say what it is for"},
                                     {R"({"tiles": "9-2", "role": "solid"})", "rising ranges"},
                                     {R"({"value": 0, "role": "solid"})", "empty cell"},
                                     {R"({"layr": "g", "role": "solid"})", "layer"}}) {
    give(entry);
    const CliResult result = cli({"audit", file});
    EXPECT_EQ(result.status, 2) << entry;
    EXPECT_THAT(result.err, AllOf(HasSubstr("levels.roles[0]"), HasSubstr(cause)));
  }
  give(R"({"layer": "gone", "role": "solid"})");
  EXPECT_THAT(cli({"audit", scratch / ""}).err, HasSubstr("levels.roles[0]: fits nothing in any level"));
}

TEST_F(LevelRoleCases, AMonstersSpawnIsNoStart) {
  const auto actor_with = [&](const std::string& things) {
    return cli({"audit", two_rooms("air", objects("things", things)), "--format", "json"}).json()["actor"];
  };
  const Rect box{16, 16, 8, 8};
  EXPECT_EQ(actor_with(object(R"(id="1" name="Slime" class="spawn")", box)), Json());
  EXPECT_EQ(actor_with(object(R"(id="1" class="spawn")", box, property("nodeType", "potion"))), Json());
  EXPECT_EQ(actor_with(object(R"(id="1" name="spawn")", box) + object(R"(id="2" name="spawn")", box)),
            Json());
  EXPECT_EQ(actor_with(object(R"(id="1" name="spawn")", box)), json_of(box));
}

TEST_F(LevelRoleCases, ATriggerAmongTheWallsIsAGoalAndNoInvisibleWall) {
  const Json report =
      cli({"audit",
           two_rooms("air",
                     player_at(16, 16) + objects("Collision Objects",
                                                 object(R"(id="2" type="level_end")", {64, 16, 16, 32}))),
           "--format", "json"})
          .json();
  EXPECT_EQ(report["findings"], Json::array());
  EXPECT_EQ(
      report["goals"],
      Json::parse(
          R"([{"name": "level_end", "role": "goal", "at": {"x": 64, "y": 16, "w": 16, "h": 32}, "reached": true}])"));
}

TEST_F(LevelRoleCases, AnUnknownKindIsNamedOnce) {
  std::string things = object(R"(id="1")", {0, 0, 16, 64});
  for (int i = 2; i < 5; ++i)
    things += object(fmt::format(R"(id="{}" class="timeline_switcher")", i), {16 * i, 20, 8, 24});
  const Json found = findings(two_rooms("air", objects("Collision Objects", things)));
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0]["rule"], "not-judged");
  EXPECT_EQ(found[0]["severity"], "note");
  EXPECT_EQ(found[0]["place_count"], 3);
}

TEST_F(LevelRoleCases, AGuessThatLeavesMostOfTheGroundOutIsNoPass) {
  const auto with_ground = [&](const char* cells) {
    return warnings(map({"air,air,air,air", "air,air,air,air"},
                        tile_layer(R"(name="Ground")", std::string("air,air,air,air,") + cells)));
  };
  EXPECT_EQ(with_ground("art_only,art_only,art_only,block"), std::vector<std::string>{"not-judged"});
  EXPECT_EQ(with_ground("art_only,block,block,block"), none);
  EXPECT_EQ(with_ground("art_only,art_only,art_only,air"),
            none);  // With nothing marked, the layer itself is the guess.
}

TEST_F(LevelRoleCases, ABlockingLayerIsSolid) {
  EXPECT_EQ(solid_in(map({"air,air"}, tile_layer(R"(name="water_blocking")", "art_only,air") +
                                          tile_layer(R"(name="trees_blocking")", "air,small_corner")))
                ->count(),
            256 + 32);
}

TEST_F(LevelRoleCases, LetterCaseCountsOnlyBetweenTwoLayers) {
  give(R"({"layer": "G", "role": "hazard"})");
  EXPECT_EQ(inspected(map({"art_only,art_only"}))["roles"]["hazard"], 2);
  EXPECT_EQ(inspected(map({"art_only,art_only"},
                          objects("G", object(R"(id="1")", {0, 0, 8, 8}))))["roles"]["hazard"],
            1);
}

TEST_F(LevelRoleCases, ExportedOutlinesKeepTheRolesApart) {
  give(R"({"tiles": 3, "role": "one-way"})");
  const TestPath file =
      map({"block,art_only"}, objects("Ladders", object(R"(id="1")", {40, 0, 8, 16})) +
                                  objects("collision", R"(<object id="2" x="0" y="40" width="64"/>)"));
  const Json frames = cli({"shapes", file, "--to", "json"}).json()["frames"];
  ASSERT_EQ(frames.size(), 3U);
  EXPECT_EQ(frames[0]["polygons"].at(0)["outer"], Json::parse("[[0, 0], [16, 0], [16, 16], [0, 16]]"));
  EXPECT_EQ(frames[0]["lines"], Json::parse("[[[0, 40], [64, 40]]]"));
  EXPECT_EQ(frames[1]["group"], "one-way");
  EXPECT_EQ(frames[2]["group"], "ladder");
  EXPECT_THAT(
      cli({"shapes", file, "--to", "godot4"}).out,
      AllOf(HasSubstr("one_way_collision = true"), HasSubstr(R"([node name="ladder" type="Area2D")")));
  EXPECT_THAT(cli({"shapes", file, "--to", "tiled"}).out,
              AllOf(HasSubstr(R"(type="one-way")"), HasSubstr("<polyline")));
}

TEST_F(LevelRoleCases, EntriesForTilesAreJoinedAndSplit) {
  Json entries = Json::array();
  const auto put = [&](const char* tiles, const char* role) {
    put_role_entry(entries, {{"tileset", "t"}, {"tiles", tiles}, {"role", role}});
  };
  put("0-4", "solid");
  put("5", "solid");
  put("2", "hazard");
  EXPECT_EQ(
      compact_json(entries),
      R"([{"tileset":"t","tiles":"0-1,3-5","role":"solid"},{"tileset":"t","tiles":"2","role":"hazard"}])");
  put_role_entry(entries, {{"tileset", "t"}, {"tiles", "0-5"}});
  EXPECT_EQ(entries, Json::array());
}

}  // namespace
}  // namespace hitlens::app
