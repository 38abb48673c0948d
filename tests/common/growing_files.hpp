// Inputs of any size, for the tests and the benchmark of how costs grow.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <fstream>
#include <random>

#include "base/shape.hpp"
#include "common/fixtures.hpp"

namespace hitlens::app {

/// A plain stream, since an atomic write waits for the disk.
inline TestPath write_quickly(const Scratch& scratch, const std::string& name, const std::string& content) {
  fs::create_directories((scratch / name).parent_path());
  std::ofstream(scratch / name, std::ios::binary) << content;
  return scratch / name;
}

/// A Godot project whose scenes s/e0.tscn and so on each name art/oldN.png and the uid "uid://aN". The images
/// are now art/newN.png. Without `imported`, no file states their uids.
inline TestPath write_moved_project(const Scratch& scratch, int scenes, bool imported = true) {
  write_quickly(scratch, "project.godot", "");
  for (int i = 0; i < scenes; ++i) {
    const std::string image = fmt::format("art/new{}.png", i);
    write_quickly(scratch, image, encode_png(Image(2 + i % 20, 2 + i / 20 % 20, rgb(0xC85050))));
    if (imported) write_quickly(scratch, image + ".import", fmt::format("[remap]\nuid=\"uid://a{}\"\n", i));
    write_quickly(scratch, fmt::format("s/e{}.tscn", i),
                  fmt::format(R"gd([gd_scene format=3]
[ext_resource type="Texture2D" uid="uid://a{0}" path="res://art/old{0}.png" id="1"]
[node name="S" type="Sprite2D"]
texture = ExtResource("1")
)gd",
                              i));
  }
  return (scratch / "project.godot").parent_path();
}

/// A Godot scene with `nodes` for each number from 0, in rows of 40. In those, {0} is the number and {1} its
/// position, 32 px from the next. ExtResource("1") is a solid square of `side`, and SubResource("r") a shape
/// of 16 x 16. The root has a StaticBody2D, "Walls".
inline TestPath write_room(const Scratch& scratch, int count, const std::string& nodes, int side = 16,
                           const std::string& root = "Node2D") {
  write_quickly(scratch, "project.godot", "");
  write_quickly(scratch, "a.png", encode_png(Image(side, side, rgb(0xC85050))));
  std::string text = fmt::format(R"gd([gd_scene format=3]
[ext_resource type="Texture2D" path="res://a.png" id="1"]
[sub_resource type="RectangleShape2D" id="r"]
size = Vector2(16, 16)
[node name="Room" type="{}"]
[node name="Walls" type="StaticBody2D" parent="."]
)gd",
                                 root);
  for (int i = 0; i < count; ++i)
    text += fmt::format(fmt::runtime(nodes), i, fmt::format("Vector2({}, {})", i % 40 * 32, i / 40 * 32));
  return write_quickly(scratch, "room.tscn", text);
}

// Nodes for write_room().
inline constexpr const char* sprite_and_wall = R"gd([node name="S{0}" type="Sprite2D" parent="."]
position = {1}
texture = ExtResource("1")
[node name="C{0}" type="CollisionShape2D" parent="Walls"]
position = {1}
shape = SubResource("r")
)gd";
inline constexpr const char* sprite_of_256_cells = R"gd([node name="S{0}" type="Sprite2D" parent="."]
position = {1}
texture = ExtResource("1")
hframes = 16
vframes = 16
frame = 7
)gd";

/// Rolling ground down to y = 480, with a corner every `step` px. Each is off by up to `roughness` px.
inline Ring hills(int corners, double step = 8, double roughness = 0) {
  std::mt19937 random(1);
  Ring ring;
  for (int i = 0; i < corners; ++i) {
    const double chance = static_cast<double>(random() % 2001) / 1000 - 1;
    ring.push_back({i * step, 200 + 80 * std::sin(i * step / 72) + roughness * chance});
  }
  ring.insert(ring.end(), {{corners * step, 480}, {0, 480}});
  return ring;
}

inline std::string polygon_object(const Ring& ring) {
  std::string points;
  for (const Vec2 point : ring)
    points += fmt::format("{}{:.2f},{:.2f}", points.empty() ? "" : " ", point.x, point.y);
  return fmt::format(R"(<object x="0" y="0"><polygon points="{}"/></object>)", points);
}

/// A Tiled map of 30 rows of 16 px, with solid objects. `tile_row` is a row that is full of solid tiles.
inline TestPath write_object_map(const Scratch& scratch, int columns, const std::string& objects,
                                 int tile_row = -1) {
  write_quickly(scratch, "a.png", encode_png(Image(16, 16, rgb(0xC85050))));
  std::string gids;
  for (int i = 0; tile_row >= 0 && i < 30 * columns; ++i)
    gids += fmt::format("{}{}", i > 0 ? "," : "", i / columns == tile_row ? 1 : 0);
  const std::string tiles =
      tile_row >= 0 ? R"(<layer name="collision tiles"><data encoding="csv">)" + gids + "</data></layer>"
                    : "";
  return write_quickly(scratch, "hills.tmx",
                       fmt::format(R"(<map width="{}" height="30" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="a.png" width="16" height="16"/></tileset>
{}<objectgroup name="collision">{}</objectgroup></map>)",
                                   columns, tiles, objects));
}

}  // namespace hitlens::app
