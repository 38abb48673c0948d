// Scenes of version 1, which may use the names of version 2's keys for keys of their own.
#include "common/fixtures.hpp"
#include "scene/scene_file.hpp"

namespace hitlens::app {
namespace {

constexpr const char* scene_with_own_keys = R"({"version": 1, "tests": "mine",
  "sprites": [
    {"name": "a", "asset": "a.png", "layer": "front", "show_layers": 1, "hide_layers": ["x"], "sequence": true},
    {"name": "b", "asset": "a.png", "level": 12345678901234567890123, "team": "red", "Solid": null}],
  "expect": [
    {"a": "a", "b": "b", "frame_a": 9, "frame_b": "x", "collider_a": "hit", "collider_b": 2, "exact_hit": 5, "hit": true}]})";

class SceneMigration : public testing::Test {
 protected:
  Scene read(const std::string& text) {
    context.warnings.clear();
    return parse_scene(text, context);
  }
  std::string saved(const std::string& text) { return scene_text(read(text), context.file); }

  Scratch scratch;
  ParseContext context{real_path(scratch.solid("a.png", 2, 2)).parent_path() / "scene.json"};
};

TEST_F(SceneMigration, OwnKeysHaveNoEffect) {
  const Scene scene = read(scene_with_own_keys);
  EXPECT_EQ(scene.tests, std::nullopt);
  for (const Sprite& sprite : scene.sprites) {
    EXPECT_EQ(sprite.layer, default_layer);
    EXPECT_EQ(sprite.appearance, Appearance{{sprite.appearance.asset.path}});
  }
  const Expectation& check = scene.expect.at(0);
  EXPECT_EQ(check.fault, std::nullopt);
  EXPECT_THAT(check.conditions, testing::ElementsAre(Condition{Condition::Figure::hit, true}));
  EXPECT_FALSE(check.frame_a || check.frame_b || check.collider_a || check.collider_b);
  EXPECT_EQ(cli({"check", scratch.text("scene.json", scene_with_own_keys)}).status, 0);
}

TEST_F(SceneMigration, EachOwnKeyGetsOneWarning) {
  read(scene_with_own_keys);
  ASSERT_EQ(context.warnings.size(), 12U);
  EXPECT_EQ(context.warnings[0].where.place, "sprites[0]");
  EXPECT_THAT(context.warnings[0].cause, AllOf(HasSubstr(R"("layer" has no effect)"),
                                               HasSubstr(R"(set "version" to 2)"), HasSubstr("layer_v1")));
}

TEST_F(SceneMigration, ASaveKeepsEveryOwnKeyUnderANewName) {
  EXPECT_EQ(saved(scene_with_own_keys), R"({
  "format": "hitlens-scene",
  "version": 2,
  "tests_v1": "mine",
  "sprites": [
    {"name": "a", "asset": "a.png", "x": 0, "y": 0, "layer_v1": "front", "show_layers_v1": 1, "hide_layers_v1": ["x"], "sequence_v1": true},
    {"name": "b", "asset": "a.png", "x": 0, "y": 0, "level_v1": 12345678901234567890123, "team": "red", "Solid_v1": null}
  ],
  "expect": [
    {"a": "a", "b": "b", "frame_a_v1": 9, "frame_b_v1": "x", "collider_a_v1": "hit", "collider_b_v1": 2, "exact_hit_v1": 5, "hit": true}
  ]
}
)");
}

TEST_F(SceneMigration, TheSavedSceneOpensWithoutAWarning) {
  const std::string once = saved(scene_with_own_keys);
  EXPECT_EQ(saved(once), once);
  EXPECT_THAT(texts_of(context.warnings), testing::IsEmpty());
  EXPECT_EQ(cli({"check", scratch.text("scene.json", once)}).status, 0);
}

TEST_F(SceneMigration, ANewNameNeverReplacesAnotherKey) {
  const Scene scene = read(R"({"version": 1, "sprites": [{"asset": "a.png", "layer": 1, "layer_v1": 2}],
      "expect": [{"a": "a", "b": "b", "hit": true, "frame_a": 3, "frame_a_v1": 4}]})");
  EXPECT_EQ(scene.sprites.at(0).unknown, R"({"layer_v1_v1":1,"layer_v1":2})");
  EXPECT_EQ(scene.expect.at(0).as_written, R"({"hit":true,"frame_a_v1_v1":3,"frame_a_v1":4})");
  EXPECT_EQ(scene.expect.at(0).fault, std::nullopt);
}

TEST_F(SceneMigration, TheNewKeyCanBeSetBesideTheOwnOne) {
  Scene scene = read(R"({"Version": "1", "Sprites": [{"asset": "a.png", "layer": "mine"}]})");
  scene.sprites.at(0).layer = "player";
  EXPECT_THAT(scene_text(scene, context.file), HasSubstr(R"("layer": "player", "layer_v1": "mine")"));
}

TEST_F(SceneMigration, ASceneWithoutAVersionIsOfTheNewest) {
  EXPECT_EQ(read(R"({"sprites": [{"asset": "a.png", "layer": "player"}]})").sprites.at(0).layer, "player");
}

}  // namespace
}  // namespace hitlens::app
