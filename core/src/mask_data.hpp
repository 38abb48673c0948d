// What a Mask holds.
#pragma once

#include <hitlens/mask.hpp>

#include "bit_plane.hpp"

namespace hitlens::detail {

struct MaskData {
  BitPlane bits;
  std::int64_t count = 0;

  constexpr MaskData() = default;
  explicit MaskData(BitPlane plane) : bits(std::move(plane)), count(bits.count()) {}
};

struct MaskAccess {
  static const MaskData& read(const Mask& mask) noexcept { return *mask.data_; }
  static MaskData& write(Mask& mask) noexcept { return *mask.data_; }
  static Mask adopt(BitPlane plane);
};

inline const MaskData& data_of(const Mask& mask) noexcept { return MaskAccess::read(mask); }
inline const BitPlane& bits_of(const Mask& mask) noexcept { return data_of(mask).bits; }

/// Throws unless a mask may have this size.
void require_size(std::int64_t width, std::int64_t height);

}  // namespace hitlens::detail
