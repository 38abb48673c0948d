// Godot's tile maps as levels. Cells and blocks have 8 x 8 pixels.
#include <fmt/core.h>

#include "collision/body.hpp"
#include "recorders/godot_game.hpp"

namespace hitlens::app {
namespace {

/// A tick's solid pixels from the origin on, in as many rows and columns as `like` has.
Json solid_rows_of_tick(const Tick& tick, const Json& like) {
  AssetCache assets;
  std::vector<std::string> rows(like.size(), std::string(like.at(0).get<std::string>().size(), '.'));
  for (const RecordedSprite& sprite : tick.sprites) {
    if (sprite.properties->appearance.backdrop) continue;
    const Body body = body_at(make_raster(sprite.properties->appearance, {}, assets),
                              pixel_for(sprite.position, tick.run->rounding));
    for (std::size_t y = 0; y < rows.size(); ++y) {
      for (std::size_t x = 0; x < rows[y].size(); ++x) {
        if (body.solid_at({static_cast<int>(x), static_cast<int>(y)})) rows[y][x] = '#';
      }
    }
  }
  return rows;
}

/// The game has printed its solid pixels in tick 2.
void expect_solid_as_in_godot(const CliResult& game, const fs::path& file) {
  const Json in_godot = printed_result(game);
  EXPECT_THAT(in_godot.dump(), HasSubstr("###"));
  EXPECT_EQ(solid_rows_of_tick(WholeReading(file).ticks.at(2), in_godot).dump(0), in_godot.dump(0));
}

/// All eight turns of a wedge, whose slope passes through no pixel's centre, on a map that is moved and
/// scaled.
std::string godot_map_of_wedges(const std::string& type) {
  return fmt::format(R"gd(
func build():
  var wedge := [Vector2(1, 8), Vector2(1, 3.9), Vector2(7, 1.1), Vector2(7, 8)]
  var map = tile_map("Ground", [{{"polygon": wedge}}, {{"polygon": square()}}, {{}}], "{}")
  for turn in 8:
    set_cell(map, turn - 2, -1, 0, turn)
  set_cell(map, -2, 1, 1)
  set_cell(map, 0, 1, 2)
  map.position = Vector2(35, 26)
  map.scale = Vector2(2, 3)
func step():
  if ticks == 2:
    print_solid(Vector2(140, 80))
)gd",
                     type);
}

}  // namespace

TEST_P(GodotGame, ALevelIsSolidWhereTheTileMapCollides) {
  expect_solid_as_in_godot(play(godot_map_of_wedges("TileMapLayer")), file);
}

TEST_P(Godot4Game, ALevelIsSolidWhereTheOlderTileMapNodeCollides) {
  expect_solid_as_in_godot(play(godot_map_of_wedges("TileMap")), file);
}

TEST_P(Godot4Game, EachLayerOfATileMapNodeIsALevel) {
  play(R"gd(
func build():
  var map = tile_map("Map", [{"polygon": square()}], "TileMap")
  for name in ["Walls", "Crates", "Unused"]:
    map.add_layer(-1)
    map.set_layer_name(-1, name)
    map.set_cell(-1, Vector2i(4 * map.get_layers_count(), 0), 0, Vector2i.ZERO)
  map.set_layer_enabled(-1, false)
  speeds[block("Area2D", "Hero", Vector2(0, 4))] = Vector2(3, 0)
)gd");
  EXPECT_THAT(claims(),
              AllOf(testing::IsSupersetOf({"hit by Hero: Crates, Hero", "hit by Hero: Hero, Walls"}),
                    Not(testing::Contains(HasSubstr("Unused")))));
  EXPECT_THAT(findings(), testing::IsEmpty());
}

TEST_P(Godot4Game, AnAlternativeTileHasItsOwnPolygons) {
  expect_solid_as_in_godot(play(R"gd(
func build():
  var map = tile_map("Ground", [{"polygon": square()}])
  var source: TileSetAtlasSource = map.tile_set.get_source(0)
  var data := source.get_tile_data(Vector2i.ZERO, source.create_alternative_tile(Vector2i.ZERO))
  data.flip_h = true
  data.add_collision_polygon(0)
  var concave := [Vector2(-4, -4), Vector2(-2, -4), Vector2(-2, 1), Vector2(3, 1), Vector2(3, 4), Vector2(-4, 4)]
  data.set_collision_polygon_points(0, 0, concave)
  map.set_cell(Vector2i(0, 0), 0, Vector2i.ZERO, 1)
  map.set_cell(Vector2i(2, 0), 0, Vector2i.ZERO, 1 | TileSetAtlasSource.TRANSFORM_FLIP_V)
  set_cell(tile_map("Grass", [{"polygon": square()}]), 1, 0, 0)
  $Grass.collision_enabled = false
func step():
  if ticks == 2:
    print_solid(Vector2(24, 8))
)gd"),
                           file);
}

