// The exports of hitboxes, judged by the real Godot 4.
#include <fmt/core.h>

#include "common/godot.hpp"

namespace hitlens::app {

class InGodot4 : public testing::Test {
 protected:
  void SetUp() override { SKIP_WITHOUT_GODOT(4); }

  /// Frames f0, f1 and so on, of 8 x 6 pixels with their pivot at the middle of the bottom edge.
  TestPath atlas(const std::string& name, const std::vector<int>& durations, const std::string& tags,
                 const std::string& groups) {
    scratch.solid("page.png", 8, 6);
    Json frames = Json::array();
    for (const int ms : durations) {
      frames.push_back({{"filename", fmt::format("f{}", frames.size())},
                        {"frame", {{"x", 0}, {"y", 0}, {"w", 8}, {"h", 6}}},
                        {"pivot", {{"x", 0.5}, {"y", 1}}},
                        {"duration", ms}});
    }
    scratch.text(name + ".hitboxes.json", "{\"groups\": " + groups + "}");
    const Json meta{{"image", "page.png"}, {"frameTags", Json::parse(tags)}};
    return scratch.text(name, Json{{"frames", frames}, {"meta", meta}}.dump());
  }

  void export_as(const std::string& format, std::vector<std::string> words) {
    words.insert(words.begin(), {"shapes", "--saved", "--to", format, "-o", scratch / "shapes.tscn"});
    const CliResult result = cli(words);
    ASSERT_EQ(result.status, 0) << result.err;
  }

  /// Runs `steps` with the exported `scene` in the tree. `await solid(node)` gives the 8 x 6 pixels of a
  /// frame whose centres are in that area or body, with a space after each row.
  Json judged(const std::string& steps) {
    return godot_result(4, scratch, R"gd(extends SceneTree
func solid(node: Node, scale := 1) -> String:
  await physics_frame
  var query := PhysicsPointQueryParameters2D.new()
  query.collide_with_areas = true
  var rows := ""
  for i in 8 * 6:
    query.position = Vector2(i % 8 + 0.5 - 4, i / 8 + 0.5 - 6) * scale
    var found := root.world_2d.direct_space_state.intersect_point(query)
    rows += ("#" if found.any(func(hit): return hit.collider == node) else ".") + (" " if i % 8 == 7 else "")
  return rows
func _initialize() -> void:
  var scene: Node = load("res://shapes.tscn").instantiate()
  root.add_child(scene)
  await process_frame
  var result := []
)gd" + steps + "\n  print('RESULT ', JSON.stringify(result))\n  quit()\n");
  }

  /// For each of 240 ticks of the animation "go", the frame whose shape is on. Each frame has its own.
  std::string frames_by_tick(const std::vector<int>& durations, const std::string& repeat) {
    Json group;
    for (std::size_t i = 0; i < durations.size(); ++i)
      group[fmt::format("f{}", i)] = {{{"type", "circle"}, {"center", {i, 0}}, {"radius", 1}}};
    const std::string tag =
        fmt::format(R"([{{"name": "go", "from": 0, "to": {}{}}}])", durations.size() - 1, repeat);
    export_as("godot4", {"--force", atlas("a.json", durations, tag, Json{{"hit", group}}.dump())});
    return judged(R"gd(  scene.get_node("AnimationPlayer").play("go")
  result.append("")
  for tick in 240:
    await process_frame
    for shape in scene.get_node("hit").get_children():
      result[0] += "" if shape.disabled else shape.name.trim_prefix("f")
)gd")[0];
  }

  static std::string repeated(const std::string& cycle, std::size_t times) {
    std::string text;
    for (std::size_t i = 0; i < times; ++i) text += cycle;
    return text;
  }

  TestPath one_shape_a_frame() {
    return atlas("a.json", {100, 100, 100, 100}, R"([{"name": "jab: \"a\"", "from": 0, "to": 3}])",
                 R"({"hit": {
        "f0": [{"type": "rect", "from": [5, 4], "to": [1, 1]}],
        "f1": [{"type": "circle", "center": [4, 3], "radius": 2}],
        "f2": [{"type": "capsule", "from": [1.5, 1.5], "to": [4.5, 4.5], "radius": 0.9}],
        "f3": [{"type": "polygon", "outer": [[0, 0], [8, 0], [8, 5], [0, 5]],
                "holes": [[[2, 2], [7, 2], [7, 4], [2, 4]]]}]}})");
  }
  const Json their_pixels{"........ .####... .####... .####... ........ ........ ",
                          "........ ...##... ..####.. ..####.. ...##... ........ ",
                          "........ .##..... .###.... ..###... ...##... ........ ",
                          "######## ######## ##.....# ##.....# ######## ........ "};

  Scratch scratch;
};

TEST_F(InGodot4, EachFrameCollidesWhereItsShapesAre) {
  export_as("godot4", {one_shape_a_frame(), "--scale", "3"});
  EXPECT_EQ(judged(R"gd(  var player: AnimationPlayer = scene.get_node("AnimationPlayer")
  player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
  player.play("jab_ _a_")
  for step in [0.05, 0.1, 0.1, 0.1]:
    player.advance(step)
    result.append(await solid(scene.get_node("hit"), 3))
)gd"),
            their_pixels);
}

TEST_F(InGodot4, TheSceneForGodot3CollidesWhereItsShapesAre) {
  export_as("godot", {one_shape_a_frame(), "--scale", "3"});
  EXPECT_EQ(judged("  for body in scene.get_children():\n    result.append(await solid(body, 3))"),
            their_pixels);
}

TEST_F(InGodot4, EachOfSeveralAssetsPlaysItsOwnShapes) {
  const std::string groups = R"({"hurt": {"f0": [{"type": "rect", "from": [0, 0], "to": [1, 1]}],
                                          "f1": [{"type": "rect", "from": [7, 5], "to": [8, 6]}]}})";
  export_as("godot4", {atlas("a.json", {10, 900}, "[]", groups), atlas("b.json", {10, 900}, "[]", groups)});
  EXPECT_EQ(judged(R"gd(  scene.get_node("b_json/AnimationPlayer").play("default")
  await create_timer(0.1).timeout
  result = [await solid(scene.get_node("a_json/hurt")), await solid(scene.get_node("b_json/hurt"))]
)gd"),
            Json({"#....... ........ ........ ........ ........ ........ ",
                  "........ ........ ........ ........ ........ .......# "}));
}

TEST_F(InGodot4, ALoopWhoseFramesEndOnTicksSwitchesOnThoseTicks) {
  EXPECT_EQ(frames_by_tick({100, 100, 50, 50, 100}, ""), repeated("000000111111222333444444", 10));
  EXPECT_EQ(frames_by_tick({100, 100, 100}, ""), repeated("000000111111222222", 14).substr(0, 240));
}

TEST_F(InGodot4, ALoopWhoseFramesEndBetweenTicksSwitchesOnTheNext) {
  EXPECT_EQ(frames_by_tick({50, 120, 30}, ""), repeated("000111111112", 20));
}

TEST_F(InGodot4, AnAnimationThatPlaysOnceStaysOnItsLastFrame) {
  EXPECT_EQ(frames_by_tick({50, 100, 50}, R"(, "repeat": "1")"), "000111111" + std::string(231, '2'));
}

}  // namespace hitlens::app
