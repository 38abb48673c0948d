// Figures of one mask, and new masks made from it.
#pragma once

#include <hitlens/geometry.hpp>
#include <hitlens/mask.hpp>
#include <optional>
#include <vector>

namespace hitlens {

/// The mean of the solid pixels' centres.
[[nodiscard]] std::optional<Vec2> centroid(const Mask& mask) noexcept;

/// Stretched to a new size: each pixel takes the old pixel under its centre.
[[nodiscard]] Mask scaled(const Mask& mask, int width, int height);

/// Solid wherever a solid pixel is at most `radius` away, centre to centre.
/// The result is `radius` larger on every side.
[[nodiscard]] Mask grown(const Mask& mask, int radius);

/// Solid only where every pixel at most `radius` away is; the outside counts as empty. The size stays.
[[nodiscard]] Mask shrunk(const Mask& mask, int radius);

/// Whether pixels that share only a corner are connected.
enum class Connectivity { edges, edges_and_corners };

/// The connected parts, each cropped to its tight box, ordered by their first pixel (smallest y, then x).
[[nodiscard]] std::vector<PlacedMask> components(const Mask& mask,
                                                 Connectivity connectivity = Connectivity::edges_and_corners);

}  // namespace hitlens
