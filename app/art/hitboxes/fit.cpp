#include "art/hitboxes/fit.hpp"

#include <bit>
#include <tuple>

#include "art/hitboxes/polygons.hpp"
#include "base/rects.hpp"

namespace hitlens::app {
namespace {

/// Tells in constant time what covering a rectangle gains: its solid pixels less its empty ones. Missed plus
/// added pixels are the mask's count less the gain, so the shape that gains most is the least wrong.
class Gains {
 public:
  explicit Gains(const Mask& mask)
      : size_{mask.width(), mask.height()}, sums_(static_cast<std::size_t>(size_.x + 1) * (size_.y + 1)) {
    for (int y = 0; y < size_.y; ++y) {
      for (int x = 0, row = 0; x < size_.x; ++x)
        sums_[index(x + 1, y + 1)] = sums_[index(x + 1, y)] + (row += mask.get({x, y}) ? 1 : 0);
    }
  }
  [[nodiscard]] std::int64_t solid_in(Rect r) const {
    r = intersection(r, {0, 0, size_.x, size_.y});
    return std::int64_t{sums_[index(r.x + r.w, r.y + r.h)]} - sums_[index(r.x, r.y + r.h)] -
           sums_[index(r.x + r.w, r.y)] + sums_[index(r.x, r.y)];
  }
  [[nodiscard]] std::int64_t of(Rect r) const { return 2 * solid_in(r) - area_of(r); }

 private:
  [[nodiscard]] std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y) * (size_.x + 1) + x;
  }
  Point size_;
  std::vector<int> sums_;  ///< For each pixel corner, the solid pixels above and to the left of it.
};

/// The best rectangle with the rows of `band`, or with its columns when `across` is false.
Rect best_within(const Gains& gains, Rect band, bool across) {
  const auto part = [&](int from, int to) {
    return across ? Rect{band.x + from, band.y, to - from, band.h}
                  : Rect{band.x, band.y + from, band.w, to - from};
  };
  Rect best = band;
  std::int64_t best_gain = gains.of(band);
  std::int64_t gain = 0;
  // Kadane's algorithm: a run whose gain is negative can only harm what follows, so the next starts afresh.
  for (int start = 0, end = 1; end <= (across ? band.w : band.h); ++end) {
    gain += gains.of(part(end - 1, end));
    if (gain > best_gain) std::tie(best, best_gain) = std::pair(part(start, end), gain);
    if (gain < 0) std::tie(start, gain) = std::pair(end, 0);
  }
  return best;
}

/// Exact up to 64 rows. A taller mask tries 64 heights for the top and the bottom, and then refines.
Rect best_box(const Mask& mask) {
  const Gains gains(mask);
  const Rect tight = mask.bounds();
  const int step = (tight.h + 63) / 64;
  Rect best = tight;
  const auto consider = [&](Rect r) { best = gains.of(r) > gains.of(best) ? r : best; };
  for (int top = 0; top < tight.h; top += step) {
    for (int bottom = tight.h; bottom > top; bottom -= step)
      consider(best_within(gains, {tight.x, tight.y + top, tight.w, bottom - top}, true));
  }
  // The best rows for these columns, then the best columns for those rows. Neither step can lose, and the
  // box starts close to its place, so a few rounds are enough.
  for (int round = 0; round < 4; ++round) {
    consider(best_within(gains, {best.x, tight.y, best.w, tight.h}, false));
    consider(best_within(gains, {tight.x, best.y, tight.w, best.h}, true));
  }
  return best;
}

/// The gain of a circle or a capsule. It is convex, so it covers one run of each row: from the leftmost to
/// the rightmost place where the row meets its two end circles and its two straight sides.
std::int64_t round_gain(const Gains& gains, const Shape& shape) {
  const Vec2 a = shape.points.front();
  const Vec2 b = shape.points.back();
  const Vec2 along = b - a;
  const Vec2 side = a == b ? Vec2{} : Vec2{-along.y, along.x} * (shape.radius / length(along));
  std::int64_t gain = 0;
  for (int row = pixel_at({0, std::min(a.y, b.y) - shape.radius}).y; row < std::max(a.y, b.y) + shape.radius;
       ++row) {
    const double y = row + 0.5;
    double left = shape_limit;
    double right = -shape_limit;
    const auto include = [&](double x, double half) {
      std::tie(left, right) = std::pair(std::min(left, x - half), std::max(right, x + half));
    };
    for (const Vec2 end : {a, b}) {
      if (std::abs(y - end.y) <= shape.radius)
        include(end.x, std::sqrt(shape.radius * shape.radius - (y - end.y) * (y - end.y)));
    }
    for (const Vec2 start : {a + side, a - side}) {
      // Both ends of a level side have exactly the same y here, so it crosses no row.
      if ((start.y > y) != (start.y + along.y > y)) include(start.x + (y - start.y) * along.x / along.y, 0);
    }
    const int first = static_cast<int>(std::ceil(left - 0.5));
    gain += gains.of({first, row, static_cast<int>(std::floor(right - 0.5)) + 1 - first, 1});
  }
  return gain;
}

