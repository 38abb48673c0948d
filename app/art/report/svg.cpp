#include "art/report/svg.hpp"

#include <fmt/core.h>

#include "art/report/inspect.hpp"
#include "base/text.hpp"
#include "io/html_template.hpp"

namespace hitlens::app {
namespace {

std::string svg_point(Vec2 p) { return number_text(p.x) + " " + number_text(p.y); }

/// Two half circles and the lines between them, in a tenth of the bytes of the outline.
std::string svg_round_path(const Shape& shape) {
  const Vec2 from = shape.points.front();
  const Vec2 to = shape.points.back();
  const Vec2 along = to - from;
  const Vec2 side =
      (along == Vec2{} ? Vec2{0, 1} : Vec2{-along.y, along.x} * (1 / length(along))) * shape.radius;
  return fmt::format("M{1}A{0} {0} 0 0 1 {2}L{3}A{0} {0} 0 0 1 {4}Z", number_text(shape.radius),
                     svg_point(from + side), svg_point(from - side), svg_point(to - side),
                     svg_point(to + side));
}

}  // namespace

std::string svg_path(const Shape& shape, const std::function<Vec2(Vec2)>& place) {
  if (shape.round() && !place) return svg_round_path(shape);
  std::string path;
  const auto add_ring = [&](const Ring& ring) {
    for (std::size_t i = 0; i < ring.size(); ++i)
      path += (i == 0 ? "M" : " ") + svg_point(place ? place(ring[i]) : ring[i]);
    path += "Z";
  };
  add_ring(shape.outline());
  for (const Ring& hole : shape.holes) add_ring(hole);
  return path;
}

std::string svg_group(const FrameHitbox& hitbox, const std::string& color,
                      const std::function<Vec2(Vec2)>& place, const HitboxError* error) {
  static const HtmlTemplate form(
#include "art/report/hitbox_group.mustache.inc"
  );
  Json shapes = Json::array();
  for (std::size_t i = 0; i < hitbox.shapes.size(); ++i) {
    const Shape& shape = hitbox.shapes[i];
    Json& values = shapes.emplace_back();
    values["path"] = svg_path(shape, place);
    if (error == nullptr) continue;
    values["tip"] =
        fmt::format("{} from {}, over {}", shape_type_name(shape), bounds_text(shape_bounds({&shape, 1})),
                    counted(error->added_by_shape[i], "empty pixel"));
  }
  return form.filled({{"group", hitbox.group}, {"color", color}, {"shapes", std::move(shapes)}});
}

std::string legend_html(const Legend& legend) {
  static const HtmlTemplate form(
#include "art/report/legend.mustache.inc"
  );
  Json groups = Json::array();
  for (const auto& [group, color] : legend) groups.push_back({{"group", group}, {"color", color}});
  return legend.empty() ? "" : form.filled({{"groups", std::move(groups)}});
}

}  // namespace hitlens::app
