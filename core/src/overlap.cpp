#include <bit>
#include <hitlens/overlap.hpp>

#include "kernels.hpp"

namespace hitlens {
namespace {

using detail::BitPlane;
using detail::bits_of;
using detail::data_of;
using detail::Word;

/// Calls `visit(word, x, y)` for each word of the boxes' intersection, row by row, until it returns true.
/// Bit i of the word says that pixel (x + i, y) of a's frame is solid in both.
template <class Visit>
void scan_rows(const BitPlane& a, const BitPlane& b, Point offset, Visit visit) {
  const Rect area = intersection(a.rect(), b.rect().moved(offset));
  for (int y = area.y; y < area.y + area.h; ++y) {
    for (int x = area.x; x < area.x + area.w; x += 64) {
      if (visit(a.window(x, y) & b.window(x - offset.x, y - offset.y), x, y)) return;
    }
  }
}

}  // namespace

bool overlaps(const Mask& a, const Mask& b, Point offset) noexcept {
  return detail::kernels().overlaps[detail::class_of(data_of(a), data_of(b))](data_of(a), data_of(b), offset);
}

std::int64_t overlap_area(const Mask& a, const Mask& b, Point offset) noexcept {
  return detail::kernels().area[detail::class_of(data_of(a), data_of(b))](data_of(a), data_of(b), offset);
}

bool overlaps(const Mask& mask, Rect area) noexcept {
  area = intersection(area, data_of(mask).octagon.rect());
  for (int s = area.x >> 6; s * 64 < area.x + area.w; ++s) {
    Word columns = 0;
    for (int y = area.y; y < area.y + area.h; ++y) columns |= bits_of(mask).strip(s)[y];
    if ((columns & detail::low_bits(area.x + area.w - s * 64) & ~detail::low_bits(area.x - s * 64)) != 0)
      return true;
  }
  return false;
}

std::optional<Point> first_overlap(const Mask& a, const Mask& b, Point offset) noexcept {
  std::optional<Point> first;
  if (!overlaps(a, b, offset)) return first;
  scan_rows(bits_of(a), bits_of(b), offset, [&](Word both, int x, int y) {
    if (both != 0) first = Point{x + std::countr_zero(both), y};
    return both != 0;
  });
  return first;
}

PlacedMask overlap_mask(const Mask& a, const Mask& b, Point offset) {
  const Rect area = intersection(bits_of(a).rect(), bits_of(b).rect().moved(offset));
  BitPlane plane(area.w, area.h);
  scan_rows(bits_of(a), bits_of(b), offset, [&](Word both, int x, int y) {
    plane.strip((x - area.x) / 64)[y - area.y] = both;
    return false;
  });
  return {detail::MaskAccess::adopt(std::move(plane)), area.origin()};
}

}  // namespace hitlens