/// Moves each number of a round shape while that helps, in ever smaller steps.
Shape refined(const Gains& gains, Shape shape) {
  std::vector<double*> numbers{&shape.radius};
  for (Vec2& point : shape.points) numbers.insert(numbers.end(), {&point.x, &point.y});
  // Quarter pixels are exact in a double, so undoing a step restores the number, and they read well in a
  // file.
  for (double* number : numbers) *number = std::round(*number * 4) / 4;
  std::int64_t best = round_gain(gains, shape);
  // The first step is a quarter to a half of the radius. Only a strict gain keeps a step, so the search ends.
  for (unsigned quarters = std::bit_ceil(static_cast<unsigned>(shape.radius) + 1); quarters > 0;) {
    const std::int64_t before = best;
    for (double* number : numbers) {
      for (const double step : {quarters / 4.0, quarters / -4.0}) {
        *number += step;
        const std::int64_t gain = shape.radius >= 0.5 ? round_gain(gains, shape) : best;
        if (gain <= best) *number -= step;
        best = std::max(best, gain);
      }
    }
    if (best == before) quarters /= 2;
  }
  return shape;
}

/// Starts from the mask's area and its long axis.
Shape round_fit(const Mask& mask, bool capsule) {
  const Vec2 centre = centroid(mask).value();
  const auto area = static_cast<double>(mask.count());
  // The circle with the same area. It is only a start, so a rough pi will do.
  if (!capsule) return refined(Gains(mask), {Shape::Kind::circle, {centre}, std::sqrt(area / 3.14)});
  double xx = 0;
  double xy = 0;
  double yy = 0;
  for (int i = 0; i < mask.width() * mask.height(); ++i) {
    const Point pixel{i % mask.width(), i / mask.width()};
    const Vec2 d = mask.get(pixel) ? centre_of(pixel) - centre : Vec2{};
    std::tie(xx, xy, yy) = std::tuple(xx + d.x * d.x / area, xy + d.x * d.y / area, yy + d.y * d.y / area);
  }
  // xx, xy and yy are the pixels' covariance. (xx + yy +- spread) / 2 are the variances along and across the
  // long axis. A half-width squared is 3 variances for a rectangle and 4 for an ellipse. A capsule lies
  // between: 3.2 across and 3.4 along, which are the 1.6 and the 1.7.
  const double spread = std::hypot(xx - yy, 2 * xy);
  const double angle = std::atan2(2 * xy, xx - yy) / 2;
  const double radius = std::max(0.5, std::sqrt(std::max(0.0, 1.6 * (xx + yy - spread))));
  const Vec2 half =
      Vec2{std::cos(angle), std::sin(angle)} * std::max(0.0, std::sqrt(1.7 * (xx + yy + spread)) - radius);
  return refined(Gains(mask), {Shape::Kind::capsule, {centre - half, centre + half}, radius});
}

/// Searches for the least tolerance, up to `widest`, that leaves at most `most` vertices. When none does, it
/// gives the fewest vertices that it saw.
Shapes within_budget(const Shapes& exact, std::size_t most, double widest) {
  if (vertex_count(exact) <= most) return exact;
  // The search simplifies eleven times, and among many rings each of those has to start over many times,
  // because a wide tolerance nearly always puts some speck on the wrong side of an edge. Drawn sprites have
  // fewer rings than this, and grainy art has hundreds.
  constexpr std::size_t most_rings_searched = 64;
  std::size_t rings = 0;
  for (const Shape& polygon : exact) rings += 1 + polygon.holes.size();
  if (rings > most_rings_searched) return thinned(exact, most);

  Shapes best = simplified(exact, widest);
  double low = 0.2;  // At this tolerance simplified() changes nothing.
  // Each round halves the ratio's logarithm, so ten of them find the tolerance to about one percent.
  for (int round = 0; round < 10; ++round) {
    const double middle = std::sqrt(low * widest);
    Shapes tried = simplified(exact, middle);
    const bool fits = vertex_count(tried) <= most;
    (fits ? widest : low) = middle;
    if (fits || vertex_count(tried) < vertex_count(best)) best = std::move(tried);
  }
  return best;
}

}  // namespace

const std::vector<std::string>& fit_names() {
  static const std::vector<std::string> names{"polygons", "hull", "tight-box", "box", "circle", "capsule"};
  return names;
}

Shapes fit_shapes(const Mask& mask, const FitOptions& options) {
  if (mask.count() == 0) return {};
  switch (options.kind) {
    case FitKind::hull: return {convex_hull(trace(mask))};
    case FitKind::tight_box: return {Shape::of(mask.bounds())};
    case FitKind::box: return {Shape::of(best_box(mask))};
    case FitKind::circle: return {round_fit(mask, false)};
    case FitKind::capsule: return {round_fit(mask, true)};
    case FitKind::polygons: break;
  }
  if (options.most_vertices > 0)
    return within_budget(trace(mask), options.most_vertices, std::max(mask.width(), mask.height()));
  return simplified(trace(mask), options.tolerance);
}

Point between_frames(const Frame& from, const Frame& to) {
  return rounded(to.pivot.value_or(Vec2{}) - from.pivot.value_or(Vec2{}));
}

PlacedMask combined_mask(const Asset& asset, const std::vector<int>& frames, int threshold, Combine combine) {
  const auto place_of = [&](int frame) {
    return between_frames(asset.frames[frame], asset.frames[frames[0]]);
  };
  Rect box;
  for (const int frame : frames) box = united(box, asset.frames[frame].image->rect().moved(place_of(frame)));
  Mask all(box.w, box.h, combine == Combine::intersection_of);
  for (const int frame : frames) {
    Mask one(box.w, box.h);
    one.draw(asset.frames[frame].image->mask(threshold), place_of(frame) - box.origin());
    // An intersection starts full, and loses whatever each frame lacks.
    if (combine == Combine::intersection_of) one.invert();
    combine == Combine::intersection_of ? all.erase(one, {}) : all.draw(one, {});
  }
  return {all, box.origin()};
}

}  // namespace hitlens::app
