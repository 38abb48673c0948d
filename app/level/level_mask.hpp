// A level's solid pixels, without a bitmap of the level.
#pragma once

#include <functional>
#include <mutex>

#include "level/edge_index.hpp"
#include "level/level_picture.hpp"
#include "level/solids.hpp"

namespace hitlens::app {

/// Keeps one small mask for each different tile, and draws from those whichever part of the level is asked
/// for. So there are no seams, and memory follows the tiles that are used. Coordinates are the map's. It
/// never changes, and any thread may ask.
class LevelMask {
 public:
  /// One tile or object that gives pixels.
  struct Piece {
    const LevelLayer* layer = nullptr;
    const Placed* placed = nullptr;
    const Shapes* shapes = nullptr;  ///< From `placed->at`. Null when it gives its art.

    [[nodiscard]] const Stamp& stamp() const { return layer->stamps[placed->stamp]; }
    /// `tile 3 of "cave" at cell (4, 7) on "Ground"`
    [[nodiscard]] std::string describe() const;
  };
  using LayerFilter = std::function<bool(const LevelLayer&)>;
  enum class Opacity : std::uint8_t { own, full };

  /// The pixels whose centres lie in the shapes.
  LevelMask(std::shared_ptr<const Level> level, const PixelSources& pixel_sources)
      : LevelMask(std::move(level), pixel_sources, 1, Opacity::full) {}
  /// The pixels of some layers' art whose alpha is at least `threshold`.
  LevelMask(const std::shared_ptr<const Level>& level, const LayerFilter& wanted, int threshold,
            Opacity opacity);

  [[nodiscard]] const Level& level() const { return *level_; }
  /// The tight box.
  [[nodiscard]] Rect bounds() const { return bounds_; }
  /// The first call goes over the whole level.
  [[nodiscard]] std::int64_t count() const;

  [[nodiscard]] bool get(Point pixel) const;
  /// The alpha that is compared with the threshold.
  [[nodiscard]] int alpha_at(Point pixel) const;
  /// An area that is at most Mask::max_side a side.
  [[nodiscard]] Mask window(Rect area) const;
  /// One byte for each sample, row by row: 1 where it is solid.
  [[nodiscard]] std::vector<std::uint8_t> sampled(const Samples& samples) const;

  /// False only when the area has no solid pixel. It is quick for any size.
  [[nodiscard]] bool may_have(Rect area) const;
  /// Cuts `area` into squares of `side`, and visits those that may have a solid pixel within `margin`, row by
  /// row.
  void for_each_block(Rect area, int side, int margin, const std::function<void(Rect)>& visit) const;

  /// Visits the pieces whose boxes meet the area, from the bottom up.
  void for_each_piece(Rect area, const std::function<void(const Piece&)>& visit) const;
  /// The topmost that makes a pixel solid.
  [[nodiscard]] std::optional<Piece> piece_at(Point pixel) const;
  /// A piece's own pixels within an area.
  [[nodiscard]] Mask window(const Piece& piece, Rect area) const;
  /// A piece's shapes, from `placed->at`. Outside the area, a long outline is cut short.
  [[nodiscard]] Shapes shapes_around(const Piece& piece, Rect area) const;

 private:
  /// What is kept for one stamp.
  struct StampMask {
    PixelSource source = PixelSource::none;
    Rect box;
    std::optional<Mask>
        mask;  ///< Covers the box. Objects and large tiles have none, and are drawn on demand.
    std::unique_ptr<const EdgeIndex> edges;  ///< Of shapes with many corners.
  };

  LevelMask(std::shared_ptr<const Level> level, const PixelSources& pixel_sources, int threshold,
            Opacity opacity);
  [[nodiscard]] const StampMask& stamp_mask_of(const Piece& piece) const;
  /// These two take the stamp's coordinates.
  [[nodiscard]] Mask cut(const Stamp& stamp, const StampMask& stamp_mask, Rect area) const;
  [[nodiscard]] static bool holds(const Stamp& stamp, const StampMask& stamp_mask, Point pixel);
  [[nodiscard]] Image blended_art(const Samples& samples) const;
  [[nodiscard]] Rect tightened(Rect loose) const;
  /// Calls `visit(layer, placed, stamp_mask)`.
  template <class Visit>
  void each_in(Rect area, Visit visit) const;

  std::shared_ptr<const Level> level_;
  int threshold_;
  bool is_art_ = false;
  /// Above a threshold of 1, what counts is the alpha of all the layers together.
  bool blends_;
  std::vector<std::vector<StampMask>>
      stamp_masks_;  ///< By layer and stamp. Empty for a layer that gives nothing.
  Rect bounds_;
  mutable std::once_flag counted_;
  mutable std::int64_t count_ = 0;
};

}  // namespace hitlens::app
