// The layout that Phaser's Matter plug-in loads as "fromPhysicsEditor".
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "art/hitboxes/export/export.hpp"
#include "art/hitboxes/export/phaser_origin.hpp"
#include "art/hitboxes/written_name.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

void add_matter_fixtures(Json& list, const Fixture& fixture, std::vector<std::string>& warnings) {
  Json pieces = Json::array();
  for (const Ring& piece : fixture.convex) {
    Json& points = pieces.emplace_back(Json::array());
    for (const Vec2 p : piece) points.push_back({{"x", json_of(p.x)}, {"y", json_of(p.y)}});
  }
  if (!pieces.empty()) list.push_back({{"label", fixture.group}, {"isSensor", false}, {"vertices", pieces}});
  for (const Shape& circle : fixture.circles) {
    if (!matter_can_make(circle)) {
      warnings.push_back(
          fmt::format("frame {}: a circle is too small for Matter, and not written", in_quotes(fixture.key)));
      continue;
    }
    list.push_back(
        {{"label", fixture.group},
         {"isSensor", false},
         {"circle", {{"x", circle.points[0].x}, {"y", circle.points[0].y}, {"radius", circle.radius}}}});
  }
}

/// One body of all of a frame's groups; null when it would have no parts, which Matter cannot make.
Json matter_body(AssetShapes& shapes, std::span<const Fixture> fixtures, double scale) {
  Json list = Json::array();
  for (const Fixture& fixture : fixtures) add_matter_fixtures(list, fixture, shapes.warnings);
  if (list.empty()) return {};
  Json body{{"type", "fromPhysicsEditor"}, {"label", fixtures[0].name}, {"isStatic", false}};
  const Image& image = *shapes.asset->frames[fixtures[0].index].image;
  const Vec2 offset = phaser_sprite_offset(fixtures, vec_of(Point{image.w, image.h}) * scale);
  if (offset != Vec2{})
    body["render"]["sprite"] = {{"xOffset", json_of(offset.x)}, {"yOffset", json_of(offset.y)}};
  body["fixtures"] = std::move(list);
  return body;
}

std::map<std::string, Json> matter_bodies(AssetShapes& shapes, double scale) {
  std::map<std::string, Json> bodies;
  for (auto first = shapes.fixtures.begin(); first != shapes.fixtures.end();) {
    const auto end = std::find_if(first, shapes.fixtures.end(),
                                  [&](const Fixture& fixture) { return fixture.index != first->index; });
    if (Json body = matter_body(shapes, {first, end}, scale); !body.is_null())
      bodies[as_json_holds_it(first->name)] = std::move(body);
    first = end;
  }
  return bodies;
}

}  // namespace

void write_matter_json(std::ostream& out, ShapeExport& job) {
  JsonWriter json(out);
  std::set<std::string> keys;
  AssetShapes* shapes = job.next_asset();
  // A game looks a body up by its frame's name, and never reads this note. So the note gives way.
  const std::string note = "generator_info";
  if (shapes == nullptr || std::ranges::count(shapes->fixtures, note, &Fixture::name) == 0)
    json.field(*keys.insert(note).first, "hitlens-matter, version 1");
  for (; shapes != nullptr; shapes = job.next_asset()) {
    for (const auto& [name, body] : matter_bodies(*shapes, job.scale)) {
      std::string key = name;
      for (int number = 2; !keys.insert(key).second; ++number) key = fmt::format("{}_{}", name, number);
      if (key != name)
        shapes->warnings.push_back(
            fmt::format("the name {} is taken, so its body is called {}", in_quotes(name), in_quotes(key)));
      json.field(key, body);
    }
  }
  json.finish();
}

}  // namespace hitlens::app
