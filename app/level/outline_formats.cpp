// The writers of a level's merged outlines.
#include <fmt/format.h>

#include <ostream>

#include "art/hitboxes/export/godot_text.hpp"
#include "level/outlines.hpp"

namespace hitlens::app {
namespace {

/// Visits each ring at the export's scale, and says whether it is a hole.
void for_each_outline(const Shapes& outlines, double scale,
                      const std::function<void(const Ring&, bool is_hole)>& visit) {
  const auto scaled = [&](Ring ring) {
    for (Vec2& point : ring) point = point * scale;
    return ring;
  };
  for (const Shape& polygon : outlines) {
    visit(scaled(polygon.points), false);
    for (const Ring& hole : polygon.holes) visit(scaled(hole), true);
  }
}

void write_outline_json(std::ostream& out, const Level& level, const Shapes& outlines,
                        const ShapeExport& job) {
  Json polygons = Json::array();
  for_each_outline(outlines, job.scale, [&](const Ring& ring, bool is_hole) {
    if (is_hole)
      polygons.back()["holes"].push_back(json_of(ring));
    else
      polygons.push_back({{"outer", json_of(ring)}, {"holes", Json::array()}});
  });
  JsonWriter json(out);
  write_plain_json_head(json, job);
  json.list("frames", 1, [&](std::size_t) {
    return Json{{"name", level.name},      {"group", "solid"},         {"missed_pixels", Json()},
                {"added_pixels", Json()},  {"pivot", Json()},          {"polygons", std::move(polygons)},
                {"convex", Json::array()}, {"circles", Json::array()}, {"capsules", Json::array()}};
  });
  json.finish();
}

/// A chain collides only on the right of its edges, so an outer ring must have a positive area in the numbers
/// that Box2D gets, and a hole a negative one. Empty when the ring is too small for Box2D.
Ring box2d_chain(const Ring& ring, bool y_up) {
  constexpr double nearest =
      0.0051;  // Box2D asserts that neighbours are over its linear slop of 0.005 m apart.
  Ring chain;
  for (const Vec2 point : ring) {
    const Vec2 next{point.x, y_up ? -point.y : point.y};
    if (chain.empty() || length(next - chain.back()) > nearest) chain.push_back(next);
  }
  while (chain.size() > 1 && length(chain.back() - chain[0]) <= nearest) chain.pop_back();
  if (y_up) std::ranges::reverse(chain);
  for (std::size_t i = 0; i < 3 && chain.size() == 3; ++i) {  // Box2D 3 wants four points.
    const Vec2 next = chain[(i + 1) % 3];
    if (length(next - chain[i]) > 2 * nearest)
      chain.insert(chain.begin() + static_cast<std::ptrdiff_t>(i) + 1, (chain[i] + next) * 0.5);
  }
  return chain.size() < 4 ? Ring{} : chain;
}

void write_outline_chains(std::ostream& out, const Level& level, const Shapes& outlines,
                          const ShapeExport& job) {
  Json chains = Json::array();
  int too_small = 0;
  for_each_outline(outlines, job.scale / job.pixels_per_metre, [&](const Ring& ring, bool) {
    const Ring chain = box2d_chain(ring, job.y_up);
    too_small += chain.empty() ? 1 : 0;
    if (!chain.empty()) chains.push_back(json_of(chain));
  });
  JsonWriter json(out);
  write_box2d_json_head(json, job);
  json.list("frames", 1, [&](std::size_t) {
    return Json{{"name", level.name},          {"group", "solid"},
                {"polygons", Json::array()},   {"circles", Json::array()},
                {"chains", std::move(chains)}, {"too_small", too_small}};
  });
  json.finish();
}

/// Build mode 1 makes segments. Solids would be cut into convex pieces, which have inner edges, and no holes.
template <int version>
void write_outline_scene(std::ostream& out, const Level& level, const Shapes& outlines,
                         const ShapeExport& job) {
  out << fmt::format("[gd_scene format={}]\n\n[node name=\"{}\" type=\"StaticBody2D\"]\n", version - 1,
                     GodotNames::of_nodes().take(level.name));
  int count = 0;
  for_each_outline(outlines, job.scale, [&](const Ring& ring, bool is_hole) {
    std::vector<std::string> points(ring.size());
    std::ranges::transform(ring, points.begin(), godot_point);
    out << fmt::format(
        "\n[node name=\"{}{}\" type=\"CollisionPolygon2D\" parent=\".\"]\nbuild_mode = 1\npolygon = "
        "{}Vector2Array( {} )\n",
        is_hole ? "hole" : "outline", count++, version == 3 ? "Pool" : "Packed", fmt::join(points, ", "));
  });
}

/// The map's own grid, so that the layer can be pasted into it.
std::string tiled_grid_attributes(const MapGrid& grid) {
  constexpr const char* orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal"};
  const std::string size = fmt::format(R"(tilewidth="{}" tileheight="{}")", grid.tile.x, grid.tile.y);
  if (grid.skew != Point{})
    return fmt::format(R"(orientation="oblique" {} skewx="{}" skewy="{}")", size, grid.skew.x, grid.skew.y);
  std::string plain =
      fmt::format(R"(orientation="{}" {})", orientations[static_cast<std::size_t>(grid.kind)], size);
  if (grid.kind == MapGrid::Kind::orthogonal || grid.kind == MapGrid::Kind::isometric) return plain;
  return fmt::format(R"({} hexsidelength="{}" staggeraxis="{}" staggerindex="{}")", plain, grid.side_length,
                     grid.staggers_x ? "x" : "y", grid.staggers_even ? "even" : "odd");
}

void write_outline_map(std::ostream& out, const Level& level, const Shapes& outlines,
                       const ShapeExport& /*job*/) {
  const MapGrid grid =
      level.is_ldtk ? MapGrid{.tile{level.tile_size, level.tile_size}} : level.layers.at(0).grid;
  const ShapeTransform to_object = grid.projection().inverse().value_or(ShapeTransform{});
  std::string objects;
  int count = 0;
  for_each_outline(outlines, 1, [&](const Ring& ring, bool is_hole) {
    const Vec2 first = to_object.point(ring[0]);
    std::vector<std::string> points(ring.size());
    std::ranges::transform(ring, points.begin(), [&](Vec2 point) {
      const Vec2 p = to_object.point(point) - first;
      return number_text(p.x, 6) + "," + number_text(p.y, 6);
    });
    objects += fmt::format(
        "  <object id=\"{}\" type=\"{}\" x=\"{}\" y=\"{}\">\n   <polygon points=\"{}\"/>\n  </object>\n",
        ++count, is_hole ? "hole" : "outline", number_text(first.x, 6), number_text(first.y, 6),
        fmt::join(points, " "));
  });
  out << fmt::format(
             "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"1.8\" {} width=\"{}\" height=\"{}\" "
             "nextlayerid=\"2\" nextobjectid=\"{}\">\n",
             tiled_grid_attributes(grid), level.cells.x, level.cells.y, count + 1)
      << " <objectgroup id=\"1\" name=\"Merged outlines\">\n"
      << objects << " </objectgroup>\n</map>\n";
}

}  // namespace

std::span<const OutlineFormat> outline_formats() {
  // Of those that share an extension, the first is the one that the extension means.
  static constexpr OutlineFormat formats[] = {{"json", "Plain JSON", ".json", write_outline_json},
                                              {"box2d", "Box2D chains", ".json", write_outline_chains},
                                              {"godot", "Godot", ".tscn", write_outline_scene<3>},
                                              {"tiled", "Tiled object layer", ".tmx", write_outline_map},
                                              {"godot4", "Godot 4", ".tscn", write_outline_scene<4>}};
  return formats;
}

}  // namespace hitlens::app
