#include "recording/tuning/engine_code.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "base/text.hpp"
#include "io/json_value.hpp"

namespace hitlens::app {
namespace {

std::string two_numbers(Vec2 point) { return number_text(point.x) + ", " + number_text(point.y); }

struct UprightBox {
  Vec2 corner;
  Vec2 size;
};
UprightBox box_of(const Shape& rect) {
  const Ring ring = rect.outline();
  return {ring[0], ring[2] - ring[0]};
}

const Shape* only_shape(const Shapes& shapes, Shape::Kind kind) {
  return shapes.size() == 1 && shapes[0].kind == kind ? shapes.data() : nullptr;
}

ShapeTransform flipped_in_frame(const Pose& pose) {
  const Appearance& look = pose.properties->appearance;
  const Image& frame = *pose.upright->art;
  const bool flip_x = look.flip_x != (look.scale.x < 0);
  const bool flip_y = look.flip_y != (look.scale.y < 0);
  return ShapeTransform::moving(vec_of({flip_x ? frame.w : 0, flip_y ? frame.h : 0})) *
         ShapeTransform::scaling({flip_x ? -1.0 : 1.0, flip_y ? -1.0 : 1.0});
}

/// World pixels from the top-left corner of the picture as it is drawn. A turn counts only in whole quarters.
ShapeTransform from_drawn_corner(const Pose& pose) {
  const Appearance& look = pose.properties->appearance;
  if (std::fmod(look.rotation, 90) != 0)
    return ShapeTransform::scaling({std::abs(look.scale.x), std::abs(look.scale.y)}) * flipped_in_frame(pose);
  const Vec2 one = pose.to_placed.origin;
  const Vec2 other = pose.to_placed.point(vec_of({pose.upright->art->w, pose.upright->art->h}));
  return ShapeTransform::moving({-std::min(one.x, other.x), -std::min(one.y, other.y)}) * pose.to_placed;
}

/// The Godot recorder gives a body's first shape the body's own transform, in frame pixels. Without that, the
/// picture is taken to stand at its body's origin, and the body to have no scale of its own.
ShapeTransform to_godot_body(const Pose& pose) {
  const Shapes& shapes = pose.properties->shapes;
  const Json body = shapes.empty() ? Json() : parse_unknown(shapes[0].unknown).value("body", Json());
  const auto is_point = [](const Json& item) { return item.is_array() && item.size() == 2; };
  if (body.is_array() && body.size() == 3 && std::all_of(body.begin(), body.end(), is_point)) {
    const auto at = [&](std::size_t i) {
      return Vec2{number_in(body[i][0]).value_or(0), number_in(body[i][1]).value_or(0)};
    };
    if (const auto inverse = ShapeTransform{at(0), at(1), at(2)}.inverse()) return *inverse;
  }
  const Vec2 scale = pose.properties->appearance.scale;
  const bool is_flipped = cross(pose.to_placed.x, pose.to_placed.y) < 0;
  // The recorder rounds the pivot down, which moves that of a centred picture by up to half a pixel.
  const Vec2 pivot = pose.upright->transform.pivot;
  const Vec2 centre = centre_of(pose.upright->art->rect());
  return ShapeTransform::scaling({std::abs(scale.x) * (is_flipped ? -1 : 1), std::abs(scale.y)}) *
         ShapeTransform::moving((length(pivot - centre) < 1 ? centre : pivot) * -1);
}

std::optional<std::string> pygame_code(const Shapes& shapes) {
  const Shape* const rect = only_shape(shapes, Shape::Kind::rect);
  if (rect == nullptr) return std::nullopt;
  const UprightBox box = box_of(*rect);
  const Point corner = rounded(box.corner);
  const Point size = rounded(box.corner + box.size) - corner;
  return fmt::format("self.tuned_box = pygame.Rect({}, {}, {}, {})\n", corner.x, corner.y,
                     std::max(size.x, 1), std::max(size.y, 1));
}

constexpr const char* pygame_shared_code = R"(def tuned_rect(sprite):
    if not hasattr(sprite, "tuned_box"):
        return sprite.rect
    return sprite.tuned_box.move(getattr(sprite.rect, getattr(sprite, "tuned_from", "topleft")))

def collide_tuned(a, b):
    return tuned_rect(a).colliderect(tuned_rect(b))
)";

std::string godot_polygons(const Shapes& shapes, int version) {
  std::string code = "# Give the body these nodes, in place of its CollisionShape2D.\n";
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    std::vector<std::string> points;
    for (const Vec2 point : shapes[i].outline()) points.push_back("Vector2(" + two_numbers(point) + ")");
    code += fmt::format("$CollisionPolygon2D{}.polygon = {}Vector2Array([{}])\n",
                        i == 0 ? "" : std::to_string(i + 1), version == 3 ? "Pool" : "Packed",
                        fmt::join(points, ", "));
  }
  return code;
}

