// The true shapes' verdict and distance, against GEOS.
#define GEOS_USE_ONLY_R_API
#include "collision/exact.hpp"

#include <fmt/core.h>
#include <geos_c.h>

#include <numbers>

#include "common/fixtures.hpp"

namespace hitlens::app {
namespace {

/// Places shapes without the code under test, and asks GEOS about them.
class ExactJudge {
 public:
  struct Posed {
    Shape shape;
    Transform transform;
    Vec2 at;
  };

  [[nodiscard]] Exact judge(const Posed& a, const Posed& b) const {
    GEOSGeometry* first = geometry_of(a);
    GEOSGeometry* second = geometry_of(b);
    double distance = 0;
    EXPECT_EQ(GEOSDistance_r(geos_.get(), first, second, &distance), 1);
    const bool interiors_meet = GEOSRelatePattern_r(geos_.get(), first, second, "T********") == 1;
    for (GEOSGeometry* made : {first, second}) GEOSGeom_destroy_r(geos_.get(), made);
    return {interiors_meet, distance};
  }

 private:
  static std::string ring_text(const Ring& ring, const Posed& posed) {
    const Transform& t = posed.transform;
    const double angle = t.rotation * std::numbers::pi / 180;
    std::string text;
    for (std::size_t i = 0; i <= ring.size(); ++i) {
      const Vec2 p = ring[i % ring.size()];
      const double x = ((t.flip_x ? 16 - p.x : p.x) - t.pivot.x) * t.scale.x;
      const double y = ((t.flip_y ? 16 - p.y : p.y) - t.pivot.y) * t.scale.y;
      text +=
          fmt::format("{}{} {}", i == 0 ? "(" : ",", posed.at.x + x * std::cos(angle) - y * std::sin(angle),
                      posed.at.y + x * std::sin(angle) + y * std::cos(angle));
    }
    return text + ")";
  }

  /// GEOS's own outline of a round shape, in frame pixels.
  [[nodiscard]] Ring buffered(const Shape& shape) const {
    const Vec2 from = shape.points.front();
    const Vec2 to = shape.points.back();
    GEOSGeometry* core =
        parse(from == to ? fmt::format("POINT({} {})", from.x, from.y)
                         : fmt::format("LINESTRING({} {},{} {})", from.x, from.y, to.x, to.y));
    GEOSGeometry* grown = GEOSBuffer_r(geos_.get(), core, shape.radius, 96);
    const GEOSCoordSequence* points =
        GEOSGeom_getCoordSeq_r(geos_.get(), GEOSGetExteriorRing_r(geos_.get(), grown));
    unsigned size = 0;
    GEOSCoordSeq_getSize_r(geos_.get(), points, &size);
    Ring ring(size - 1);
    for (unsigned i = 0; i < ring.size(); ++i)
      GEOSCoordSeq_getXY_r(geos_.get(), points, i, &ring[i].x, &ring[i].y);
    for (GEOSGeometry* made : {core, grown}) GEOSGeom_destroy_r(geos_.get(), made);
    return ring;
  }

  [[nodiscard]] GEOSGeometry* geometry_of(const Posed& posed) const {
    std::string text = ring_text(posed.shape.round() ? buffered(posed.shape) : posed.shape.outline(), posed);
    for (const Ring& hole : posed.shape.holes) text += "," + ring_text(hole, posed);
    return parse("POLYGON(" + text + ")");
  }

  [[nodiscard]] GEOSGeometry* parse(const std::string& text) const {
    GEOSWKTReader* reader = GEOSWKTReader_create_r(geos_.get());
    GEOSGeometry* geometry = GEOSWKTReader_read_r(geos_.get(), reader, text.c_str());
    GEOSWKTReader_destroy_r(geos_.get(), reader);
    return geometry;
  }

