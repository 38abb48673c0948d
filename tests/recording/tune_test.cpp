// What `hitlens tune` proposes, and what it says.
#include "recording/passing_game.hpp"

namespace hitlens::app {

class Tune : public PassingGame {};

TEST_F(Tune, RemovesTheUnfairHitsOfBoxesAsLargeAsTheFrames) {
  const TestPath file = record({.heights{0, 5, -9, 14, -22, 28, 40}});
  const Json tuning = json_from({"tune", file});
  EXPECT_EQ(tuning["before"], counts(6, 0));
  EXPECT_EQ(tuning["after"], counts(0, 0));
  EXPECT_EQ(json_from({"audit", file})["warning_count"], 6);
  EXPECT_THAT(cli({"tune", file}).out, AllOf(HasSubstr("removes 6 unfair hits of 6"), HasSubstr("square.png"),
                                             HasSubstr("things hurts hero, at game.py:7")));
}

TEST_F(Tune, EachFitPassesTheAuditOfPlayThatItHasNotSeen) {
  const Game seen{.hero_art = "disc", .thing_arts{"disc"}, .heights{3, -8, 12, 20}};
  for (const auto& [fit, type] :
       {std::pair{"box", "rect"}, {"circle", "circle"}, {"capsule", "capsule"}, {"polygons", "polygon"}}) {
    const Json tuning = json_from({"tune", record(seen), "--fit", fit});
    EXPECT_EQ(shapes_json(tuning, "hero")[0]["type"], type);
    Game unseen = pasted(seen, tuning);
    unseen.heights = every_height();
    unseen.speed = 3;
    const Json audit = json_from({"audit", record(unseen)});
    EXPECT_EQ(audit["warning_count"], 0) << fit;
    // The discs meet at 24 of these heights.
    EXPECT_GE(audit["contacts"][0]["hits"], 16) << fit;
  }
}

TEST_F(Tune, APickupThatWasTooSmallIsCollectedWhereverTheArtOverlaps) {
  const Shapes speck = box_between({15, 15}, {17, 17});
  const Game seen{.role = "rewards",
                  .hero_art = "disc",
                  .thing_arts{"disc"},
                  .hero = speck,
                  .thing = speck,
                  .heights{0, 6, -11, 15}};
  const Json tuning = json_from({"tune", record(seen)});
  EXPECT_EQ(tuning["before"], counts(0, 3));
  EXPECT_EQ(tuning["after"], counts(0, 0));
  Game unseen = pasted(seen, tuning);
  unseen.heights = every_height();
  EXPECT_EQ(json_from({"audit", record(unseen)})["warning_count"], 0);
}

TEST_F(Tune, ShotsGrowSoThatTheirTargetAndThePlayerGiveWayEvenly) {
  const TestPath hurts = record({.hero_art = "disc", .thing_arts{"disc"}, .heights = every_height()});
  const Json alone = json_from({"tune", hurts});
  const TestPath shots =
      record({.hero_art = "bar", .thing_arts{"disc"}, .heights = every_height(), .hero_layer = "shot"},
             "shots.jsonl");
  scratch.text("hitlens.json", R"({"contacts": [{"a": "hero", "b": "things", "role": "hurts"},
                                                {"a": "shot", "b": "things", "role": "rewards"}]})");
  const Json together = json_from({"tune", hurts, shots});
  EXPECT_EQ(shapes_json(together, "hero"), shapes_json(alone, "hero"));
  EXPECT_EQ(shapes_json(together, "things"), shapes_json(alone, "things"));
  EXPECT_EQ(together["after"], counts(0, 0));
}

TEST_F(Tune, AHeadOnPassHitsEvenWhenNoBoxCanBeFair) {
  const Game game{.thing = box_between({-20, -20}, {52, 52}), .heights{0, 4, -4}};
  const Json tuning = json_from({"tune", record(game), "--only", "hero"});
  ParseContext context;
  const Rect box = pixel_bounds(read_tuning(tuning, context).at(0).shapes);
  EXPECT_GE(std::min(box.w, box.h), 5);
  EXPECT_EQ(tuning["after"], counts(3, 0));
}

TEST_F(Tune, OnlyLeavesTheOtherLayerItsShapes) {
  const Json tuning = json_from({"tune", record({.thing = box_between({6, 6}, {26, 26})}), "--only", "HERO"});
  EXPECT_EQ(tuning["hitboxes"].size(), 1U);
  EXPECT_EQ(tuning["hitboxes"][0]["layer"], "hero");
  EXPECT_EQ(tuning["after"], counts(0, 0));
}

