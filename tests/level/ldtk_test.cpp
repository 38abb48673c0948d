// LDtk projects.
#include "level/level_fixture.hpp"

namespace hitlens::app {
namespace {

TEST_F(Levels, AnIntGridCollidesOnlyByItsCells) {
  const TestPath file = scratch.text(
      "p.ldtk",
      ldtk_project(
          R"("levels": [)" +
          ldtk_level(
              "One", "0,0,2,1,0,0",
              R"({"px": [16, 0], "src": [64, 0], "f": 3}, {"px": [40, 16], "src": [0, 0], "a": 0.5})") +
          "]"));
  EXPECT_EQ(solid_in(file)->bounds(), (Rect{0, 16, 16, 16}));
  EXPECT_EQ(solid_in(file)->piece_at({0, 16}).value().describe(),
            R"(value 1 "dirt" at cell (0, 1) on "Collisions")");
  EXPECT_EQ(solid_in(file, {"collisions=Ladder"})->bounds(), (Rect{32, 0, 16, 16}));
  EXPECT_EQ(solid_in(file, {"Collisions=1", "Collisions=2"})->count(), 512);
  EXPECT_EQ(solid_in(file, {"Collisions"})->count(), 512);
  EXPECT_THAT(error_of([&] { solid_in(file, {"Collisions=3"}); }),
              HasSubstr(R"(has no value "3"; it has 2 (ladder), 1 (dirt))"));
  EXPECT_EQ(art_in(file)->window({0, 0, 48, 16}).bounds(), (Rect{28, 8, 4, 8}));
  EXPECT_EQ(art_in(file)->window({0, 16, 64, 16}).bounds(), (Rect{40, 0, 8, 16}));  // Clipped to the level.
  EXPECT_EQ(art_in(file)->alpha_at({44, 20}), 128);
}

TEST_F(Levels, ALevelIsFoundByNameWhereverItIsKept) {
  scratch.text("p/Far.ldtkl", ldtk_level("Far", "1,1,1,0,0,0"));
  const TestPath file = scratch.text(
      "p.ldtk",
      ldtk_project(fmt::format(
          R"("levels": [], "worlds": [{{"identifier": "A", "levels": [{}]}}, {{"identifier": "B", "levels": [{},
         {{"identifier": "Far", "layerInstances": null, "externalRelPath": "p/Far.ldtkl"}}]}}])",
          ldtk_level("Hall", "1,0,0,0,0,0"), ldtk_level("Hall", "1,1,0,0,0,0"))));
  const Json levels = cli({"inspect", file, "--format", "json"}).json()["assets"][0]["levels"];
  ASSERT_EQ(levels.size(), 3U);
  for (const auto& [index, name] : {std::pair{0, "A/Hall"}, {1, "B/Hall"}, {2, "Far"}}) {
    EXPECT_EQ(levels[index]["name"], name);
    const TestPath scene = scratch.scene(fmt::format(R"({{"asset": "p.ldtk", "level": "{}"}})", name));
    EXPECT_EQ(cli({"report", scene, "--format", "json"}).json()["sprites"][0]["solid_pixels"],
              256 * (index + 1));
  }
  EXPECT_THAT(cli({"audit", file, "--level", "Fra"}).err,
              HasSubstr(R"(has no level "Fra"; did you mean "Far"?)"));
  EXPECT_THAT(cli({"audit", scratch / "p/Far.ldtkl"}).err, HasSubstr("open the project's .ldtk file"));
  fs::remove(scratch / "p/Far.ldtkl");
  EXPECT_THAT(cli({"audit", file, "--level", "far"}).err, HasSubstr(R"(its file "p/Far.ldtkl" is missing)"));
}

TEST_F(Levels, AnEntityIsPlacedAsInTheEditor) {
  const TestPath file =
      scratch.text("p.ldtk", ldtk_project(R"("levels": [)" + ldtk_level("One", "0,0,0,1,1", "", R"(
    {"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "__pxTotalOffsetX": 2, "entityInstances": [
      {"__identifier": "Player", "px": [20, 18], "__pivot": [0.5, 1], "width": 8, "height": 10}]},)") +
                                          "]"));
  const CliResult result = cli({"audit", file, "--format", "json"});
  EXPECT_EQ(result.json()["actor"], json_of(Rect{18, 8, 8, 10}));
  EXPECT_EQ(result.json()["findings"].at(0)["size"], 16);
  EXPECT_THAT(result.err,
              HasSubstr(R"(layer "Collisions", cell (2, 1): the data has 5 cells, where 6 are needed)"));
}

}  // namespace
}  // namespace hitlens::app
