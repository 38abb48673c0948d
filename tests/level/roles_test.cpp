// The roles of a level's things: as they are guessed, as the project file gives them, and as the audit obeys
// them.
#include "level/level_fixture.hpp"
#include "level/roles/kinds.hpp"

namespace hitlens::app {
namespace {

class LevelRoleCases : public Levels {
 protected:
  static std::string objects(const std::string& layer, const std::string& inside) {
    return fmt::format(R"(<objectgroup name="{}">{}</objectgroup>)", layer, inside);
  }
  static std::string object(const std::string& attributes, Rect box, const std::string& inside = "") {
    return fmt::format(R"(<object {} x="{}" y="{}" width="{}" height="{}">{}</object>)", attributes, box.x,
                       box.y, box.w, box.h, inside);
  }
  static std::string player_at(int x, int y) {
    return objects("things", object(R"(id="90" name="player")", {x, y, 12, 12}));
  }
  static std::string property(const char* name, const char* value) {
    return fmt::format(R"(<properties><property name="{}" value="{}"/></properties>)", name, value);
  }

  void give(const std::string& entries) {
    scratch.text("hitlens.json", R"({"levels": {"roles": [)" + entries + "]}}");
  }
  static Json inspected(const TestPath& file) {
    return cli({"inspect", file, "--format", "json"}).json()["assets"][0]["levels"].at(0);
  }
  /// The rules of the warnings.
  static std::vector<std::string> warnings(const TestPath& file, const std::vector<std::string>& flags = {}) {
    std::vector<std::string> rules;
    for (const Json& finding : findings(file, flags)) {
      if (finding["severity"] == "warning") rules.push_back(finding["rule"]);
    }
    return rules;
  }

