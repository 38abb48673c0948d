// Three ways to the same placed mask. Sampling is the definition, and the other two are quicker where they
// apply.
#include <cmath>
#include <hitlens/transform.hpp>

#include "kernels.hpp"
#include "mask_data.hpp"
#include "outline_fill.hpp"
#include "work_meter.hpp"

namespace hitlens {
namespace {

using detail::BitPlane;
using detail::Word;

BitPlane sampled(const BitPlane& source, const Placement& placement) {
  const Rect box = placement.box();
  BitPlane plane(box.w, box.h);
  detail::WorkMeter meter;
  for (int s = 0; s < plane.strips; ++s) {
    for (int y = 0; y < box.h; ++y) {
      Word word = 0;
      for (int x = s * 64; x < std::min(box.w, s * 64 + 64); ++x) {
        const auto pixel = placement.frame_pixel(box.origin() + Point{x, y});
        word |= Word{pixel && source.get(*pixel)} << (x & 63);
      }
      plane.strip(s)[y] = word;
      meter.add(std::min(box.w, 64));
    }
  }
  return plane;
}

/// Swaps neighbouring bits, then pairs, and so on up to halves.
Word mirrored_word(Word word) {
  Word lower_parts = ~Word{0};
  for (int width = 32; width > 0; width /= 2) {
    lower_parts ^= lower_parts << width;
    word = ((word >> width) & lower_parts) | ((word & lower_parts) << width);
  }
  return word;
}

/// For a transform that only mirrors and moves. Placed pixel `at` of the box shows the frame's pixel `shown`,
/// and `way` says in which direction the frame runs from there along each axis.
BitPlane mirrored(const BitPlane& source, Rect box, Point at, Point shown, Point way) {
  BitPlane plane(box.w, box.h);
  for (int s = 0; s < plane.strips; ++s) {
    Word* const rows = plane.strip(s);
    const int first = shown.x + way.x * (s * 64 - at.x);
    for (int y = 0; y < box.h; ++y) {
      const int row = shown.y + way.y * (y - at.y);
      if (row >= 0 && row < source.h) rows[y] = source.window(way.x > 0 ? first : first - 63, row);
    }
    if (way.x < 0) std::transform(rows, rows + box.h, rows, mirrored_word);
  }
  return plane;
}

/// Whether each placed pixel is one of the frame's, in rows that stay rows. With the pivot on a whole or a
/// half pixel, Placement's arithmetic is then exact, so the next placed pixel always shows the frame's next.
bool only_mirrors(const Transform& transform) {
  const auto is_whole = [](double value) {
    return value == static_cast<double>(static_cast<std::int64_t>(value));
  };
  return std::abs(transform.scale.x) == 1 && std::abs(transform.scale.y) == 1 &&
         (transform.rotation == 0 || std::abs(transform.rotation) == 180) &&
         is_whole(2 * transform.pivot.x) && is_whole(2 * transform.pivot.y);
}

BitPlane placed_bits(const BitPlane& source, const Transform& transform, const Placement& placement) {
  const Rect box = placement.box();
  if (source.rect().empty() || box.empty()) return {box.w, box.h};
  if (only_mirrors(transform)) {
    // A half-pixel pivot leaves the first or the last row and column of the box empty, but never both.
    for (const Point at : {Point{0, 0}, {1, 0}, {0, 1}, {1, 1}}) {
      const auto shown = placement.frame_pixel(box.origin() + at);
      if (!shown) continue;
      const Vec2 start = placement.to_frame({0, 0});
      const Vec2 next = placement.to_frame({1, 1});
      return mirrored(source, box, at, *shown, {next.x > start.x ? 1 : -1, next.y > start.y ? 1 : -1});
    }
  }
  // A side costs about as much as a sample, so the outline loses only on noise and on much shrunken art. It
  // is not worth measuring for a box so large that even a checkerboard's would be near enough.
  const std::int64_t samples = std::int64_t{box.w} * box.h;
  const bool by_outline =
      samples >= std::int64_t{source.w} * source.h || samples >= detail::outline_length(source);
  return by_outline ? detail::fill_outline(source, placement) : sampled(source, placement);
}

}  // namespace

PlacedMask place(const Mask& mask, const Transform& transform) {
  const Placement placement(mask.width(), mask.height(), transform);
  const Rect box = placement.box();
  const bool only_moved =
      !transform.flip_x && !transform.flip_y && transform.scale == Vec2{1, 1} && transform.rotation == 0;
  if (only_moved && box.w == mask.width() && box.h == mask.height()) return {mask, box.origin()};
  BitPlane bits = placed_bits(detail::bits_of(mask), transform, placement);
  // A sprite that turns is placed again after a few queries, and a small one's summaries take a quarter of
  // the time. A large one's are made at once, since room for them would take much memory.
  constexpr int largest_small_side = 128;
  if (std::max(box.w, box.h) > largest_small_side)
    return {detail::MaskAccess::adopt(std::move(bits)), box.origin()};
  const std::int64_t count = detail::kernels().count(bits);
  return {detail::MaskAccess::adopt_lazily(std::move(bits), count), box.origin()};
}

}  // namespace hitlens
