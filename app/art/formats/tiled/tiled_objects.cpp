#include "art/formats/tiled/tiled_objects.hpp"

#include <numbers>
#include <utility>

#include "art/formats/formats.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace hitlens::app {

static TiledFields overridden_by(TiledFields fields, const TiledElement& object) {
  using Form = TiledFields::Form;
  fields.size = {object.number("width").value_or(fields.size.x),
                 object.number("height").value_or(fields.size.y)};
  fields.degrees = object.number("rotation").value_or(fields.degrees);
  if (!object.label().empty()) fields.label = object.label();
  if (!object.text("name").empty()) fields.name = object.text("name");
  fields.visible = object.flag("visible").value_or(fields.visible);
  fields.opacity = object.number("opacity").value_or(fields.opacity);
  fields.properties = with_defaults(object.properties(), fields.properties);
  if (const std::string written = object.text("gid"); !written.empty()) {
    const double gid = parse_number(written).value_or(-1);
    if (gid < 0 || gid > UINT32_MAX) object.fail(in_quotes(written) + " is not a tile's gid");
    fields.gid = static_cast<std::uint32_t>(gid);
    fields.tileset.clear();
  }
  if (auto polygon = object.points("polygon")) {
    fields.form = Form::polygon;
    fields.points = *std::move(polygon);
  } else if (auto line = object.points("polyline")) {
    const bool closed = !line->empty() && line->front() == line->back();
    if (closed) line->pop_back();
    fields.form = closed ? Form::polygon : Form::line;
    fields.points = *std::move(line);
  } else if (object.marked("ellipse")) {
    fields.form = Form::ellipse;
  } else if (object.marked("capsule")) {
    fields.form = Form::capsule;
  } else if (object.marked("point") || object.child("text")) {
    fields.form = Form::point;
  }
  return fields;
}

ShapeTransform TiledFields::turn() const { return ShapeTransform::turning(degrees * std::numbers::pi / 180); }

Ring TiledFields::line(const ShapeTransform& projection) const {
  if (gid != 0 || form == Form::point) return {};
  Ring corners;
  if (form == Form::line || (form == Form::polygon && points.size() == 2)) corners = points;
  // A rectangle with no size at all is how older versions of Tiled place a point.
  if (form != Form::line && form != Form::polygon && size != Vec2{} && (size.x == 0 || size.y == 0))
    corners = {{}, size};
  for (Vec2& corner : corners) corner = turn().step(projection.step(corner));
  return corners.size() > 1 ? corners : Ring();
}

std::optional<std::pair<Shape, ShapeTransform>> TiledFields::area(const ShapeTransform& projection) const {
  const double radius = std::min(std::abs(size.x), std::abs(size.y)) / 2;
  if (form == Form::line || form == Form::point || (form == Form::polygon ? points.size() < 3 : radius <= 0))
    return std::nullopt;
  // A size below zero reaches the other way.
  Shape shape{
      Shape::Kind::rect,
      {{std::min(size.x, 0.0), std::min(size.y, 0.0)}, {std::max(size.x, 0.0), std::max(size.y, 0.0)}}};
  const Vec2 low = shape.points[0];
  const Vec2 high = shape.points[1];
  ShapeTransform squash;
  if (form == Form::polygon) shape = {.points = points};
  if (form == Form::capsule)
    shape = {Shape::Kind::capsule, {low + Vec2{radius, radius}, high - Vec2{radius, radius}}, radius};
  if (form == Form::ellipse) {
    shape = {Shape::Kind::circle, {{size.x / 2, size.x / 2}}, std::abs(size.x) / 2};
    squash = ShapeTransform::scaling({1, size.y / size.x});
  }
  // An object turns clockwise about its x, y, and it does so on the screen: after the projection.
  return std::pair(std::move(shape), turn() * ShapeTransform{.x = projection.x, .y = projection.y} * squash);
}

const std::optional<TiledFields>& TiledObjectReader::template_in(const fs::path& file) {
  const auto [entry, is_new] = templates_.try_emplace(file);
  if (is_new && is_on_disk(file)) {
    ParseContext context{file};
    const TiledDocument document(context);
    const auto object = document.root().child("object");
    if (!object) document.root().fail("is not a Tiled template: it has no object");
    TiledFields fields = overridden_by({}, *object);
    if (const auto tileset = document.root().child("tileset")) {
      fields.tileset = resolve_path(tileset->text("source"), home_folder(file), context);
      fields.first_gid = tileset->integer("firstgid", 1);
    }
    entry->second = std::move(fields);
  }
  return entry->second;
}

std::vector<fs::path> TiledObjectReader::template_files() const {
  std::vector<fs::path> files;
  files.reserve(templates_.size());
  for (const auto& entry : templates_) files.push_back(entry.first);
  return files;
}

std::optional<TiledFields> TiledObjectReader::fields_of(const TiledElement& object) {
  const std::string name = object.text("template");
  if (name.empty()) return overridden_by({}, object);
  ParseContext& context = object.context();
  const auto& defaults = template_in(resolve_path(name, home_folder(context.file), context));
  return defaults ? std::optional(overridden_by(*defaults, object)) : std::nullopt;
}

TiledObject TiledObjectReader::read(const TiledElement& object, const ShapeTransform& projection) {
  const auto fields = fields_of(object);
  if (!fields)
    return {.left_out =
                "an object is left out: its template " + in_quotes(object.text("template")) + " is missing"};
  auto area = fields->area(projection);
  const Vec2 anchor = projection.point({object.number("x").value_or(0), object.number("y").value_or(0)});
  if (!area) {
    Ring line = fields->line(projection);
    for (Vec2& corner : line) corner = corner + anchor;
    count_points(line.size(), object);
    return {fields->label,
            {},
            "a point or a line has no area, and is left out",
            std::move(line),
            fields->properties};
  }
  auto placed = (ShapeTransform::moving(anchor) * area->second).shape(std::move(area->first));
  if (!placed) object.fail("this object is beyond the limit of 32768 pixels");
  count_points(placed->points.size(), object);
  return {.label = fields->label, .shape = std::move(placed), .properties = fields->properties};
}

void TiledObjectReader::count_points(std::size_t count, const TiledElement& object) {
  points_ += static_cast<std::int64_t>(count);
  if (points_ > limits::annotated_frames)
    throw OverLimit(object.context().file, "its shapes are over the limit of 2^22 points");
}

}  // namespace hitlens::app
