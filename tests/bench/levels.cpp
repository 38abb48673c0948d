// Large levels: opening, auditing and merging them, and one frame of the window on them.

#include <cmath>
#include <random>

#include "base/base64.hpp"
#include "base/text.hpp"
#include "bench/harness.hpp"
#include "bench/program_cost.hpp"
#include "bench/scenes.hpp"
#include "bench/shared_window.hpp"
#include "common/level_files.hpp"

namespace hitlens::app::bench {
namespace {

using LevelWriter = std::function<fs::path(Scratch&)>;
using GidAt = std::function<std::uint32_t(int x, int y)>;

/// Winding caves, half of them rock, with slopes on their floors and a lip here and there.
std::uint32_t cave_gid(int x, int y) {
  const auto is_rock = [](int u, int v) {
    return u + v > 8 &&
           std::sin(u * 0.31 + 2 * std::sin(v * 0.11)) + std::sin(v * 0.37 + 2 * std::sin(u * 0.07)) > 0.1;
  };
  if (is_rock(x, y)) return !is_rock(x, y - 1) && (x * 7 + y) % 97 == 0 ? 2 : 1;
  return is_rock(x + 1, y) && is_rock(x, y + 1) ? 7 : 0;
}

/// The hard case: each cell is any of the tiles by chance, so that there is a fault at most corners.
std::uint32_t noise_gid(int x, int y) {
  const auto chance = static_cast<std::uint32_t>(key_of(x, y) % 16);
  return x + y > 8 && chance < 8 ? chance : 0;
}

/// A backdrop that is full, under a layer of solid tiles.
LevelWriter tiled_level(int side, const GidAt& gid_at, bool as_json = false) {
  return [=](Scratch& scratch) {
    std::vector<std::uint32_t> gids(static_cast<std::size_t>(side) * side);
    for (int i = 0; i < side * side; ++i) gids[i] = gid_at(i % side, i / side);
    const std::vector<std::uint32_t> backdrop(gids.size(), 4);
    write_test_tileset(scratch);
    const char* xml =
        R"(<map width="{0}" height="{0}" tilewidth="16" tileheight="16"><tileset firstgid="1" source="t.tsx"/>
      <layer name="back"><data encoding="csv">{1}</data></layer><layer name="ground"><data encoding="csv">{2}</data></layer></map>)";
    const char* json =
        R"({{"width": {0}, "height": {0}, "tilewidth": 16, "tileheight": 16, "tilesets": [{{"firstgid": 1, "source": "t.tsx"}}],
      "layers": [{{"type": "tilelayer", "name": "back", "data": [{1}]}}, {{"type": "tilelayer", "name": "ground", "data": [{2}]}}]}})";
    return scratch.text(as_json ? "big.tmj" : "big.tmx",
                        fmt::format(fmt::runtime(as_json ? json : xml), side, fmt::join(backdrop, ","),
                                    fmt::join(gids, ",")));
  };
}

/// The caves as an IntGrid, with an auto-tile on each cell of rock.
fs::path write_ldtk_caves(Scratch& scratch) {
  std::vector<int> values(1'000'000);
  std::vector<std::string> tiles;
  for (int i = 0; i < std::ssize(values); ++i) {
    values[i] = cave_gid(i % 1000, i / 1000) != 0 ? 1 : 0;
    if (values[i] != 0)
      tiles.push_back(fmt::format(R"({{"px":[{},{}],"src":[0,0],"f":0,"t":0,"d":[7,{}],"a":1}})",
                                  i % 1000 * 16, i / 1000 * 16, i));
  }
  write_test_tileset(scratch);
  return scratch.text(
      "big.ldtk", ldtk_project(fmt::format(
                      R"("levels": [{{"identifier": "L", "pxWid": 16000, "pxHei": 16000, "layerInstances": [
    {{"__identifier": "Collisions", "__type": "IntGrid", "__gridSize": 16, "__cWid": 1000, "__cHei": 1000, "layerDefUid": 1,
     "__tilesetDefUid": 9, "intGridCsv": [{}], "autoLayerTiles": [{}]}}]}}])",
                      fmt::join(values, ","), fmt::join(tiles, ","))));
}

