// The structure of a Godot 4 scene. godot4_engine_test.cpp runs it in Godot.
#include <set>

#include "base/text.hpp"
#include "common/fixtures.hpp"

namespace hitlens::app {

/// A jab of three frames that plays once, and a looping idle.
class Godot4Export : public testing::Test {
 protected:
  Godot4Export() {
    scratch.solid("page.png", 16, 16);
    Json frames = Json::array();
    for (const int ms : {50, 120, 30, 200, 100}) {
      frames.push_back({{"filename", "f" + std::to_string(frames.size())},
                        {"frame", {{"x", 0}, {"y", 0}, {"w", 16}, {"h", 16}}},
                        {"pivot", {{"x", 0.5}, {"y", 1}}},
                        {"duration", ms}});
    }
    const Json meta = Json::parse(R"({"image": "page.png", "frameTags": [
        {"name": "jab: \"a\"", "from": 0, "to": 2, "repeat": "1"}, {"name": "idle", "from": 3, "to": 3}]})");
    art = scratch.text("ryo.json", Json{{"frames", frames}, {"meta", meta}}.dump());
    scratch.text("ryo.json.hitboxes.json", R"({"groups": {
        "hit": {"f1": [{"type": "capsule", "from": [8, 6], "to": [18, 6], "radius": 2}]},
        "hurt": {"f0": [{"type": "rect", "from": [12, 16], "to": [2, 0]}],
                 "f1": [{"type": "rect", "from": [2, 0], "to": [12, 16]}],
                 "f3": [{"type": "circle", "center": [8, 8], "radius": 3}],
                 "f4": [{"type": "polygon", "outer": [[8, 16], [12, 16], [8, 10]]}]}}})");
  }

  std::string exported(std::vector<std::string> more = {}) {
    more.insert(more.begin(), {"shapes", art, "--saved", "--to", "godot4"});
    const CliResult result = cli(more);
    EXPECT_EQ(result.err, "");
    return result.out;
  }
  /// The text between `opening` and the next double quote.
  static std::string after(std::string_view line, std::string_view opening) {
    const std::size_t at = line.find(opening);
    if (at == std::string_view::npos) return "";
    line.remove_prefix(at + opening.size());
    return std::string(line.substr(0, line.find('"')));
  }
  static std::string animation(const std::string& scene, const std::string& name) {
    const std::size_t at = scene.find("resource_name = \"" + name + "\"");
    return at == std::string::npos ? "" : scene.substr(at, scene.find("\n\n", at) - at);
  }
  static auto has_track(int number, const std::string& node, const std::string& times,
                        const std::string& ones, const std::string& values) {
    return HasSubstr("path = NodePath(\"" + node + ":disabled\")\ntracks/" + std::to_string(number) +
                     "/keys = {\n\"times\": PackedFloat32Array(" + times +
                     "),\n\"transitions\": PackedFloat32Array(" + ones + "),\n\"update\": 1,\n\"values\": [" +
                     values + "]");
  }

  Scratch scratch;
  fs::path art;
};

TEST_F(Godot4Export, EveryReferenceLeadsToOneEarlierDefinition) {
  const std::string scene = exported();
  std::set<std::string> resources;
  std::set<std::string> nodes{"."};
  std::vector<std::string> targets;
  for (const std::string_view line : split(scene, '\n')) {
    if (line.starts_with("[sub_resource")) {
      EXPECT_TRUE(resources.insert(after(line, " id=\"")).second) << line;
    }
    if (const std::string used = after(line, "SubResource(\""); !used.empty()) {
      EXPECT_TRUE(resources.contains(used)) << line;
    }
    if (const std::string parent = after(line, " parent=\""); !parent.empty()) {
      EXPECT_TRUE(nodes.contains(parent)) << line;
      EXPECT_TRUE(nodes.insert((parent == "." ? "" : parent + "/") + after(line, "name=\"")).second) << line;
    }
    if (const std::string path = after(line, "NodePath(\""); !path.empty())
      targets.push_back(path.substr(0, path.find(':')));
  }
  EXPECT_TRUE(
      scene.starts_with("[gd_scene load_steps=" + std::to_string(resources.size() + 1) + " format=3]"));
  EXPECT_THAT(nodes, testing::UnorderedElementsAre(".", "AnimationPlayer", "hit", "hit/f1", "hurt", "hurt/f0",
                                                   "hurt/f3", "hurt/f4"));
  EXPECT_EQ(targets.size(), 4U * 3);  // Every shape in jab, in idle, and in the frame that neither plays.
  for (const std::string& target : targets) EXPECT_TRUE(nodes.contains(target)) << target;
}

TEST_F(Godot4Export, ShapesSwitchWithTheFrames) {
  const std::string scene = exported();
  EXPECT_THAT(animation(scene, "jab_ _a_"),
              AllOf(HasSubstr("length = 0.2\n"), Not(HasSubstr("loop_mode")),
                    has_track(0, "hit/f1", "0, 0.0499, 0.1699", "1, 1, 1", "true, false, true"),
                    has_track(1, "hurt/f0", "0, 0.1699", "1, 1", "false, true"),
                    has_track(2, "hurt/f3", "0", "1", "true")));
  EXPECT_THAT(animation(scene, "idle"),
              AllOf(HasSubstr("loop_mode = 1"), has_track(2, "hurt/f3", "0", "1", "false")));
  EXPECT_THAT(animation(scene, "f4"), has_track(3, "hurt/f4", "0", "1", "false"));
  EXPECT_THAT(scene, AllOf(HasSubstr("(\"CapsuleShape2D_1\")\ndisabled = true"),
                           HasSubstr("(\"RectangleShape2D_2\")\n\n")));
  EXPECT_THAT(exported({"--frame", "f1"}), AllOf(Not(HasSubstr("Animation")), Not(HasSubstr("disabled"))));
}

TEST_F(Godot4Export, ShapesAreGodotsOwnFromThePivot) {
  EXPECT_THAT(
      exported({"--scale", "2"}),
      AllOf(HasSubstr("radius = 4\nheight = 28\n"),
            HasSubstr("position = Vector2(10, -20)\nrotation = -1.5708\n"),
            HasSubstr("size = Vector2(20, 32)\n"), HasSubstr("position = Vector2(-2, -16)\n"),
            HasSubstr("radius = 6\n"), HasSubstr("0, -12"), HasSubstr("points = PackedVector2Array(")));
}

TEST_F(Godot4Export, AnAssetWithTooManyTracksIsRefused) {
  std::string atlas = R"(<TextureAtlas imagePath="page.png">)";
  Json group = Json::object();
  for (int i = 0; i < 1200; ++i) {  // 600 animations of two frames, each with a shape of its own.
    const std::string name = "clip" + std::to_string(i / 2) + "_000" + std::to_string(i % 2);
    atlas += "<SubTexture name=\"" + name + R"(" x="0" y="0" width="1" height="1"/>)";
    group[name].push_back({{"type", "circle"}, {"center", {i, 0}}, {"radius", 1}});
  }
  scratch.text("big.xml.hitboxes.json", Json{{"groups", {{"hit", group}}}}.dump());
  const CliResult result =
      cli({"shapes", scratch.text("big.xml", atlas + "</TextureAtlas>"), art, "--saved", "--to", "godot4"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("big.xml: 1200 shapes in 600 animations are over the limit"));
  EXPECT_THAT(result.out, HasSubstr("type=\"AnimationPlayer\" parent=\"ryo_json\""));
}

}  // namespace hitlens::app
