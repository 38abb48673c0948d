// The JSON that PhysicsEditor writes: a body for each frame, made of fixtures. For Matter a body is an
// object, and for P2 it is a list.
#include "art/hitboxes/import/importers.hpp"

namespace hitlens::app {
namespace {

double fixture_coordinate(const JsonValue& value) { return value.number(-shape_limit, shape_limit); }

/// {"x": 1, "y": 2} or [1, 2].
Vec2 fixture_point(const JsonValue& value) {
  if (value.json().is_array())
    return {fixture_coordinate(value.two().first), fixture_coordinate(value.two().second)};
  JsonObject point(value);
  return {fixture_coordinate(point.need("x")), fixture_coordinate(point.need("y"))};
}

/// A list of points, or a flat list of x, y, x, y.
Shape fixture_polygon(const JsonValue& piece) {
  Shape polygon;
  const std::vector<JsonValue> items = piece.items();
  if (items.empty() || items[0].json().is_structured()) {
    for (const JsonValue& vertex : items) polygon.points.push_back(fixture_point(vertex));
  } else {
    if (items.size() % 2 != 0) piece.expected("pairs of x and y");
    for (std::size_t i = 0; i < items.size(); i += 2)
      polygon.points.push_back({fixture_coordinate(items[i]), fixture_coordinate(items[i + 1])});
  }
  if (polygon.points.size() < 3) piece.expected("at least three points");
  return polygon;
}

void add_fixture_shapes(JsonObject& fixture, Shapes& shapes) {
  if (const auto field = fixture.find("circle")) {
    JsonObject circle(*field);
    shapes.push_back({Shape::Kind::circle,
                      {fixture_point(circle.find("position").value_or(*field))},
                      circle.need("radius").number(0, shape_limit)});
  } else if (const auto only = fixture.find("shape"); only && only->json().is_array()) {
    shapes.push_back(fixture_polygon(*only));
  } else {
    const auto polygons = fixture.find("polygons");
    for (const JsonValue& piece : (polygons ? *polygons : fixture.need("vertices")).items())
      shapes.push_back(fixture_polygon(piece));
  }
}

/// Other entries, such as "generator_info", are passed over.
bool is_physics_body(const Json& entry) {
  return entry.is_object() || (entry.is_array() && !entry.empty() && entry[0].is_object());
}

}  // namespace

Hitboxes import_matter(const Json& document, ParseContext& context, const Asset& asset) {
  FrameFinder frames(asset);
  Hitboxes hitboxes;
  for (const auto& [name, body] : JsonValue(document, context).members()) {
    if (!is_physics_body(body.json())) continue;
    const auto frame = frames.called(name, context);
    if (!frame) continue;
    const bool for_p2 = body.json().is_array();
    for (const JsonValue& item : (for_p2 ? body : JsonObject(body).need("fixtures")).items()) {
      JsonObject fixture(item);
      const auto label = fixture.find(for_p2 ? "fixtureKey" : "label");
      add_fixture_shapes(
          fixture,
          hitboxes.groups[imported_group_name(label ? label->text() : "", "body")][frames.key(*frame)]);
    }
  }
  return hitboxes;
}

}  // namespace hitlens::app