  /// Two rooms of 2 x 2 cells, with `between` as the cells of the column that parts them.
  TestPath two_rooms(const std::string& between, const std::string& more) {
    const std::string wall = "block,block,block,block,block,block,block";
    const std::string rooms = "block,air,air," + between + ",air,air,block";
    return map({wall, rooms, rooms, wall}, more);
  }
  /// A shaft that is open at both ends, with the player's room between two cells of `floor`.
  TestPath shaft(const std::string& floor, const std::string& more = "") {
    return map(
        {"block," + floor + ",block", "block,air,block", "block," + floor + ",block", "block,air,block"},
        player_at(18, 18) + more);
  }
  const std::vector<std::string> none;
};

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

TEST_F(LevelRoleCases, AOneWayPlatformStopsOnlyAFall) {
  give(R"({"tileset": "t", "tiles": 3, "role": "one-way"})");
  const TestPath file = shaft("art_only");
  EXPECT_EQ(warnings(file, {"--closed", "top"}), std::vector<std::string>{"leak"});
  EXPECT_EQ(warnings(file, {"--closed", "bottom"}), none);
}

TEST_F(LevelRoleCases, ALadderLeadsDownThroughAPlatform) {
  give(R"({"tiles": "3", "role": "one-way"})");
  EXPECT_EQ(warnings(shaft("art_only", objects("Ladders", object(R"(id="1")", {16, 32, 16, 32}))),
                     {"--closed", "bottom"}),
            std::vector<std::string>{"leak"});
}

TEST_F(LevelRoleCases, AHazardEndsTheWayOut) {
  const TestPath file =
      shaft("air", objects("things", object(R"(id="1" class="killing_floor")", {16, 48, 16, 8})));
  EXPECT_EQ(warnings(file, {"--closed", "bottom"}), none);
  EXPECT_EQ(warnings(file, {"--closed", "top"}), std::vector<std::string>{"leak"});
  EXPECT_EQ(warnings(shaft("air")), none);  // The sky and a pit are no leak until their sides are closed.
}

TEST_F(LevelRoleCases, ALineIsAWallWithNoThickness) {
  const auto fenced = [&](int length) {
    const std::string lines =
        fmt::format(R"(<object id="1" x="48" y="16"><polyline points="0,0 0,{}"/></object>)", length);
    return map(
        {"block,block,block,block", "block,air,air,air", "block,air,air,air", "block,block,block,block"},
        objects("collision lines", lines) + player_at(16, 16));
  };
  const std::vector<std::string> flags{"--closed", "right", "--actor", "16x16"};
  EXPECT_EQ(warnings(fenced(32), flags), none);
  EXPECT_EQ(warnings(fenced(17), flags), none);
  EXPECT_EQ(warnings(fenced(16), flags), std::vector<std::string>{"leak"});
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

TEST_F(LevelRoleCases, TheActorStandsWithItsFeetOnTheMarker) {
  const std::vector<std::string> flags{"--actor", "12x24", "--closed", "left,right,top,bottom"};
  for (const char* marker : {R"(<object id="1" name="PlayerStart" x="32" y="48"><point/></object>)",
                             R"(<object id="1" name="start" x="24" y="32" width="16" height="16"/>)"}) {
    const TestPath file = two_rooms("air", objects("things", marker));
    EXPECT_EQ(findings(file, flags), Json::array());
    EXPECT_EQ(cli({"audit", file, "--actor", "12x24", "--start", "1", "--format", "json"}).json()["actor"],
              json_of(Rect{26, 24, 12, 24}));
  }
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

TEST_F(LevelRoleCases, AGoalThatIsWalledOffIsUnreachable) {
  const std::string things =
      player_at(16, 16) + objects("items", object(R"(id="2" name="Gem")", {70, 20, 8, 8}));
  const Json found = findings(two_rooms("block", things));
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0]["rule"], "unreachable");
  EXPECT_EQ(found[0]["at"], json_of(Rect{70, 20, 8, 8}));
  EXPECT_EQ(findings(two_rooms("air", things)), Json::array());
}

TEST_F(LevelRoleCases, AStartThatLeadsToNoDoorIsUnreachable) {
  const Json report =
      cli({"audit",
           two_rooms("block",
                     player_at(16, 16) + objects("doors", object(R"(id="2" name="door")", {80, 32, 16, 16}))),
           "--format", "json"})
          .json();
  EXPECT_THAT(report["findings"].at(0)["message"], HasSubstr("the start leads to none"));
  EXPECT_EQ(report["goals"].at(0)["reached"], false);
}

TEST_F(LevelRoleCases, EveryDoorIsAStart) {
  const std::string things = object(R"(id="1" class="door")", {32, 32, 16, 16}) +
                             object(R"(id="2" class="door")", {80, 32, 16, 16}) +
                             object(R"(id="3" class="Gem")", {66, 18, 8, 8});
  EXPECT_EQ(findings(two_rooms("block", player_at(16, 16) + objects("things", things))), Json::array());
}

TEST_F(LevelRoleCases, WhatIsPassableSealsTheMapAndKeepsNoOneFromAGoal) {
  const std::string things =
      player_at(16, 16) + objects("items", object(R"(id="2" name="Gem")", {70, 20, 8, 8}));
  give(R"({"tiles": 3, "role": "solid"})");
  EXPECT_EQ(warnings(two_rooms("art_only", things)), std::vector<std::string>{"unreachable"});
  give(R"({"tiles": 3, "role": "solid", "passable": true})");
  EXPECT_EQ(warnings(two_rooms("art_only", things)), none);
  EXPECT_EQ(warnings(shaft("art_only"), {"--closed", "top,bottom"}), none);
}

TEST_F(LevelRoleCases, TheGoalFlagNamesObjects) {
  const TestPath file = two_rooms(
      "block", player_at(16, 16) + objects("things", object(R"(id="2" name="Statue")", {70, 20, 8, 8})));
  EXPECT_EQ(warnings(file), none);
  EXPECT_EQ(warnings(file, {"--goal", "statue"}), std::vector<std::string>{"unreachable"});
  EXPECT_THAT(cli({"audit", file, "--goal", "statu"}).err, HasSubstr(R"(did you mean "Statue"?)"));
}

TEST_F(LevelRoleCases, AWallOnOpenGroundIsInvisible) {
  const auto cells = [](const std::string& inner, const std::string& rim, const std::string& middle) {
    std::string all;
    for (int i = 0; i < 35; ++i)
      all += (i == 17 ? middle : i < 7 || i > 27 || i % 7 == 0 || i % 7 == 6 ? rim : inner) + ",";
    return all.substr(0, all.size() - 1);
  };
  const auto with_middle = [&](const std::string& shown) {
    const std::string layers =
        tile_layer(R"(name="grass")", cells("art_only", "art_only", "art_only")) +
        tile_layer(R"(name="rocks" )", cells("air", "4", shown)) +
        tile_layer(R"(name="collision" visible="0")", cells("air", "art_only", "art_only"));
    return findings(map(std::vector<std::string>(5, "0,0,0,0,0,0,0"), layers + player_at(16, 16)));
  };
  const Json found = with_middle("air");
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0]["severity"], "warning");
  EXPECT_THAT(found[0]["message"], AllOf(HasSubstr("invisible wall"), HasSubstr("cell (3, 2)")));
  EXPECT_EQ(with_middle("4"), Json::array());
}

