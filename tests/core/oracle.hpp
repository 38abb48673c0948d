// Plain pixel grids and per-pixel loops: the slow, obvious answers that the library must match.
#pragma once

#include <cmath>
#include <hitlens/hitlens.hpp>
#include <ostream>
#include <random>
#include <vector>

namespace hitlens {

inline std::ostream& operator<<(std::ostream& out, Point p) {
  return out << '(' << p.x << ", " << p.y << ')';
}
inline std::ostream& operator<<(std::ostream& out, Rect r) {
  return out << r.w << 'x' << r.h << " at " << r.origin();
}

namespace oracle {

/// The same numbers with every standard library.
class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}
  /// From `low` to `high`, both included.
  int between(int low, int high) {
    return low + static_cast<int>(engine_() % static_cast<unsigned>(high - low + 1));
  }
  bool one_in(int n) { return between(1, n) == 1; }
  template <class List>
  auto from(const List& list) {
    return list[between(0, static_cast<int>(std::size(list)) - 1)];
  }

 private:
  std::mt19937 engine_;
};

struct Grid {
  int w = 0;
  int h = 0;
  std::vector<std::uint8_t> alpha;

  Grid(int width, int height) : w(width), h(height), alpha(static_cast<std::size_t>(width) * height) {}
  [[nodiscard]] bool at(Point p) const {
    return p.x >= 0 && p.y >= 0 && p.x < w && p.y < h && alpha[p.y * w + p.x] != 0;
  }
  void set(Point p, bool solid = true) {
    if (p.x >= 0 && p.y >= 0 && p.x < w && p.y < h) alpha[p.y * w + p.x] = solid ? 255 : 0;
  }
  [[nodiscard]] Mask mask() const { return Mask::from_alpha(alpha, w, h); }
  /// The solid pixels, row by row.
  [[nodiscard]] std::vector<Point> pixels() const {
    std::vector<Point> solid;
    for (int i = 0; i < w * h; ++i) {
      if (alpha[i] != 0) solid.push_back({i % w, i / w});
    }
    return solid;
  }
};

template <class Solid>
Grid grid_of(int w, int h, Solid solid) {
  Grid grid(w, h);
  for (int i = 0; i < w * h; ++i) grid.set({i % w, i / w}, solid(Point{i % w, i / w}));
  return grid;
}

/// Empty, full, noise, specks, stripes, or discs with holes and perhaps a noisy band.
inline Grid random_grid(Random& random, int w, int h) {
  switch (random.between(0, 11)) {
    case 0: return {w, h};
    case 1: return grid_of(w, h, [](Point) { return true; });
    case 2: return grid_of(w, h, [&](Point) { return random.one_in(2); });
    case 3: return grid_of(w, h, [&](Point) { return random.one_in(w * h / 4 + 1); });
    case 4:
      return grid_of(w, h, [period = random.between(2, 40)](Point p) { return (p.x + p.y) % period == 0; });
    default: break;
  }
  Grid grid(w, h);
  for (int disc = 0, discs = random.between(1, 6); disc < discs; ++disc) {
    const Point centre{random.between(0, w), random.between(0, h)};
    const int radius = random.between(1, std::max(w, h) / 2 + 1);
    const bool solid = disc == 0 || !random.one_in(3);
    for (int i = 0; i < w * h; ++i) {
      const Point d = Point{i % w, i / w} - centre;
      if (d.x * d.x + d.y * d.y < radius * radius) grid.set(centre + d, solid);
    }
  }
  const int noisy_row = random.between(0, h * 3);
  for (int x = 0; x < w; ++x) grid.set({x, noisy_row}, random.one_in(2));
  return grid;
}

/// Sides on both sides of every width at which the library changes its method.
inline Grid random_grid(Random& random) {
  constexpr int sides[] = {1, 2, 7, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129, 200, 300};
  const int last = random.between(0, 16);
  const int w = sides[random.one_in(2) ? last : random.between(0, last)];
  return random_grid(random, w, sides[random.one_in(2) ? last : random.between(0, last)]);
}

inline Grid small_grid(Random& random, int largest) {
  const int w = random.between(1, largest);
  return random_grid(random, w, random.between(1, largest));
}

/// An offset at which the boxes intersect or just fail to.
inline Point near_offset(Random& random, const Grid& a, const Grid& b) {
  return {random.between(-b.w - 1, a.w + 1), random.between(-b.h - 1, a.h + 1)};
}

/// The pixels that are solid in both, row by row, in a's frame.
inline std::vector<Point> shared_pixels(const Grid& a, const Grid& b, Point offset) {
  std::vector<Point> shared;
  for (int y = std::max(0, offset.y); y < std::min(a.h, b.h + offset.y); ++y) {
    for (int x = std::max(0, offset.x); x < std::min(a.w, b.w + offset.x); ++x) {
      if (a.at({x, y}) && b.at(Point{x, y} - offset)) shared.push_back({x, y});
    }
  }
  return shared;
}

inline std::vector<Point> pixels_of(const Mask& mask, Point origin = {}) {
  std::vector<Point> solid =
      grid_of(mask.width(), mask.height(), [&](Point p) { return mask.get(p); }).pixels();
  for (Point& p : solid) p = p + origin;
  return solid;
}

inline Rect bounds_of(const std::vector<Point>& pixels) {
  if (pixels.empty()) return {};
  const auto [left, right] = std::ranges::minmax(pixels, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(pixels, {}, &Point::y);
  return {left.x, top.y, right.x - left.x + 1, bottom.y - top.y + 1};
}

}  // namespace oracle
}  // namespace hitlens
