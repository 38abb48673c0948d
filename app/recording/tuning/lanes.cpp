#include "recording/tuning/lanes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hitlens::app {
namespace {

// What each thing costs in one lane. Letting a shallow graze pass, or a generous pickup, costs about 1.
constexpr double fault_cost = 60;
/// A hit from afar that is on time for the audit, since the art meets in the next tick. The audit mostly
/// allows two, but not in a game that draws before it moves.
constexpr double early_cost = 3;
/// Lanes that go deeper than this share of the deepest are head-on, and must hit.
constexpr double head_on_depth = 0.5;

double unit_share(double value) { return value < 0 ? 0 : value > 1 ? 1 : value; }

/// Makes it clockwise, and starts it at its top corner.
void place_ring(const Ring& ring, const ShapeTransform& transform, Ring& placed) {
  placed.clear();
  for (const Vec2 point : ring) placed.push_back(transform.point(point));
  if (signed_area(placed) < 0) std::ranges::reverse(placed);
  const auto top =
      std::ranges::min_element(placed, [](Vec2 p, Vec2 q) { return p.y < q.y || (p.y == q.y && p.x < q.x); });
  std::rotate(placed.begin(), top, placed.end());
}

}  // namespace

Lanes::Lanes(const Pass& pass)
    : to_lanes_{{pass.direction.x, -pass.direction.y}, {pass.direction.y, pass.direction.x}},
      from_a_(to_lanes_ * pass.a.to_placed),
      from_b_(ShapeTransform::scaling({-1, -1}) * to_lanes_ * pass.b.to_placed),
      speed_(std::max(pass.speed, 0.25)),
      slack_(pass.slack),
      role_(pass.role) {
  find_touches(pass);
  weigh(pass);
  hits_.resize(lanes_.size());
}

/// The contact map's two ends in each lane follow from those of each picture in each row.
void Lanes::find_touches(const Pass& pass) {
  const auto rows_spanned = [&](const std::vector<Vec2>& edge, double sign) {
    Stretch across;
    for (const Vec2 point : edge)
      across.take_in(sign * cross(pass.direction, point), sign * cross(pass.direction, point));
    return across;
  };
  const Stretch across_a = rows_spanned(*pass.a.edge, 1);
  const Stretch across_b = rows_spanned(*pass.b.edge, -1);
  constexpr double most_lanes = 192;
  spacing_ =
      std::max(1.0, (across_a.to - across_a.from + across_b.to - across_b.from + 2 * slack_) / most_lanes);
  const auto rows_of = [&](const std::vector<Vec2>& edge, double sign, Stretch across) {
    const auto row_at = [&](double y) {
      return static_cast<std::size_t>(std::max(0.0, (y - across.from) / spacing_ + 0.5));
    };
    std::vector<Stretch> rows(row_at(across.to) + 1);
    for (const Vec2 point : edge) {
      const double along = sign * dot(pass.direction, point);
      rows[std::min(row_at(sign * cross(pass.direction, point)), rows.size() - 1)].take_in(along, along);
    }
    return rows;
  };
  const std::vector<Stretch> a = rows_of(*pass.a.edge, 1, across_a);
  const std::vector<Stretch> b = rows_of(*pass.b.edge, -1, across_b);
  // Between the centres of two pixels that are the slack apart lies one pixel more. Half of that is kept
  // back, since the game tests fractional positions and draws at whole ones.
  const double reach = slack_ + 0.5;
  const auto beside = static_cast<std::size_t>(reach / spacing_);
  const std::size_t padding = beside + 1;
  first_lane_ = across_a.from + across_b.from - static_cast<double>(padding) * spacing_;
  lanes_.resize(a.size() + b.size() - 1 + 2 * padding);
  for (std::size_t i = 0; i < a.size(); ++i) {
    Lane* lane = &lanes_[padding + i];
    const Stretch row = a[i];
    if (row.empty()) continue;
    for (const Stretch& other : b) (lane++)->touch.take_in(row.from + other.from, row.to + other.to);
  }
  for (std::size_t i = padding; i + padding < lanes_.size(); ++i) {
    if (lanes_[i].touch.empty()) continue;
    for (std::size_t j = i - beside; j <= i + beside; ++j) {
      const double aside = (static_cast<double>(j) - static_cast<double>(i)) * spacing_;
      const double ahead = std::sqrt(std::max(0.0, reach * reach - aside * aside));
      lanes_[j].near.take_in(lanes_[i].touch.from - ahead, lanes_[i].touch.to + ahead);
    }
  }
}

void Lanes::weigh(const Pass& pass) {
  // The way out is to the nearest lane that is free, or along the lane.
  double run = 0;
  for (Lane& lane : lanes_) lane.depth = run = lane.touch.empty() ? 0 : run + spacing_;
  run = 0;
  double touching = 0;
  for (std::size_t i = lanes_.size(); i-- > 0;) {
    Lane& lane = lanes_[i];
    run = lane.touch.empty() ? 0 : run + spacing_;
    if (lane.touch.empty()) continue;
    lane.depth = std::min({lane.depth, run, (lane.touch.to - lane.touch.from) / 2 + 1});
    deepest_ = std::max(deepest_, lane.depth);
    ++touching;
  }
  const double recorded = pass.recorded ? to_lanes_.point(*pass.recorded).y : 0;
  for (std::size_t i = 0; i < lanes_.size(); ++i) {
    const double aside = std::abs(first_lane_ + static_cast<double>(i) * spacing_ - recorded) / spacing_;
    // The next encounter will be near this one, but not on it: within a quarter of the width, mostly.
    const double likelihood = pass.recorded ? 0.6 + 1.6 * unit_share(1 - 4 * aside / touching) : 1;
    lanes_[i].weight = likelihood / touching + (aside <= 1.5 ? pass.stress / 3 : 0);
  }
}

