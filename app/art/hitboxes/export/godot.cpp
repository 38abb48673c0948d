// A scene in Godot 3's text format, which Godot 4 reads too: a static body for each frame and group.
#include <fmt/format.h>

#include <ostream>

#include "art/hitboxes/export/export.hpp"
#include "art/hitboxes/export/godot_text.hpp"

namespace hitlens::app {

void write_godot_scene(std::ostream& out, ShapeExport& job) {
  GodotNames names = GodotNames::of_nodes();
  std::string resources;
  std::string nodes =
      fmt::format("\n[node name=\"{}\" type=\"Node2D\"]\n", names.take(job.title + "_shapes"));
  int circles = 0;
  while (const AssetShapes* shapes = job.next_asset()) {
    for (const Fixture& fixture : shapes->fixtures) {
      const std::string body =
          names.take(fixture.name + (shapes->hitboxes.groups.size() > 1 ? "_" + fixture.group : ""));
      const auto place = [&](Vec2 p) { return godot_point(p - fixture.pivot.value_or(Vec2{})); };
      nodes += fmt::format("\n[node name=\"{}\" type=\"StaticBody2D\" parent=\".\"]\n", body);
      for (std::size_t i = 0; i < fixture.convex.size(); ++i) {
        std::vector<std::string> points(fixture.convex[i].size());
        std::ranges::transform(fixture.convex[i], points.begin(), place);
        nodes += fmt::format(
            "\n[node name=\"piece{}\" type=\"CollisionPolygon2D\" parent=\"{}\"]\npolygon = "
            "PoolVector2Array( "
            "{} )\n",
            i, body, fmt::join(points, ", "));
      }
      for (const Shape& circle : fixture.circles) {
        resources += fmt::format("\n[sub_resource type=\"CircleShape2D\" id={}]\nradius = {}\n", ++circles,
                                 godot_number(circle.radius));
        nodes += fmt::format(
            "\n[node name=\"circle{0}\" type=\"CollisionShape2D\" parent=\"{1}\"]\nposition = Vector2( {2} "
            ")\nshape = SubResource( {0} )\n",
            circles, body, place(circle.points[0]));
      }
    }
  }
  out << fmt::format("[gd_scene load_steps={} format=2]\n", circles + 1) << resources << nodes;
}

}  // namespace hitlens::app