TEST_F(LevelRoleCases, ASkyHidesNoInvisibleWall) {
  scratch.solid("sky.png", 112, 80);
  std::string walls = object(R"(id="9")", {48, 16, 16, 16});
  for (int i = 0; i < 7; ++i) walls += object(fmt::format(R"(id="{}")", i + 1), {16 * i, 64, 16, 16});
  std::string cells;
  for (int i = 0; i < 35; ++i) cells += std::string(i > 0 ? "," : "") + (i < 28 ? "air" : "art_only");
  const TestPath file = map(std::vector<std::string>(5, "0,0,0,0,0,0,0"),
                            R"(<imagelayer name="sky"><image source="sky.png"/></imagelayer>)" +
                                tile_layer(R"(name="art")", cells) + objects("collision", walls));
  EXPECT_EQ(warnings(file), std::vector<std::string>{"invisible-wall"});
}

TEST_F(LevelRoleCases, TheProjectGivesAStartThatIsSetInCode) {
  const TestPath file =
      two_rooms("block", objects("things", object(R"(id="1" type="goal")", {70, 20, 8, 8})));
  const auto with_start = [&](const std::string& start) {
    scratch.text("hitlens.json", R"({"levels": {"actor": "8x8", "start": )" + start + "}}");
    return cli({"audit", file});
  };
  EXPECT_THAT(with_start(R"("20,20")").out, HasSubstr("[unreachable]"));
  EXPECT_EQ(with_start(R"({"*": "20,20", "m": "80,30"})").status, 0);
  EXPECT_THAT(with_start(R"("player")").err, AllOf(HasSubstr("levels.start"), HasSubstr("a position")));
}

TEST_F(LevelRoleCases, AGoalOnTheSideIsNoLeakButACoinBesideAHoleIs) {
  const auto with_goal_at = [&](int y) {
    return warnings(shaft("air", objects("ends", object(R"(id="1" type="goal")", {16, y, 16, 8}))),
                    {"--closed", "bottom"});
  };
  EXPECT_EQ(with_goal_at(56), none);
  EXPECT_EQ(with_goal_at(50), std::vector<std::string>{"leak"});
}

TEST_F(LevelRoleCases, AWayOverAHighWallIsANoteUnlessTheSkyIsClosed) {
  const auto with_wall = [&](int height, const char* closed) {
    std::vector<std::string> rows(height, "block,air,air");
    rows.insert(rows.begin(), "air,air,air");
    rows.emplace_back("block,block,block");
    return findings(map(rows, player_at(18, 16 * height + 4)), {"--closed", closed}).at(0)["severity"];
  };
  EXPECT_EQ(with_wall(3, "left"), "warning");
  EXPECT_EQ(with_wall(8, "left"), "note");
  EXPECT_EQ(with_wall(8, "left,top"), "warning");
}

TEST_F(LevelRoleCases, AStartAmongPassableThingsStaysInsideTheWalls) {
  give(R"({"tiles": 3, "role": "solid", "passable": true})");
  const std::string wall = "air,block,block,block,block,block,block,block";
  const TestPath file =
      map({wall, "air,block,art_only,art_only,art_only,art_only,air,block", wall}, player_at(34, 20));
  EXPECT_EQ(warnings(file, {"--closed", "left"}), none);
}

