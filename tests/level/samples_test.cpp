// Real levels, against what their editors' own tools drew.
#include "level/level_fixture.hpp"

namespace hitlens::app {
namespace {

void expect_sample_layer(const Json& ours, const Json& expected, bool is_ldtk) {
  const Json& figures = !is_ldtk && expected.contains("unclipped") ? expected["unclipped"] : expected;
  // Scaled and turned objects depend on how Qt samples them.
  const bool is_exact = expected["kind"] != "object";
  const auto pixels = figures["alpha_ge_1"].get<double>();
  EXPECT_NEAR(ours["solid_pixels"].get<double>(), pixels, is_exact ? 0 : pixels / 100);
  int side = 0;
  for (const Json& value : ours["tight_box"])
    EXPECT_NEAR(value.get<int>(), figures["box"][side++].get<int>(), is_exact ? 0 : 3);
}

void expect_sample_level(const TestPath& file, const Json& ours, const Json& expected) {
  const bool is_ldtk = file.extension() == ".ldtk";
  const auto level = load_levels({.path = file, .name = ours["name"]}).levels.at(0);
  for (const Json& layer : expected["layers"]) {
    const std::string name = layer["name"];
    SCOPED_TRACE(name);
    const auto found =
        std::ranges::find_if(ours["layers"], [&](const Json& one) { return one["name"] == name; });
    ASSERT_NE(found, ours["layers"].end());
    EXPECT_EQ((*found)["kind"], layer["kind"]);
    EXPECT_EQ((*found)["visible"], layer["visible"]);
    // The figures are from tmxrasterizer 1.8, which draws a red mark in place of each object from a template.
    const bool has_templates = (file.filename() == "sandbox.tmx" && name == "game") ||
                               (file.extension() == ".tmj" && name == "Objects");
    if (layer.contains("alpha_ge_1") && !has_templates) expect_sample_layer(*found, layer, is_ldtk);
    const Json cells = layer.value("cells_by_value", Json::object());
    for (const auto& [value, count] : cells.items()) {
      const LevelRoles roles(level, {{fmt::format("{}={}", name, value)}});
      const LevelMask& solid = *roles.mask_of(LevelRole::solid);
      EXPECT_EQ(solid.count(), count.get<int>() * layer["grid"].get<int>() * layer["grid"].get<int>());
    }
    for (const Json& entity : layer.value("entities", Json::array())) {
      const Rect box{entity["box"][0], entity["box"][1], entity["box"][2], entity["box"][3]};
      EXPECT_GE(std::ranges::count(level->markers, box, &Marker::box), 1) << entity;
    }
  }
  if (!is_ldtk && !expected.contains("tile_layers")) return;
  const Json& art = expected[is_ldtk ? "art" : "tile_layers"];
  const Rect picture{expected["origin"][0], expected["origin"][1], expected["size"][0], expected["size"][1]};
  const LevelMask tiles(
      level, [](const LevelLayer& layer) { return layer.shown && layer.has_cells(); }, 1,
      LevelMask::Opacity::own);
  EXPECT_EQ(tiles.window(picture).count(), art["alpha_ge_1"]);
}

TEST_F(Levels, TheSamplesMatchWhatIsExpected) {
  SKIP_WITHOUT_SAMPLES();
  const Json maps = json_file(sample_folder() / "levels/expected.json")["maps"];
  ASSERT_GE(maps.size(), 22U);
  for (const auto& [name, expected] : maps.items()) {
    SCOPED_TRACE(name);
    const TestPath file = sample_folder() / "levels" / name;
    const CliResult result = cli({"inspect", file, "--format", "json"});
    ASSERT_EQ(result.err, "");
    const Json ours = result.json()["assets"][0]["levels"];
    const Json levels = expected.value("levels", Json::array({expected}));
    ASSERT_EQ(ours.size(), levels.size());
    for (std::size_t i = 0; i < ours.size(); ++i) expect_sample_level(file, ours[i], levels[i]);
  }
}

TEST_F(Levels, TheSamplesKnownFaultsAreFound) {
  SKIP_WITHOUT_SAMPLES();
  const Json slopes = findings(sample_folder() / "levels/bevy-platformer/demo.tmx", {"--disable", "crack"});
  ASSERT_EQ(slopes.size(), 2U);
  EXPECT_EQ(slopes[0]["size"], 0.39);
  EXPECT_EQ(slopes[1]["size"], 0.79);
  const Json ceiling =
      findings(sample_folder() / "levels/ldtk-platformer/Typical_2D_platformer_example.ldtk");
  ASSERT_EQ(ceiling.size(), 1U);
  EXPECT_THAT(ceiling[0]["message"], HasSubstr("an invisible wall 9 px deep"));
}

}  // namespace
}  // namespace hitlens::app
