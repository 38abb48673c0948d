// `hitlens audit --try`, and the quick test of shapes that it rests on.
#include "recording/passing_game.hpp"
#include "recording/tuning/collider.hpp"

namespace hitlens::app {

class TryHitboxes : public PassingGame {
 protected:
  Json tried(const Game& game, const TunedHitboxes& hitboxes) {
    return json_from({"audit", record(game), "--try", tuning_file(hitboxes)});
  }
  std::string error_for(const std::string& tuning) {
    const CliResult result = cli({"audit", record({}), "--try", scratch.text("tuning.json", tuning)});
    EXPECT_EQ(result.status, 2);
    return result.err;
  }

  const Shapes on_art = box_between({8, 8}, {24, 24});
};

TEST_F(TryHitboxes, TheFirstChangedTickIsThatOfAHitThatGoes) {
  // From x = 60 at 2 px a tick, the frames first overlap at x = 30.
  const Json audit = tried({.heights{20}}, {{"hero", {}, on_art}, {"things", {}, on_art}});
  EXPECT_EQ(audit["first_changed_tick"], 15);
  EXPECT_EQ(audit["passed"], true);
}

TEST_F(TryHitboxes, TheGamesOwnShapesChangeNothing) {
  const Json audit = tried({.heights{0, 20}}, {{"hero", {}, box_between({0, 0}, {32, 32})}});
  EXPECT_EQ(audit["first_changed_tick"], Json());
  EXPECT_EQ(audit["warning_count"], 2);
}

TEST_F(TryHitboxes, AHitboxFarPastItsArtHitsWhatCameNowhereNear) {
  const Json audit =
      tried({.hero = on_art, .thing = on_art, .heights{45}}, {{"hero", {}, box_between({8, 8}, {24, 60})}});
  EXPECT_EQ(audit["first_changed_tick"], 23);
  ASSERT_EQ(audit["findings"].size(), 1U);
  EXPECT_EQ(audit["findings"][0]["rule"], "phantom-hit");
  EXPECT_EQ(audit["findings"][0]["gap"], 29);
}

TEST_F(TryHitboxes, ItsWarningsAreThoseOfTheGamePlayedAgainWithThoseShapes) {
  oracle::Random random(25);
  int warnings = 0;
  for (int round = 0; round < 15; ++round) {
    const auto number = [&](int low, int high) { return static_cast<double>(random.between(low, high)); };
    Game game{.role = round % 3 == 0 ? "rewards" : "hurts",
              .hero_art = "disc",
              .heights{0, -7, 12, -16, 19, -23, 27},
              .speed = 1 + round % 4};
    const Vec2 corner{number(0, 14), number(0, 14)};  // Compilers evaluate arguments in different orders.
    const Shapes hero = box_between(corner, {number(18, 32), number(18, 32)});
    const Shapes thing{{Shape::Kind::circle, {{number(12, 20), number(12, 20)}}, number(2, 14)}};
    const Json audit = tried(game, {{"hero", {}, hero}, {"things", "square", thing}});
    game.hero = hero;
    game.thing = thing;
    const Json again = json_from({"audit", record(game)});
    EXPECT_EQ(audit["warning_count"], again["warning_count"]) << round;
    EXPECT_EQ(audit["after"]["false_hits"].get<int>() + audit["after"]["missed_hits"].get<int>(),
              again["warning_count"])
        << round;
    warnings += again["warning_count"].get<int>();
  }
  EXPECT_GT(warnings, 10);
}

TEST_F(TryHitboxes, ARuleThatIsOffIsNotCountedAfterEither) {
  const Json audit =
      json_from({"audit", record({.hero = on_art, .thing = on_art, .heights{45}}), "--disable", "phantom-hit",
                 "--try", tuning_file({{"hero", {}, box_between({8, 8}, {24, 60})}})});
  EXPECT_EQ(audit["after"]["false_hits"], 0);
}

TEST_F(TryHitboxes, ItsCountsAreThoseOfTune) {
  const TestPath file = record({.hero_art = "disc", .thing_arts{"bar", "disc"}});
  ASSERT_EQ(cli({"tune", file, "--only", "hero", "-o", scratch / "tuned.json"}).status, 0);
  const Json audit = json_from({"audit", file, "--try", scratch / "tuned.json"});
  for (const char* key : {"before", "after", "first_changed_tick"})
    EXPECT_EQ(audit[key], json_file(scratch / "tuned.json")[key]) << key;
}

TEST_F(TryHitboxes, ASolidContactKeepsTheGamesVerdict) {
  EXPECT_EQ(tried({.role = "solid"}, {{"hero", {}, on_art}})["first_changed_tick"], Json());
}

TEST_F(TryHitboxes, ShapesThatAFastShotStepsOverMakeATunnel) {
  // It is tested at x = 20 and at x = -20, and the art meets only between those.
  const Json audit = tried({.heights{0}, .speed = 40}, {{"hero", {}, on_art}, {"things", {}, on_art}});
  ASSERT_EQ(audit["findings"].size(), 1U);
  EXPECT_EQ(audit["findings"][0]["rule"], "tunnel");
}

TEST_F(TryHitboxes, AnEntryForSomeArtWinsOverOneForItsLayer) {
  const Shapes huge = box_between({-20, -20}, {52, 52});
  EXPECT_EQ(tried({.hero = on_art}, {{"things", "SQUARE.png", on_art}, {"things", {}, huge}})["after"],
            counts(0, 0));
}

TEST_F(TryHitboxes, AFileAsPeopleTypeItWorks) {
  const TestPath tuning = scratch.text(
      "typed.json",
      "\xEF\xBB\xBF// Kinder.\r\n"
      R"({"Hitboxes": [{"Layer": "Hero", "shapes": {"type": "Rect", "from": ["8", 8], "to": [24, 24]},},]})");
  EXPECT_EQ(cli({"audit", record({.thing = on_art}), "--try", tuning}).status, 0);
}

TEST_F(TryHitboxes, AnUnknownLayerIsNamedWithTheNearest) {
  EXPECT_THAT(
      error_for(R"({"hitboxes": [{"layer": "heor", "shapes": []}]})"),
      AllOf(HasSubstr("tuning.json"), HasSubstr("hitboxes[0].layer"), HasSubstr(R"(did you mean "hero"?)")));
}

TEST_F(TryHitboxes, UnknownArtIsNamedWithTheNearest) {
  EXPECT_THAT(error_for(R"({"hitboxes": [{"layer": "hero", "art": "sqare", "shapes": []}]})"),
              HasSubstr(R"(did you mean "square"?)"));
}

TEST_F(TryHitboxes, AFileOfAnotherKindIsRefused) {
  EXPECT_THAT(error_for(R"({"format": "hitlens-hitboxes", "groups": {}})"), HasSubstr("hitlens-tuning"));
}

TEST(TrialCollider, AgreesWithTheExactShapes) {
  oracle::Random random(7);
  const auto point = [&] { return vec_of({random.between(-12, 12), random.between(-12, 12)}); };
  const auto any_shapes = [&]() -> Shapes {
    const double radius = random.between(1, 6);
    const Vec2 at = point();
    const std::array<Shape, 4> shapes{
        {{Shape::Kind::rect, {at, at + Vec2{radius, 9}}},
         {Shape::Kind::circle, {at}, radius},
         {Shape::Kind::capsule, {at, point()}, radius},
         {Shape::Kind::polygon, {{0, 0}, {12, 0}, {12, radius}, {4, 3}, {3, 12}, {0, 12}}}}};
    return {shapes.at(static_cast<std::size_t>(random.between(0, 3)))};
  };
  int hits = 0;
  for (int round = 0; round < 300; ++round) {
    const Placement placement(8, 8,
                              {.flip_x = round % 2 == 0, .scale{1.5, 1.5}, .rotation = 30.0 * (round % 5)});
    const Vec2 origin = placement.to_placed({});
    const Pose turned{
        .to_placed{placement.to_placed({1, 0}) - origin, placement.to_placed({0, 1}) - origin, origin}};
    const Pose upright;
    const Shapes a = any_shapes();
    const Shapes b = any_shapes();
    Collider first(turned, convex_shapes(a));
    Collider second(upright, convex_shapes(b));
    const Vec2 offset = point();
    const bool hit = ExactShapes(a, placement).hits(ExactShapes(b, Placement(8, 8, {})), offset);
    EXPECT_EQ(first.hits(second, offset), hit) << round;
    hits += hit ? 1 : 0;
  }
  EXPECT_THAT(hits, AllOf(testing::Gt(30), testing::Lt(270)));
}

}  // namespace hitlens::app
