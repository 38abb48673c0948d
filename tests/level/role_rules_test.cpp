// How the audit obeys a level's roles.
#include "level/roles_fixture.hpp"

namespace hitlens::app {
namespace {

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

}  // namespace
}  // namespace hitlens::app
