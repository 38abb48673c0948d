// Slices of the art as a scene's colliders.

#include "common/editor_helpers.hpp"
#include "common/fixtures.hpp"

namespace hitlens::app {

class SliceColliders : public testing::Test {
 protected:
  /// Two solid 4 x 4 frames, with a slice "fist" that reaches 4 pixels past the right side of the second.
  SliceColliders() {
    scratch.solid("sheet.png", 8, 4);
    scratch.solid("wall.png", 4, 4);
    scratch.text("boxer.json", R"({"frames": {
      "idle": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}, "jab": {"frame": {"x": 4, "y": 0, "w": 4, "h": 4}}},
      "meta": {"image": "sheet.png", "slices": [
        {"name": "fist", "keys": [{"frame": 1, "bounds": {"x": 4, "y": 0, "w": 4, "h": 2}}]},
        {"name": "body", "keys": [{"frame": 0, "bounds": {"x": 1, "y": 0, "w": 2, "h": 4}}]}]}})");
  }

  TestPath scene(const std::string& boxer_keys, const std::string& more = "") {
    return scratch.scene(
        R"({"asset": "boxer.json", "frame": "jab")" + boxer_keys + R"(}, {"asset": "wall.png", "x": 5})",
        R"("version": 2)" + more);
  }
  static Json pairs_in(const TestPath& file) {
    return cli({"report", file, "--format", "json"}).json()["pairs"];
  }

  Scratch scratch;
};

TEST_F(SliceColliders, ASliceIsASpritesColliderUnlessASavedGroupHasItsName) {
  const TestPath file =
      scene(R"(, "collider": "fist")", R"(, "expect": [{"a": "boxer", "b": "wall", "overlap_pixels": 6}])");
  EXPECT_EQ(cli({"check", file}).status, 0);
  scratch.text("boxer.json.hitboxes.json",
               R"({"groups": {"fist": {"jab": [{"type": "rect", "from": [5, 0], "to": [6, 1]}]}}})");
  EXPECT_THAT(cli({"check", file}).out, HasSubstr("expected 6, actual 1"));
}

TEST_F(SliceColliders, ATestMayNameASlice) {
  const Json pairs = pairs_in(scene("", R"(, "tests": [{"a": "*", "b": "*", "collider_a": "fist"}])"));
  ASSERT_EQ(pairs.size(), 1U);
  EXPECT_EQ(pairs[0]["collider_a"], "fist");
}

TEST_F(SliceColliders, AnExpectationMayNameASlice) {
  const CliResult checked = cli({"check", scene("", R"(, "expect": [
    {"a": "boxer", "b": "wall", "collider_a": "fist", "hit": true},
    {"a": "boxer", "b": "wall", "collider_a": "fist", "frame_a": "idle", "hit": false}])")});
  EXPECT_EQ(checked.status, 0) << checked.out << checked.err;
}

TEST_F(SliceColliders, AMisspeltSliceGetsASuggestion) {
  EXPECT_THAT(cli({"report", scene(R"(, "collider": "fisst")")}).err,
              AllOf(HasSubstr("boxer.json"), HasSubstr("no slice or hitbox group"), HasSubstr("\"fist\"")));
}

TEST_F(SliceColliders, ADamagedHitboxFileIsNotPassedOver) {
  scratch.text("boxer.json.hitboxes.json", "{");
  const CliResult damaged = cli({"report", scene(R"(, "collider": "fist")")});
  EXPECT_EQ(damaged.status, 2);
  EXPECT_THAT(damaged.err, HasSubstr("boxer.json.hitboxes.json"));
}

TEST_F(SliceColliders, EditingASliceChangesOnlyACopyOfIt) {
  Editor editor;
  open_alone(editor, scene(R"(, "collider": "body")"));
  editor.finish_work();
  auto& tab = front_as<SceneWorkspace>(editor);
  select(editor, {0});
  const Shapes slice{Shape::of({1, 0, 2, 4})};
  EXPECT_EQ(current_shapes(editor), slice);
  EXPECT_FALSE(run_action(editor.front(), "delete_group"));
  const HitboxTarget target = tab.hitbox_tool.target().value();
  set_shapes(tab.session.document, target, {Shape::of({0, 0, 1, 1})});
  EXPECT_EQ(tab.session.scene().rules.hitboxes_of(target.asset_path())->of("body", "idle"), slice);
  EXPECT_TRUE(run_action(editor.front(), "delete_group"));
  EXPECT_EQ(current_shapes(editor), slice);
  EXPECT_EQ(body_at(editor, 0).collider(), "body");
}

}  // namespace hitlens::app