  std::unique_ptr<GEOSContextHandle_HS, decltype(&GEOS_finish_r)> geos_{GEOS_init_r(), GEOS_finish_r};
};

Exact exact_between(const ExactJudge::Posed& a, const ExactJudge::Posed& b) {
  const ExactShapes first({a.shape}, Placement(16, 16, a.transform));
  const ExactShapes second({b.shape}, Placement(16, 16, b.transform));
  const Exact found = first.test(second, b.at - a.at);
  EXPECT_EQ(second.hits(first, a.at - b.at), found.hit);
  EXPECT_TRUE(!found.hit || intersects(first.extent(a.at), second.extent(b.at)));
  return found;
}

/// With `on_grid` there are only straight edges between whole numbers, so that shapes often just touch.
ExactJudge::Posed random_posed_shape(oracle::Random& random, bool on_grid) {
  const auto number = [&](int low, int high) {
    return on_grid ? random.between(low, high) : random.between(low * 97, high * 97) / 97.0;
  };
  const auto point = [&](int low, int high) { return Vec2{number(low, high), number(low, high)}; };
  const Shape shapes[] = {{Shape::Kind::rect, {point(0, 6), point(7, 14)}},
                          {Shape::Kind::polygon, {{0, 0}, {16, 0}, {16, 4}, point(3, 4), {4, 16}, {0, 16}}},
                          {Shape::Kind::polygon,
                           {{-6, -6}, {22, -6}, {22, 22}, {-6, 22}},
                           0,
                           {{{-4, -4}, {-4, 20}, point(18, 20), {20, -4}}}},
                          {Shape::Kind::circle, {point(0, 16)}, number(1, 6)},
                          {Shape::Kind::capsule, {point(0, 7), point(8, 16)}, number(1, 4)}};
  ExactJudge::Posed posed{shapes[random.between(0, on_grid ? 2 : 4)],
                          {point(6, 10), random.one_in(2), random.one_in(2)},
                          point(-10, 10)};
  if (on_grid) return posed;
  const double scale = number(1, 4) / 2;
  posed.transform.scale = {scale, random.one_in(2) ? scale : -number(1, 4) / 2};
  posed.transform.rotation = random.one_in(3) ? 90 * random.between(0, 3) : number(0, 360);
  return posed;
}

}  // namespace

TEST(Exact, AgreesWithGeos) {
  const ExactJudge geos;
  oracle::Random random(13);
  for (const bool on_grid : {false, true}) {
    int hits = 0;
    int touches = 0;
    constexpr int rounds = 800;
    for (int round = 0; round < rounds; ++round) {
      const auto a = random_posed_shape(random, on_grid);
      const auto b = random_posed_shape(random, on_grid);
      const Exact wanted = geos.judge(a, b);
      const Exact found = exact_between(a, b);
      // GEOS's round outlines are polygons too, up to 0.0005 px inside the true ones.
      const double slack = a.shape.round() || b.shape.round() ? 1e-3 : 1e-9;
      ASSERT_NEAR(found.distance.value(), *wanted.distance, slack) << round;
      if (on_grid || wanted.hit || *wanted.distance > slack) {
        ASSERT_EQ(found.hit, wanted.hit) << round;
      }
      hits += found.hit ? 1 : 0;
      touches += !found.hit && found.distance == 0 ? 1 : 0;
    }
    EXPECT_THAT(hits, AllOf(testing::Gt(rounds / 5), testing::Lt(rounds * 4 / 5)));
    EXPECT_TRUE(!on_grid || touches > 10) << touches;
  }
}

TEST(Exact, CirclesThatOnlyTouchMiss) {
  const Shape circle{Shape::Kind::circle, {{0, 0}}, 2.5};
  const Transform turned{.rotation = 37};
  EXPECT_FALSE(exact_between({circle, turned}, {circle, {}, {3, 4}}).hit);
  EXPECT_EQ(exact_between({circle, turned}, {circle, {}, {3, 4}}).distance, 0);
  EXPECT_TRUE(exact_between({circle, turned}, {circle, {}, {3, 3.99999}}).hit);
}

TEST(Exact, EqualShapesHit) {
  const Shape circle{Shape::Kind::circle, {{0, 0}}, 2.5};
  const Transform turned{.rotation = 37};
  EXPECT_TRUE(exact_between({circle}, {circle}).hit);
  EXPECT_TRUE(exact_between({Shape::of({0, 0, 4, 4}), turned}, {Shape::of({0, 0, 4, 4}), turned}).hit);
}

TEST(Exact, CapsulesAreMeasuredFromTheirEnds) {
  const Shape capsule{Shape::Kind::capsule, {{0, 0}, {4, 0}}, 1};
  EXPECT_NEAR(exact_between({capsule}, {capsule, {}, {9, 0}}).distance.value(), 3, 1e-12);
}

}  // namespace hitlens::app
