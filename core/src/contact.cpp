#include <cmath>
#include <hitlens/contact.hpp>
#include <hitlens/contact_runs.hpp>
#include <hitlens/overlap.hpp>

#include "contact_plane.hpp"
#include "contact_sieve.hpp"
#include "mask_data.hpp"
#include "way_out.hpp"

namespace hitlens {

/// What the copies of a ContactMap share. Pixel p of `hits` stands for the offset `region.origin() + p`.
struct detail::ContactData {
  Rect region;
  BitPlane hits;
};

namespace {

using detail::better;
using detail::BitPlane;
using detail::bits_of;
using detail::squared_length;

/// The shortest move m for which pixel `from - m` is clear. Everything outside the plane is.
Point shortest_way_out(const BitPlane& hits, Point from) {
  // Start with the ways out through the top and the bottom, which always exist.
  Point best{0, from.y + 1};
  const auto consider = [&](int x, int y) {
    const Point move = from - Point{x, y};
    if (better(move, best)) best = move;
  };
  consider(from.x, hits.h);
  // Search the rows outwards. In each, only the nearest clear pixel on either side can be the best. A row as
  // far away as the best move is long can still win a tie.
  for (int distance = 0; squared_length({0, distance}) <= squared_length(best); ++distance) {
    for (const int y : {from.y - distance, from.y + distance}) {
      if (y < 0 || y >= hits.h) continue;
      consider(hits.find_right(y, from.x, hits.w, false), y);
      consider(hits.find_left(y, from.x, 0, false), y);
    }
  }
  return best;
}

/// What shortest_way_out() gives on the window's contact plane, without finding that plane: every offset
/// nearer than the answer is proved a hit, but only a few are proved misses. Offsets within `searched` of
/// `offset` must be known to hit.
Point sifted_way_out(const BitPlane& a, const BitPlane& b, Point offset, Rect window, int searched) {
  // Start with the best way out of the window, which is straight through one of its sides.
  const Point from = offset - window.origin();
  Point best = std::min(
      {Point{0, from.y + 1}, Point{0, from.y - window.h}, Point{from.x + 1, 0}, Point{from.x - window.w, 0}},
      better);
  const auto nearest = [&](Rect tile) {
    return squared_length(offset - Point{std::clamp(offset.x, tile.x, tile.x + tile.w - 1),
                                         std::clamp(offset.y, tile.y, tile.y + tile.h - 1)});
  };
  const auto farthest = [&](Rect tile) {
    return squared_length({std::max(offset.x - tile.x, tile.x + tile.w - 1 - offset.x),
                           std::max(offset.y - tile.y, tile.y + tile.h - 1 - offset.y)});
  };
  std::vector<Rect> tiles = detail::ContactSieve::tiles_of(window);
  std::ranges::sort(tiles, {}, nearest);
  detail::ContactSieve sieve(a, b, window);
  for (const Rect tile : tiles) {
    if (nearest(tile) > squared_length(best)) break;
    if (farthest(tile) <= squared_length({searched, 0})) continue;
    sieve.start(tile);
    sieve.close_beyond(offset, squared_length(best));
    // A miss is costly to prove, but it closes all that lies further away. The offsets come in a scattered
    // order, so that is about half of the misses each time.
    while (const std::optional<Point> open = sieve.any_open()) {
      if (better(offset - *open, best) && !sieve.settle(*open)) {
        best = offset - *open;
        sieve.close_beyond(offset, squared_length(best));
      }
      sieve.close(*open);
    }
  }
  return best;
}

Vec2 unit_vector(std::int64_t x, std::int64_t y) {
  const double length = std::sqrt(static_cast<double>(x * x + y * y));
  return {static_cast<double>(x) / length, static_cast<double>(y) / length};
}

}  // namespace

// Looks in ever larger windows of the contact map. shortest_way_out() takes everything outside a window to be
// clear, which may be false, but only at more than `radius` from the offset. So a move no longer than
// `radius` is really clear, and is the shortest. The answer is also right once the window holds the whole
// region.
Point separation(const Mask& a, const Mask& b, Point offset) {
  if (!overlaps(a, b, offset)) return {};
  if (const std::optional<Point> move = detail::way_out_of_compact(a, b, offset)) return *move;
  const Rect region = detail::contact_region(bits_of(a), bits_of(b));
  constexpr int first_radius = 31;  // The largest whose window fits in one strip.
  constexpr int growth = 3;         // More means fewer windows, but a last one that overshoots further.
  // The sieve takes some tens of stamps for a tile, and as much again in searching and setting up.
  constexpr int most_stamps = 192;
  for (int searched = 0, radius = first_radius;; searched = radius, radius *= growth) {
    const Rect window =
        intersection(region, {offset.x - radius, offset.y - radius, 2 * radius + 1, 2 * radius + 1});
    const auto hits = detail::contact_plane_unless_grainy(bits_of(a), bits_of(b), window, most_stamps);
    const Point move = hits ? shortest_way_out(*hits, offset - window.origin())
                            : sifted_way_out(bits_of(a), bits_of(b), offset, window, searched);
    if (window == region || squared_length(move) <= squared_length({radius, 0})) return move;
  }
}

std::optional<Vec2> contact_normal(const Mask& a, const Mask& b, Point offset) {
  // No masks touch from further away, and within this range a step cannot overflow the offset.
  if (!Rect{-Mask::max_side, -Mask::max_side, 2 * Mask::max_side + 1, 2 * Mask::max_side + 1}.contains(
          offset))
    return std::nullopt;
  // Moving a by `step` changes the offset by `-step`, so this is positive when that move lessens the overlap.
  const auto slope = [&](Point step) {
    return overlap_area(a, b, offset + step) - overlap_area(a, b, offset - step);
  };
  const std::int64_t x = slope({1, 0});
  const std::int64_t y = slope({0, 1});
  if (x != 0 || y != 0) return unit_vector(x, y);
  const Point out = separation(a, b, offset);
  return out == Point{} ? std::nullopt : std::optional(unit_vector(out.x, out.y));
}

void detail::for_each_contact_run(const Mask& a, const Mask& b, Rect window,
                                  const std::function<void(int y, int start, int end)>& visit) {
  const BitPlane hits = contact_plane(bits_of(a), bits_of(b), window);
  for (int y = 0; y < hits.h; ++y) {
    hits.for_each_run(y, 0, hits.w, [&](int start, int end) {
      visit(y, start, end);
      return true;
    });
  }
}

ContactMap::ContactMap(const Mask& a, const Mask& b) {
  const Rect region = detail::contact_region(bits_of(a), bits_of(b));
  data_ = std::make_shared<detail::ContactData>(
      detail::ContactData{region, detail::contact_plane(bits_of(a), bits_of(b), region)});
}

// `data_` is null in a map that was moved from, which then has no hits.
Rect ContactMap::region() const noexcept { return data_ ? data_->region : Rect{}; }

bool ContactMap::hits(Point offset) const noexcept {
  return region().contains(offset) && data_->hits.get(offset - region().origin());
}

std::int64_t ContactMap::count() const noexcept { return data_ ? data_->hits.count() : 0; }

Point ContactMap::separation(Point offset) const noexcept {
  return hits(offset) ? shortest_way_out(data_->hits, offset - region().origin()) : Point{};
}

}  // namespace hitlens
