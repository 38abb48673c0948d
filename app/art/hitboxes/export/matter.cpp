// The layout that Phaser's Matter plug-in loads as "fromPhysicsEditor".
#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <numbers>
#include <set>

#include "art/hitboxes/export/export.hpp"
#include "art/hitboxes/hitboxes.hpp"
#include "base/text.hpp"
#include "io/json.hpp"

namespace hitlens::app {

namespace {

/// Matter rounds a circle's vertices to 0.001, and a part without an area spoils the whole body.
bool matter_can_make(const Shape& circle) { return circle.radius >= 0.005; }

/// The polygon that Matter makes of a circle. Its mass and bounds are those that count.
Ring matter_circle(const Shape& circle) {
  const int sides = 2 * static_cast<int>(std::ceil(std::clamp(circle.radius, 10.0, 25.0) / 2));
  const auto thousandths = [](double value) { return std::round(value * 1000) / 1000; };
  Ring ring;
  for (int i = 0; i < sides; ++i) {
    const double angle = 2 * std::numbers::pi * (i + 0.5) / sides;
    ring.push_back(circle.points[0] + Vec2{thousandths(std::cos(angle) * circle.radius),
                                           thousandths(std::sin(angle) * circle.radius)});
  }
  return ring;
}

/// The sums over a body's parts. Parts that overlap count twice, as in Matter.
struct MatterMass {
  static constexpr double endless = std::numeric_limits<double>::infinity();
  double area = 0;
  Vec2 moment;
  Vec2 low{endless, endless};
  Vec2 high{-endless, -endless};

  void add(const Ring& part) {
    for (std::size_t i = 0; i < part.size(); ++i) {
      const Vec2 p = part[i];
      const Vec2 q = part[(i + 1) % part.size()];
      area += cross(p, q) / 2;
      moment = moment + (p + q) * (cross(p, q) / 6);
      low = {std::min(low.x, p.x), std::min(low.y, p.y)};
      high = {std::max(high.x, p.x), std::max(high.y, p.y)};
    }
  }
};

/// The `render.sprite` offset that a body of these fixtures needs, as a share of the frame's size.
///
/// Phaser puts the sprite's origin at the body's centre of mass. But when that is also the middle of the
/// body's bounds, as for one box or circle, it takes the middle of the frame instead. It adds this offset in
/// both cases, so the offset is 0 in the first.
Vec2 phaser_sprite_offset(std::span<const Fixture> fixtures, Vec2 frame_size) {
  MatterMass mass;
  for (const Fixture& fixture : fixtures) {
    for (const Ring& piece : fixture.convex) mass.add(piece);
    for (const Shape& circle : fixture.circles) {
      if (matter_can_make(circle)) mass.add(matter_circle(circle));
    }
  }
  if (mass.area <= 0 || frame_size.x <= 0 || frame_size.y <= 0) return {};
  const Vec2 centre = mass.moment * (1 / mass.area);
  const auto in_middle = [](double at, double low, double high) {
    return std::abs((at - low) / (high - low) - 0.5) < 1e-4;  // Phaser's FuzzyEquals.
  };
  if (!in_middle(centre.x, mass.low.x, mass.high.x) || !in_middle(centre.y, mass.low.y, mass.high.y))
    return {};
  // Rounded, so that a body in the middle of its frame gets exactly 0.
  const auto from_middle = [](double share) { return std::round((share - 0.5) * 1e9) / 1e9; };
  return {from_middle(centre.x / frame_size.x), from_middle(centre.y / frame_size.y)};
}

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
  // A game looks a body up by its frame's name, and never reads this note. So when a frame has the note's
  // key, the frame gets it.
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
