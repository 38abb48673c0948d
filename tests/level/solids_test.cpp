// What is solid, by convention and by choice.
#include "level/level_fixture.hpp"

namespace hitlens::app {
namespace {

TEST_F(Levels, TheUsualConventionsAreRecognised) {
  const auto tiles = [](const std::string& attributes, const std::string& inside = "") {
    return fmt::format(R"(<layer {}>{}<data encoding="csv">{}</data></layer>)", attributes, inside,
                       gids_of("art_only"));
  };
  const auto object = [](const std::string& layer, const std::string& attributes,
                         const std::string& inside = "") {
    return fmt::format(
        R"(<objectgroup name="{}"><object id="1" width="4" height="4" {}>{}</object></objectgroup>)", layer,
        attributes, inside);
  };
  const auto property = [](const char* name, const char* value) {
    return fmt::format(R"(<properties><property name="{}" value="{}"/></properties>)", name, value);
  };
  const auto marked_tile = [&](const char* value) {
    return R"(<tileset firstgid="4" name="p" tilewidth="16" tileheight="16"><image source="t.png"/><tile id="0">)" +
           property("collides", value) + "</tile></tileset>" + tiles(R"(name="a")");
  };
  for (const auto& [more, pixels] : std::vector<std::pair<std::string, int>>{
           {tiles(R"(name="Collisions" visible="0")"), 256},
           {tiles(R"(name="WorldSolid")"), 256},
           {tiles(R"(name="a")", property("Solid", "true")), 256},
           {tiles(R"(name="solid")", property("solid", "false")), 0},
           {tiles(R"(name="Walls")"), 0},
           {tiles(R"(name="no collision")"), 0},
           {tiles(R"(name="solid" parallaxx="0.5")"), 0},
           {marked_tile("true"), 256},
           {marked_tile("false"), 0},
           {object("colliders", ""), 16},
           {object("Walls", ""), 16},
           {object("things", ""), 0},
           {object("things", R"(class="Collision")"), 16},
           {object("things", "", property("bodyType", "static")), 16},
           {object("walls", "", property("bodyType", "dynamic")), 0},
           {object("walls", "", "<ellipse/>"), 12},
           {object("walls", "", "<text>a</text>"), 0},
           {object("walls", "", R"(<polyline points="0,0 9,0 9,9"/>)"), 0},
           {R"(<objectgroup name="bounds"><object id="1" width="16" height="16"/></objectgroup>)", 0}})
    EXPECT_EQ(solid_in(map({"air"}, more))->count(), pixels) << more;
}

TEST_F(Levels, AChoiceReplacesTheGuess) {
  const TestPath file = map({"small_corner,art_only"}, tile_layer(R"(name="solid")", "art_only,air"));
  const auto level = level_in(file);
  const LevelRoles guessed(level, {});
  EXPECT_EQ(guessed.solid_from(), R"(guessed: the tiles' own shapes on "g"; every tile of "solid")");
  EXPECT_EQ(solid_list(*level, guessed.solidity()), (std::vector<std::string>{"g=marked", "solid"}));
  EXPECT_EQ(solid_in(file, {"G"})->count(), 32 + 256);
  EXPECT_EQ(solid_in(file, {"g=marked"})->count(), 32);
  EXPECT_THAT(cli({"audit", file, "--solid", "g,soild"}).err,
              HasSubstr(R"(has no layer "soild"; did you mean "solid"?)"));
}

TEST_F(Levels, ALevelWithNothingSolidIsNeverCalledClean) {
  for (const char* command : {"audit", "shapes"}) {
    const CliResult result = cli({command, map({"art_only"}, spawn_at(0, -12))});
    const bool is_audit = std::string_view(command) == "audit";
    EXPECT_EQ(result.status, is_audit ? 1 : 2);
    EXPECT_EQ(result.out.ends_with("Nothing was judged.\n"), is_audit);
    EXPECT_THAT(result.err, AllOf(HasSubstr("nothing was recognised as solid"),
                                  HasSubstr(R"("g" (tile), "actors" (object))")));
  }
  EXPECT_THAT(cli({"report", scratch.scene(R"({"asset": "m.tmx"})")}).err,
              HasSubstr("nothing was recognised as solid"));
  EXPECT_EQ(cli({"audit", scratch / "m.tmx", "--solid", "g"}).status, 0);
}

}  // namespace
}  // namespace hitlens::app