std::string godot_code(const Shapes& shapes, int version) {
  if (shapes.size() != 1 || shapes[0].kind == Shape::Kind::polygon) return godot_polygons(shapes, version);
  const Shape& shape = shapes[0];
  const Vec2 along = shape.points.back() - shape.points.front();
  std::vector<std::string> lines;
  double degrees = 0;
  if (shape.kind == Shape::Kind::rect) {
    const Vec2 size = box_of(shape).size;
    lines = {"shape = RectangleShape2D.new()",
             version == 3 ? "shape.extents = Vector2(" + two_numbers(size * 0.5) + ")"
                          : "shape.size = Vector2(" + two_numbers(size) + ")"};
  } else if (shape.kind == Shape::Kind::circle) {
    lines = {"shape = CircleShape2D.new()", "shape.radius = " + number_text(shape.radius)};
  } else {
    // A capsule stands upright. Godot 4 counts its round ends into its height, and Godot 3 does not.
    lines = {"shape = CapsuleShape2D.new()", "shape.radius = " + number_text(shape.radius),
             "shape.height = " + number_text(length(along) + (version == 3 ? 0 : 2 * shape.radius))};
    degrees = along.x == 0 ? 0 : std::atan(along.y / along.x) * 180 / std::numbers::pi + 90;
  }
  lines.insert(lines.end(), {"position = Vector2(" + two_numbers(shape.points.front() + along * 0.5) + ")",
                             "rotation_degrees = " + number_text(degrees), "scale = Vector2(1, 1)"});
  return fmt::format("$CollisionShape2D.{}\n", fmt::join(lines, "\n$CollisionShape2D."));
}

std::optional<std::string> arcade_code(const Shapes& shapes) {
  if (const Shape* circle = only_shape(shapes, Shape::Kind::circle))
    return fmt::format("sprite.body.setCircle({}, {});\n", number_text(circle->radius),
                       two_numbers(circle->points[0] - Vec2{circle->radius, circle->radius}));
  const Shape* const rect = only_shape(shapes, Shape::Kind::rect);
  if (rect == nullptr) return std::nullopt;
  return fmt::format("sprite.body.setSize({}, false).setOffset({});\n", two_numbers(box_of(*rect).size),
                     two_numbers(box_of(*rect).corner));
}

std::optional<std::string> lua_code(const Shapes& shapes) {
  if (const Shape* circle = only_shape(shapes, Shape::Kind::circle))
    return fmt::format("self.hitbox = {{x = {}, y = {}, radius = {}}}\n", number_text(circle->points[0].x),
                       number_text(circle->points[0].y), number_text(circle->radius));
  const Shape* const rect = only_shape(shapes, Shape::Kind::rect);
  if (rect == nullptr) return std::nullopt;
  const UprightBox box = box_of(*rect);
  return fmt::format("self.hitbox = {{x = {}, y = {}, width = {}, height = {}}}\n", number_text(box.corner.x),
                     number_text(box.corner.y), number_text(box.size.x), number_text(box.size.y));
}

constexpr const char* in_godot =
    "Put each block into its body's script, where the picture is chosen, or type its values into the "
    "inspector.";
constexpr const char* from_the_corner = "The numbers are pixels from the top-left corner of the picture.";

}  // namespace

std::string plain_numbers(const Shapes& shapes) {
  std::string text;
  for (const Shape& shape : shapes) {
    std::vector<std::string> points;
    for (const Vec2 point : shape.points) points.push_back("(" + two_numbers(point) + ")");
    if (shape.kind == Shape::Kind::rect) {
      const UprightBox box = box_of(shape);
      text += fmt::format("x = {}, y = {}, width = {}, height = {}\n", number_text(box.corner.x),
                          number_text(box.corner.y), number_text(box.size.x), number_text(box.size.y));
    } else if (shape.round()) {
      text += fmt::format("{} = {}, radius = {}\n", points.size() == 1 ? "center" : "ends",
                          fmt::join(points, ", "), number_text(shape.radius));
    } else {
      text += fmt::format("points = {}\n", fmt::join(points, ", "));
    }
  }
  return text;
}

const EngineCode& engine_code_for(const std::string& engine) {
  static const std::array<EngineCode, 6> engines{{
      {"pygame", "#",
       "Put each Rect into its sprite's __init__, and leave `rect` as it is: the Rect counts from where the "
       "picture is drawn. "
       "Then pass collide_tuned to the test, as in spritecollide(player, enemies, False, collide_tuned). "
       "groupcollide takes it too, as its last argument.",
       from_drawn_corner, pygame_code, pygame_shared_code, false},
      {"godot4", "#", in_godot, to_godot_body,
       [](const Shapes& shapes) { return std::optional(godot_code(shapes, 4)); }},
      {"godot3", "#", in_godot, to_godot_body,
       [](const Shapes& shapes) { return std::optional(godot_code(shapes, 3)); }},
      {"phaser", "//",
       "Put each line where its sprite gets its body. Phaser scales the numbers with the sprite.",
       flipped_in_frame, arcade_code, "", false},
      {"love", "--", from_the_corner, from_drawn_corner, lua_code},
      {"", "#", from_the_corner, from_drawn_corner,
       [](const Shapes& shapes) { return std::optional(plain_numbers(shapes)); }},
  }};
  return *std::find_if(engines.begin(), engines.end() - 1,
                       [&](const EngineCode& known) { return same_ignoring_case(engine, known.name); });
}

}  // namespace hitlens::app
