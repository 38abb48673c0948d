// The replay of a Godot game against that game's own screenshot, of 160 x 120 pixels.
#include <cstdlib>

#include "recorders/godot_game.hpp"

namespace hitlens::app {
namespace {

/// How many pixels of the replay differ from the screenshot by more than the rounding of a blend. The game
/// stands still, and one pixel of its world covers `zoom` pixels of the screenshot each way.
int pixels_unlike_godots(const Scratch& scratch, int zoom = 1) {
  const CliResult render = cli({"render", scratch / "game.jsonl", "--tick", "4", "--camera", "-o", "-"});
  EXPECT_EQ(render.err, "");
  const Image replay = decode_image(render.out, "replay").at(0).image;
  const Image shot = decode_image(read_file(scratch / "screenshot.png"), "screenshot").at(0).image;
  if (replay.w * zoom != shot.w || replay.h * zoom != shot.h) return shot.w * shot.h;
  int unlike = 0;
  for (int y = 0; y < replay.h; ++y) {
    for (int x = 0; x < replay.w; ++x) {
      const Color a = replay.at(x, y);
      const Color b = shot.at(x * zoom, y * zoom);
      if (std::abs(a.r - b.r) > 3 || std::abs(a.g - b.g) > 3 || std::abs(a.b - b.b) > 3) ++unlike;
    }
  }
  return unlike;
}

/// `build` is the body of the game's function of that name.
std::string still_godot_game(const std::string& build) {
  return "func build():\n  takes_screenshot = true\n  last_tick = 6" + build;
}

}  // namespace

TEST_P(GodotGame, SpritesAreReplayedInTheOrderAndColoursOfTheScreen) {
  play(still_godot_game(R"gd(
  var red = lettered(Vector2(16, 12), Color(1, 0, 0))
  var green = lettered(Vector2(16, 12), Color(0, 1, 0))
  add(self, "Sprite2D", {"texture": red, "position": Vector2(20, 20), "z_index": 1})
  var faded = add(self, "Sprite2D", {"texture": green, "position": Vector2(26, 24), "modulate": Color(1, 0.5, 1, 0.5)})
  add(faded, "Sprite2D", {"texture": red, "position": Vector2(6, 6), "show_behind_parent": true})
  add(faded, "Sprite2D", {"texture": green, "position": Vector2(10, -4), "self_modulate": Color(0, 1, 1)})
  add(add(faded, "Node"), "Sprite2D", {"texture": red, "position": Vector2(44, 22)})
  var sorted = add(self, "Node2D", {"y_sort_enabled": true}) if is_4 else add(self, "YSort")
  add(sorted, "Sprite2D", {"texture": red, "position": Vector2(80, 26)})
  add(sorted, "Sprite2D", {"texture": green, "position": Vector2(84, 20)})
  add(self, "Sprite2D", {"texture": lettered(Vector2(40, 20), Color(0, 0, 1)), "region_enabled": true,
    "region_rect": Rect2(8, 0, 32, 20), "hframes": 2, "frame": 1, "offset": Vector2(3, -2), "flip_h": true,
    "scale": Vector2(2, 3), "rotation": PI / 2, "position": Vector2(80, 80)})
  var atlas = make("AtlasTexture", {"atlas": red, "region": Rect2(4, 0, 12, 12), "margin": Rect2(2, 2, 4, 4)})
  add(self, "Sprite2D", {"texture": atlas, "position": Vector2(130, 20), "centered": false})
  add(self, "Sprite2D", {"texture": red, "position": Vector2(130, 100), "visible": false})
  add(self, "CanvasModulate", {"color": Color(1, 1, 0.5)})
)gd"),
       GodotView::window);
  EXPECT_EQ(pixels_unlike_godots(scratch), 0);
}

TEST_P(GodotGame, RectanglesAndPolygonsAreReplayedAsBackdrops) {
  play(still_godot_game(R"gd(
  var picture = lettered(Vector2(8, 8), Color(1, 0, 0))
  add(self, "ColorRect", {"color": Color(0, 0, 1, 0.5), "position": Vector2(-20000, 100), "size": Vector2(40000, 10)})
  for mode in 7:
    var size := Vector2(16, 32) if mode != 1 else Vector2(20, 12)
    add(self, "TextureRect", {"texture": picture, "stretch_mode": mode if is_4 else mode + 1,
      "position": Vector2(22 * mode, 0), "size": size, "flip_v": mode == 0})
  add(self, "NinePatchRect", {"texture": lettered(Vector2(6, 6), Color(0, 1, 0)), "patch_margin_left": 2,
    "patch_margin_top": 2, "patch_margin_right": 3, "patch_margin_bottom": 3, "position": Vector2(4, 50), "size": Vector2(30, 20)})
  var steps := [Vector2(0, 0), Vector2(10, 0), Vector2(10, 10), Vector2(30, 10), Vector2(30, 20), Vector2(0, 20)]
  add(self, "Polygon2D", {"polygon": steps, "color": Color(1, 0, 1), "position": Vector2(50, 50), "offset": Vector2(2, 3)})
  add(self, "Polygon2D", {"polygon": steps, "texture": lettered(Vector2(40, 30), Color(0, 1, 0)),
    "texture_offset": Vector2(0, 1), "position": Vector2(100, 50)})
)gd"),
       GodotView::window);
  EXPECT_EQ(pixels_unlike_godots(scratch), 0);
  const WholeReading reading(file);
  for (const RecordedSprite& sprite : reading.ticks.at(4).sprites)
    EXPECT_TRUE(sprite.properties->appearance.backdrop) << sprite.label();
}

TEST_P(GodotGame, LayersAreReplayedWhereAZoomedCameraSeesThem) {
  play(still_godot_game(R"gd(
  add(self, "Camera2D", {"position": Vector2(300, 200), "zoom": Vector2.ONE * (2.0 if is_4 else 0.5)}).make_current()
  var hud = add(self, "CanvasLayer", {"offset": Vector2(4, 4)})
  add(hud, "Sprite2D", {"texture": lettered(Vector2(8, 8), Color(1, 0, 0)), "position": Vector2(70, 50), "scale": Vector2(2, 2)})
  add(self, "Sprite2D", {"texture": lettered(Vector2(16, 16), Color(0, 1, 0)), "position": Vector2(300, 200), "z_index": 9})
  var far = add(add(self, "ParallaxBackground"), "ParallaxLayer", {"motion_scale": Vector2(0.5, 0), "motion_mirroring": Vector2(90, 0)})
  add(far, "Sprite2D", {"texture": lettered(Vector2(80, 40), Color(0, 0, 1)), "centered": false})
)gd"),
       GodotView::window);
  EXPECT_EQ(pixels_unlike_godots(scratch, 2), 0);
  EXPECT_EQ(WholeReading(file).ticks.at(4).camera, (Rect{260, 170, 80, 60}));
}

TEST_P(Godot4Game, AParallax2DIsReplayedWithItsRepeats) {
  play(still_godot_game(R"gd(
  RenderingServer.set_default_clear_color(Color(0.2, 0.4, 0))
  add(self, "Camera2D", {"position": Vector2(300, 200)})
  var far = add(self, "Parallax2D", {"scroll_scale": Vector2(0.5, 0.5), "repeat_size": Vector2(50, 40), "repeat_times": 3})
  add(far, "Sprite2D", {"texture": lettered(Vector2(8, 8), Color(0, 0, 1)), "centered": false, "region_enabled": true,
    "region_rect": Rect2(3, -2, 30, 20), "texture_repeat": TEXTURE_REPEAT_ENABLED})
)gd"),
       GodotView::window);
  EXPECT_EQ(pixels_unlike_godots(scratch), 0);
}

TEST_P(GodotGame, TilesAreReplayedAsTheyAreDrawn) {
  play(still_godot_game(R"gd(
  var tall := {"texture": lettered(Vector2(8, 12), Color(1, 0, 0)), "offset": Vector2(1, -2)}
  var map = tile_map("Ground", [tall, {"texture": lettered(Vector2(8, 8), WHITE), "color": Color(0, 1, 0.5)}])
  for turn in 8:
    set_cell(map, 2 * turn - 1, -1, 0, turn)
    set_cell(map, 2 * turn - 1, 2, 1, turn)
  map.position = Vector2(20, 32)
  map.scale = Vector2(1, 2)
  if is_4:
    var source = map.tile_set.get_source(0)
    var flipped = source.get_tile_data(Vector2.ZERO, source.create_alternative_tile(Vector2.ZERO))
    flipped.flip_h = true
    flipped.texture_origin = Vector2(2, 1)
    for turn in 8:
      map.set_cell(Vector2(2 * turn - 1, 4), 0, Vector2.ZERO, 1 | turn << 12)
  else:
    var centered = map.duplicate()
    centered.centered_textures = true
    centered.position.y = 100
    add_child(centered)
)gd"),
       GodotView::window);
  EXPECT_EQ(pixels_unlike_godots(scratch), 0);
}

}  // namespace hitlens::app
