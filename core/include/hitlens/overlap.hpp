// The per-pixel test.
//
// `offset` is b's top-left corner in a's frame, that is `b_position - a_position`. Any offset is
// valid. Results are in a's frame.
#pragma once

#include <cstdint>
#include <hitlens/geometry.hpp>
#include <hitlens/mask.hpp>
#include <optional>

namespace hitlens {

/// Whether any pixel is solid in both masks. Does not allocate.
[[nodiscard]] bool overlaps(const Mask& a, const Mask& b, Point offset) noexcept;

/// The number of pixels that are solid in both masks. Does not allocate.
[[nodiscard]] std::int64_t overlap_area(const Mask& a, const Mask& b, Point offset) noexcept;

/// The overlapping pixel with the smallest y, then the smallest x. Does not allocate.
[[nodiscard]] std::optional<Point> first_overlap(const Mask& a, const Mask& b, Point offset) noexcept;

/// Whether any solid pixel lies in the rectangle. Does not allocate.
[[nodiscard]] bool overlaps(const Mask& mask, Rect area) noexcept;

/// The pixels that are solid in both masks. The result covers just the boxes' intersection.
[[nodiscard]] PlacedMask overlap_mask(const Mask& a, const Mask& b, Point offset);

}  // namespace hitlens
