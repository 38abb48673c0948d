// Godot scenes as levels.
#include "base/base64.hpp"
#include "base/text.hpp"
#include "level/level_fixture.hpp"

namespace hitlens::app {
namespace {

class GodotLevels : public Levels {
 protected:
  GodotLevels() { scratch.text("project.godot", "config_version=5\n"); }

  /// Tile 0 is a block, 1 a one-way plank, 2 a block on a second physics layer, and 3 only art.
  static constexpr const char* tile_set = R"([gd_scene format=4]
[ext_resource type="Texture2D" path="res://t.png" id="1"]
[ext_resource type="PackedScene" path="res://player.tscn" id="player"]
[ext_resource type="PackedScene" path="res://coin.tscn" id="coin"]
[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = ExtResource("1")
0:0/0 = 0
0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
1:0/0 = 0
1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, -4, -8, -4)
1:0/0/physics_layer_0/polygon_0/one_way = true
2:0/0 = 0
2:0/0/physics_layer_1/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
3:0/0 = 0
[sub_resource type="TileSet" id="set"]
physics_layer_0/collision_layer = 1
physics_layer_1/collision_layer = 2
sources/0 = SubResource("atlas")
[node name="Level" type="Node2D"]
[node name="Ground" type="TileMapLayer" parent="."]
tile_set = SubResource("set")
)";

  /// Each digit of the rows is a tile. The first row starts at cell (-1, 0).
  TestPath scene(const std::vector<std::string>& rows, const std::string& more = "") {
    std::string bytes(2, '\0');
    for (int y = 0; y < std::ssize(rows); ++y) {
      for (int x = 0; x < std::ssize(rows[y]); ++x) {
        if (rows[y][x] == '.') continue;
        for (const int number : {x - 1, y, 0, rows[y][x] - '0', 0, 0})
          bytes += {static_cast<char>(number), static_cast<char>(number >> 8)};
      }
    }
    const auto thing = [&](const char* name, const char* type, int side) {
      scratch.text(lower_case(name) + ".tscn", fmt::format(R"([gd_scene format=3]
[sub_resource type="RectangleShape2D" id="box"]
size = Vector2({2}, {2})
[node name="{0}" type="{1}"]
[node name="Shape" type="CollisionShape2D" parent="."]
shape = SubResource("box"))",
                                                           name, type, side));
    };
    thing("Player", "CharacterBody2D", 12);
    thing("Coin", "Area2D", 6);
    return scratch.text("level.tscn", fmt::format("{}tile_map_data = PackedByteArray(\"{}\")\n{}", tile_set,
                                                  to_base64(bytes), more));
  }
  static std::string instance(const char* name, int x, int y) {
    return fmt::format(
        "[node name=\"{}\" parent=\".\" instance=ExtResource(\"{}\")]\nposition = Vector2({}, {})\n", name,
        lower_case(name), x, y);
  }
};

TEST_F(GodotLevels, ASceneWithATileMapIsALevel) {
  const Json level =
      cli({"inspect", scene({"3.1", "000"}), "--format", "json"}).json()["assets"][0]["levels"].at(0);
  EXPECT_EQ(level["box"], json_of(Rect{-16, 0, 48, 32}));
  EXPECT_EQ(level["solid_pixels"], 3 * 256 + 64);
  EXPECT_EQ(level["one_way_pixels"], 64);
  EXPECT_EQ(level["roles"]["solid"], 3);
  EXPECT_EQ(level["roles"]["one-way"], 1);
  EXPECT_EQ(cli({"audit", scratch / "level.tscn"}).status, 0);
}

TEST_F(GodotLevels, ThePlayersBodyIsTheActor) {
  const Json report =
      cli({"audit", scene({"00000", "0.0.0", "00000"}, instance("Player", 8, 24) + instance("Coin", 40, 24)),
           "--format", "json"})
          .json();
  EXPECT_EQ(report["actor"], json_of(Rect{2, 18, 12, 12}));
  ASSERT_EQ(report["findings"].size(), 1U);
  EXPECT_EQ(report["findings"][0]["rule"], "unreachable");
  EXPECT_EQ(report["goals"].at(0)["name"], "Coin");
}

