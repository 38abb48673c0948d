#include "collision/pair.hpp"

namespace hitlens::app {

Pair test_pair(const Body& a, const Body& b) {
  Pair pair{a.id, b.id};
  if (!can_collide(a, b)) return pair;
  if (intersects(a.box, b.box)) {
    pair.overlap_pixels = overlap_area(a, b);
    pair.verdict = pair.overlap_pixels > 0 ? Verdict::hit : Verdict::boxes_only;
  }
  pair.path_hits = a.move != b.move && sweep(a, b, a.move - b.move);
  return pair;
}

static bool both_have_groups(const Body& a, const Body& b) {
  return a.active && b.active && a.raster->exact && b.raster->exact;
}

std::optional<Exact> exact_of(const Body& a, const Body& b) {
  if (!both_have_groups(a, b)) return std::nullopt;
  return a.raster->exact->test(*b.raster->exact, b.position - a.position);
}

bool hit_exactly(const Body& a, const Body& b) {
  return both_have_groups(a, b) && a.raster->exact->hits(*b.raster->exact, b.position - a.position);
}

/// The best of the lower of the two alphas over an area.
static int highest_shared_alpha(const Body& a, const Body& b, Rect area) {
  int highest = 0;
  for (int y = area.y; y < area.y + area.h && highest < 255; ++y) {
    stop_if_cancelled();
    for (int x = area.x; x < area.x + area.w && highest < 255; ++x)
      highest = std::max(highest, std::min(a.alpha_at({x, y}), b.alpha_at({x, y})));
  }
  return highest;
}

static std::string touched_piece(const Body& a, const Body& b, const PairDetail& detail) {
  const Point on_a = detail.gap ? detail.gap->pixel_a : detail.first_pixel.value_or(Point{});
  const Point on_b = detail.gap ? detail.gap->pixel_b : on_a;
  // At most one of the two is a level, and a sprite has no pieces.
  return detail.gap || detail.first_pixel ? a.piece_at(on_a) + b.piece_at(on_b) : "";
}

PairDetail quick_detail_of(const Body& a, const Body& b) {
  if (!can_collide(a, b)) return {};
  return {test_pair(a, b), box_overlap(a.box, b.box), intersection(a.tight_box(), b.tight_box())};
}

PairDetail detail_of(const Body& a, const Body& b) {
  PairDetail detail = quick_detail_of(a, b);
  if (!can_collide(a, b)) return detail;
  if (detail.pair.verdict == Verdict::hit) {
    const PlacedMask shared = overlap_mask(a, b);
    detail.overlap_box = shared.mask.bounds().moved(shared.origin);
    detail.first_pixel = first_overlap(shared.mask, shared.mask, {}).value() + shared.origin;
    detail.separation = separation(a, b);
    // Under different thresholds, the best pixel may be one that is not solid now.
    detail.holds_to_alpha = highest_shared_alpha(
        a, b,
        a.raster->source.threshold == b.raster->source.threshold ? detail.overlap_box : detail.boxes->world);
  } else {
    detail.gap = gap(a, b);
  }
  if (detail.pair.path_hits) detail.sweep = sweep(a, b, a.move - b.move);
  detail.touched = touched_piece(a, b, detail);
  detail.exact = exact_of(a, b);
  return detail;
}

}  // namespace hitlens::app
