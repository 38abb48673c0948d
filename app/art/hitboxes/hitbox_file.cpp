// Reads and writes `*.hitboxes.json`.
#include <sstream>
#include <utility>

#include "art/hitboxes/hitboxes.hpp"

namespace hitlens::app {
namespace {

/// In the order of Shape::Kind.
const std::vector<std::string>& shape_types() {
  static const std::vector<std::string> names{"rect", "circle", "capsule", "polygon"};
  return names;
}

Vec2 read_vertex(const JsonValue& field) {
  const auto [x, y] = field.two();
  return {x.number(-shape_limit, shape_limit), y.number(-shape_limit, shape_limit)};
}

Ring read_ring(const JsonValue& field) {
  Ring ring;
  for (const JsonValue& item : field.items()) ring.push_back(read_vertex(item));
  if (ring.size() < 3) field.expected("at least three points");
  return ring;
}

/// Moves the texts in `colors` out of the unknown keys. Any other value there is the user's own, and stays.
void take_colors(Hitboxes& hitboxes) {
  Json others = parse_unknown(hitboxes.unknown);
  const auto colors = others.find("colors");
  if (colors == others.end() || !colors->is_object()) return;
  Json rest = Json::object();
  for (auto member = colors->begin(); member != colors->end(); ++member) {
    if (member->is_string()) {
      hitboxes.colors[member.key()] = member->get<std::string>();
    } else {
      rest[member.key()] = *member;
    }
  }
  *colors = rest;
  if (rest.empty()) others.erase("colors");
  hitboxes.unknown = others.empty() ? "" : compact_json(others);
}

/// The top-level keys between `version` and `groups`.
Json colors_and_unknown(const Hitboxes& hitboxes) {
  Json others = parse_unknown(hitboxes.unknown);
  if (hitboxes.colors.empty()) return others;
  Json& colors = others["colors"];
  if (!colors.is_object()) colors = Json::object();
  colors.update(Json(hitboxes.colors));
  return others;
}

}  // namespace

Shape read_shape(JsonObject fields) {
  Shape shape{static_cast<Shape::Kind>(fields.need("type").choice(shape_types()))};
  if (shape.kind == Shape::Kind::circle) shape.points = {read_vertex(fields.need("center"))};
  if (shape.kind == Shape::Kind::rect || shape.kind == Shape::Kind::capsule)
    shape.points = {read_vertex(fields.need("from")), read_vertex(fields.need("to"))};
  if (shape.round()) shape.radius = fields.need("radius").number(0, shape_limit);
  if (shape.kind == Shape::Kind::polygon) {
    shape.points = read_ring(fields.need("outer"));
    if (const auto holes = fields.find("holes")) {
      for (const JsonValue& hole : holes->items()) shape.holes.push_back(read_ring(hole));
    }
  }
  shape.unknown = fields.unknown();
  return shape;
}

Hitboxes read_hitboxes(const Json& document, ParseContext& context) {
  JsonObject top(JsonValue(document, context));
  top.check_format("hitlens-hitboxes", 1);
  Hitboxes hitboxes;
  for (const auto& [group, frames] : top.need("groups").members()) {
    if (group == "pixels") frames.fail("this name means the art's own pixels; rename the group");
    HitboxGroup& by_frame = hitboxes.groups[group];
    for (const auto& [frame, shapes] : frames.members()) {
      for (const JsonValue& shape : shapes.items()) by_frame[frame].push_back(read_shape(JsonObject(shape)));
    }
  }
  hitboxes.unknown = top.unknown();
  take_colors(hitboxes);
  return hitboxes;
}

Hitboxes read_hitbox_file(ParseContext& context) {
  Hitboxes hitboxes;
  if (stamp_of(context.file) == FileStamp{}) return hitboxes;
  hitboxes.error = failure_of([&] { hitboxes = read_hitboxes(read_json(context), context); });
  return hitboxes;
}

Json json_of(const Ring& ring) {
  Json points = Json::array();
  for (const Vec2 point : ring) points.push_back(json_of(point));
  return points;
}

Json json_of(const Shape& shape) {
  Json out{{"type", shape_types()[static_cast<int>(shape.kind)]}};
  if (shape.kind == Shape::Kind::circle) out["center"] = json_of(shape.points[0]);
  if (shape.kind == Shape::Kind::rect || shape.kind == Shape::Kind::capsule)
    out.update({{"from", json_of(shape.points[0])}, {"to", json_of(shape.points[1])}});
  if (shape.round()) out["radius"] = json_of(shape.radius);
  if (shape.kind == Shape::Kind::polygon) out["outer"] = json_of(shape.points);
  for (const Ring& hole : shape.holes) out["holes"].push_back(json_of(hole));
  restore_unknown(out, shape.unknown);
  return out;
}

Json json_of(const Shapes& shapes) {
  Json list = Json::array();
  for (const Shape& shape : shapes) list.push_back(json_of(shape));
  return list;
}

std::string hitbox_text(const Hitboxes& hitboxes) {
  std::ostringstream out;
  JsonWriter json(out);
  json.fields({{"format", "hitlens-hitboxes"}, {"version", 1}});
  json.fields(colors_and_unknown(hitboxes));
  out << ",\n  \"groups\": {";  // One frame a line.
  const char* before_group = "\n    ";
  for (const auto& [group, frames] : hitboxes.groups) {
    out << std::exchange(before_group, ",\n    ") << json_line(group) << ": {";
    const char* before_frame = "\n      ";
    for (const auto& [frame, shapes] : frames) {
      if (!shapes.empty())
        out << std::exchange(before_frame, ",\n      ") << json_line(frame) << ": "
            << json_line(json_of(shapes));
    }
    out << "\n    }";
  }
  out << "\n  }";
  json.finish();
  return std::move(out).str();
}

}  // namespace hitlens::app
