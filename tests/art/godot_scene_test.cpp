// Godot's scenes and resources as art.
#include <fmt/core.h>

#include <random>

#include "art/asset.hpp"
#include "common/godot.hpp"

namespace hitlens::app {

/// A project with one image of four 2 x 2 cells, which have 1 to 4 pixels.
class GodotArt : public testing::Test {
 protected:
  GodotArt() {
    scratch.text("project.godot", "config_version=4\n");
    scratch.png("sheet.png", image_of({"#.######", "....#.##"}));
  }
  TestPath write(const std::string& sections, int format = 3, const std::string& name = "a.tscn") {
    return scratch.text(name, fmt::format("[gd_scene format={}]\n[ext_resource type=\"Texture\" "
                                          "path=\"res://sheet.png\" id=1]\n{}\n",
                                          format, sections));
  }
  Asset load(const std::string& sections, int format = 3) { return load_asset({write(sections, format)}); }

  Scratch scratch;
  const std::string body = R"gd(
[node name="Hero" type="Area2D"]
[node name="Art" type="Sprite2D" parent="."]
texture = ExtResource("1")
hframes = 4
)gd";
};

TEST_F(GodotArt, CellsHaveTheRootsOriginAsTheirPivot) {
  const Asset asset = load(body + "position = Vector2(4, 0)\nscale = Vector2(2, 2)\noffset = Vector2(0, -1)");
  ASSERT_EQ(asset.frames.size(), 4U);
  EXPECT_THAT(rows_of(*asset.frames[2].image), testing::ElementsAre("##", "#."));
  EXPECT_EQ(asset.frames[2].pivot, (Vec2{-1, 2}));
}

TEST_F(GodotArt, TheCellsOfAFlippedRegionAreMirroredInPlace) {
  const Asset asset = load(body +
                           "hframes = 2\nregion_enabled = true\nregion_rect = Rect2(4, 0, 4, 2)\n"
                           "flip_h = true\ncentered = false");
  ASSERT_EQ(asset.frames.size(), 2U);
  EXPECT_THAT(rows_of(*asset.frames[0].image), testing::ElementsAre("##", ".#"));
  EXPECT_EQ(asset.frames[0].pivot, (Vec2{0, 0}));
}