TEST_F(LevelRoleCases, ADoorThatIsWalledInIsUnreachable) {
  give(R"({"class": "way", "role": "door"})");
  const std::string doors =
      object(R"(id="1" type="way")", {36, 16, 8, 16}) + object(R"(id="2" type="way")", {70, 16, 8, 16});
  EXPECT_EQ(warnings(two_rooms("air", player_at(18, 36) + objects("ways", doors))), none);
  EXPECT_EQ(warnings(two_rooms("block", player_at(18, 36) + objects("ways", doors))),
            std::vector<std::string>{"unreachable"});
}

TEST_F(LevelRoleCases, APitOverAHazardIsNoLeak) {
  const auto with_lava_at = [&](int x) {
    return warnings(shaft("air", objects("ends", object(R"(id="1" type="lava")", {x, 80, 16, 8}))),
                    {"--closed", "bottom"});
  };
  EXPECT_EQ(with_lava_at(16), none);
  EXPECT_EQ(with_lava_at(32), std::vector<std::string>{"leak"});
}

TEST_F(LevelRoleCases, AStartThatIsGivenRulesOutTheGuessedOnes) {
  const TestPath file =
      two_rooms("air", objects("things", object(R"(id="1" name="bob")", {20, 20, 8, 8}) +
                                             object(R"(id="2" name="start")", {4, 4, 8, 8})));
  EXPECT_EQ(warnings(file), std::vector<std::string>{"start-in-wall"});
  give(R"({"name": "bob", "role": "start"})");
  EXPECT_EQ(warnings(file), none);
}

TEST_F(LevelRoleCases, LetterCaseCountsOnlyBetweenTwoLayers) {
  give(R"({"layer": "G", "role": "hazard"})");
  EXPECT_EQ(inspected(map({"art_only,art_only"}))["roles"]["hazard"], 2);
  EXPECT_EQ(inspected(map({"art_only,art_only"},
                          objects("G", object(R"(id="1")", {0, 0, 8, 8}))))["roles"]["hazard"],
            1);
}

TEST_F(LevelRoleCases, TheSkyOverASideIsNoLeak) {
  const TestPath file = map({"block,air,block", "block,block,block"},
                            player_at(18, 4) + objects("collision", object(R"(id="1")", {40, -40, 8, 8})));
  EXPECT_EQ(warnings(file, {"--closed", "left"}), none);
}

TEST_F(LevelRoleCases, ALipIsFoundAcrossAGapThatTheActorSpans) {
  const auto floors = [&](int step, const char* actor) {
    const std::string walls =
        object(R"(id="1")", {0, 32, 64, 16}) + object(R"(id="2")", {68, 32 + step, 60, 16 - step});
    return findings(map({"air"}, objects("collision", walls)), {"--actor", actor, "--start", "100,10"});
  };
  ASSERT_EQ(floors(1, "12x20").size(), 1U);
  EXPECT_EQ(floors(1, "12x20")[0]["at"], json_of(Rect{64, 32, 4, 1}));
  EXPECT_EQ(floors(0, "12x20"), Json::array());
  EXPECT_EQ(floors(1, "3x20"), Json::array());
}

TEST_F(LevelRoleCases, ALipThatTheActorCannotTouchIsNotReported) {
  const TestPath file = map({"air,block,air,air", "block,block,low_by_1,block"});
  EXPECT_EQ(findings(file, {"--actor", "8x8", "--start", "0,0"}), Json::array());
  EXPECT_EQ(findings(file, {"--actor", "8x8", "--start", "40,0"}).size(), 1U);
}

TEST_F(LevelRoleCases, PropsThatOnlyStandCloseMakeNoCrack) {
  const std::string props =
      R"(<object id="1" gid="1" x="0" y="16" width="16" height="16"/><object id="2" gid="1" x="16.5" y="17" width="16" height="16"/>)";
  EXPECT_EQ(warnings(map({"air,air,air", "air,air,air"}, objects("props", props))), none);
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
