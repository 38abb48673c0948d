#include "mask_data.hpp"

#include <cstring>

namespace hitlens::detail {
namespace {

template <class Row>
void copy_rows(MaskData& mask, Rect area) {
  std::uint8_t* rows = mask.padded[0].bytes + PaddedRows::start(sizeof(Row) * 8);
  for (int y = area.y; y < area.y + area.h; ++y) {
    const auto row = static_cast<Row>(mask.bits.strip(0)[y]);
    std::memcpy(rows + y * sizeof row, &row, sizeof row);
  }
}

}  // namespace

void Octagon::add_row(int y, int first, int last) noexcept {
  const int lows[axes] = {first, y, first + y, first - y};
  const int highs[axes] = {last, y, last + y, last - y};
  for (int axis = 0; axis < axes; ++axis) {
    low[axis] = std::min(low[axis], lows[axis]);
    high[axis] = std::max(high[axis], highs[axis]);
  }
}

MaskData::MaskData(BitPlane plane) : bits(std::move(plane)), count(bits.count()) {
  const int side = std::max(bits.w, bits.h);
  size_class = side <= 16 ? up_to_16 : side <= 32 ? up_to_32 : side <= 64 ? up_to_64 : any_size;
  if (size_class != any_size) padded.resize(1);
  follow_change(bits.rect());
  spans = RowSpans(bits);
  int edges = 0;
  for (int y = 0; y < bits.h && bits.w > 0; ++y)
    edges += std::popcount(bits.strip(0)[y] ^ (bits.strip(0)[y] << 1));
  grainy = edges > 14 * bits.h;
}

void MaskData::follow_change(Rect area) {
  if (area.empty()) return;
  const int end = area.x + area.w;
  for (int y = area.y; y < area.y + area.h; ++y) {
    const int first = bits.find_right(y, area.x, end, true);
    if (first < end) octagon.add_row(y, first, bits.find_left(y, end - 1, area.x, true));
  }
  if (size_class <= up_to_64) copy_rows<std::uint64_t>(*this, area);
  if (size_class <= up_to_32) copy_rows<std::uint32_t>(*this, area);
  if (size_class <= up_to_16) copy_rows<std::uint16_t>(*this, area);
  spans.update(bits, area);
}

}  // namespace hitlens::detail
