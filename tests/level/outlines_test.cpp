// Merged outlines, in the engines that load them.
#include <box2d/box2d.h>

#include <random>

#include "art/hitboxes/shape.hpp"
#include "base/rects.hpp"
#include "common/godot.hpp"
#include "level/level_fixture.hpp"
#include "level/outlines.hpp"

namespace hitlens::app {
namespace {

Json outlines_of(const TestPath& file) { return cli({"shapes", file}).json()["frames"][0]["polygons"]; }

TEST_F(Levels, TwelveEdgesMergeToFour) {
  const Json floor = Json::parse(R"([{"outer": [[0, 0], [48, 0], [48, 16], [0, 16]], "holes": []}])");
  EXPECT_EQ(outlines_of(map({"block,block,block"})), floor);
  EXPECT_EQ(outlines_of(map({"block,narrow_by_1,narrow_by_1"})), floor);  // Cracks are closed.
  EXPECT_EQ(outlines_of(map({"low_by_1,block"}))[0]["outer"].size(),
            6U);  // A lip is the designer's to change.
  EXPECT_EQ(cli({"shapes", scratch / "m.tmx", "--tolerance", "2"})
                .json()["frames"][0]["polygons"][0]["outer"]
                .size(),
            4U);
}

TEST_F(Levels, TheOutlinesCoverExactlyTheSolidPixels) {
  std::mt19937 random(9);
  std::vector<std::string> rows(20);
  constexpr std::uint32_t gids[] = {0, 0, 1, 1, 1, 5, 1U << 31 | 5};
  for (std::string& row : rows) {
    for (int x = 0; x < 40; ++x) row += fmt::format("{}{}", x > 0 ? "," : "", gids[random() % 7]);
  }
  const auto solid = solid_in(map(rows));
  Progress progress;
  EXPECT_EQ(rasterize_within(merged_outlines(*solid, progress), {0, 0, 640, 320}),
            solid->window({0, 0, 640, 320}));
}

/// The share of its speed that a box has left after it slid for three seconds over a floor without friction.
float speed_after_slide(const std::function<void(b2Body&)>& add_floor, float down, float speed) {
  b2World world({0, 40 * down});
  const b2BodyDef still;
  add_floor(*world.CreateBody(&still));
  b2BodyDef moving;
  moving.type = b2_dynamicBody;
  moving.fixedRotation = true;
  moving.position = {1.5F, 1.5F * down};
  moving.linearVelocity = {speed, 0};
  b2Body* box = world.CreateBody(&moving);
  b2PolygonShape shape;
  shape.SetAsBox(0.2F, 0.2F);
  box->CreateFixture(&shape, 1)->SetFriction(0);
  for (int step = 0; step < 180; ++step) world.Step(1.0F / 60, 8, 3);
  EXPECT_NEAR(box->GetPosition().y * down, 1.8, 0.05);  // It rests on the floor, so the chain faces it.
  return box->GetLinearVelocity().x / speed;
}

/// Whether a box catches depends on where its steps happen to fall, so this is the worst of many speeds.
float least_speed_kept(const std::function<void(b2Body&)>& add_floor, float down) {
  float least = 1;
  for (int i = 0; i < 20; ++i)
    least = std::min(least, speed_after_slide(add_floor, down, 1 + 0.17F * static_cast<float>(i)));
  return least;
}

TEST_F(Levels, InBox2DABoxKeepsItsSpeedOverTheMergedFloor) {
  // A closed room, so that the floor is a hole's ring; and an open floor, which is an outer one.
  const auto row = [](const char* end, const char* middle) {
    std::string text = end;
    for (int i = 0; i < 30; ++i) text += fmt::format(",{}", middle);
    return text + "," + end;
  };
  for (const char* wall : {"block", "air"}) {
    const TestPath file =
        map({row(wall, wall), row(wall, "air"), row(wall, "air"), row(wall, "air"), row("block", "block")});
    for (const bool y_up : {false, true}) {
      std::vector<std::string> command{"shapes", file, "--to", "box2d"};
      if (y_up) command.emplace_back("--y-up");
      const Json chains = cli(command).json()["frames"][0]["chains"];
      const auto add_chains = [&](b2Body& ground) {
        for (const Json& points : chains) {
          std::vector<b2Vec2> ring;
          for (const Json& point : points) ring.emplace_back(point[0].get<float>(), point[1].get<float>());
          b2ChainShape chain;
          chain.CreateLoop(ring.data(), static_cast<int>(ring.size()));
          ground.CreateFixture(&chain, 0);
        }
      };
      EXPECT_FLOAT_EQ(least_speed_kept(add_chains, y_up ? -1 : 1), 1);
    }
  }
  const auto add_tiles = [](b2Body& ground) {
    for (int i = 0; i < 32; ++i) {
      b2PolygonShape tile;
      tile.SetAsBox(0.25F, 0.25F, {0.25F + 0.5F * static_cast<float>(i), 2.25F}, 0);
      ground.CreateFixture(&tile, 0);
    }
  };
  EXPECT_LT(least_speed_kept(add_tiles, 1), 0.5);  // The fault that merging cures.
}

TEST_F(Levels, Godot3LoadsTheOutlinesAsSegments) {
  const TestPath ring = map({"block,block,block", "block,air,block", "block,block,block"});
  ASSERT_EQ(cli({"shapes", ring, "-o", scratch / "shapes.tscn"}).status, 0);
  EXPECT_THAT(godot_result(3, scratch, R"(extends SceneTree
func _init():
  var body = load("res://shapes.tscn").instance()
  var rings = []
  for id in body.get_shape_owners():
    rings.append(str(body.shape_owner_get_shape(id, 0).segments))
  print("RESULT ", to_json(rings))
  body.free()
  quit()
)")
                  .get<std::vector<std::string>>(),
              testing::ElementsAre(HasSubstr("[(0, 0), (48, 0), (48, 0), (48, 48),"),
                                   HasSubstr("[(16, 16), (16, 32),")));
}

TEST_F(Levels, InGodot4RaysStopAtTheOutlines) {
  SKIP_WITHOUT_GODOT(4);
  const TestPath ring = map({"block,block,block", "block,air,block", "block,block,block"});
  for (const char* format : {"godot", "godot4"}) {
    ASSERT_EQ(cli({"shapes", ring, "--to", format, "-o", scratch / "shapes.tscn", "--force"}).status, 0);
    // In each direction, a ray from the middle of the hole and one towards it from outside.
    EXPECT_EQ(godot_result(4, scratch, R"(extends SceneTree
func _initialize():
  root.add_child(load("res://shapes.tscn").instantiate())
  await physics_frame
  var stops := []
  for way in [Vector2.LEFT, Vector2.RIGHT, Vector2.UP, Vector2.DOWN]:
    for ends in [[0, 64], [64, 0]]:
      var ray := PhysicsRayQueryParameters2D.create(Vector2(24, 24) + way * ends[0], Vector2(24, 24) + way * ends[1])
      var stop: Vector2 = root.world_2d.direct_space_state.intersect_ray(ray).position
      stops.append([roundi(stop.x), roundi(stop.y)])
  print("RESULT ", JSON.stringify(stops))
  quit()
)"),
              Json::parse("[[16, 24], [0, 24], [32, 24], [48, 24], [24, 16], [24, 0], [24, 32], [24, 48]]"));
  }
}

TEST_F(Levels, InGodot4AnExportedPlatformStopsOnlyAFallAndALineStopsAll) {
  SKIP_WITHOUT_GODOT(4);
  const TestPath file =
      map({"air,air,air,air,air"},
          R"(<objectgroup name="collision"><object id="1" type="one-way" y="8" width="32" height="4"/>
    <object id="2" x="48" y="8"><polyline points="0,0 32,0"/></object></objectgroup>)");
  ASSERT_EQ(cli({"shapes", file, "--to", "godot4", "-o", scratch / "shapes.tscn"}).status, 0);
  EXPECT_EQ(godot_result(4, scratch, R"(extends SceneTree
func _initialize():
  root.add_child(load("res://shapes.tscn").instantiate())
  var body := CharacterBody2D.new()
  var shape := CollisionShape2D.new()
  shape.shape = CircleShape2D.new()
  body.add_child(shape)
  root.add_child(body)
  await physics_frame
  var stops := []
  for x in [16, 64]:
    for way in [1, -1]:
      stops.append(body.test_move(Transform2D(0, Vector2(x, 10 - 20 * way)), Vector2(0, 16 * way)))
  print("RESULT ", JSON.stringify(stops))
  quit()
)"),
            Json::parse("[true, false, true, true]"));
}

TEST_F(Levels, TiledReadsTheOutlinesBackWhereTheyWere) {
  const TestPath file = scratch.text(
      "iso.tmx", R"(<map orientation="isometric" width="3" height="2" tilewidth="32" tileheight="16">
    <tileset firstgid="1" source="t.tsx"/><layer name="solid"><data encoding="csv">4,4,0,0,4,4</data></layer></map>)");
  ASSERT_EQ(cli({"shapes", file, "-o", scratch / "out.tmx"}).status, 0);
  ASSERT_EQ(
      run_offscreen({"tiled", "--export-map", "json", scratch / "out.tmx", scratch / "out.json"}).status, 0);
  const Mask wanted = solid_in(file)->window({0, 0, 80, 40});
  EXPECT_EQ(wanted.count(), 4 * 256);
  EXPECT_EQ(solid_in(scratch / "out.json", {"Merged outlines"})->window({0, 0, 80, 40}), wanted);
  EXPECT_EQ(json_file(scratch / "out.json")["layers"][0]["objects"].size(), 1U);
}

}  // namespace
TEST_F(Levels, OutlinesHaveNoPixelFigures) {
  const TestPath file = map({"block,slope"});
  const Json frame = cli({"shapes", file, "--solid", "g", "--tolerance", "8"}).json()["frames"][0];
  EXPECT_TRUE(frame.at("missed_pixels").is_null() && frame.at("added_pixels").is_null());
}

TEST_F(Levels, OutlinesAreNotWrittenAsATileset) {
  const TestPath file = map({"block,slope"});
  EXPECT_THAT(cli({"shapes", file, "-o", scratch / "out.tsx"}).err, HasSubstr("name it .tmx"));
  EXPECT_FALSE(fs::exists(scratch / "out.tsx"));
}

}  // namespace hitlens::app
