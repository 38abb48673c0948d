// Each export, loaded by its real consumer; and other tools' hitboxes, measured.
#include "../../docs/examples/box2d_loader.hpp"
#include "art/hitboxes/hitboxes.hpp"
#include "common/godot.hpp"

namespace hitlens::app {

/// A ring with a hole and a capsule, for a frame with an awkward name.
class Exports : public testing::Test {
 protected:
  Exports() {
    fs::copy_file(source_folder() / "assets/sprites/ring.png", art);
    Hitboxes hitboxes;
    Shapes& shapes = hitboxes.groups["hit"][art.stem()] = {{Shape::Kind::capsule, {{50, 5}, {70, 20}}, 4.25}};
    const Json fitted = cli({"shapes", art}).json()["frames"][0];
    for (const Json& piece : fitted["convex"]) shapes.push_back(piece_from(piece));
    expected = shapes;
    scratch.text("h.json", hitbox_text(hitboxes));
  }

  static Shape piece_from(const Json& points) {
    if (points.size() == 1) return {Shape::Kind::circle, {{points[0][0], points[0][1]}}, points[0][2]};
    Shape polygon;
    for (const Json& p : points) polygon.points.push_back({p[0], p[1]});
    return polygon;
  }
  fs::path exported(const std::string& format, const std::string& name) {
    const CliResult result = cli({"shapes", art, "--hitboxes", scratch / "h.json", "--to", format, "-o",
                                  scratch / name, "--y-up", "--pixels-per-metre", "16"});
    EXPECT_EQ(result.err, "");
    return scratch / name;
  }
  /// Compares at four samples a pixel, none of which lies on an edge.
  void expect_same_shapes(const Json& pieces) const {
    Shapes loaded;
    for (const Json& piece : pieces) loaded.push_back(piece_from(piece));
    const Placement fine(80, 40, {.pivot{0.0137, 0.1291}, .scale{2, 2}});
    EXPECT_EQ(rasterize(loaded, fine).mask, rasterize(expected, fine).mask);
  }

  Scratch scratch;
  fs::path art = scratch / "a \"ring\" <&>.png";
  Shapes expected;
};

TEST_F(Exports, Box2DLoadsThem) {
  b2World world({0, 0});
  const b2BodyDef definition;
  b2Body& body = *world.CreateBody(&definition);
  add_fixtures(body, json_file(exported("box2d", "b.json"))["frames"][0]);
  Json pieces = Json::array();
  for (const b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
    Json& piece = pieces.emplace_back(Json::array());
    if (fixture->GetType() == b2Shape::e_circle) {
      const auto& circle = *static_cast<const b2CircleShape*>(fixture->GetShape());
      piece.push_back({circle.m_p.x * 16, circle.m_p.y * -16, circle.m_radius * 16});
      continue;
    }
    const auto& polygon = *static_cast<const b2PolygonShape*>(fixture->GetShape());
    for (int i = 0; i < polygon.m_count; ++i)
      piece.push_back({polygon.m_vertices[i].x * 16, polygon.m_vertices[i].y * -16});
  }
  expect_same_shapes(pieces);
}

TEST_F(Exports, GodotLoadsThem) {
  exported("godot", "shapes.tscn");
  expect_same_shapes(godot_result(3, scratch, read_file(source_folder() / "tests/consumers/godot.gd")));
}

TEST_F(Exports, TiledLoadsThem) {
  ASSERT_EQ(run_program({"env", "HOME=" + (scratch / "").string(), "QT_QPA_PLATFORM=offscreen", "tiled",
                         "--export-tileset", "json", exported("tiled", "t.tsx"), scratch / "t.json"})
                .status,
            0);
  const Json tile = json_file(scratch / "t.json")["tiles"][0];
  EXPECT_EQ(tile["image"], art.filename().string());
  Json pieces = Json::array();
  for (const Json& object : tile["objectgroup"]["objects"]) {
    Json& piece = pieces.emplace_back(Json::array());
    const double radius = object["width"].get<double>() / 2;
    if (object.contains("ellipse"))
      piece.push_back({object["x"].get<double>() + radius, object["y"].get<double>() + radius, radius});
    for (const Json& point : object.value("polygon", Json::array()))
      piece.push_back({point["x"], point["y"]});
  }
  expect_same_shapes(pieces);
}

TEST_F(Exports, MatterLoadsThem) {
  const CliResult matter =
      run_program({"node", source_folder() / "tests/consumers/matter.js", exported("matter", "m.json")});
  ASSERT_EQ(matter.status, 0) << matter.err;
  expect_same_shapes(matter.json());
}

TEST_F(Exports, APixelTooSmallForBox2DIsLeftOutWithAWarning) {
  const CliResult result =
      cli({"shapes", scratch.solid("dot.png", 1, 1), "--to", "box2d", "--pixels-per-metre", "100"});
  EXPECT_THAT(result.err, HasSubstr("too small for Box2D"));
  EXPECT_TRUE(result.json()["frames"][0]["polygons"].empty());
}

TEST_F(Exports, EverySampleSpriteLoadsInBox2D) {
  SKIP_WITHOUT_SAMPLES();
  for (const auto& entry : fs::directory_iterator(sample_folder() / "sprites")) {
    for (const char* tolerance : {"0", "1", "3"}) {
      const Json frame =
          cli({"shapes", entry.path(), "--to", "box2d", "--tolerance", tolerance}).json()["frames"][0];
      b2World world({0, 0});
      const b2BodyDef definition;
      b2Body& body = *world.CreateBody(&definition);
      add_fixtures(body, frame);
      std::size_t left = frame["polygons"].size();
      ASSERT_GT(left, 0U) << entry.path();
      for (const b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr;
           fixture = fixture->GetNext()) {  // The last comes first.
        const auto& polygon = *static_cast<const b2PolygonShape*>(fixture->GetShape());
        ASSERT_TRUE(polygon.Validate() && polygon.m_count == std::ssize(frame["polygons"][--left]))
            << entry.path();
      }
    }
  }
}

TEST_F(Exports, EnginesShapesCountFromThePivot) {
  scratch.solid("a.png", 8, 8);
  const fs::path atlas =
      scratch.text("a.json", R"({"frames": {"f": {"frame": {"x": 0, "y": 0, "w": 8, "h": 8},
      "pivot": {"x": 0.25, "y": 1}}}})");
  EXPECT_THAT(cli({"shapes", atlas, "--to", "godot"}).out, AllOf(HasSubstr("-2, -8"), HasSubstr("6, 0")));
  EXPECT_THAT(json_line(cli({"shapes", atlas, "--to", "box2d", "--pixels-per-metre", "2"}).json()),
              AllOf(HasSubstr("[-1, -4]"), HasSubstr("[3, 0]")));
}