TEST_F(GodotLevels, APhysicsLayerOutsideThePlayersMaskDoesNotStopIt) {
  EXPECT_EQ(solid_in(scene({"0.2"}))->count(), 512);
  EXPECT_EQ(solid_in(scene({"0.2"}, instance("Player", 8, 8)))->count(), 256);
  EXPECT_EQ(solid_in(scene({"0.2"}, instance("Player", 8, 8) + "collision_mask = 3\n"))->count(), 512);
}

TEST_F(GodotLevels, AWorldBoundaryThatKillsIsAHazardUnderTheWholeLevel) {
  const std::string zone = R"([sub_resource type="WorldBoundaryShape2D" id="edge"]
[node name="KillZone" type="Area2D" parent="."]
position = Vector2(0, 40)
[node name="Shape" type="CollisionShape2D" parent="KillZone"]
shape = SubResource("edge"))";
  const LevelRoles roles(level_in(scene({"00000"}, zone)), {});
  EXPECT_EQ(roles.mask_of(LevelRole::hazard)->bounds(), (Rect{-48, 40, 144, 33}));
}

TEST_F(GodotLevels, AnEntryFitsABodyByItsPathOrItsScriptsValues) {
  const TestPath file = scene({"000"}, R"([node name="Gate" type="StaticBody2D" parent="."]
damage = 21.0
[node name="Shape" type="CollisionPolygon2D" parent="Gate"]
polygon = PackedVector2Array(0, -16, 8, -16, 8, 0))");
  for (const std::string key : {R"("id": "Gate")", R"("id": "Gate/Shape")", R"("property": "damage=21")"}) {
    scratch.text("hitlens.json", R"({"levels": {"roles": [{"role": "hazard", )" + key + "}]}}");
    EXPECT_EQ(cli({"inspect", file, "--format", "json"}).json()["assets"][0]["levels"][0]["roles"]["hazard"],
              1)
        << key;
  }
}

TEST_F(GodotLevels, ASceneThatOnlyInstancesALevelIsOneToo) {
  scene({"00"});
  const TestPath main = scratch.text("main.tscn", R"([gd_scene format=3]
[ext_resource type="PackedScene" path="res://level.tscn" id="1"]
[node name="Main" type="Node2D"]
[node name="Level" parent="." instance=ExtResource("1")]
scale = Vector2(2, 2))");
  EXPECT_EQ(solid_in(main)->bounds(), (Rect{-32, 0, 64, 32}));
}

TEST_F(GodotLevels, ItsSpritesAreStillArt) {
  const TestPath file =
      scene({"00"}, "[node name=\"Sign\" type=\"Sprite2D\" parent=\".\"]\ntexture = ExtResource(\"1\")\n");
  EXPECT_EQ(cli({"lint", file, "--format", "json"}).json()["files"].at(0)["kind"], "art");
  const Json sprites =
      cli({"report", scratch.scene(R"({"asset": "level.tscn", "frame": 0}, {"asset": "level.tscn"})"),
           "--format", "json"})
          .json()["sprites"];
  EXPECT_FALSE(sprites.at(0).contains("solid_from"));
  EXPECT_TRUE(sprites.at(1).contains("solid_from"));
}

TEST_F(GodotLevels, DamagedCellsAreNamedWithTheirLine) {
  for (const auto& [data, cause] :
       {std::pair{R"(PackedByteArray("AAAAAA=="))", "ends in the middle of a cell"},
        {R"(PackedByteArray("*"))", "is not base64"},
        {"PackedByteArray(0, 0, 300)", "has a number that is no byte"},
        {"PackedByteArray(7, 0)", "has the version 7"}}) {
    const CliResult result =
        cli({"audit", scratch.text("level.tscn", fmt::format("{}tile_map_data = {}\n", tile_set, data))});
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, AllOf(HasSubstr("line 22"), HasSubstr(cause)));
  }
}

TEST_F(GodotLevels, ALevelPastTheSizeLimitIsRefused) {
  EXPECT_THAT(cli({"audit", scene({"0.........0"}, "scale = Vector2(2000, 1)\n")}).err,
              HasSubstr("over the limit of 2^18"));
}

TEST_F(GodotLevels, AMissingPictureIsNamed) {
  const TestPath file = scene({"00"});
  fs::remove(scratch / "t.png");
  const CliResult result = cli({"audit", file});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr(R"(layer "Ground", cell (-1, 0): the image "t.png" is missing)"));
}

}  // namespace
}  // namespace hitlens::app