/// The caves in a TileMap of Godot 3, or in a TileMapLayer of Godot 4.
LevelWriter godot_caves(int version) {
  return [version](Scratch& scratch) {
    std::vector<int> numbers;
    std::string bytes(2, '\0');
    for (int i = 0; i < 1'000'000; ++i) {
      const int x = i % 1000;
      const int y = i / 1000;
      const int tile = cave_gid(x, y) != 0 ? 0 : 1;
      numbers.insert(numbers.end(), {y << 16 | x, tile, 0});
      for (const int number : {x, y, 0, tile, 0, 0})
        bytes += {static_cast<char>(number), static_cast<char>(number >> 8)};
    }
    write_test_tileset(scratch);
    scratch.text("project.godot", "");
    const char* older = R"([gd_scene format=2]
[ext_resource path="res://t.png" type="Texture" id=1]
[sub_resource type="ConvexPolygonShape2D" id=1]
points = PoolVector2Array( 0, 0, 16, 0, 16, 16, 0, 16 )
[sub_resource type="TileSet" id=2]
0/texture = ExtResource( 1 )
0/region = Rect2( 0, 0, 16, 16 )
0/shapes = [ {{ "shape": SubResource( 1 ) }} ]
1/texture = ExtResource( 1 )
1/region = Rect2( 48, 0, 16, 16 )
[node name="Ground" type="TileMap"]
tile_set = SubResource( 2 )
cell_size = Vector2( 16, 16 )
format = 1
tile_data = PoolIntArray( {} ))";
    const char* newer = R"scene([gd_scene format=4]
[ext_resource type="Texture2D" path="res://t.png" id="1"]
[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = ExtResource("1")
0:0/0 = 0
0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
1:0/0 = 0
[sub_resource type="TileSet" id="set"]
physics_layer_0/collision_layer = 1
sources/0 = SubResource("atlas")
[node name="Ground" type="TileMapLayer"]
tile_set = SubResource("set")
tile_map_data = PackedByteArray("{}"))scene";
    return scratch.text("big.tscn", version == 3 ? fmt::format(fmt::runtime(older), fmt::join(numbers, ", "))
                                                 : fmt::format(fmt::runtime(newer), to_base64(bytes)));
  };
}

LevelWriter two_chunks(int apart) {
  return [apart](Scratch& scratch) {
    std::vector<std::uint32_t> gids(std::size_t{128} * 128);
    for (int i = 0; i < std::ssize(gids); ++i) gids[i] = cave_gid(i % 128, i / 128);
    write_test_tileset(scratch);
    return scratch.text(
        "far.tmx",
        fmt::format(R"(<map infinite="1" tilewidth="16" tileheight="16"><tileset firstgid="1" source="t.tsx"/>
      <layer name="ground"><data encoding="csv"><chunk x="0" y="0" width="128" height="128">{0}</chunk>
      <chunk x="{1}" y="{2}" width="128" height="128">{0}</chunk></data></layer></map>)",
                    fmt::join(gids, ","), apart, apart - 128));
  };
}

/// `job` is "open", which is a report on a scene with a character in the level; "audit"; or "shapes".
void measure_level_job(const std::string& job, const std::string& name, const LevelWriter& write) {
  const auto prepare = [=] {
    const auto scratch = std::make_shared<Scratch>();
    const fs::path level = write(*scratch);
    std::vector<std::string> command{job, level, "-o", *scratch / "out.json"};
    if (job == "audit")
      command.insert(command.end(), {"--actor", "12x17", "--start", "4,4", "--closed", "right,bottom"});
    if (job == "open") {
      scratch->solid("hero.png", 12, 17);
      command = {"report", scratch->scene(fmt::format(
                               R"({{"asset": "{}"}}, {{"asset": "hero.png", "x": 900, "y": 900}})",
                               level.filename().string()))};
    }
    return Sides{
        .ours = [scratch,
                 command] { return static_cast<std::uint64_t>(cost_of_program(command).result.status); },
        .note = fmt::format("peak memory {:.0f} MiB", cost_of_program(command).peak_mib)};
  };
  measure(fmt::format("level, {}, {}", job, name), prepare, 0, true);
}

enum class LevelGesture : std::uint8_t { pan, drag, jump };

