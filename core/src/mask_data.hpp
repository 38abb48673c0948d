// What a Mask holds: its bits, and the summaries of them that make queries fast.
#pragma once

#include <hitlens/mask.hpp>

#include "bit_plane.hpp"
#include "row_spans.hpp"

namespace hitlens::detail {

/// Bounds of the solid pixels in x, y and both diagonals, both ends included. Erasing leaves them too wide.
struct Octagon {
  static constexpr int none = 1 << 20;
  static constexpr int axes = 4;  ///< x, y, x + y and x - y.

  int low[axes] = {none, none, none, none};
  int high[axes] = {-none, -none, -none, -none};

  /// Widens to hold the pixels `first` to `last` of row y.
  void add_row(int y, int first, int last) noexcept;
  [[nodiscard]] Rect rect() const noexcept {
    return low[0] > high[0] ? Rect{} : Rect{low[0], low[1], high[0] - low[0] + 1, high[1] - low[1] + 1};
  }
};

/// Two masks are compared by the method for the larger of their classes.
enum SizeClass : int { up_to_16, up_to_32, up_to_64, any_size, size_classes };

/// A small mask's rows in 64 bits and, where they fit, in 32 and in 16 bits. Each list is zero-padded to
/// twice that many rows, so that a query needs neither a loop count nor a branch.
struct alignas(64) PaddedRows {
  static constexpr int start(int side) { return side == 64 ? 0 : side == 32 ? 1024 : 1280; }
  std::uint8_t bytes[1024 + 256 + 64];
};

struct MaskData {
  SizeClass size_class = any_size;
  bool grainy = false;  ///< It was made with very many short runs. Two such masks nearly always hit at once.
  std::vector<PaddedRows> padded;  ///< One for a mask of at most 64 x 64, else none.
  Octagon octagon;
  BitPlane bits;
  RowSpans spans;
  std::int64_t count = 0;

  constexpr MaskData() = default;
  explicit MaskData(BitPlane plane);

  /// Brings the summaries up to date after the pixels in `area` changed.
  void follow_change(Rect area);
};

struct MaskAccess {
  static const MaskData& read(const Mask& mask) noexcept { return *mask.data_; }
  static Mask adopt(BitPlane plane);
};

inline const MaskData& data_of(const Mask& mask) noexcept { return MaskAccess::read(mask); }
inline const BitPlane& bits_of(const Mask& mask) noexcept { return data_of(mask).bits; }

/// Throws unless a mask may have this size.
void require_size(std::int64_t width, std::int64_t height);

}  // namespace hitlens::detail