TEST_F(Exports, GodotNodesGetNamesThatDiffer) {
  scratch.solid("a.png", 8, 8);
  std::string regions = "a.png\n";
  for (const std::string name : {"a.b", "a_b_2", "a@b", "a/b"}) regions += name + "\nbounds: 0,0,4,4\n";
  const std::string scene = cli({"shapes", scratch.text("a.atlas", regions), "--to", "godot"}).out;
  for (const std::string name : {"a_b", "a_b_2", "a_b_3", "a_b_4"})
    EXPECT_THAT(scene, HasSubstr("name=\"" + name + "\""));
}

TEST(HitboxFile, UnknownKeysSurviveARoundTrip) {
  const Json document = Json::parse(R"({"format": "hitlens-hitboxes", "version": 1, "author": "me", "groups":
      {"hit": {"f": [{"type": "circle", "center": [1, 2], "radius": 3, "damage": 7}]}}})");
  ParseContext context{"h.json"};
  EXPECT_EQ(Json::parse(hitbox_text(read_hitboxes(document, context))), document);
}

TEST(Audit, ATiledEllipseLiesWhereItsLayersOffsetPutsIt) {
  Scratch scratch;
  const fs::path tileset =
      scratch.text("t.tsx", R"(<tileset><tile id="0"><objectgroup offsetx="3" offsety="5">
      <object x="1" y="1" width="20" height="10"><ellipse/></object></objectgroup></tile></tileset>)");
  ParseContext context{tileset};
  const Shapes shapes =
      import_hitboxes(context, load_asset({scratch.solid("a.png", 32, 32)})).of("collision", "a");
  const PlacedMask covered = rasterize(shapes, Placement(32, 32, {}));
  EXPECT_EQ(covered.mask.bounds().moved(covered.origin), (Rect{4, 6, 20, 10}));
}

