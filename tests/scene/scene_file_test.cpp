#include "scene/scene_file.hpp"

#include "common/fixtures.hpp"

namespace hitlens::app {
namespace {

Scene scene_from(const std::string& text) {
  ParseContext context{"/game/scenes/s.json"};
  return parse_scene(text, context);
}

}  // namespace

TEST(SceneFile, AnUnnamedSpriteGetsAUniqueNameFromItsFile) {
  const Scene scene = scene_from(
      R"({"sprites": [{"asset": "a/rock.png"}, {"asset": "rock.png"}, {"name": "rock_2", "asset": "x.png"}]})");
  EXPECT_EQ(sprite_names(scene), (std::vector<std::string>{"rock", "rock_3", "rock_2"}));
}

TEST(SceneFile, ASceneIsSavedAsItWasRead) {
  const std::string text = R"({
  "format": "hitlens-scene",
  "version": 2,
  "alpha_threshold": 9,
  "studio": {"level": [1, "a,b: \"c\""]},
  "sprites": [
    {"name": "tuğla", "asset": "../art/tuğla.png", "x": 10, "y": -0.25, "hidden": true, "team": null},
    {"name": "b", "asset": "b.png", "x": 0, "y": 0, "alpha_threshold": 200, "locked": true},
    {"name": "c", "asset": "b.png", "x": 0, "y": 0, "pivot": "center", "flip_y": true, "scale": 2, "rotation": 12.5},
    {"name": "d", "asset": "b.png", "x": 0, "y": 0, "pivot": [1, 2.5], "flip_x": true, "scale": [-1, 3], "move": [4, -5], "locked": true}
  ],
  "expect": [
    {"a": "tuğla", "b": "b", "hit": false}
  ]
}
)";
  EXPECT_EQ(scene_text(scene_from(text), "/game/scenes/s.json"), text);
  EXPECT_THAT(scene_text(scene_from(text), "/game/s.json"),
              AllOf(HasSubstr(R"("art/tuğla.png")"), HasSubstr(R"("scenes/b.png")")));
}

TEST(SceneFile, AnErrorSaysWhatIsWrongWhere) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "is empty"},
           {"[]", "must be an object"},
           {"{}", R"(the key "sprites" is missing)"},
           {"{\n \"sprites\": [x]}", "line 2, column 14: invalid JSON"},
           {R"({"version": 3, "sprites": 7})", "version: this file is version 3"},
           {R"({"format": "hitlens-report", "sprites": []})", R"(format: must be "hitlens-scene")"},
           {R"({"alpha_threshold": 0, "sprites": []})",
            "alpha_threshold: must be within the limits 1 to 255"},
           {R"({"sprites": [{"aset": "a.png"}]})", R"(sprites[0]: the key "asset" is missing; is "aset")"},
           {R"({"sprites": [{"asset": "a", "x": "left"}]})", "sprites[0].x: must be a number"},
           {R"({"sprites": [{"asset": "a", "y": 16777217}]})",
            "sprites[0].y: must be within the limits -16777216 to 16777216"},
           {R"({"sprites": [{"asset": "a", "x": 1, "x": 2}]})", R"(sprites[0]: the key "x" appears twice)"},
           {R"({"sprites": [{"asset": "a", "name": "n"}, {"asset": "a", "name": "n"}]})",
            "sprites[1].name: another sprite"}}) {
    EXPECT_THAT(error_of([&, input = text] { scene_from(input); }), HasSubstr("s.json: " + message));
  }
}

TEST(SceneFile, OnlyAnExpectationAboutTwoSpritesNamesAPair) {
  const Scene scene = scene_from(R"({"sprites": [{"asset": "a.png"}, {"asset": "b.png"}], "expect": [
      {"a": "a", "b": "a", "hit": true}, {"a": "a", "b": "gone", "hit": true}, {"a": "b", "b": "a", "hit": true}]})");
  EXPECT_THAT(snapshot_of(scene).named_pairs,
              testing::ElementsAre(NamedPair{scene.sprites[1].id, scene.sprites[0].id}));
}

}  // namespace hitlens::app