TEST_F(GodotArt, SpriteFramesBecomeATimedAnimation) {
  const Asset asset = load_asset({scratch.text("f.tres", R"gd([gd_resource type="SpriteFrames" format=3]
[ext_resource type="Texture2D" path="res://Sheet.PNG" id="t"]
[sub_resource type="AtlasTexture" id="a"]
atlas = ExtResource("t")
region = Rect2(4, 0, 2, 2)
margin = Rect2(1, 0, 2, 1)
[resource]
metadata/x = Array[Dictionary]([{"k": Object(InputEventKey,"a":inf), "p": ^"a;b"}]) ; A comment.
animations = [{"frames": [{"duration": 2.0, "texture": SubResource("a")}, {"duration": 1.0, "texture": null},
{"duration": 1.0, "texture": ExtResource("t")}, {"duration": 2.0, "texture": SubResource("a")}],
"loop": false, "name": &"hit", "speed": 10.0}])gd")});
  ASSERT_EQ(asset.frames.size(), 2U);
  EXPECT_THAT(rows_of(*asset.frames[0].image), testing::ElementsAre(".##.", ".#..", "...."));
  EXPECT_EQ(asset.frames[0].duration_ms, 200);
  EXPECT_EQ(asset.frames[1].name, "hit/2");
  EXPECT_THAT(asset.animation("hit").frames, testing::ElementsAre(0, 1, 0));
  EXPECT_EQ(asset.animation("hit").repeat, 1);
}

TEST_F(GodotArt, ACapsulesHeightHasItsCapsOnlyInGodot4) {
  const std::string scene =
      "[sub_resource type=\"CapsuleShape2D\" id=1]\nradius = 2.0\nheight = 10.0" + body +
      "[node name=\"S\" type=\"CollisionShape2D\" parent=\".\"]\nshape = SubResource(1)";
  EXPECT_EQ(load(scene, 3).frames[0].colliders.at(0).shape,
            (Shape{Shape::Kind::capsule, {{1, -2}, {1, 4}}, 2}));
  EXPECT_EQ(load(scene, 2).frames[0].colliders.at(0).shape,
            (Shape{Shape::Kind::capsule, {{1, -4}, {1, 6}}, 2}));
}

TEST_F(GodotArt, AShapeIsOnTheFramesDuringWhichItsTrackEnablesIt) {
  const Asset asset = load(R"gd([sub_resource type="CircleShape2D" id="c"]
[sub_resource type="Animation" id="a"]
length = 0.4
tracks/0/type = "value"
tracks/0/path = NodePath("Art:frame")
tracks/0/keys = {"times": PackedFloat32Array(0, 0.1, 0.3), "update": 1, "values": [3, 1, 2]}
tracks/1/type = "value"
tracks/1/path = NodePath("Hit/Shape:disabled")
tracks/1/keys = {"times": PackedFloat32Array(0, 0.1, 0.3), "update": 1, "values": [true, false, true]}
[sub_resource type="AnimationLibrary" id="l"]
_data = {&"RESET": SubResource("a"), &"swing": SubResource("a")})gd" +
                           body + R"gd(
[node name="Hit" type="Area2D" parent="."]
[node name="Shape" type="CollisionShape2D" parent="Hit"]
shape = SubResource("c")
disabled = true
[node name="Never" type="CollisionShape2D" parent="Hit"]
shape = SubResource("c")
disabled = true
[node name="Player" type="AnimationPlayer" parent="."]
libraries = {&"": SubResource("l")})gd");
  ASSERT_EQ(asset.animations.size(), 1U);
  EXPECT_THAT(asset.animation("swing").frames, testing::ElementsAre(3, 1, 2));
  EXPECT_EQ(asset.frames[1].duration_ms, 200);
  for (const int i : {0, 2, 3}) EXPECT_TRUE(asset.frames[i].colliders.empty());
  ASSERT_EQ(asset.frames[1].colliders.size(), 1U);
  EXPECT_EQ(asset.frames[1].colliders[0].group, "Hit");
  EXPECT_THAT(texts_of(asset.warnings), testing::ElementsAre(HasSubstr("\"Never\": it is disabled")));
}

TEST_F(GodotArt, AnInheritedSceneOverridesItsBase) {
  write(body, 3, "base.tscn");
  const std::string base = "[ext_resource type=\"PackedScene\" path=\"res://base.tscn\" id=2]\n";
  EXPECT_EQ(
      load(base + "[node name=\"B\" instance=ExtResource(2)]\n[node name=\"Art\" parent=\".\"]\nhframes = 2")
          .frames.size(),
      2U);
}

TEST_F(GodotArt, ASceneWithNoSpriteOfItsOwnIsNoArt) {
  write(body, 3, "base.tscn");
  const std::string base = "[ext_resource type=\"PackedScene\" path=\"res://base.tscn\" id=2]\n";
  EXPECT_FALSE(is_art_file(write(
      base + "[node name=\"L\" type=\"Node2D\"]\n[node name=\"B\" parent=\".\" instance=ExtResource(2)]")));
  EXPECT_FALSE(is_art_file(write("[node name=\"Menu\" type=\"Control\"]")));
}

TEST_F(GodotArt, AnImageIsFoundWithoutAProjectFile) {
  fs::remove(scratch / "project.godot");
  fs::create_directory(scratch / "scenes");
  EXPECT_EQ(load_asset({write(body, 3, "scenes/a.tscn")}).frames.size(), 4U);
}

TEST_F(GodotArt, AMovedImageIsFoundByItsUid) {
  fs::remove(scratch / "project.godot");
  scratch.text("sheet.png.import", "[remap]\nuid=\"uid://abc\"\n");
  const TestPath moved = scratch.text(
      "b.tscn",
      "[gd_scene format=3]\n[ext_resource uid=\"uid://abc\" path=\"res://old.png\" id=\"1\"]" + body);
  EXPECT_EQ(load_asset({moved}).frames.size(), 4U);
}

TEST_F(GodotArt, BadFilesNameTheirFault) {
  const auto fault = [&](const std::string& text) { return error_of([&] { load(text); }); };
  EXPECT_THAT(fault(body + "offset = Vector2(1 2)"), HasSubstr("line 8, column 20: \",\" is missing"));
  EXPECT_THAT(fault(body + "offset = 3"), HasSubstr("line 8: offset must be 2 numbers"));
  EXPECT_THAT(fault(body + "x = " + std::string(999, '[')), HasSubstr("limit of 64"));
  EXPECT_THAT(fault(body + "hframes = 99999\nvframes = 99999"), HasSubstr("over the limit"));
  EXPECT_THAT(fault("[ext_resource type=\"PackedScene\" path=\"res://a.tscn\" id=2]\n"
                    "[node name=\"A\" instance=ExtResource(2)]"),
              HasSubstr("holds itself"));
  fs::remove(scratch / "sheet.png");
  EXPECT_THAT(fault(body), HasSubstr("\"sheet.png\" is missing"));
}

#ifndef _WIN32  // It runs Godot.
class GodotArtInEngine : public GodotArt, public testing::WithParamInterface<int> {};
INSTANTIATE_TEST_SUITE_P(Godot, GodotArtInEngine, testing::Values(3, 4), testing::PrintToStringParamName());

TEST_P(GodotArtInEngine, TransformsGiveThePlacesThatGodotGives) {
  SKIP_WITHOUT_GODOT(GetParam());
  std::mt19937 random(14);
  const auto any = [&] { return (static_cast<int>(random() % 80) - 40) / 8.0 + 0.0625; };
  const auto pose = [&] {
    return fmt::format("position = Vector2({}, {})\nrotation = {}\nscale = Vector2({}, {})\n", any(), any(),
                       any(), any() < 0 ? -1.5 : 2, any() < 0 ? 0.5 : 1);
  };
  constexpr int scenes = 20;
  for (int i = 0; i < scenes; ++i) {
    // Godot cannot load an image that its editor has not imported, so its scenes have none.
    const std::string nodes = fmt::format(R"gd([sub_resource type="RectangleShape2D" id=1]
extents = Vector2(3, 5)
[node name="R" type="Node2D"]
{}[node name="A" type="Area2D" parent="."]
{}[node name="S" type="CollisionShape2D" parent="A"]
{}shape = SubResource(1)
[node name="P" type="Sprite" parent="A"]
{}hframes = 4
centered = {}
flip_h = {}
offset = Vector2({}, 3)
)gd",
                                          pose(), pose(), pose(), pose(), i % 2 == 0, i % 3 == 0, i - 9);
    scratch.text(fmt::format("bare{}.tscn", i), "[gd_scene format=2]\n" + nodes);
    write(nodes + "texture = ExtResource(1)", 2, fmt::format("{}.tscn", i));
  }
  // A region stands in for the picture's size. Godot 4 reads the scenes of Godot 3.
  const Json places = godot_result(GetParam(), scratch, R"gd(extends SceneTree
func _init():
  var all = []
  for i in range(20):
    var scene = load("res://bare%d.tscn" % i)
    var r = scene.call("instantiate" if scene.has_method("instantiate") else "instance")
    var p = r.get_node("A/P")
    var s = r.get_node("A/S")
    p.texture = ImageTexture.new()
    p.region_enabled = true
    p.region_rect = Rect2(0, 0, 8, 2)
    var back = p.get_relative_transform_to_parent(r).affine_inverse()
    var pivot = back * Vector2() - p.get_rect().position
    var corner = back * (s.get_relative_transform_to_parent(r) * -s.shape.get("extents")) - p.get_rect().position
    all.append([pivot.x, pivot.y, corner.x, corner.y])
    r.free()
  print("RESULT ", all)
  quit()
)gd");
  for (int i = 0; i < scenes; ++i) {
    const Frame frame = load_asset({scratch / fmt::format("{}.tscn", i)}).frames[0];
    EXPECT_LT(length(frame.pivot.value() - Vec2{places[i][0], places[i][1]}), 0.002) << i;
    EXPECT_LT(length(frame.colliders.at(0).shape.points[0] - Vec2{places[i][2], places[i][3]}), 0.002) << i;
  }
}
#endif

}  // namespace hitlens::app