TEST(Audit, ASliceCountsFromItsFrameNotFromTheSheet) {
  Scratch scratch;
  scratch.solid("a.png", 8, 40);
  const fs::path atlas = scratch.text("a.json", R"({"frames": [{"frame": {"x": 0, "y": 32, "w": 8, "h": 8}}],
      "meta": {"slices": [{"name": "hurt", "keys": [{"frame": 0, "bounds": {"x": 2, "y": 2, "w": 4, "h": 8}}]}]}})");
  const Json frame = cli({"shapes", atlas, "--hitboxes", atlas}).json()["frames"].at(0);
  EXPECT_EQ(frame["polygons"][0]["outer"][0], json_of(Point{2, 2}));
  EXPECT_EQ(frame["missed_pixels"], 40);
  EXPECT_EQ(frame["added_pixels"], 8);
}

TEST(Audit, TiledObjectsTurnAboutTheirCorner) {
  Scratch scratch;
  const fs::path tileset = scratch.text(
      "t.tsx",
      R"(<tileset><tile id="7"><image source="x/a.png"/><objectgroup><object x="2" y="0" width="4" height="2" rotation="90"/></objectgroup></tile></tileset>)");
  const Json frame =
      cli({"shapes", scratch.solid("a.png", 2, 4), "--hitboxes", tileset}).json()["frames"].at(0);
  EXPECT_TRUE(frame["missed_pixels"] == 0 && frame["added_pixels"] == 0);
}

TEST(Audit, TheSampleHitboxesFollowTheirArt) {
  SKIP_WITHOUT_SAMPLES();
  const fs::path folder = sample_folder() / "tiled";
  const auto expect_close = [&](const std::vector<std::string>& arguments, int most_wrong) {
    const Json frames = cli(arguments).json()["frames"];
    ASSERT_FALSE(frames.empty());
    EXPECT_LT(frames[0]["missed_pixels"].get<int>() + frames[0]["added_pixels"].get<int>(), most_wrong)
        << arguments[1];
  };
  expect_close(
      {"shapes", folder / "physicseditor/jar.png", "--hitboxes", folder / "physicseditor/shapes.json"},
      64 * 64 / 5);
  expect_close({"shapes", folder / "orthogonal/tile0.png", "--hitboxes", folder / "orthogonal_1.tsx"},
               32 * 32 / 5);
  expect_close(
      {"shapes", folder / "platformer/kenney_platformer-pack-redux/Spritesheets/spritesheet_ground.png",
       "--grid", "128x128", "--hitboxes", folder / "platformer/tilesets/ground.tsx"},
      128 * 128 / 5);
}

TEST(Audit, ACapsuleMovesWithItsTilesPlaceInTheImage) {
  Scratch scratch;
  const fs::path tileset =
      scratch.text("t.tsx", R"(<tileset><tile id="0" x="8" y="0"><image source="a.png"/><objectgroup>
      <object x="0" y="0" width="8" height="4"><capsule/></object></objectgroup></tile></tileset>)");
  const Json frame =
      cli({"shapes", scratch.solid("a.png", 16, 4), "--hitboxes", tileset}).json()["frames"].at(0);
  EXPECT_EQ(json_line(frame["capsules"]), R"([{"from": [10, 2], "to": [14, 2], "radius": 2}])");
}

TEST(Audit, ShapesFindTheirFramesAmongSimilarNames) {
  Scratch scratch;
  scratch.solid("a.png", 8, 8);
  const fs::path atlas =
      scratch.text("a.atlas", "a.png\nwalk/1.png\nbounds: 0,0,4,8\nduck/1.png\nbounds: 0,0,8,2\n");
  for (const std::string format : {"tiled", "matter"}) {
    ASSERT_EQ(cli({"shapes", atlas, "--to", format, "-o", scratch / format}).status, 0);
    const Json frames = cli({"shapes", atlas, "--hitboxes", scratch / format}).json()["frames"];
    ASSERT_EQ(frames.size(), 2U);
    for (const Json& frame : frames)
      EXPECT_TRUE(frame["missed_pixels"] == 0 && frame["added_pixels"] == 0) << format;
  }
  const auto imported = [&](const std::string& body) {
    return cli(
        {"shapes", atlas, "--hitboxes",
         scratch.text("m.json",
                      "{\"" + body + R"(": {"fixtures": [{"circle": {"x": 1, "y": 1, "radius": 1}}]}})")});
  };
  EXPECT_EQ(imported("Duck/1").json()["frames"].at(0)["name"], "duck/1.png");
  EXPECT_THAT(imported("1").err, HasSubstr(R"(could mean the frame "walk/1.png" or "duck/1.png")"));
}

}  // namespace hitlens::app