void Lanes::add_edge(Vec2 from, Vec2 to) {
  if (from.y > to.y) std::swap(from, to);
  constexpr double inside = 1e-6;  // So that rounding loses no lane between two edges.
  const auto count = static_cast<double>(lanes_.size());
  const double first = std::clamp(std::ceil((from.y - first_lane_) / spacing_ - inside), 0.0, count);
  const double end = std::clamp(std::floor((to.y - first_lane_) / spacing_ + inside) + 1, 0.0, count);
  if (first >= end || to.y - from.y < inside) return;
  const double slope = (to.x - from.x) / (to.y - from.y);
  double x = from.x + (first_lane_ + first * spacing_ - from.y) * slope;
  Stretch* const last = hits_.data() + static_cast<std::size_t>(end);
  for (Stretch* hit = hits_.data() + static_cast<std::size_t>(first); hit != last; ++hit) {
    hit->take_in(x, x);
    x += slope * spacing_;
  }
}

double Lanes::add_hits(const Ring& a, const Ring& b) {
  place_ring(a, from_a_, ring_a_);
  place_ring(b, from_b_, ring_b_);
  const std::size_t count_a = ring_a_.size();
  const std::size_t count_b = ring_b_.size();
  // The edges of the sum are those of both outlines, in the order of their directions.
  Vec2 at = ring_a_[0] + ring_b_[0];
  Stretch across{at.y, at.y};
  for (std::size_t i = 0, j = 0; i < count_a || j < count_b;) {
    const Vec2 edge_a = ring_a_[(i + 1) % count_a] - ring_a_[i % count_a];
    const Vec2 edge_b = ring_b_[(j + 1) % count_b] - ring_b_[j % count_b];
    const bool along_a = j == count_b || (i < count_a && cross(edge_a, edge_b) >= 0);
    ++(along_a ? i : j);
    const Vec2 from = std::exchange(at, at + (along_a ? edge_a : edge_b));
    add_edge(from, at);
    across.take_in(at.y, at.y);
  }
  const double last_lane = first_lane_ + static_cast<double>(lanes_.size() - 1) * spacing_;
  return std::max(0.0, first_lane_ - across.from) + std::max(0.0, across.to - last_lane);
}

PassScore Lanes::score_of(const Lane& lane, Stretch hit) const {
  // The first test inside the shapes comes anywhere within one step of their edge, or else steps over them.
  // Shapes that only touch do not hit, so together they must be a pixel longer than a step.
  const double window = hit.empty() ? 0 : speed_ * unit_share((hit.to - hit.from) / (speed_ + 1));
  const double chance = window / speed_;
  const auto share_before = [&](double place) { return unit_share((place - hit.from) / window); };
  double apart = 0;  // The chances of a hit with a gap over the slack, and of one that is not on time either.
  double unfair = 0;
  if (window > 0 && lane.near.from > lane.near.to) {
    apart = unfair = chance;
  } else if (window > 0) {
    const double after = 1 - share_before(lane.near.to);
    const double on_time = lane.touch.from - speed_;
    apart = chance * (share_before(lane.near.from) + after);
    unfair = chance * (share_before(on_time < lane.near.from ? on_time : lane.near.from) + after);
  }
  const double late =
      window > 0 && lane.depth > 0 && hit.from > lane.touch.from ? hit.from - lane.touch.from : 0;
  if (role_ == Role::rewards) {
    // A player may turn back at any depth, so a late hit is a miss too.
    const double missed = lane.depth > slack_ ? 1 - chance : 0;
    const double turned_back = lane.depth > slack_ ? chance * unit_share((late - slack_) / deepest_) : 0;
    return {fault_cost * (missed + turned_back) + apart + (lane.depth > 0 ? 1 - chance : 0), missed};
  }
  const double depth = lane.depth / deepest_;
  const double head_on = unit_share((depth - head_on_depth) / (1 - head_on_depth));
  const double stepped_over =
      window > 0 ? (1 - chance) * head_on : 0;  // A tunnel is a warning in this role too.
  const double miss_cost = lane.depth > 0 ? 0.25 + 3 * depth + 2 * fault_cost * head_on : 0;
  return {fault_cost * unfair + early_cost * apart + (1 - chance) * miss_cost + chance * late / deepest_,
          unfair + stepped_over};
}

PassScore Lanes::score(const Outlines& a, const Outlines& b) {
  std::ranges::fill(hits_, Stretch{});
  double beside = 0;
  for (const Ring& one : a) {
    for (const Ring& other : b) beside = std::max(beside, add_hits(one, other));
  }
  const double from_afar = beside / spacing_ / static_cast<double>(lanes_.size());
  PassScore total =
      role_ == Role::rewards ? PassScore{from_afar, 0} : PassScore{fault_cost * from_afar, from_afar};
  double meeting = from_afar;  // The weight of the passes in which the art touches, or the shapes hit.
  const Stretch* hit = hits_.data();
  for (const Lane& lane : lanes_) {
    if (lane.depth > 0 || !hit->empty()) meeting += lane.weight;
    const PassScore one = score_of(lane, *hit++);
    total.cost += lane.weight * one.cost;
    total.faults += lane.weight * one.faults;
  }
  if (role_ != Role::rewards && meeting > 1) total.faults /= meeting;
  return total;
}

}  // namespace hitlens::app
