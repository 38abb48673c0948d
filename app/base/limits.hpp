// The sizes past which input is refused.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hitlens::app::limits {

inline constexpr int image_side = 16384;
inline constexpr std::int64_t asset_pixels = std::int64_t{1} << 28;
inline constexpr std::int64_t frames = 1 << 18;
inline constexpr std::int64_t annotated_frames = 1 << 22;
inline constexpr std::size_t text_bytes = std::size_t{64} << 20;
inline constexpr int nesting = 64;
inline constexpr std::size_t sprites = 200'000;
inline constexpr int coordinate = 1 << 24;
inline constexpr std::size_t pairs = 5'000'000;
inline constexpr int level_side = 1 << 18;
inline constexpr std::int64_t level_tiles = 1 << 24;
inline constexpr std::size_t level_bytes = std::size_t{256} << 20;

}  // namespace hitlens::app::limits
