// An audit of an LDtk project judges each of its levels, and says which it could not.
#include "level/level_fixture.hpp"

namespace hitlens::app {
namespace {

class EveryLevel : public Levels {
 protected:
  /// An actor of 8 x 8 in the middle cell of the top row.
  const std::string player =
      R"({"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "entityInstances": [
      {"__identifier": "Player", "px": [20, 4], "__pivot": [0, 0], "width": 8, "height": 8}]},)";
  // Each is 3 x 2 cells, and 1 is solid.
  const std::string good = ldtk_level("Good", "1,0,0,1,1,1", "", player);
  const std::string leaky = ldtk_level("Leaky", "0,0,0,1,1,1", "", player);

  CliResult audit(const std::vector<std::string>& levels, std::vector<std::string> flags) {
    const TestPath file =
        scratch.text("world.ldtk", ldtk_project(fmt::format(R"("levels": [{}])", fmt::join(levels, ","))));
    // These levels have no art.
    flags.insert(flags.begin(), {"audit", file, "--disable", "invisible-wall"});
    return cli(flags);
  }
};

TEST_F(EveryLevel, ALeakInTheSecondFailsTheAudit) {
  const CliResult result = audit({good, leaky}, {"--closed", "left", "--format", "json"});
  EXPECT_EQ(result.status, 1);
  const Json report = result.json();
  EXPECT_EQ(report["level"], "Good");
  EXPECT_EQ(report["warning_count"], 1);
  EXPECT_EQ(report["findings"].at(0)["rule"], "leak");
  EXPECT_EQ(report["findings"][0]["level"], "Leaky");
  EXPECT_EQ(report["levels"].at(0)["passed"], true);
  EXPECT_EQ(report["levels"].at(1)["passed"], false);
  EXPECT_EQ(report["levels"][1]["exits"][0], "left");
  EXPECT_THAT(audit({good, leaky}, {"--closed", "left"}).out, HasSubstr("world.ldtk: 2 levels, 1 warning"));
  EXPECT_THAT(audit({good, leaky}, {"--closed", "left", "--format", "html"}).out,
              AllOf(HasSubstr("<h3>Leaky <small class=\"warn\">1 warning"), HasSubstr("<polyline")));
}

TEST_F(EveryLevel, CleanLevelsPass) {
  EXPECT_EQ(audit({good, ldtk_level("Too", "1,0,1,1,1,1", "", player)}, {"--closed", "left"}).status, 0);
  EXPECT_EQ(audit({good, leaky}, {"--closed", "left", "--level", "Good"}).status, 0);
}

TEST_F(EveryLevel, AStartThatIsAPositionIsTheFirstLevels) {
  const Json levels =
      audit({good, leaky}, {"--actor", "4x4", "--start", "40,2", "--format", "json"}).json()["levels"];
  EXPECT_EQ(levels.at(0)["actor"], json_of(Rect{40, 2, 4, 4}));
  EXPECT_EQ(levels.at(1)["actor"], json_of(Rect{22, 8, 4, 4}));
}

TEST_F(EveryLevel, ALevelWithNoStartIsNotPassedAsClosed) {
  const std::string empty_room = ldtk_level("Room", "0,0,0,1,1,1");
  const CliResult result = audit({good, empty_room}, {"--closed", "left", "--format", "json"});
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.json()["findings"].at(0)["rule"], "not-judged");
  EXPECT_EQ(result.json()["findings"][0]["level"], "Room");
  EXPECT_EQ(audit({good, empty_room}, {"--start", "Player"}).status, 0);
  EXPECT_EQ(audit({good, empty_room}, {"--start", "Nobody"}).status, 2);
  EXPECT_EQ(audit({empty_room}, {"--closed", "left"}).status, 2);
}

TEST_F(EveryLevel, ALevelWithNothingSolidIsNotJudged) {
  const std::string menu = ldtk_level("Menu", "0,0,0,0,0,0");
  EXPECT_THAT(audit({good, menu}, {}).out, HasSubstr("Menu, (0, 0): warning: nothing is solid"));
  EXPECT_EQ(audit({good, menu}, {"--format", "html"}).status, 1);
  EXPECT_EQ(audit({good, menu}, {"--disable", "not-judged"}).status, 0);
  EXPECT_EQ(audit({menu}, {"--disable", "not-judged"}).status, 1);
}

TEST_F(EveryLevel, ALevelThatCannotBeReadDoesNotStopTheOthers) {
  const std::string gone =
      R"({"identifier": "Gone", "layerInstances": null, "externalRelPath": "Gone.ldtkl"})";
  const CliResult result = audit({gone, leaky}, {"--closed", "left", "--format", "json"});
  EXPECT_EQ(result.status, 2);
  EXPECT_EQ(result.json()["unread_levels"], Json::array({"Gone"}));
  EXPECT_EQ(result.json()["findings"].at(0)["rule"], "leak");
  EXPECT_THAT(result.err, HasSubstr(R"(its file "Gone.ldtkl" is missing)"));
  EXPECT_EQ(cli({"inspect", scratch / "world.ldtk"}).status, 2);
}

TEST_F(EveryLevel, AWallWithNoInsideIsAWall) {
  const auto exits_with = [&](const std::string& object) {
    const TestPath file = write_test_map(
        scratch, {"air,air"},
        R"(<objectgroup name="collision"><object id="6" x="31" width="1" height="1"/><object id="7" x="20" y="0")" +
            object + "</object></objectgroup>");
    return cli({"audit", file, "--actor", "4x4", "--start", "0,0", "--format", "json"})
        .json()["exits"]
        .size();
  };
  for (const char* wall : {R"(><polyline points="0,0 0,20"/>)", R"(><polygon points="0,0 0,20"/>)",
                           R"( width="0" height="20">)", R"( width="-5" height="20">)"})
    EXPECT_EQ(exits_with(wall), 3U) << wall;
  EXPECT_EQ(exits_with("><point/>"), 4U);
  EXPECT_EQ(exits_with(">"), 4U);
}

}  // namespace
}  // namespace hitlens::app
