// A level as one body: in queries, scenes and recordings.
#include <random>

#include "base/rects.hpp"
#include "collision/pair_queries.hpp"
#include "level/level_fixture.hpp"
#include "scene/scene_file.hpp"

namespace hitlens::app {
namespace {

void expect_same_answers(const Body& a, const Body& b, const Body& plain_a, const Body& plain_b, Point move) {
  ASSERT_EQ(overlap_area(a, b), overlap_area(plain_a, plain_b));
  ASSERT_EQ(sweep(a, b, move), sweep(plain_a, plain_b, move));
  if (!overlaps(a, b)) {
    ASSERT_EQ(gap(a, b).value().distance, gap(plain_a, plain_b).value().distance);
    return;
  }
  ASSERT_EQ(separation(a, b), separation(plain_a, plain_b));
  ASSERT_EQ(detail_of(a, b).first_pixel, detail_of(plain_a, plain_b).first_pixel);
  ASSERT_LT(length(contact_normal(a, b).value() - contact_normal(plain_a, plain_b).value()), 1e-12);
}

TEST_F(Levels, EveryQueryGivesWhatOneMaskOfTheLevelWould) {
  std::mt19937 random(5);
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  // A thick block on the left and open space on the right, so that searches go past their first windows.
  std::vector<std::string> rows(30);
  for (std::string& row : rows) {
    for (int x = 0; x < 50; ++x)
      row += fmt::format("{}{}", x > 0 ? "," : "", x < 22 ? 1 : x < 32 && below(3) == 0 ? 1 + below(7) : 0);
  }
  const TestPath file = map(
      rows,
      R"(<objectgroup name="walls"><object id="1" x="700.3" y="30" width="60" height="25" rotation="20"><ellipse/></object></objectgroup>)");
  Image flat(800, 480);
  const auto solid = solid_in(file);
  const Mask whole = solid->window(flat.rect());
  const std::vector<std::uint8_t> sampled = solid->sampled({flat.rect()});
  for (int i = 0; i < std::ssize(flat.pixels); ++i) flat.pixels[i].a = sampled[i];
  ASSERT_EQ(flat.mask(1), whole);

  AssetCache assets;
  const auto raster = [&](const TestPath& path) { return make_raster({.asset{path}}, {}, assets); };
  const Body level = body_at(raster(file), {-40, 7});
  const Body plain = body_at(raster(scratch.png("flat.png", flat)), level.at);
  const RasterPtr hero =
      raster(scratch.png("hero.png", image_of({"..###..", ".#####.", "###.###", "#.....#", "#.....#"})));
  for (int i = 0; i < 150; ++i) {
    const Body sprite = body_at(hero, {below(1000) - 140, below(600) - 60});
    const Point move{below(800) - 400, below(800) - 400};
    SCOPED_TRACE(fmt::format("at {}, {}", sprite.at.x, sprite.at.y));
    expect_same_answers(sprite, level, sprite, plain, move);
    expect_same_answers(level, sprite, plain, sprite, move);
    ASSERT_EQ(slide({sprite}, {level}, {move.x / 20, move.y / 20}),
              slide({sprite}, {plain}, {move.x / 20, move.y / 20}));
    ASSERT_EQ(level.solid_at(sprite.at), plain.solid_at(sprite.at));
  }
}

TEST_F(Levels, LoadingALevelAsArtSaysWhatItIs) {
  EXPECT_THAT(error_of([&] { return load_asset({map({"block"})}); }),
              HasSubstr("m.tmx: is a level, not art"));
}

TEST_F(Levels, LoadingArtAsALevelSaysWhatItIsNot) {
  EXPECT_THAT(error_of([&] { return load_levels({scratch.solid("hero.png", 4, 4)}); }),
              HasSubstr("hero.png: is not a Tiled map, an LDtk project or a Godot scene"));
}

TEST_F(Levels, ASceneRefusesWhatOnlyArtCanDo) {
  map({"block"});
  scratch.solid("hero.png", 16, 16);
  const auto error_for = [&](const std::string& sprite) {
    return cli({"report", scratch.scene(sprite)}).err;
  };
  EXPECT_THAT(error_for(R"({"asset": "m.tmx", "frame": 1})"), HasSubstr("is a level, which has no frames"));
  EXPECT_THAT(error_for(R"({"asset": "m.tmx", "grid": {"w": 8, "h": 8}})"),
              HasSubstr("is a level, so a grid cannot cut it"));
  EXPECT_THAT(error_for(R"({"asset": "m.tmx", "mask_asset": "hero.png"})"),
              HasSubstr("is a level, which takes no mask_asset"));
  EXPECT_THAT(error_for(R"({"asset": "hero.png", "mask_asset": "m.tmx"})"),
              HasSubstr("is a level, so it cannot be a mask_asset"));
}

TEST_F(Levels, ASceneTestsALevelByItsSolidsOrItsPixels) {
  map({"air,air,air", "block,shape_only,art_only"});
  scratch.solid("hero.png", 4, 4);
  const auto pair_of = [&](const std::string& keys, int x) {
    const TestPath scene = scratch.scene(fmt::format(
        R"({{"asset": "m.tmx", "x": 100{}}}, {{"asset": "hero.png", "x": {}, "y": 13}})", keys, x));
    return cli({"report", scene, "--format", "json"}).json()["pairs"].at(0);
  };
  const Json hit = pair_of("", 120);
  EXPECT_EQ(hit["collider_a"], "solid");
  EXPECT_EQ(hit["overlap_pixels"], 4);
  EXPECT_EQ(hit["touched"], R"(tile 2 of "t" at cell (1, 1) on "g")");
  EXPECT_THAT(cli({"report", scratch / "scene.json"}).out, HasSubstr("moving hero by (0, -1) frees it"));
  EXPECT_EQ(pair_of(R"(, "collider": "solid")", 136)["overlap_pixels"], 0);
  EXPECT_EQ(pair_of(R"(, "solid": ["g"])", 136)["overlap_pixels"], 4);
  EXPECT_EQ(pair_of(R"(, "collider": "pixels")", 120)["overlap_pixels"], 0);
  EXPECT_EQ(pair_of(R"(, "collider": "pixels")", 136)["overlap_pixels"], 4);
  EXPECT_EQ(pair_of(R"(, "collider": "pixels", "hide_layers": ["g"])", 136)["overlap_pixels"], 0);
  EXPECT_THAT(cli({"report", scratch.scene(R"({"asset": "m.tmx", "rotation": 90})")}).err,
              HasSubstr("is a level, which cannot be turned"));

  const TestPath scene = scratch.scene(
      R"({"asset": "m.tmx"}, {"asset": "hero.png", "x": 36, "y": 20, "move": [-60, 0]})",
      R"("expect": [{"a": "hero", "b": "m", "gap": 4, "tunnels": true}, {"a": "m", "b": "hero", "collider_a": "pixels", "hit": true}])");
  EXPECT_EQ(cli({"check", scene}).status, 0) << cli({"check", scene}).out;
  for (const char* format : {"text", "json", "csv", "html", "md"})
    EXPECT_EQ(cli({"report", scene, "--format", format, "--engine", "gamemaker"}).status, 0) << format;
  ASSERT_EQ(cli({"render", scene, "-o", scratch / "scene.png"}).status, 0);
}

TEST_F(Levels, ALevelsKeysAreSavedAsVersion2) {
  ParseContext context{
      scratch.scene(R"({"asset": "p.ldtk", "level": "Two", "solid": ["a=1"], "collider": "pixels"})")};
  const Json saved = Json::parse(scene_text(read_scene(context), context.file));
  EXPECT_EQ(saved["version"], 2);
  EXPECT_EQ(
      saved["sprites"][0],
      Json::parse(
          R"({"name": "p", "asset": "p.ldtk", "x": 0, "y": 0, "level": "Two", "solid": ["a=1"], "collider": "pixels"})"));
}

TEST_F(Levels, ARecordingIsJudgedOnItsMap) {
  map({"air,air,air", "air,art_only,air"});
  scratch.solid("hero.png", 4, 4);
  const TestPath file =
      scratch.text("game.jsonl", R"({"format": "hitlens-recording", "version": 1, "complete": [["*", "*"]]}
{"art": "map", "asset": "m.tmx", "solid": ["g"]}
{"art": "hero", "asset": "hero.png"}
{"tick": 0, "all": [{"id": 1, "art": "map", "x": 0, "y": 0}, {"id": 2, "art": "hero", "x": 2, "y": 20}]}
{"tick": 1, "move": [2, 40, 20], "gone": [2]}
{"tick": 9, "set": [{"id": 3, "art": "hero", "x": 30, "y": 20}]}
)");
  scratch.text("hitlens.json", R"({"contacts": [{"a": "map", "role": "none"}]})");
  const Json found = findings(file);
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(found[0]["rule"], "tunnel");
  EXPECT_EQ(found[1]["rule"], "missed-hit");
  EXPECT_EQ(found[1]["at"], json_of(Rect{30, 20, 2, 4}));
  EXPECT_THAT(cli({"audit", file, "--format", "html"}).out, HasSubstr("data:image/png"));
  ASSERT_EQ(cli({"extract", file, "--tick", "9", "-o", scratch / "tick.json"}).status, 0);
  EXPECT_EQ(
      cli({"report", scratch / "tick.json", "--format", "json"}).json()["pairs"].at(0)["overlap_pixels"], 8);
}

}  // namespace
TEST_F(Levels, TheTextReportGivesTheWayOutAsTheSpritesMove) {
  map({"air,air", "block,block"});
  scratch.solid("hero.png", 4, 4);
  const TestPath scene =
      scratch.scene(R"({"asset": "m.tmx", "solid": ["g"]}, {"asset": "hero.png", "x": 12, "y": 14})");
  EXPECT_THAT(cli({"report", scene}).out,
              AllOf(HasSubstr("moving hero by (0, -2)"), HasSubstr("  hero by (0, -2)\n")));
}

TEST_F(Levels, ReportsTellAFallThroughTheGroundFromTheSpritesSide) {
  map({"air,air", "block,block"});  // The ground is from y 16 to 32.
  scratch.solid("hero.png", 4, 4);
  const TestPath scene = scratch.scene(
      R"({"asset": "m.tmx", "solid": ["g"]}, {"asset": "hero.png", "x": 12, "y": 2, "move": [0, 40]})");
  for (const char* format : {"text", "md", "html"}) {
    EXPECT_THAT(
        cli({"report", scene, "--format", format}).out,
        AllOf(HasSubstr("0 hits, 0 boxes only, 1 clear."), HasSubstr("CLEAR"), Not(HasSubstr("BOXES ONLY")),
              HasSubstr("Moving by (0, 40), hero tunnels: it hits at (0, 11) but ends clear.")))
        << format;
  }
  EXPECT_THAT(cli({"report", scene}).out,
              AllOf(HasSubstr("  hero by (0, 10)\n"), HasSubstr("  hero by (0, 11), tunnels\n")));
  EXPECT_EQ(cli({"report", scene, "--format", "json"}).json()["pairs"][0]["verdict"], "boxes_only");
}

}  // namespace hitlens::app
