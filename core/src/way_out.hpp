// The order of the moves that part two masks, and a quick search for the first.
#pragma once

#include <cstdint>
#include <hitlens/mask.hpp>
#include <optional>
#include <tuple>

namespace hitlens::detail {

inline std::int64_t squared_length(Point p) { return std::int64_t{p.x} * p.x + std::int64_t{p.y} * p.y; }

/// Shorter, or as long with a smaller y, or else a smaller x.
inline bool better(Point move, Point other) {
  return std::tuple(squared_length(move), move.y, move.x) <
         std::tuple(squared_length(other), other.y, other.x);
}

/// separation() of two masks that overlap, if they are small and their rows are mostly one run each.
std::optional<Point> way_out_of_compact(const Mask& a, const Mask& b, Point offset);

}  // namespace hitlens::detail
