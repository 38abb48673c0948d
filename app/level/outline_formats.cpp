// The writers of a level's merged outlines.
#include <fmt/format.h>

#include <ostream>

#include "art/hitboxes/export/godot_text.hpp"
#include "art/hitboxes/polygons.hpp"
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

/// The open lines of a group.
Json outline_lines_json(const OutlineGroup& group, Vec2 scale) {
  Json lines = Json::array();
  for (const Ring& line : group.lines)
    lines.push_back(json_of(ShapeTransform::scaling(scale).polygon({.points = line}).points));
  return lines;
}

void write_outline_json(std::ostream& out, const Level& level, const LevelOutlines& outlines,
                        const ShapeExport& job) {
  JsonWriter json(out);
  write_plain_json_head(json, job);
  json.list("frames", outlines.size(), [&](std::size_t i) {
    Json polygons = Json::array();
    for_each_outline(outlines[i].polygons, job.scale, [&](const Ring& ring, bool is_hole) {
      if (is_hole)
        polygons.back()["holes"].push_back(json_of(ring));
      else
        polygons.push_back({{"outer", json_of(ring)}, {"holes", Json::array()}});
    });
    return Json{
        {"name", level.name},        {"group", name_of(outlines[i].role)},
        {"missed_pixels", Json()},   {"added_pixels", Json()},
        {"pivot", Json()},           {"polygons", std::move(polygons)},
        {"convex", Json::array()},   {"circles", Json::array()},
        {"capsules", Json::array()}, {"lines", outline_lines_json(outlines[i], {job.scale, job.scale})}};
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

void write_outline_chains(std::ostream& out, const Level& level, const LevelOutlines& outlines,
                          const ShapeExport& job) {
  const double scale = job.scale / job.pixels_per_metre;
  JsonWriter json(out);
  write_box2d_json_head(json, job);
  json.list("frames", outlines.size(), [&](std::size_t i) {
    Json chains = Json::array();
    int too_small = 0;
    for_each_outline(outlines[i].polygons, scale, [&](const Ring& ring, bool) {
      const Ring chain = box2d_chain(ring, job.y_up);
      too_small += chain.empty() ? 1 : 0;
      if (!chain.empty()) chains.push_back(json_of(chain));
    });
    return Json{{"name", level.name},
                {"group", name_of(outlines[i].role)},
                {"polygons", Json::array()},
                {"circles", Json::array()},
                {"chains", std::move(chains)},
                {"too_small", too_small},
                {"lines", outline_lines_json(outlines[i], {scale, job.y_up ? -scale : scale})}};
  });
  json.finish();
}

/// Build mode 1 makes segments. Solids would be cut into convex pieces, which have inner edges, and no holes.
/// A platform and an area need an inside, so those are solids.
template <int version>
void write_outline_scene(std::ostream& out, const Level& level, const LevelOutlines& outlines,
                         const ShapeExport& job) {
  out << fmt::format("[gd_scene format={}]\n\n[node name=\"{}\" type=\"StaticBody2D\"]\n", version - 1,
                     GodotNames::of_nodes().take(level.name));
  int count = 0;
  const auto write = [&](const Ring& ring, const std::string& name, const std::string& parent,
                         const char* settings) {
    std::vector<std::string> points(ring.size());
    std::ranges::transform(ring, points.begin(), godot_point);
    out << fmt::format(
        "\n[node name=\"{}{}\" type=\"CollisionPolygon2D\" parent=\"{}\"]\n{}polygon = {}Vector2Array( {} "
        ")\n",
        name, count++, parent, settings, version == 3 ? "Pool" : "Packed", fmt::join(points, ", "));
  };
  for (const OutlineGroup& group : outlines) {
    const std::string name = name_of(group.role);
    if (!collides(group.role))
      out << fmt::format("\n[node name=\"{}\" type=\"Area2D\" parent=\".\"]\n", name);
    Shapes polygons;
    for (const Shape& polygon : group.polygons) {
      const bool must_be_cut = group.role != LevelRole::solid && !polygon.holes.empty();
      for (Ring& piece : must_be_cut ? convex_pieces(polygon) : std::vector<Ring>())
        polygons.push_back({.points = std::move(piece)});
      if (!must_be_cut) polygons.push_back(polygon);
    }
    for_each_outline(polygons, job.scale, [&](const Ring& ring, bool is_hole) {
      if (group.role == LevelRole::solid)
        return write(ring, is_hole ? "hole" : "outline", ".", "build_mode = 1\n");
      write(ring, name, collides(group.role) ? "." : name,
            collides(group.role) ? "one_way_collision = true\n" : "");
    });
    for (const Ring& line : group.lines) {
      // Godot closes every polygon, so a line goes there and back.
      Ring loop = line;
      loop.insert(loop.end(), line.rbegin() + 1, line.rend() - 1);
      write(ShapeTransform::scaling({job.scale, job.scale}).polygon({.points = loop}).points, "line", ".",
            "build_mode = 1\n");
    }
  }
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

void write_outline_map(std::ostream& out, const Level& level, const LevelOutlines& outlines,
                       const ShapeExport& /*job*/) {
  const MapGrid grid = level.is_ldtk || level.has_no_edges ? MapGrid{.tile{level.tile_size, level.tile_size}}
                                                           : level.layers.at(0).grid;
  const ShapeTransform to_object = grid.projection().inverse().value_or(ShapeTransform{});
  std::string objects;
  int count = 0;
  const auto add = [&](const Ring& ring, const std::string& label, const char* form) {
    const Vec2 first = to_object.point(ring[0]);
    std::vector<std::string> points(ring.size());
    std::ranges::transform(ring, points.begin(), [&](Vec2 point) {
      const Vec2 p = to_object.point(point) - first;
      return number_text(p.x, 6) + "," + number_text(p.y, 6);
    });
    objects += fmt::format(
        "  <object id=\"{}\" type=\"{}\" x=\"{}\" y=\"{}\">\n   <{} points=\"{}\"/>\n  </object>\n", ++count,
        label, number_text(first.x, 6), number_text(first.y, 6), form, fmt::join(points, " "));
  };
  for (const OutlineGroup& group : outlines) {
    for_each_outline(group.polygons, 1, [&](const Ring& ring, bool is_hole) {
      add(ring,
          is_hole                          ? "hole"
          : group.role == LevelRole::solid ? "outline"
                                           : name_of(group.role),
          "polygon");
    });
    for (const Ring& line : group.lines) add(line, "line", "polyline");
  }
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
