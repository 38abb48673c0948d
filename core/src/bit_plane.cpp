#include "bit_plane.hpp"

#include <algorithm>
#include <bit>

namespace hitlens::detail {

BitPlane BitPlane::cropped(Rect area) const {
  BitPlane out(area.w, area.h);
  const Rect inside = intersection(area, rect());
  for (int s = 0; s < out.strips; ++s) {
    const Word keep = low_bits(area.w - s * 64);
    for (int y = inside.y; y < inside.y + inside.h; ++y)
      out.strip(s)[y - area.y] = window(area.x + s * 64, y) & keep;
  }
  return out;
}

std::int64_t BitPlane::count() const noexcept {
  std::int64_t total = 0;
  for (const Word word : words) total += std::popcount(word);
  return total;
}

Rect BitPlane::bounds() const noexcept {
  int left = w;
  int right = 0;
  int top = h;
  int bottom = 0;
  for (int s = 0; s < strips; ++s) {
    const Word* rows = strip(s);
    Word columns = 0;
    for (int y = 0; y < h; ++y) columns |= rows[y];
    if (columns == 0) continue;
    left = std::min(left, s * 64 + std::countr_zero(columns));
    right = s * 64 + 64 - std::countl_zero(columns);
    int first = 0;
    int last = h;
    while (rows[first] == 0) ++first;
    while (rows[last - 1] == 0) --last;
    top = std::min(top, first);
    bottom = std::max(bottom, last);
  }
  return left < right ? Rect{left, top, right - left, bottom - top} : Rect{};
}

void BitPlane::clean_edges() noexcept {
  for (int s = 0; s < strips; ++s) std::fill_n(strip(s) + h, pad_rows, 0);
  if (strips == 0) return;
  const Word keep = low_bits(w - (strips - 1) * 64);
  for (Word *row = strip(strips - 1), *end = row + h; row != end; ++row) *row &= keep;
}

void BitPlane::invert() noexcept {
  for (Word& word : words) word = ~word;
  clean_edges();
}

}  // namespace hitlens::detail