/// Frames in which the view moves on by 20 screen pixels to where it has not been, or a character is dragged.
/// In a jump each frame has another place and a zoom of its own, so that nothing of the last one serves.
Sides level_frames(double zoom, LevelGesture gesture) {
  const bool pans = gesture != LevelGesture::drag;
  static Scratch scratch;
  static const fs::path level = tiled_level(1000, cave_gid)(scratch);
  Scene scene;
  scene.sprites = {sprite_of("level", level),
                   sprite_of("hero", scratch.solid("hero.png", 64, 64), 8000, 8000)};
  scene.sprites[0].locked = true;
  Driver& window = window_with(scene);
  Camera& camera = window.front().view.camera;
  camera = {{8032, 8032}, zoom, camera.size};
  window.settle();
  const ImVec2 grip = window.on_canvas({8032, 8032});
  if (!pans) {
    window.move(grip);
    window.press(true);
    window.move({grip.x + 9, grip.y});
  }
  const auto frame = [&window, &camera, pans, gesture, zoom, grip](int i) {
    // To and fro over the map, a row lower each time.
    const double way = i * (gesture == LevelGesture::jump ? 7919 : 20 / zoom);
    if (gesture == LevelGesture::jump) camera.zoom = zoom * (i % 2 == 0 ? 1 : 2);
    const auto bounced = [](double along) { return 16000 - std::abs(std::fmod(along, 32000) - 16000); };
    if (pans) camera.centre = {bounced(8032 + way), bounced(8032 + way / 7)};
    if (!pans)
      window.point({grip.x + static_cast<float>(i * 5 % 61), grip.y + static_cast<float>(i * 7 % 83 - 40)});
    window.app.build_frame();
    window.app.ui.textures.end_frame();
  };

  constexpr int frames = 32;
  const auto count = std::make_shared<int>(0);
  double slowest = 0;
  for (int i = 0; i < 4 * frames; ++i) {
    const auto start = std::chrono::steady_clock::now();
    frame(++*count);
    slowest = std::max(
        slowest, std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }
  if (!pans && window.tab().session.evaluation().bodies[1].at == Point{8000, 8000})
    throw Error("the drag did not start");
  return {.operations = frames,
          .ours =
              [frame, count] {
                for (int i = 0; i < frames; ++i) frame(++*count);
                return std::uint64_t{0};
              },
          .note = fmt::format("the slowest of 128 frames took {:.1f} ms", slowest)};
}

}  // namespace

void add_level_benchmarks() {
  for (const std::string job : {"open", "audit", "shapes"}) {
    const auto row = [&](const char* name) { return fmt::format("level, {}, {}", job, name); };
    measure_level_job(job, "316 x 316", tiled_level(316, cave_gid));
    measure_level_job(job, "1000 x 1000", tiled_level(1000, cave_gid));
    compare_rows("level, " + job + ": ten times the tiles", row("1000 x 1000"), row("316 x 316"));
    measure_level_job(job, "two chunks side by side", two_chunks(128));
    measure_level_job(job, "two chunks far apart", two_chunks(16000));
    compare_rows("level, " + job + ": far apart over side by side", row("two chunks far apart"),
                 row("two chunks side by side"));
  }
  measure_level_job("open", "1000 x 1000 as JSON", tiled_level(1000, cave_gid, true));
  measure_level_job("open", "1000 x 1000 in LDtk", write_ldtk_caves);
  for (const int version : {3, 4})
    measure_level_job("open", fmt::format("1000 x 1000 in Godot {}", version), godot_caves(version));
  measure_level_job("audit", "1000 x 1000 of noise", tiled_level(1000, noise_gid));
  for (const double zoom : {8.0, 1.0, 0.25, 0.0625, 0.03125}) {
    measure(fmt::format("level, pan at {}x", zoom), [zoom] { return level_frames(zoom, LevelGesture::pan); });
    measure(fmt::format("level, zoom and jump at {}x", zoom),
            [zoom] { return level_frames(zoom, LevelGesture::jump); });
    measure(fmt::format("level, drag at {}x", zoom),
            [zoom] { return level_frames(zoom, LevelGesture::drag); });
  }
}

}  // namespace hitlens::app::bench
