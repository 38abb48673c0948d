// Each row of a wide mask as one span with holes, laid out so that 16 rows are compared at once.
#pragma once

#include <cstdint>
#include <vector>

#include "bit_plane.hpp"

namespace hitlens::detail {

/// Layer 0 holds each row's outer span, the further layers the holes in it, and layer -1 its longest run.
/// An unused entry is
/// [0, 0). A row with more runs than there may be layers is "noisy": only its outer span is kept, perhaps
/// too wide after an edit, and queries read its bits instead.
class RowSpans {
 public:
  static constexpr int band = 16;  ///< Rows compared at once; as many empty rows lie above and below.
  static constexpr int noisy = 255;
  static constexpr int longest_run = -1;

  constexpr RowSpans() = default;
  explicit RowSpans(const BitPlane& bits);

  /// False for a narrow mask, and for one that was mostly noise when it was made.
  [[nodiscard]] bool usable() const noexcept { return layers_ > 0; }
  /// Indexed by row, from -band to the height + band.
  [[nodiscard]] const std::int16_t* starts(int layer) const noexcept {
    return edges_.data() + 2 * (layer + 1) * stride_ + band;
  }
  [[nodiscard]] const std::int16_t* ends(int layer) const noexcept { return starts(layer) + stride_; }
  /// The most runs in any row of the band that holds row y, or `noisy`.
  [[nodiscard]] int runs_in_band(int y) const noexcept { return band_runs_[(y + band) / band]; }

  /// Follows a change of the pixels in `area`, reading no others.
  void update(const BitPlane& bits, Rect area);
  [[nodiscard]] std::size_t memory_bytes() const noexcept;

 private:
  void update_row(const BitPlane& bits, int y, int x0, int x1);
  std::int16_t& edge(int layer, int side, int y) {
    return edges_[(2 * (layer + 1) + side) * stride_ + band + y];
  }

  int layers_ = 0;
  int most_layers_ = 0;
  std::ptrdiff_t stride_ = 0;
  std::vector<std::int16_t> edges_;
  std::vector<std::uint8_t> row_runs_;
  std::vector<std::uint8_t> band_runs_;
};

}  // namespace hitlens::detail
