// An Appearance turned into pixels.
#pragma once

#include <hitlens/hitlens.hpp>
#include <memory>

#include "assets/cache.hpp"
#include "scene/scene.hpp"

namespace hitlens::app {

/// A sprite's pixels wherever it stands. It never changes, so other threads may hold it.
/// "Local" coordinates start at the top-left corner of the box.
struct Look {
  std::uint64_t id = 0;  ///< Never the same for two looks.
  std::string error;     ///< Why there are no pixels; the box is then a placeholder.
  std::shared_ptr<const Asset> asset;
  std::shared_ptr<const Image> art;
  int threshold = 1;
  Transform transform;
  Placement placement{0, 0, {}};
  Rect box{0, 0, 32, 32};  ///< From the pivot.
  Rect tight;              ///< Local.
  Mask mask;               ///< Covers the box.

  [[nodiscard]] bool usable() const { return art != nullptr; }
  /// The pixel of the frame that a local pixel shows.
  [[nodiscard]] std::optional<Point> frame_pixel(Point local) const;
  [[nodiscard]] Color color_at(Point local) const;
  /// The alpha that is compared with the threshold.
  [[nodiscard]] int alpha_at(Point local) const;
};

std::shared_ptr<const Look> make_look(const Appearance& appearance, const Rules& rules, AssetCache& assets);

}  // namespace hitlens::app
