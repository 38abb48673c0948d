// An Appearance turned into pixels.
#pragma once

#include <hitlens/hitlens.hpp>
#include <memory>

#include "art/cache.hpp"
#include "collision/appearance.hpp"
#include "collision/exact.hpp"
#include "level/level_mask.hpp"

namespace hitlens::app {

/// What a raster is made from.
struct RasterSource {
  Appearance appearance;
  int threshold = 1;
  std::shared_ptr<const Asset> asset;
  std::shared_ptr<const Asset> mask_asset;
  Shared<Hitboxes> hitboxes;             ///< The asset's, when the sprite has a collider.
  std::optional<Diagnostic> load_error;  ///< With an asset too, it is a reload that failed.

  /// The asset whose pixels collide.
  [[nodiscard]] const std::shared_ptr<const Asset>& collision_asset() const {
    return mask_asset ? mask_asset : asset;
  }
  [[nodiscard]] AssetRef collision_ref() const {
    return mask_asset ? appearance.mask_ref() : appearance.asset;
  }

  friend bool operator==(const RasterSource&, const RasterSource&) = default;
};

RasterSource source_of(const Appearance& appearance, const Rules& rules, AssetCache& assets);

/// A sprite's pixels wherever it stands. It never changes, so other threads may hold it.
/// "Local" coordinates start at the top-left corner of the box.
struct SpriteRaster {
  std::uint64_t id = 0;      ///< Never the same for two rasters.
  std::uint64_t family = 0;  ///< Shared with the rasters that other_frame() makes from it.
  RasterSource source;
  /// Why there are no pixels; the box is then a placeholder, as it is while loading.
  std::optional<Diagnostic> error;
  int frame = 0;      ///< Its index in the asset.
  int own_frame = 0;  ///< The one that the appearance names.
  std::shared_ptr<const Image> art;
  std::shared_ptr<const Image> collision;  ///< The art, or the mask asset's frame.
  Transform transform;
  Placement placement{0, 0, {}};
  Rect box{0, 0, 32, 32};  ///< From the pivot.
  Rect tight;              ///< Local.
  Mask mask;               ///< Covers the box.
  /// With a hitbox group as the collider, `mask` holds its shapes and this the art's pixels, from the pivot.
  std::optional<PlacedMask> pixels;
  std::shared_ptr<const ExactShapes> exact;  ///< With such a collider, the shapes themselves.
  /// A level has this in place of `mask`, and its `art` is only a thumbnail.
  std::shared_ptr<const LevelMask> level;
  std::shared_ptr<const Solids> solids;  ///< What that was made from, unless the level collides by its art.

  [[nodiscard]] bool usable() const { return art != nullptr; }
  [[nodiscard]] Diagnostic why_unusable() const {
    return error.value_or(Diagnostic{{}, "it is still loading"});
  }
  /// Whether its collider is a hitbox group that has nothing on this frame.
  [[nodiscard]] bool lacks_shapes() const { return exact && exact->shapes().empty(); }
  /// The pixel of the frame that a local pixel shows.
  [[nodiscard]] std::optional<Point> frame_pixel(Point local) const {
    return placement.frame_pixel(local + box.origin());
  }
  [[nodiscard]] Color color_at(Point local) const;
  /// The alpha that is compared with the threshold.
  [[nodiscard]] int alpha_at(Point local) const;
};

using RasterPtr = std::shared_ptr<const SpriteRaster>;

RasterPtr make_raster(RasterSource source);
inline RasterPtr make_raster(const Appearance& appearance, const Rules& rules, AssetCache& assets) {
  return make_raster(source_of(appearance, rules, assets));
}
/// The same sprite, showing another frame of its asset.
RasterPtr other_frame(const SpriteRaster& raster, int frame);

}  // namespace hitlens::app
