// A level's solid pixels, without a bitmap of the level.
#pragma once

#include <functional>
#include <mutex>

#include "level/edge_index.hpp"
#include "level/level_picture.hpp"

namespace hitlens::app {

/// What one stamp gives to a LevelMask, in its own coordinates. With no shapes and no art it gives nothing.
struct Cover {
  std::shared_ptr<const Shapes> shapes;
  std::shared_ptr<const std::vector<Ring>> lines;  ///< Walls with no thickness. May be null.
  const Stamp* art = nullptr;  ///< When its pixels count. `shapes` then only come close to them.
};
/// For each layer, for each of its stamps.
using Covers = std::vector<std::vector<Cover>>;

/// The areas that the lines pass over when they move by `step`.
Shapes swept_lines(const std::vector<Ring>& lines, Vec2 step);

/// Keeps one small mask for each different tile, and draws from those whichever part of the level is asked
/// for. So there are no seams, and memory follows the tiles that are used. Coordinates are the map's. It
/// never changes, and any thread may ask.
class LevelMask {
 public:
  /// One tile or object that gives pixels.
  struct Piece : LevelThing {
    const Cover* cover = nullptr;
  };
  /// A line lies between pixels. A sprite hits it when it has a pixel of `before`, and also the one `across`
  /// from that.
  struct LineSide {
    std::unique_ptr<const LevelMask> before;
    Point across;

    /// The pixels of a sprite that have such a neighbour. One that is too thin for any counts whole.
    [[nodiscard]] Mask crossing(const Mask& sprite) const;
  };
  using LayerFilter = std::function<bool(const LevelLayer&)>;
  enum class Opacity : std::uint8_t { own, full };

  /// The pixels whose centres lie in the shapes.
  LevelMask(std::shared_ptr<const Level> level, const Covers& covers)
      : LevelMask(std::move(level), covers, 1, Opacity::full) {}
  /// The pixels of some layers' art whose alpha is at least `threshold`.
  LevelMask(const std::shared_ptr<const Level>& level, const LayerFilter& wanted, int threshold,
            Opacity opacity);

  [[nodiscard]] const Level& level() const { return *level_; }
  /// The tight box, with the lines.
  [[nodiscard]] Rect bounds() const { return bounds_; }
  /// The first call goes over the whole level.
  [[nodiscard]] std::int64_t count() const;

  [[nodiscard]] bool get(Point pixel) const;
  /// The alpha that is compared with the threshold.
  [[nodiscard]] int alpha_at(Point pixel) const;
  /// An area that is at most Mask::max_side a side.
  [[nodiscard]] Mask window(Rect area) const;
  /// The same with the pixels of the lines that a sprite at `at` lies across.
  [[nodiscard]] Mask window(Rect area, const Mask& sprite, Point at) const;
  /// Empty when there are no lines.
  [[nodiscard]] const std::vector<LineSide>& line_sides() const { return line_sides_; }
  /// One byte for each sample, row by row: 1 where it is solid, or just before a line.
  [[nodiscard]] std::vector<std::uint8_t> sampled(const Samples& samples) const;

  /// False only when the area has no solid pixel and no line. It is quick for any size.
  [[nodiscard]] bool may_have(Rect area) const;
  /// Cuts `area` into squares of `side`, and visits those that may have a solid pixel within `margin`, row by
  /// row.
  void for_each_block(Rect area, int side, int margin, const std::function<void(Rect)>& visit) const;

  /// Visits the pieces whose boxes meet the area, from the bottom up.
  void for_each_piece(Rect area, const std::function<void(const Piece&)>& visit) const;
  /// The topmost that makes a pixel solid, or else has a line beside it.
  [[nodiscard]] std::optional<Piece> piece_at(Point pixel) const;
  /// A piece's own pixels within an area.
  [[nodiscard]] Mask window(const Piece& piece, Rect area) const;
  /// A piece's shapes, from `placed->at`. Outside the area, a long outline is cut short.
  [[nodiscard]] Shapes shapes_around(const Piece& piece, Rect area) const;

 private:
  /// What is kept for one stamp.
  struct StampMask {
    Cover cover;
    Rect box;
    std::optional<Mask>
        mask;  ///< Covers the box. Objects and large tiles have none, and are drawn on demand.
    std::unique_ptr<const EdgeIndex> edges;  ///< Of shapes with many corners.
  };

  LevelMask(std::shared_ptr<const Level> level, const Covers& covers, int threshold, Opacity opacity);
  void add_lines(const Covers& covers);
  [[nodiscard]] const StampMask& stamp_mask_of(const Piece& piece) const;
  /// These two take the stamp's coordinates.
  [[nodiscard]] Mask cut(const StampMask& stamp_mask, Rect area) const;
  [[nodiscard]] static bool holds(const StampMask& stamp_mask, Point pixel);
  [[nodiscard]] std::optional<Piece> top_piece_at(Point pixel) const;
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
      stamp_masks_;             ///< By layer and stamp. Empty for a layer that gives nothing.
  std::vector<int> overhangs_;  ///< By layer: how far a cover may reach past its stamp's box.
  std::vector<LineSide> line_sides_;
  Rect bounds_;
  mutable std::once_flag counted_;
  mutable std::int64_t count_ = 0;
};

}  // namespace hitlens::app
