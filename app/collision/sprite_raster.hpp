// An Appearance turned into pixels.
#pragma once

#include <hitlens/hitlens.hpp>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "collision/appearance.hpp"
#include "collision/asset_cache.hpp"
#include "collision/exact.hpp"
#include "level/roles/level_roles.hpp"

namespace hitlens::app {

/// What a raster is made from.
struct RasterSource {
  Appearance appearance;
  int threshold = 1;
  std::shared_ptr<const Asset> asset;           ///< Null for a level.
  std::shared_ptr<const LevelFile> level_file;  ///< Null for art.
  std::shared_ptr<const Asset> mask_asset;
  Shared<Hitboxes> hitboxes;             ///< The asset's, when the sprite has a collider.
  std::optional<Diagnostic> load_error;  ///< With a loaded file too, it is a reload that failed.
  std::shared_ptr<const LevelRoleEntries> level_roles;  ///< The project's, for a level.

  /// The art or the level; null while it loads, and when it cannot be read.
  [[nodiscard]] const LoadedFile* loaded() const {
    return asset ? static_cast<const LoadedFile*>(asset.get()) : level_file.get();
  }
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

/// The pixels that a body collides by, from its pivot. A sprite's are one mask. A level's are too many for
/// that, and are drawn on demand. Code that reads pixels asks here, and need not know which it has.
class SolidPixels {
 public:
  using OfLevel = std::shared_ptr<const LevelMask>;

  SolidPixels() = default;
  explicit SolidPixels(PlacedMask sprite) : pixels_(std::move(sprite)) {}
  explicit SolidPixels(OfLevel level) : pixels_(std::move(level)) {}

  /// Null for a sprite.
  [[nodiscard]] const LevelMask* level() const {
    const auto* of_level = std::get_if<OfLevel>(&pixels_);
    return of_level != nullptr ? of_level->get() : nullptr;
  }
  /// Only for a sprite.
  [[nodiscard]] const Mask& mask() const { return sprite().mask; }

  [[nodiscard]] bool get(Point pixel) const {
    return level() != nullptr ? level()->get(pixel) : mask().get(pixel - sprite().origin);
  }
  [[nodiscard]] std::int64_t count() const { return level() != nullptr ? level()->count() : mask().count(); }
  /// An area that is at most Mask::max_side a side.
  [[nodiscard]] Mask window(Rect area) const;
  /// The tile or object that makes a pixel solid, in words. Empty where there is none, as in any sprite.
  [[nodiscard]] std::string piece_at(Point pixel) const;

 private:
  [[nodiscard]] const PlacedMask& sprite() const {
    const auto* placed = std::get_if<PlacedMask>(&pixels_);
    require(placed != nullptr, "only a sprite is asked for its one mask");
    return *placed;
  }

  std::variant<PlacedMask, OfLevel> pixels_;
};

/// A sprite's or a level's pixels wherever it stands. It never changes, so other threads may hold it.
/// "Local" coordinates start at the top-left corner of the box.
struct SpriteRaster {
  std::uint64_t id = 0;      ///< Never the same for two rasters.
  std::uint64_t family = 0;  ///< Shared with the rasters that other_frame() makes from it.
  RasterSource source;
  /// Why there are no pixels; the box is then a placeholder, as it is while loading.
  std::optional<Diagnostic> error;
  int frame = 0;                           ///< Its index in the asset.
  int own_frame = 0;                       ///< The one that the appearance names.
  std::shared_ptr<const Image> art;        ///< The frame. A level has none.
  std::shared_ptr<const Image> collision;  ///< The art, or the mask asset's frame.
  Transform transform;
  /// A backdrop may be too large for one, so its placement has no size and no flips. Use frame_pixel().
  Placement placement{0, 0, {}};
  Rect box{0, 0, 32, 32};  ///< From the pivot.
  Rect tight;              ///< Local.
  SolidPixels solid;       ///< A sprite's mask covers the box. A backdrop's is empty.
  /// With a hitbox group as the collider, `solid` holds its shapes and this the art's pixels, from the pivot.
  /// A collider with no picture has none.
  std::optional<PlacedMask> pixels;
  std::shared_ptr<const ExactShapes> exact;  ///< With such a collider, the shapes themselves.
  /// What a level's `solid` was made from, unless it collides by its art.
  RolesPtr roles;

  [[nodiscard]] bool usable() const { return has_frame() || solid.level() != nullptr; }
  [[nodiscard]] bool is_backdrop() const { return source.appearance.backdrop; }
  [[nodiscard]] bool collides() const { return usable() && !is_backdrop(); }
  /// Whether it is a recorded collider with no picture.
  [[nodiscard]] bool is_only_shapes() const { return source.appearance.shapes != nullptr; }
  [[nodiscard]] Diagnostic why_unusable() const {
    return error.value_or(Diagnostic{{}, "it is still loading"});
  }
  /// Whether it shows a frame of an asset. Only then can it be animated, turned, linted or given hitboxes.
  [[nodiscard]] bool has_frame() const { return art != nullptr; }
  /// Only with a frame, or when it is not usable.
  [[nodiscard]] const Mask& mask() const { return solid.mask(); }
  /// The frame that a check names, else its own. Throws Error when it has no such frame.
  [[nodiscard]] int frame_index(const std::optional<FrameRef>& named) const;
  /// What could not be read of a level, whose other parts are there. None for art.
  [[nodiscard]] const std::vector<Diagnostic>& faults() const;
  /// Set for a level in which nothing is solid. It would miss everything, and that would pass for a result.
  /// Not for a tile map, which says so itself: a game's layer of grass is such a level.
  [[nodiscard]] std::optional<Diagnostic> lack_of_solids() const;
  /// Whether its collider is a hitbox group that has nothing on this frame.
  [[nodiscard]] bool lacks_shapes() const { return exact && exact->shapes().empty(); }
  /// The pixel of the frame that a local pixel shows.
  [[nodiscard]] std::optional<Point> frame_pixel(Point local) const;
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