TEST_F(Tune, OnlyNamesTheNearestToAnUnknownLayer) {
  const CliResult result = cli({"tune", record({}), "--only", "hero,thnigs"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr(R"(did you mean "things"?)"));
}

TEST_F(Tune, AHurtboxThatIsSmallOnPurposeStays) {
  const Json tuning = json_from(
      {"tune", record({.hero = box_between({14, 14}, {18, 18}), .thing = box_between({-8, -8}, {40, 40})})});
  EXPECT_EQ(tuning["layers"][0]["message"], "hero is already fair, in 5 encounters, and keeps its hitbox.");
  EXPECT_EQ(shapes_json(tuning, "hero"), Json());
  EXPECT_EQ(tuning["after"], counts(0, 0));
}

TEST_F(Tune, AFairGameNeedsNoChange) {
  const Shapes art = box_between({8, 8}, {24, 24});
  EXPECT_THAT(cli({"tune", record({.hero = art, .thing = art})}).out,
              testing::StartsWith("No hitbox needs to change."));
}

TEST_F(Tune, ASolidLayerIsNotTuned) {
  const Json tuning = json_from({"tune", record({.role = "solid"})});
  EXPECT_EQ(tuning["hitboxes"], Json::array());
  EXPECT_EQ(tuning["layers"][0]["message"], "hero is not tuned, since its role is solid.");
}

TEST_F(Tune, UnlikeArtOnOneLayerGetsAHitboxEach) {
  const Json tuning = json_from({"tune", record({.thing_arts{"square", "bar"}})});
  std::vector<std::string> names;
  for (const Json& hitbox : tuning["hitboxes"])
    names.push_back(hitbox["layer"].dump() + hitbox["art"].dump());
  EXPECT_THAT(names,
              testing::UnorderedElementsAre(R"("hero"null)", R"("things""square")", R"("things""bar")"));
}

TEST_F(Tune, TooFewEncountersFallBackOnTheArt) {
  const TestPath file = record({.heights{0}});
  EXPECT_THAT(cli({"tune", file}).out, HasSubstr("fitted to the art alone: it has too few encounters"));
  const CliResult result = cli({"tune", file, "--format", "json"});
  EXPECT_THAT(result.err, HasSubstr("too few encounters"));
  EXPECT_EQ(shapes_json(result.json(), "hero"), json_of(box_between({8, 8}, {24, 24})));
}

TEST_F(Tune, ARecordingWithNoTestsFallsBackOnTheArt) {
  const TestPath file = scratch.text("still.jsonl", R"({"format": "hitlens-recording", "version": 1}
{"art": "bar", "asset": "bar.png"}
{"tick": 0, "all": [{"id": 1, "art": "bar", "layer": "laser", "x": 0, "y": 0}]}
)");
  EXPECT_EQ(shapes_json(json_from({"tune", file}), "laser"), json_of(box_between({2, 14}, {30, 18})));
}

TEST_F(Tune, SeveralRecordingsAddUp) {
  const Json tuning =
      json_from({"tune", record({.heights{0, 5}}, "a.jsonl"), record({.heights{-9, 28}}, "b.jsonl")});
  EXPECT_EQ(tuning["before"], counts(4, 0));
  EXPECT_EQ(tuning["layers"][0]["verdict"], "tuned");
}

TEST_F(Tune, TheSlackForgivesAsInTheAudit) {
  EXPECT_EQ(json_from({"tune", record({}), "--slack", "30"})["before"], counts(0, 0));
}

TEST_F(Tune, ItsOutputReplacesOnlyItsOwn) {
  const TestPath file = record({});
  for (const char* name : {"out.json", "out.json", "out.txt", "out.txt"})
    EXPECT_EQ(cli({"tune", file, "-o", scratch / name}).status, 0) << name;
  for (const TestPath& kept : {scratch / "square.png", scratch / "hitlens.json", tuning_file({})})
    EXPECT_THAT(cli({"tune", file, "-o", kept}).err, HasSubstr("--force")) << kept;
}

TEST_F(Tune, ADamagedRecordingIsTunedButDoesNotPass) {
  const CliResult result =
      cli({"tune", scratch.text("damaged.jsonl", read_file(record({})) + "nonsense\n{\"tick\": 9999}\n")});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.out, HasSubstr("removes 6 unfair hits of 6"));
}

TEST_F(Tune, TheEngineIsToldFromTheTestsPlace) {
  for (const auto& [by, line] : {std::pair{"game.py:7", "self.tuned_box = pygame.Rect(8, 8, 16, 16)"},
                                 {"player.tscn", "$CollisionShape2D.shape.size = Vector2(16, 16)"},
                                 {"level.js:3", "sprite.body.setSize(16, 16, false).setOffset(8, 8);"},
                                 {"main.lua:9", "self.hitbox = {x = 8, y = 8, width = 16, height = 16}"},
                                 {"game.c:12", "x = 8, y = 8, width = 16, height = 16"}})
    EXPECT_THAT(cli({"tune", record({.heights{0}, .by = by})}).out,
                HasSubstr(std::string("\n") + line + "\n"));
}

TEST_F(Tune, AFileKeepsJavaScriptsCommentsAndNoFolders) {
  ASSERT_EQ(cli({"tune", record({.by = "level.js:3"}), "-o", scratch / "out.txt"}).status, 0);
  EXPECT_THAT(read_file(scratch / "out.txt"), HasSubstr("\n// hero: square.png\n"));
}

TEST_F(Tune, LopsidedArtThatFlipsGetsASecondLine) {
  EXPECT_THAT(cli({"tune", record({.hero_art = "side", .heights{0, 0}, .hero_flips = true})}).out,
              HasSubstr("self.tuned_box = pygame.Rect(2, 8, 12, 16)\n# While the picture is flipped:\n"
                        "#   self.tuned_box = pygame.Rect(18, 8, 12, 16)\n"));
}

TEST_F(Tune, ALayersNameStaysInItsComment) {
  EXPECT_THAT(cli({"tune", record({.hero_layer = "hero\nimport os"})}).out,
              AllOf(HasSubstr("import os"), Not(HasSubstr("\nimport os"))));
}

TEST_F(Tune, TheDemoFailsAsRecordedAndPassesWithItsTuning) {
  const TestPath demo = source_folder() / "assets/recordings/demo.jsonl";
  ASSERT_EQ(cli({"tune", demo, "-o", scratch / "demo.json"}).status, 0);
  EXPECT_EQ(cli({"audit", demo}).status, 1);
  EXPECT_EQ(cli({"audit", demo, "--try", scratch / "demo.json"}).status, 0);
}

}  // namespace hitlens::app
