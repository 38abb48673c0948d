// The pixels of a recording's sprites. The answers are those of collision/pair.hpp, but a sprite that turns
// gets no placed mask until a finding needs its figures.
#pragma once

#include <map>
#include <set>

#include "art/hitboxes/hitbox_reader.hpp"
#include "collision/pair.hpp"
#include "recording/recycler.hpp"
#include "recording/rules/convex_bound.hpp"
#include "recording/tick.hpp"

namespace hitlens::app {

/// Pixels up to this alpha, a tenth of the full one, can hardly be seen.
inline constexpr int highest_faint_alpha = 25;

/// Which pixels count: all the solid ones, or only those that are not faint.
enum class Solidity : std::uint8_t { solid, firm };

/// A raster that many sprites share, and the masks that are made from it when they are first needed.
class SharedMasks {
 public:
  explicit SharedMasks(RasterPtr raster) : raster_(std::move(raster)) {}

  [[nodiscard]] const RasterPtr& raster() const { return raster_; }
  /// It covers the raster's box.
  const Mask& placed(Solidity solidity);
  /// With transform(), it collides as placed() does.
  const PreparedMask& prepared(Solidity solidity);
  [[nodiscard]] Transform transform() const;
  /// Counts a test against a turned sprite, and gives whether placing that one is cheaper than prepared().
  bool spares_preparing(Rect other_bounds);
  /// Whether Solidity::firm may leave any pixel out.
  bool may_have_faint_pixels();
  /// Counts a test of prepared(). It gives a bound round that once the tests have cost more than making one.
  const ConvexBound* bound_if_due();

 private:
  bool is_filtered(Solidity solidity) { return solidity == Solidity::firm && may_have_faint_pixels(); }

  RasterPtr raster_;
  int tests_unprepared_ = 0;
  int tests_unbounded_ = 0;
  std::optional<bool> may_have_faint_pixels_;
  std::unique_ptr<const ConvexBound> bound_;
  std::optional<Mask> firm_;
  std::optional<PreparedMask> prepared_solid_;
  std::optional<PreparedMask> prepared_firm_;
};

/// One appearance's pixels, from its pivot.
class SpritePixels {
 public:
  /// The masks are of the upright art, or a hitbox group that is already placed.
  SpritePixels(std::shared_ptr<SharedMasks> masks, const Appearance& appearance);

  /// Why it has no pixels.
  [[nodiscard]] const std::optional<Diagnostic>& error() const { return error_; }
  /// Holds every solid pixel.
  [[nodiscard]] Rect bounds() const { return bounds_; }
  [[nodiscard]] const std::shared_ptr<SharedMasks>& masks() const { return masks_; }
  /// Costly the first time, for a sprite that is turned, scaled or flipped.
  const RasterPtr& raster();
  /// That raster's mask, from the pivot, for less than the whole costs. Not for a level.
  const Mask& mask();
  [[nodiscard]] Point mask_origin() const {
    return turned_ ? bounds_.origin() : masks_->raster()->box.origin();
  }
  /// That of the game's shapes, placed as the art is. With none, or with none that can be placed, raster().
  const RasterPtr& game_raster(const Shapes& shapes);
  [[nodiscard]] bool is_level() const { return masks_->raster()->solid.level() != nullptr; }
  /// A little under the number of its solid pixels, without placing it.
  [[nodiscard]] std::int64_t rough_count() const;

  /// `offset` is the other's pivot from this one's.
  bool touches(SpritePixels& other, Point offset, Solidity solidity = Solidity::solid);
  /// The sweep of this one by `move`.
  std::optional<Sweep> swept(SpritePixels& other, Point offset, Point move);
  /// Whether that sweep hits, though neither its start nor its end does.
  bool tunnels(SpritePixels& other, Point offset, Point move);

 private:
  [[nodiscard]] bool is_placed() const { return !turned_ || raster_ || mask_; }
  [[nodiscard]] bool may_meet(const SpritePixels& other, Point offset, Point move) const;
  bool touches_turned(SpritePixels& other, Point offset, Solidity solidity);
  bool touches_on_path(SpritePixels& other, Point offset, Point move, std::int64_t first_step,
                       std::int64_t last_step);

  std::shared_ptr<SharedMasks> masks_;
  Rect bounds_;
  bool turned_ = false;  ///< Or scaled or flipped, so that the shared raster is not its own.
  std::optional<RoughPlacement> rough_;
  Transform transform_;
  RasterPtr raster_;
  RasterPtr game_raster_;
  std::optional<Mask> mask_;
  std::optional<Diagnostic> error_;
};

/// Reads art and hitbox files when they are first needed, and forgets what is no longer shown.
class SpritePixelsMaker {
 public:
  /// A game may show a new picture in every tick. Those that no sprite has are dropped whenever this much has
  /// been added.
  explicit SpritePixelsMaker(std::int64_t bytes_between_sweeps = std::int64_t{96} << 20)
      : bytes_between_sweeps_(bytes_between_sweeps) {}

  void start_run(int alpha_threshold);
  /// `earlier` is what the same sprite had before, if anything: it often has the same masks.
  /// A level's one-way tiles are left out, since a sprite may pass through them with no hit.
  std::shared_ptr<SpritePixels> make(const Appearance& appearance, const SpritePixels* earlier = nullptr);
  /// The same, where only the rotation and the scale can differ from those of `earlier`.
  std::shared_ptr<SpritePixels> make_posed(const Appearance& appearance, const SpritePixels& earlier);
  /// With the one-way tiles.
  std::shared_ptr<SpritePixels> make_for_hit(const Appearance& appearance);

  /// What the files' readers had to say since the last call.
  std::vector<Diagnostic> take_warnings() { return std::exchange(warnings_, {}); }
  /// Whether every file so far was read with all its frames and tiles.
  [[nodiscard]] bool all_art_is_whole() const { return all_art_is_whole_; }
  /// The files that were read since the last call.
  std::vector<fs::path> take_files() { return std::exchange(files_, {}); }

 private:
  /// Appearances that can share masks are equivalent.
  struct MaskOrder {
    bool operator()(const Appearance& a, const Appearance& b) const;
  };

  std::shared_ptr<SpritePixels> make_from(std::shared_ptr<SharedMasks> masks, const Appearance& appearance);
  std::shared_ptr<SharedMasks> masks_for(const Appearance& appearance);
  void read_hitboxes_for(const Appearance& appearance);
  void note_files(const LoadedFile* asset, const std::vector<Diagnostic>& faults);
  void forget_unused();

  std::int64_t bytes_between_sweeps_;
  Recycler<std::optional<SpritePixels>> recycler_;
  AssetCache assets_;
  Rules rules_;
  HitboxReader hitbox_reader_;
  std::set<std::string> hitboxes_read_;
  std::set<const LoadedFile*> assets_noted_;  ///< Each is held by `assets_`, so no address comes twice.
  std::map<Appearance, std::shared_ptr<SharedMasks>, MaskOrder> shared_masks_;
  std::int64_t bytes_added_ = 0;
  bool all_art_is_whole_ = true;
  std::vector<Diagnostic> warnings_;
  std::vector<fs::path> files_;
};

}  // namespace hitlens::app
