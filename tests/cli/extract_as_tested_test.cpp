// extract, report and render show a hit's sprites as the game tested them.
#include "common/faulty_game.hpp"

namespace hitlens::app {
namespace {

class ExtractAsTested : public testing::Test {
 protected:
  /// Tick 0 has the 8 x 8 hero#1 at (0, 0) on floor#3, and the 8 x 8 fly#2 at (100, 0).
  void record(const std::string& ticks) {
    scratch.text(
        "game.jsonl",
        "{\"format\": \"hitlens-recording\", \"version\": 1}\n" +
            embedded_art_line("small", Image(8, 8, rgb(0xFFFFFF))) +
            embedded_art_line("wide", Image(16, 8, rgb(0xFF0000))) +
            R"({"tick": 0, "camera": [0, 0, 120, 20], "all": [{"id": 1, "art": "small", "layer": "hero"}, )"
            R"({"id": 2, "art": "small", "layer": "fly", "x": 100}, )"
            R"({"id": 3, "art": "wide", "layer": "floor", "y": 8, "scale": [8, 1]}]})"
            "\n" +
            ticks + "\n");
  }

  /// Each pair of the extracted scene with its overlap. `report --tick` must list the same.
  std::vector<std::string> pairs_at(const std::string& tick) {
    EXPECT_EQ(cli({"extract", game, "--tick", tick, "-o", scene, "--force"}).status, 0);
    const Json pairs = cli({"report", scene, "--format", "json"}).json()["pairs"];
    EXPECT_EQ(cli({"report", game, "--tick", tick, "--format", "json"}).json()["pairs"], pairs);
    std::vector<std::string> texts;
    for (const Json& pair : pairs)
      texts.push_back(pair["a"].get<std::string>() + " x " + pair["b"].get<std::string>() + ": " +
                      pair["overlap_pixels"].dump());
    return texts;
  }

  Scratch scratch;
  TestPath game = scratch / "game.jsonl";
  TestPath scene = scratch / "bug.json";
};

TEST_F(ExtractAsTested, AHeroThatRespawnedStandsWhereItWasHit) {
  record(R"({"tick": 1, "hits": [{"a": {"id": 1, "x": 94}, "b": 2}]})");
  EXPECT_THAT(pairs_at("1"), testing::ElementsAre("hero#1 x fly#2: 16"));
}

TEST_F(ExtractAsTested, ASpriteHasTheArtThatWasTested) {
  record(R"({"tick": 1, "move": [1, 88, 0], "hits": [{"a": {"id": 1, "art": "wide"}, "b": 2}]})");
  EXPECT_THAT(pairs_at("1"), testing::ElementsAre("hero#1 x fly#2: 32"));
}

TEST_F(ExtractAsTested, ASpriteHasTheShapesThatWereTested) {
  record(
      R"({"tick": 1, "hits": [{"a": {"id": 1, "shapes": [{"type": "rect", "from": [0, 0], "to": [103, 8]}]}, "b": 2}]})");
  ASSERT_EQ(cli({"extract", game, "--tick", "1", "-o", scene}).status, 0);
  const std::string art = json_file(scene)["sprites"][0]["asset"];
  EXPECT_THAT(json_file(scratch / (art + ".hitboxes.json"))["groups"]["game"].dump(), HasSubstr("[103"));
}

TEST_F(ExtractAsTested, TheTwoOfAHitAreShownOverTheScreenThatEndsTheGame) {
  record(
      R"({"tick": 1, "set": [{"id": 4, "art": "wide", "layer": "over", "scale": [9, 3], "backdrop": true}], )"
      R"("hits": [{"a": {"id": 1, "x": 94}, "b": 2}]})");
  ASSERT_EQ(cli({"extract", game, "--tick", "1", "-o", scene}).status, 0);
  const Json saved = json_file(scene);
  std::vector<std::string> names;
  for (const Json& sprite : saved["sprites"]) names.push_back(sprite["name"]);
  EXPECT_THAT(names, testing::ElementsAre("floor#3", "over#4", "hero#1", "fly#2"));
}

TEST_F(ExtractAsTested, AHiddenSpriteIsShown) {
  record(R"({"tick": 1, "set": [{"id": 1, "x": 94, "hidden": true}], "hits": [{"a": 1, "b": 2}]})");
  EXPECT_THAT(pairs_at("1"), testing::ElementsAre("hero#1 x fly#2: 16"));
}

TEST_F(ExtractAsTested, ASpriteThatTheTickLacksIsAdded) {
  record(R"({"tick": 1, "hits": [{"a": 1, "b": {"id": 9, "art": "small", "layer": "shot", "x": 7}}]})");
  EXPECT_THAT(pairs_at("1"), testing::ElementsAre("hero#1 x shot#9: 8"));
}

TEST_F(ExtractAsTested, AHitFromAfarIsListedByACheckThatPasses) {
  record(R"({"tick": 1, "hits": [{"a": {"id": 1, "x": 77}, "b": 2}]})");
  EXPECT_THAT(pairs_at("1"), testing::ElementsAre("hero#1 x fly#2: 0"));
  EXPECT_EQ(json_file(scene)["expect"], Json::parse(R"([{"a": "hero#1", "b": "fly#2", "hit": false}])"));
  EXPECT_EQ(cli({"check", scene}).status, 0);
}

TEST_F(ExtractAsTested, ADeathKeepsTheNameWhileTheFloorGetsACopy) {
  record(R"({"tick": 1, "hits": [{"a": {"id": 1, "y": 1}, "b": 3}]}
{"tick": 2, "hits": [{"a": {"id": 1, "x": 94}, "b": 2}, {"a": {"id": 1, "x": 94, "y": 1}, "b": 3}]})");
  EXPECT_THAT(pairs_at("2"), testing::ElementsAre("hero#1 x fly#2: 16", "floor#3 x hero#1 (2): 8"));
  EXPECT_THAT(cli({"report", game, "--tick", "2"}).err,
              HasSubstr("\"hero#1 (2)\" is a copy of it as it hit floor#3"));
}

TEST_F(ExtractAsTested, HitsAtOnePlaceNeedNoCopy) {
  record(
      R"({"tick": 1, "hits": [{"a": {"id": 1, "x": 94, "y": 1}, "b": 2}, {"a": {"id": 1, "x": 94, "y": 1}, "b": 3}]})");
  EXPECT_THAT(pairs_at("1"), testing::ElementsAre("hero#1 x fly#2: 14", "hero#1 x floor#3: 8"));
}

TEST_F(ExtractAsTested, AHitThatWasTakenBackMovesNothing) {
  record(
      R"({"tick": 1, "hits": [{"a": {"id": 1, "x": 94}, "b": 2}], "misses": [{"a": {"id": 1, "x": 94}, "b": 2, "kind": "pixels"}]})");
  EXPECT_THAT(pairs_at("1"), testing::IsEmpty());
}

TEST_F(ExtractAsTested, OnlyTheCameraDrawsTheTickAsItIs) {
  record(R"({"tick": 1, "hits": [{"a": {"id": 1, "x": 94}, "b": 2}]})");
  const auto drawn = [](std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"-o", "-"});
    return decode_image(cli(arguments).out, "output").at(0).image;
  };
  ASSERT_EQ(cli({"extract", game, "--tick", "1", "-o", scene}).status, 0);
  EXPECT_TRUE(drawn({"render", game, "--tick", "1"}) == drawn({"render", scene}));
  EXPECT_TRUE(drawn({"render", game, "--tick", "1", "--camera"}) ==
              drawn({"render", game, "--tick", "0", "--camera"}));
}

}  // namespace
}  // namespace hitlens::app
