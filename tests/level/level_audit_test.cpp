// Each rule of a level's audit.
#include <random>

#include "base/rects.hpp"
#include "io/installation.hpp"
#include "level/level_fixture.hpp"
#include "level/rules/level_audit.hpp"

namespace hitlens::app {
namespace {

void expect_only_finding(const Json& found, const char* rule, double size, Rect at) {
  ASSERT_EQ(found.size(), 1U) << found;
  EXPECT_EQ(found[0]["rule"], rule);
  EXPECT_EQ(found[0]["size"], size);
  EXPECT_EQ(found[0]["at"], json_of(at));
}

TEST_F(Levels, ALipNamesItsTiles) {
  const Json found = findings(map({"air,air", "low_by_1,block"}));
  expect_only_finding(found, "lip", 1, {16, 16, 1, 1});
  EXPECT_THAT(found[0]["message"],
              HasSubstr(R"(tile 1 of "t" at cell (0, 1) and tile 0 of "t" at cell (1, 1) on "g")"));
  EXPECT_EQ(cli({"audit", scratch / "m.tmx"}).status, 1);
  EXPECT_EQ(cli({"audit", scratch / "m.tmx", "--disable", "LIP"}).status, 0);
}

TEST_F(Levels, ASlopeIsNoLip) {
  EXPECT_EQ(findings(map({"air,air,slope,block", "block,slope,block,block", "block,block,block,block"})),
            Json::array());  // A slope's pixels are steps, and its shape is not.
}

TEST_F(Levels, OnlyAStepOfUpTo2PixelsIsALip) {
  for (const auto& [step, count] : {std::pair{0.01, 0U}, {0.05, 1U}, {0.39, 1U}, {2.0, 1U}, {2.5, 0U}}) {
    const Json found = findings(map(
        {"air"}, fmt::format(R"(<objectgroup name="collision"><object id="1" x="100" width="900" height="9"/>
      <object id="2" x="1000" y="{}" width="900" height="{}"/></objectgroup>)",
                             step, 9 - step)));
    ASSERT_EQ(found.size(), count) << step;
    for (const Json& lip : found) EXPECT_EQ(lip["size"], step);
  }
}

TEST_F(Levels, ACauseThatRepeatsIsOneFindingWithItsPlaces) {
  std::string floor = "block";
  for (int i = 0; i < 40; ++i) floor += ",low_by_1,block";
  const Json found = findings(map({floor}));
  ASSERT_EQ(found.size(), 1U);
  ASSERT_EQ(found[0]["places"].size(), 80U);
  for (int i = 0; i < 80; ++i) EXPECT_EQ(found[0]["places"][i]["x"], 16 * (i + 1));
}

TEST_F(Levels, ACrackIsFoundWholeUnlessItIsBuried) {
  expect_only_finding(findings(map({"block,narrow_by_1", "block,narrow_by_1", "block,narrow_by_1"})), "crack",
                      1, {16, 0, 1, 48});
  EXPECT_EQ(findings(map({"block,block", "block,narrow_by_1", "block,block"})), Json::array());
}

TEST_F(Levels, AnInvisibleWallCountsWhereTheActorCanTouchIt) {
  expect_only_finding(findings(map({"block,shape_only,air"})), "invisible-wall", 16, {16, 0, 16, 16});
  EXPECT_EQ(findings(map({"air,block,shape_only,air"}), {"--actor", "8x8", "--start", "0,0"}), Json::array());
  EXPECT_EQ(findings(map({"air,block,shape_only,air"}), {"--actor", "8x8", "--start", "50,0"}).size(), 1U);
}

TEST_F(Levels, ABackdropDoesNotExcuseAnInvisibleWall) {
  EXPECT_EQ(findings(map({"block,shape_only,air"}, tile_layer(R"(name="sky")", "art_only,art_only,art_only")))
                .size(),
            1U);
}

TEST_F(Levels, AHiddenCollisionLayerIsHeldAgainstTheOtherLayersArt) {
  const auto over_art = [&](const char* cells) {
    return findings(map({"art_only,art_only,air,air"}, tile_layer(R"(name="solid" visible="0")", cells)))
        .size();
  };
  EXPECT_EQ(over_art("art_only,art_only,air,air"), 0U);
  EXPECT_EQ(over_art("art_only,art_only,art_only,air"), 1U);
}

TEST_F(Levels, UncoveredArtIsOnlyListedOnRequest) {
  const TestPath file = map({"air,air,air", "block,art_only,block"});
  EXPECT_EQ(findings(file), Json::array());
  expect_only_finding(findings(file, {"--enable", "uncovered-art"}), "uncovered-art", 256, {16, 16, 16, 16});
}

TEST_F(Levels, AnActorFallsThroughArtWithNoShape) {
  const TestPath file = map({"air,air,air", "block,art_only,block"});
  expect_only_finding(findings(file, {"--actor", "12x12", "--start", "0,0", "--closed", "bottom"}), "leak", 5,
                      {16, 20, 16, 12});
}

TEST_F(Levels, AGapHasAPositionForEachPixelToSpare) {
  const TestPath file = map({"air,air,air", "block,air,block", "air,air,air"});
  Progress progress;
  for (const auto& [width, positions] : {std::pair{15, 2}, {16, 1}, {17, 0}}) {
    const FreeSpace space(*solid_in(file), Mask(width, 12, true), {0, 0, 49 - width, 37}, progress);
    int found = 0;
    space.for_each_room({0, 18, 48, 1}, [&](int room) { found += space.rect_of(room).w; });
    EXPECT_EQ(found, positions);
  }
}

TEST_F(Levels, AGapUpTo2PixelsTooNarrowIsATightPassage) {
  const TestPath file = map({"air,air,air", "block,air,block", "air,air,air"});
  for (const auto& [width, too_tight] : {std::pair{16, 0}, {17, 1}, {18, 2}, {19, 0}}) {
    const CliResult result =
        cli({"audit", file, "--actor", fmt::format("{}x12", width), "--start", "0,0", "--format", "json"});
    EXPECT_EQ(result.status, 0);
    const Json found = result.json()["findings"];
    ASSERT_EQ(found.size(), too_tight > 0 ? 1U : 0U) << width;
    // The place is the gap, and the slimmer actor's height above and below it.
    if (too_tight > 0)
      expect_only_finding(found, "tight-passage", too_tight, {16, 4 + too_tight, 16, 40 - 2 * too_tight});
  }
}

TEST_F(Levels, ALeakIsAWayOutByAClosedSide) {
  const TestPath file =
      map({"block,block,block,block", "block,air,air,air", "block,block,block,block"}, spawn_at(18, 18));
  EXPECT_EQ(findings(file, {"--closed", "left, top,bottom"}), Json::array());
  EXPECT_EQ(cli({"audit", file, "--format", "json"}).json()["exits"], Json::array({"right"}));
  const Json found = findings(file, {"--actor", "12x12", "--start", "spawn", "--closed", "right"});
  expect_only_finding(found, "leak", 5, {52, 16, 12, 16});
  EXPECT_THAT(found[0]["message"], HasSubstr("at y = 16 to 20"));
  EXPECT_EQ(found[0]["way"], Json::parse("[[24, 24], [58, 24]]"));
}

TEST_F(Levels, AWallJustOutsideTheMapClosesItsSide) {
  const std::string wall =
      R"(<objectgroup name="walls"><object id="2" x="64" width="9" height="48"/></objectgroup>)";
  EXPECT_EQ(findings(map({"block,block,block,block", "block,air,air,air", "block,block,block,block"},
                         spawn_at(18, 18) + wall),
                     {"--closed", "right"}),
            Json::array());
}

TEST_F(Levels, AClosedSideNeedsAnActor) {
  EXPECT_THAT(cli({"audit", map({"block"}), "--closed", "top"}).err, HasSubstr("needs an actor and a start"));
}

TEST_F(Levels, AStartInAWallGetsItsWayOut) {
  const TestPath file = map({"air,air,air", "block,block,block"}, spawn_at(18, 7));
  const Json found = findings(file);
  expect_only_finding(found, "start-in-wall", 36, {18, 16, 12, 3});
  EXPECT_THAT(found[0]["message"], HasSubstr("moving it by (0, -3) frees it"));
  const std::string art = scratch.png("a.png", image_of({"....", ".#..", ".##."}));
  expect_only_finding(findings(file, {"--actor", art, "--start", "4,14"}), "start-in-wall", 2, {5, 16, 2, 1});
  EXPECT_THAT(cli({"audit", file, "--start", "spwan"}).err, HasSubstr(R"(did you mean "spawn"?)"));
  EXPECT_THAT(cli({"audit", file, "--actor", "12"}).err,
              HasSubstr("--actor: the actor must be a size such as 12x24"));
  // A guessed point on the floor may be the actor's feet.
  EXPECT_EQ(
      findings(
          map({"air,air,air", "block,block,block"},
              R"(<objectgroup><object id="1" name="Player Start" x="24" y="16"><point/></object></objectgroup>)"),
          {"--actor", "12x12"}),
      Json::array());
}

TEST_F(Levels, RegionsAreThoseOfAFloodOverEveryPosition) {
  std::mt19937 random(3);
  std::vector<std::string> rows(3);
  for (std::string& row : rows) {
    for (int x = 0; x < 40; ++x)
      row += fmt::format("{}{}", x > 0 ? "," : "", x > 0 && random() % 4 == 0 ? 1 + random() % 7 : 0);
  }
  const auto solid = solid_in(map(rows));
  const Mask whole = solid->window({0, 0, 640, 48});
  const Mask actor = image_of({"..#####..", "#########", "...###..."}).mask(1);
  const Rect positions{0, 0, 632, 46};
  Mask free(positions.w, positions.h);
  for (int i = 0; i < area_of(positions); ++i)
    free.set({i % 632, i / 632}, !overlaps(whole, actor, {i % 632, i / 632}));
  Progress progress;
  const FreeSpace space(*solid, actor, positions, progress);
  std::map<int, Mask> regions;
  space.for_each_room(positions, [&](int room) {
    const Rect area = space.rect_of(room);
    regions.try_emplace(space.region_of(room), positions.w, positions.h)
        .first->second.draw(Mask(area.w, area.h, true), area.origin());
  });
  const std::vector<PlacedMask> parts = components(free, Connectivity::edges);
  ASSERT_EQ(regions.size(), parts.size());
  auto part = parts.begin();
  for (const auto& [id, region] : regions) {
    EXPECT_EQ(region.count(), part->mask.count());
    EXPECT_EQ(overlap_area(region, part->mask, part->origin), region.count());
    ++part;
  }
}

TEST_F(Levels, TheDemoHasEachRoleAndEachFault) {
  const TestPath file = source_folder() / "assets/levels/keep.tmx";
  std::vector<std::string> flags{"--actor",  "12x17",        "--closed", "left,right,top,bottom",
                                 "--enable", "uncovered-art"};
  std::vector<std::string> rules;
  for (const Json& finding : findings(file, flags)) rules.push_back(finding["rule"]);
  EXPECT_THAT(rules, testing::ElementsAre("lip", "crack", "invisible-wall", "start-in-wall", "leak",
                                          "unreachable", "tight-passage", "uncovered-art"));
  const Json roles = cli({"inspect", file, "--format", "json"}).json()["assets"][0]["levels"][0]["roles"];
  for (const LevelRole role : all_level_roles) EXPECT_GT(roles[name_of(role)], 0) << name_of(role);
  flags.insert(flags.begin(), {"audit", file, "-o", scratch / "audit.json"});
  EXPECT_EQ(cli(flags).status, 1);
  cli({"inspect", file, "-o", scratch / "inspect.json"});
#ifndef _WIN32  // It runs Python.
  for (const std::string name : {"audit", "inspect"})
    EXPECT_TRUE(fits_schema(name, {scratch / (name + ".json")}));
#endif
}

TEST_F(Levels, ThePageMarksEachPlaceAndKeepsNamesAsText) {
  const TestPath file = map({"air,air,air", "air,air,air"},
                            R"(<layer name="&lt;b>&quot;x"><data encoding="csv">0,0,0,1,2,1</data></layer>)");
  const std::string page = cli({"audit", file, "--format", "html"}).out;
  EXPECT_THAT(page, AllOf(HasSubstr(R"(<a href="#cause-)"), HasSubstr(R"(id="cause-)"),
                          HasSubstr("translate(16.5 16.5)"), HasSubstr("translate(32.5 16.5)")));
  for (const std::string& html : {page, cli({"inspect", file, "--format", "html"}).out})
    EXPECT_THAT(html, AllOf(HasSubstr("&lt;b&gt;"), Not(HasSubstr("<b>\"x"))));
}

}  // namespace
}  // namespace hitlens::app
