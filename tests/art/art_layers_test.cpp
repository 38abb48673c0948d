// Choosing among an Aseprite file's layers, by flags and in scenes.
#include "art/art_layers.hpp"

#include "common/fixtures.hpp"
#include "common/layered_art.hpp"
#include "scene/scene_file.hpp"

namespace hitlens::app {
namespace {

std::string chosen_pixels(const TestPath& file, const LayerChoice& choice) {
  return rows_of(*load_asset({.path = file, .layers = choice}).frames[0].image)[0];
}

std::vector<LayerNode> awkward_layers() {
  return {{"a"},    {"A"}, {"g", 0, true}, {"a", 1, false, false}, {"g", 0, true}, {"b", 1},
          {"x, y"}, {"b"}, {"/b"},         {"", 0, false, false}};
}

}  // namespace

TEST(ArtLayers, ShowingLayersShowsOnlyThose) {
  Scratch scratch;
  const TestPath hero = scratch.text("hero.ase", layered_hero());
  EXPECT_EQ(chosen_pixels(hero, {}), "###..");
  EXPECT_EQ(chosen_pixels(hero, {{"hit"}, {}}), "....#");
  EXPECT_EQ(chosen_pixels(hero, {{"Boxes"}, {}}), "....#");
  EXPECT_EQ(chosen_pixels(hero, {{"body"}, {}}), ".##..");
}

TEST(ArtLayers, HidingWinsOverShowing) {
  Scratch scratch;
  const TestPath hero = scratch.text("hero.ase", layered_hero());
  EXPECT_EQ(chosen_pixels(hero, {{"body", "body/cape"}, {"arm"}}), ".#.#.");
  EXPECT_EQ(chosen_pixels(hero, {{}, {"shadow"}}), ".##..");
  EXPECT_EQ(chosen_pixels(hero, {{"arm"}, {"body"}}), ".....");
}

TEST(ArtLayers, ARepeatedNameMeansAllItsLayers) {
  Scratch scratch;
  const TestPath file = scratch.text("odd.ase", layered_art(awkward_layers()));
  EXPECT_EQ(chosen_pixels(file, {{"a"}, {}}), "###.....");
}

TEST(ArtLayers, APathOrANumberTellsRepeatedNamesApart) {
  Scratch scratch;
  const TestPath file = scratch.text("odd.ase", layered_art(awkward_layers()));
  EXPECT_EQ(chosen_pixels(file, {{"/a"}, {}}), "##......");
  EXPECT_EQ(chosen_pixels(file, {{"a #2"}, {}}), ".#......");
  EXPECT_EQ(chosen_pixels(file, {{"g/b"}, {}}), "...#....");
  EXPECT_EQ(read_art_layers(file)[3].name, "g #2/b");
}

TEST(ArtLayers, EverySetOfLayersHasAChoice) {
  std::vector<ArtLayer> wanted = choose_layers(awkward_layers(), {}, "odd.ase");
  for (unsigned set = 0; set < 1U << wanted.size(); ++set) {
    for (std::size_t i = 0; i < wanted.size(); ++i) wanted[i].shown = (set >> i & 1) != 0;
    const auto got = choose_layers(awkward_layers(), choice_that_shows(wanted), "odd.ase");
    ASSERT_TRUE(std::ranges::equal(got, wanted, {}, &ArtLayer::shown, &ArtLayer::shown)) << set;
  }
}

TEST(ArtLayers, NamesPastTheLimitAreRefused) {
  std::vector<LayerNode> nodes(100, {"a", 1});
  nodes[0] = {std::string(60'000, 'g'), 0, true};
  EXPECT_THAT(error_of([&] { choose_layers(nodes, {}, "big.ase"); }), HasSubstr("limit of 4 MiB"));
}

TEST(ArtLayers, FlagsTakeListsWithEscapedCommas) {
  Scratch scratch;
  const std::string file = scratch.text("odd.ase", layered_art(awkward_layers()));
  const CliResult result = cli({"inspect", "--show-layers", "x\\, y, a", "--hide-layers", "a #1",
                                "--hide-layers", "g", file, "--format", "json"});
  EXPECT_EQ(result.json()["assets"][0]["frames"][0]["solid_pixels"], 2) << result.err;
}

TEST(ArtLayers, EveryCommandNamesAnUnknownLayer) {
  Scratch scratch;
  const std::string file = scratch.text("odd.ase", layered_art(awkward_layers()));
  for (const char* command : {"inspect", "lint", "shapes", "report"}) {
    const CliResult wrong = cli({command, file, "--hide-layers", "unamed"});
    EXPECT_EQ(wrong.status, 2);
    EXPECT_THAT(wrong.err, HasSubstr(R"(odd.ase has no layer "unamed"; did you mean "unnamed"?)"));
  }
}

TEST(ArtLayers, AFolderNeedsTheLayerInOnlyOneFile) {
  Scratch scratch;
  scratch.text("art/hero.ase", layered_hero());
  scratch.text("art/rock.ase", layered_art({{"stone"}, {"moss"}}));
  scratch.solid("art/wall.png", 2, 2);
  const CliResult some = cli({"inspect", scratch / "art", "--show-layers", "hit", "--format", "json"});
  EXPECT_EQ(some.status, 0);
  EXPECT_THAT(some.err, HasSubstr("no effect on 2 of the 3 files"));
  EXPECT_EQ(std::ranges::count(some.err, '\n'), 1);
  EXPECT_EQ(some.json()["assets"][0]["frames"][0]["solid_pixels"], 1);
  EXPECT_EQ(some.json()["assets"][1]["frames"][0]["solid_pixels"], 2);
  const Json layers = some.json()["assets"][0]["layers"];
  ASSERT_EQ(layers.size(), 5U);
  EXPECT_EQ(layers[0], Json::parse(R"({"name": "shadow", "visible": true, "shown": false})"));
  EXPECT_EQ(layers[4], Json::parse(R"({"name": "boxes/hit", "visible": false, "shown": true})"));
  EXPECT_EQ(cli({"inspect", scratch / "art", "--hide-layers", "shadow"}).err, "");
  EXPECT_EQ(cli({"inspect", scratch / "art", "--hide-layers", "shadw"}).err,
            "hitlens: --hide-layers: none of the 3 files has a layer \"shadw\"; did you mean \"shadow\"?\n");
}

TEST(ArtLayers, ASceneCollidesByTheLayersThatItNames) {
  Scratch scratch;
  scratch.text("hero.ase", layered_hero());
  scratch.solid("dot.png", 1, 1);
  const auto check = [&](const std::string& keys) {
    return cli({"check", scratch.scene(R"({"asset": "dot.png", "x": 4}, {"asset": "hero.ase")" + keys + "}",
                                       R"("expect": [{"a": "dot", "b": "hero", "hit": true}])")});
  };
  EXPECT_EQ(check("").status, 1);
  EXPECT_EQ(check(R"(, "show_layers": ["hit"])").status, 0);
  EXPECT_EQ(check(R"(, "show_layers": ["hit"], "mask_asset": "hero.ase")").status, 0);
  const CliResult wrong = check(R"(, "show_layers": ["hti"])");
  EXPECT_EQ(wrong.status, 2);
  EXPECT_THAT(wrong.out + wrong.err, HasSubstr(R"(hero.ase: has no layer "hti"; did you mean "hit"?)"));
}

TEST(ArtLayers, TheyOutlastAGrid) {
  Scratch scratch;
  const Asset cut = load_asset({.path = scratch.text("hero.ase", layered_hero()), .grid = Grid{1, 1}});
  EXPECT_EQ(cut.layers.size(), 5U);
}

TEST(ArtLayers, TheKeysAreOfVersion2) {
  Scratch scratch;
  for (const std::string key :
       {R"("show_layers": ["a"])", R"("hide_layers": ["a"])", R"("sequence": true)"}) {
    const std::string sprite = std::string(R"({"asset": "walk_01.png", )").append(key).append("}");
    ParseContext newest{scratch.scene(sprite)};
    const Scene scene = read_scene(newest);
    const AssetRef& ref = scene.sprites[0].appearance.asset;
    EXPECT_NE(ref, AssetRef{ref.path});
    EXPECT_EQ(scene.sprites[0].name, ref.sequence ? "walk" : "walk_01");
    const std::string saved = scene_text(scene, newest.file);
    EXPECT_EQ(Json::parse(saved)["version"], 2);
    EXPECT_EQ(parse_scene(saved, newest).sprites[0].appearance.asset, ref);

    ParseContext first{scratch.scene(sprite, R"("version": 1)")};
    EXPECT_EQ(read_scene(first).sprites[0].appearance.asset, AssetRef{ref.path});
    EXPECT_THAT(texts_of(first.warnings),
                testing::ElementsAre(HasSubstr("no effect in a scene of version 1")));
  }
}

}  // namespace hitlens::app
