#include "art/hitboxes/export/phaser_origin.hpp"

#include <algorithm>
#include <limits>
#include <numbers>

namespace hitlens::app {
namespace {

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

}  // namespace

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

}  // namespace hitlens::app
