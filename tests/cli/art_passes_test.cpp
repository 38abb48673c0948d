// `lint` and `check` pass only what they have read whole.
#include "common/level_files.hpp"

namespace hitlens::app {
namespace {

class ArtPasses : public testing::Test {
 protected:
  ArtPasses() { scratch.solid("art/a.png", 8, 8); }

  /// An atlas on that picture, with a sound frame and another that has these figures.
  TestPath atlas(const std::string& second) {
    return scratch.text("art/atlas.json", R"({"meta": {"image": "a.png"}, "frames": {
        "good": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}, "other": {"frame": )" +
                                              second + "}}}");
  }

  /// A check that `sprite` misses a block that lies on it.
  CliResult check_of_a_miss(const std::string& sprite) {
    return cli(
        {"check", scratch.scene(R"({"name": "p", )" + sprite + R"(}, {"name": "q", "asset": "art/a.png"})",
                                R"("version": 2, "expect": [{"a": "p", "b": "q", "hit": false}])")});
  }

  Scratch scratch;
  TestPath folder = scratch / "art";
};

TEST_F(ArtPasses, ALintOfNoFileHasNothingToJudge) {
  const CliResult excluded = cli({"lint", folder, "--exclude", "*.png", "--format", "json"});
  EXPECT_EQ(excluded.status, 1);
  EXPECT_EQ(excluded.json()["passed"], false);
  EXPECT_THAT(excluded.err, HasSubstr("nothing was judged"));
  scratch.text("sounds/boom.wav", "RIFF");
  EXPECT_EQ(cli({"lint", scratch / "sounds"}).status, 1);
  EXPECT_EQ(cli({"lint", folder, "--format", "json"}).json()["passed"], true);
}

TEST_F(ArtPasses, ALintCountsTheFilesThatItCouldNotRead) {
  scratch.text("art/b.tif", "version https://git-lfs.github.com/spec/v1\n");
  const CliResult result = cli({"lint", folder, "--format", "json"});
  EXPECT_EQ(result.status, 2);
  EXPECT_EQ(result.json()["passed"], false);
  EXPECT_EQ(result.json()["file_count"], 1);
  EXPECT_EQ(result.json()["unread_count"], 1);
  EXPECT_THAT(result.json()["input_warnings"].at(0).get<std::string>(), HasSubstr("b.tif"));
}

TEST_F(ArtPasses, AFrameThatCannotBeReadGivesStatusTwo) {
  for (const char* command : {"lint", "inspect", "shapes"}) {
    EXPECT_EQ(cli({command, atlas(R"({"x": 4, "y": 4, "w": 4, "h": 4})")}).status, 0) << command;
    EXPECT_EQ(cli({command, atlas(R"({"x": 4, "y": 4, "w": "wide", "h": 4})")}).status, 2) << command;
    EXPECT_EQ(cli({command, atlas(R"({"x": 40, "y": 4, "w": 4, "h": 4})")}).status, 2) << command;
  }
}

TEST_F(ArtPasses, AGodotSceneWhoseTextureIsMissingGivesStatusTwo) {
  scratch.text("art/project.godot", "");
  scratch.text("art/hero.tscn", R"([gd_scene format=3]
[ext_resource type="Texture2D" path="res://a.png" id="1"]
[ext_resource type="Texture2D" path="res://gone.png" id="2"]
[node name="Hero" type="Sprite2D"]
texture = ExtResource("1")
[node name="Hat" type="Sprite2D" parent="."]
texture = ExtResource("2")
)");
  EXPECT_EQ(cli({"lint", folder}).status, 2);
}

TEST_F(ArtPasses, AGodotSceneWhoseResourceCannotBeReadGivesStatusTwo) {
  scratch.text("art/project.godot", "");
  scratch.text("art/frames.res", "RSRC");
  for (const char* frames : {"gone.tres", "frames.res"}) {
    const TestPath scene = scratch.text("art/hero.tscn", fmt::format(R"([gd_scene format=3]
[ext_resource type="Texture2D" path="res://a.png" id="1"]
[ext_resource type="SpriteFrames" path="res://{}" id="2"]
[node name="Hero" type="Sprite2D"]
texture = ExtResource("1")
[node name="Cape" type="AnimatedSprite2D" parent="."]
sprite_frames = ExtResource("2")
)",
                                                                     frames));
    const CliResult result = cli({"lint", scene});
    EXPECT_EQ(result.status, 2) << frames;
    EXPECT_THAT(result.out, HasSubstr("1 file: 0 warnings")) << "the rest is judged";
  }
}

TEST_F(ArtPasses, AFrameThatCannotBeReadMissesNothing) {
  atlas(R"({"x": 40, "y": 4, "w": 4, "h": 4})");
  EXPECT_EQ(check_of_a_miss(R"("asset": "art/atlas.json", "frame": "other")").status, 2);
  EXPECT_EQ(cli({"report", scratch / "scene.json"}).status, 2);
}

TEST_F(ArtPasses, AFrameThatWasRenamedAwayFromItsHitboxMissesNothing) {
  atlas(R"({"x": 4, "y": 4, "w": 4, "h": 4})");
  const auto with_box_on = [&](const std::string& frame) {
    const std::string box = R"([{"type": "rect", "from": [0, 0], "to": [4, 4]}])";
    scratch.text("art/atlas.json.hitboxes.json",
                 fmt::format(R"({{"groups": {{"hit": {{"good": {0}{1}}}}}}})", box,
                             frame.empty() ? "" : ", \"" + frame + "\": " + box));
    return check_of_a_miss(R"("asset": "art/atlas.json", "frame": "other", "collider": "hit")").status;
  };
  EXPECT_EQ(with_box_on(""), 0);
  EXPECT_EQ(with_box_on("its old name"), 2);
}

TEST_F(ArtPasses, ALevelWithNothingSolidMissesNothing) {
  write_test_tileset(scratch);
  write_test_map(scratch, {"4,4"});  // The tile 4 has art and no shape.
  const CliResult result = check_of_a_miss(R"("asset": "m.tmx")");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("nothing was recognised as solid"));
}

TEST_F(ArtPasses, ChecksInTheWrongPlaceAreNotPassedOver) {
  const std::string sprites =
      R"({"sprites": [{"name": "q", "asset": "a.png"}, {"name": "p", "asset": "a.png")";
  const std::string list = R"([{"a": "p", "b": "q", "hit": true}])";
  scratch.text("art/good.json", sprites + R"(}], "expect": )" + list + "}");
  const auto status_beside = [&](const std::string& scene) {
    scratch.text("art/other.json", scene);
    return cli({"check", folder}).status;
  };
  EXPECT_EQ(status_beside(sprites + R"(}], "doors": [{"a": "p", "b": "q"}]})"), 0);
  EXPECT_EQ(status_beside(sprites + R"(}], "checks": )" + list + "}"), 2);
  EXPECT_EQ(status_beside(sprites + R"(, "expect": )" + list + "}]}"), 2);
}

#ifndef _WIN32  // Few users there may make links.
TEST_F(ArtPasses, ALinkToNothingIsNotPassedOver) {
  scratch.text("art/scene.json",
               R"({"sprites": [{"name": "p", "asset": "a.png"}, {"name": "q", "asset": "a.png"}],
                                     "expect": [{"a": "p", "b": "q", "hit": true}]})");
  ASSERT_EQ(cli({"check", folder}).status, 0);
  fs::create_symlink("../unmounted", folder / "enemies");
  EXPECT_EQ(cli({"lint", folder}).status, 2);
  EXPECT_EQ(cli({"check", folder}).status, 2);
}
#endif

}  // namespace
}  // namespace hitlens::app