TEST_P(GodotGame, ATileOfAnAtlasHasItsOwnShapes) {
  expect_solid_as_in_godot(play(R"gd(
func build():
  var map = tile_map("Ground", [{"texture": plain(Vector2(17, 8))}])
  var slab := [Vector2(0, 5), Vector2(6, 5), Vector2(6, 8), Vector2(0, 8)]
  if is_4:
    var source = map.tile_set.get_source(0)
    source.texture_region_size = Vector2(8, 8)
    source.separation = Vector2(1, 1)
    source.create_tile(Vector2(1, 0))
    source.get_tile_data(Vector2(1, 0), 0).add_collision_polygon(0)
    source.get_tile_data(Vector2(1, 0), 0).set_collision_polygon_points(0, 0, slab)
    for x in 2:
      map.set_cell(Vector2(x, 0), 0, Vector2(x, 0))
  else:
    map.tile_set.tile_set_tile_mode(0, 2)
    map.tile_set.autotile_set_size(0, Vector2(8, 8))
    map.tile_set.autotile_set_spacing(0, 1)
    map.tile_set.tile_add_shape(0, make("ConvexPolygonShape2D", {"points": slab}), Transform2D(0, Vector2(1, 2)), false, Vector2(1, 0))
    for x in 2:
      map.set_cell(x, 0, 0, true, false, false, Vector2(x, 0))
func step():
  if ticks == 2:
    print_solid(Vector2(24, 16))
)gd"),
                           file);
  EXPECT_THAT(read_file(file), HasSubstr(R"("region":[9,0,8,8])"));
}

TEST_P(GodotGame, ContactsWithTilesAreClaimsAgainstTheLevel) {
  play(R"gd(
func build():
  var slope := [Vector2(0, 8), Vector2(8, 0), Vector2(8, 8)]
  var map = tile_map("Ground", [{"polygon": square()}, {"polygon": slope}])
  for x in 20:
    set_cell(map, x, 5, 0)
  for i in 4:
    set_cell(map, 4 + i, 4 - i, 1)
  slides[block("CharacterBody2D", "Walker", Vector2(10, 30))] = Vector2(1.3, 0.7)
  block("RigidBody2D", "Crate", Vector2(100, 34))
  speeds[block("Area2D", "Drill", Vector2(140, 20))] = Vector2(0, 1.7)
  add(self, "RayCast2D", {"name": "Feeler", "enabled": true, "position": Vector2(120, 20)})
)gd");
  EXPECT_THAT(claims(),
              testing::IsSupersetOf({"hit by Crate: Crate, Ground", "hit by Drill: Drill, Ground",
                                     "hit by Feeler: Feeler, Ground", "hit by Walker: Ground, Walker"}));
  EXPECT_THAT(findings(), testing::IsEmpty());
}

TEST_P(GodotGame, AShotThatSkipsAWallOfTilesIsATunnel) {
  play(R"gd(
func build():
  set_cell(tile_map("Wall", [{"polygon": square()}]), 6, 0, 0)
  $Wall.hide()
  speeds[block("Area2D", "Shot", Vector2(0, 4))] = Vector2(34, 0)
  speeds[block("Area2D", "Ghost", Vector2(0, 4))] = Vector2(1.5, 0)
  $Ghost.collision_layer = 0
  $Ghost.collision_mask = 2
)gd");
  EXPECT_THAT(findings(), testing::ElementsAre("tunnel Wall Shot"));
}

TEST_P(GodotGame, ACellThatChangesChangesTheLevel) {
  play(R"gd(
func build():
  var map = tile_map("Ground", [{"polygon": square(), "one_way": true}])
  set_cell(map, 0, 0, 0)
  set_cell(map, 5, 0, 0)
  block("Area2D", "Left", Vector2(4, 4))
  speeds[block("Area2D", "Above", Vector2(4, -20))] = Vector2(0.01, 0)  # Only a moving area sees a new tile.
func step():
  if ticks == 20:
    set_cell($Ground, 0, 0, -1)
    set_cell($Ground, 0, -3, 0)
)gd");
  EXPECT_THAT(claims(), testing::ElementsAre("hit by Above: Above, Ground", "hit by Left: Ground, Left"));
  EXPECT_THAT(findings(), testing::IsEmpty());
  std::vector<Json> maps = recorded_lines(file);
  std::erase_if(maps, [](const Json& line) { return !line.contains("tile_map"); });
  ASSERT_EQ(maps.size(), 2U);
  EXPECT_EQ(maps[0]["tile_map"]["cells"], Json::parse("[1, 0, 0, 0, 0, 1]"));
  EXPECT_EQ(maps[0]["tile_map"]["tiles"][0]["one_way"], true);
}

TEST_P(GodotGame, ATileMapThatIsNoLevelSaysWhy) {
  const CliResult result = play(R"gd(
func build():
  for name in ["Isometric", "Turned", "Vast"]:
    var map = tile_map(name, [{"polygon": square()}])
    map.position.y = 100 * get_child_count()
    set_cell(map, 0, 0, 0)
    block("Area2D", "On" + name, map.position + Vector2(2, 2))
  $Isometric.set("mode", 1)
  $Isometric.tile_set.set("tile_shape", 1)
  $Turned.rotation = 0.1
  set_cell($Vast, 3000, 3000, 0)
)gd");
  EXPECT_THAT(unjudged_hits(file),
              testing::ElementsAre(testing::MatchesRegex("OnIsometric: .*the tile map has isometric.*"),
                                   testing::MatchesRegex("OnTurned: .*the tile map is turned or mirrored"),
                                   testing::MatchesRegex("OnVast: .*the tile map is too large")));
  EXPECT_THAT(result.err, HasSubstr("hitlens: the tile map Turned is not recorded"));
  EXPECT_THAT(notes_by_run(file), testing::ElementsAre(HasSubstr("the tile map Turned is not recorded")));
}

}  // namespace hitlens::app
