// The solid pixels of a frame form a polygon, whose sides are the pixel edges between solid and empty. This
// places the polygon and fills it. Where a side crosses a row of pixel centres it toggles one bit, and a
// running XOR along the row then turns the toggles into runs.
//
// The result is exact. The corners are placed in fixed point, so sides that meet agree on where, and the fill
// is right for the polygon as it is rounded. That polygon is within `doubt` of the one that Placement's own
// rounding sees. So the two can differ only on a pixel whose centre is that near a side, and each such pixel
// is sampled with Placement afterwards. They are rare, unless the transform puts centres right on pixel
// edges.
#include "outline_fill.hpp"

#include <cmath>

#include "work_meter.hpp"

namespace hitlens::detail {
namespace {

/// Placed pixels with 32 bits of fraction, from the centre of the box's first pixel. Centres are whole
/// numbers.
using Fixed = std::int64_t;
constexpr int fraction_bits = 32;
constexpr Fixed one = Fixed{1} << fraction_bits;

/// A corner is up to 2^15 steps from the first, and each step is rounded by 2^-33 px. Placement's rounding is
/// under 2^-22 px even at the furthest pivot.
constexpr Fixed doubt = one >> 15;

/// A side that runs further than this for each row is level: where it crosses a row is too unsure to be of
/// use.
constexpr Fixed most_slope = 256;
constexpr int slope_bits = 20;  ///< A slope's fraction. Times a fraction of a row, it must fit in 63 bits.

struct FixedPoint {
  Fixed x = 0;
  Fixed y = 0;

  friend FixedPoint operator+(FixedPoint a, FixedPoint b) { return {a.x + b.x, a.y + b.y}; }
  friend FixedPoint operator*(FixedPoint a, int times) { return {a.x * times, a.y * times}; }
};

Fixed fixed(double pixels) { return static_cast<Fixed>(pixels * one + (pixels < 0 ? -0.5 : 0.5)); }
int ceiling(Fixed value) { return static_cast<int>((value + one - 1) >> fraction_bits); }

/// All sides along one axis of the frame, which differ only in where they start.
struct SideShape {
  FixedPoint to_top;     ///< From the corner that names a side to its upper end.
  FixedPoint downwards;  ///< From its upper end to its lower one.
  bool level = false;
  bool is_short_and_steep = false;  ///< It crosses one row at most, and is not level.
  Fixed slope = 0;                  ///< In x for each row, with `slope_bits` of fraction.
  Fixed row_step = 0;               ///< The same in full, so that it can be added up over a tall side.
  Fixed x_doubt =
      0;  ///< How far along a row a centre can be from the crossing, and be within `doubt` of the side.

  explicit SideShape(FixedPoint step)
      : to_top(step * (step.y < 0 ? 1 : 0)), downwards(step * (step.y < 0 ? -1 : 1)) {
    level = std::abs(downwards.x) >= most_slope * downwards.y;
    if (level) return;
    is_short_and_steep = downwards.y <= one;
    const double ratio = static_cast<double>(downwards.x) / static_cast<double>(downwards.y);
    row_step = fixed(ratio);
    slope = row_step >> (fraction_bits - slope_bits);
    x_doubt = doubt * (3 + (std::abs(row_step) >> fraction_bits));
  }
};

/// The toggles of one placed mask, and the pixels that they may have wrong.
class Filler {
 public:
  // One column wider than the box, for the toggles that end a run at its right edge.
  explicit Filler(Rect box) : box_(box), plane_(box.w + 1, box.h) {}

  /// Adds the sides that start at `start + along * x`, for each set bit x.
  void add_sides(Word sides, FixedPoint start, FixedPoint along, const SideShape& shape) {
    start = start + shape.to_top;
    const Word doubtful = shape.is_short_and_steep ? add_clear_sides(sides, start, along, shape) : sides;
    for (Word rest = doubtful; rest != 0; rest &= rest - 1)
      add_with_care(start + along * std::countr_zero(rest), shape);
  }

  BitPlane finish(const BitPlane& source, const Placement& placement) {
    for (int s = 0; s < plane_.strips; ++s) {
      Word* const rows = plane_.strip(s);
      for (int y = 0; y < box_.h; ++y) {
        for (int shift = 1; shift < 64; shift *= 2) rows[y] ^= rows[y] << shift;
      }
      // A run that reaches the end of one strip goes on in the next.
      for (int y = 0; s > 0 && y < box_.h; ++y) rows[y] ^= Word{0} - (rows[y - plane_.stride] >> 63);
    }
    for (const Point pixel : unsure_) {
      const std::optional<Point> sampled = placement.frame_pixel(box_.origin() + pixel);
      Word& word = plane_.strip(pixel.x >> 6)[pixel.y];
      word = (word & ~(Word{1} << (pixel.x & 63))) | Word{sampled && source.get(*sampled)} << (pixel.x & 63);
    }
    // Every run has ended by the extra column, so it is empty.
    plane_.w = box_.w;
    plane_.strips = (box_.w + 63) / 64;
    plane_.words.resize(static_cast<std::size_t>(plane_.strips) * plane_.stride);
    return std::move(plane_);
  }

 private:
  /// The fraction is the low 32 bits.
  static bool near_whole(Fixed value, Fixed within) {
    return static_cast<std::uint32_t>(value + within) <= 2 * within;
  }

  /// For sides that cross one row at most. Gives those that it left out, since they pass near a centre.
  Word add_clear_sides(Word sides, FixedPoint start, FixedPoint along, const SideShape& shape) {
    // Copies, since for all that a compiler knows a toggle could change the originals.
    const Fixed height = shape.downwards.y;
    const Fixed slope = shape.slope;
    const Fixed x_doubt = shape.x_doubt;
    Word* const words = plane_.words.data();
    const std::ptrdiff_t stride = plane_.stride;
    Word doubtful = 0;
    for (; sides != 0; sides &= sides - 1) {
      const FixedPoint top = start + along * std::countr_zero(sides);
      const Fixed to_row = -top.y & (one - 1);  // Down to the next row of centres.
      const Fixed x = top.x + ((to_row * slope) >> slope_bits);
      if (near_whole(to_row, doubt) || near_whole(to_row - height, doubt) || near_whole(x, x_doubt))
          [[unlikely]] {
        doubtful |= sides & (Word{0} - sides);
        continue;
      }
      // It crosses that row or none. Which cannot be predicted, so a side that does not toggles no bit of the
      // first column. Its row is at worst the first of the padding.
      const bool crosses = to_row < height;
      const Fixed column = ((x >> fraction_bits) + 1) & -static_cast<Fixed>(crosses);
      words[(column >> 6) * stride + (top.y >> fraction_bits) + 1] ^= Word{crosses} << (column & 63);
    }
    return doubtful;
  }

  /// For any side. It toggles the rows from its top up to but not including its bottom, so that of two sides
  /// that meet on a row exactly the right number count.
  void add_with_care(FixedPoint top, const SideShape& shape) {
    const FixedPoint bottom = top + shape.downwards;
    const auto [left, right] = std::minmax(top.x, bottom.x);
    const int first_row = ceiling(top.y - doubt);
    Fixed x = top.x + (((first_row * one - top.y) * shape.slope) >> slope_bits);
    for (int row = first_row; row * one <= bottom.y + doubt; ++row, x += shape.row_step) {
      if (row * one >= top.y && row * one < bottom.y) {
        const int column = ceiling(std::clamp(x, left, right));
        plane_.strip(column >> 6)[row] ^= Word{1} << (column & 63);
      }
      const Fixed from = shape.level ? left - doubt : x - shape.x_doubt;
      const Fixed to = shape.level ? right + doubt : x + shape.x_doubt;
      for (int column = ceiling(from); column * one <= to; ++column) {
        if (Rect{0, 0, box_.w, box_.h}.contains({column, row})) unsure_.push_back({column, row});
      }
    }
  }

  Rect box_;
  BitPlane plane_;
  std::vector<Point> unsure_;
};

/// Calls `visit(x, y, left_sides, top_sides)` for each 64 corners from (x, y) on. A set bit says that the
/// pixel at that corner differs from the one to its left, or from the one above it.
template <class Visit>
void for_each_side_word(const BitPlane& bits, Visit visit) {
  for (int s = 0; s * 64 <= bits.w; ++s) {
    Word above = 0;
    for (int y = 0; y <= bits.h; ++y) {  // The row after the last is padding, and so empty.
      const Word word = s < bits.strips ? bits.strip(s)[y] : 0;
      const Word before = s > 0 ? bits.strip(s - 1)[y] >> 63 : 0;
      visit(s * 64, y, word ^ (word << 1 | before), word ^ above);
      above = word;
    }
  }
}

}  // namespace

std::int64_t outline_length(const BitPlane& bits) noexcept {
  std::int64_t length = 0;
  for_each_side_word(bits, [&](int, int, Word left_sides, Word top_sides) {
    if ((left_sides | top_sides) != 0) length += std::popcount(left_sides) + std::popcount(top_sides);
  });
  return length;
}

BitPlane fill_outline(const BitPlane& source, const Placement& placement) {
  const Rect box = placement.box();
  const Vec2 corner = placement.to_placed({0, 0});
  // Each step comes from a whole edge of the frame, so that the rounding of a far pivot is not multiplied.
  const auto step_towards = [&](Vec2 end, int steps) {
    const Vec2 placed = placement.to_placed(end);
    return FixedPoint{fixed((placed.x - corner.x) / steps), fixed((placed.y - corner.y) / steps)};
  };
  const FixedPoint origin{fixed(corner.x - box.x - 0.5), fixed(corner.y - box.y - 0.5)};
  const FixedPoint right = step_towards({static_cast<double>(source.w), 0}, source.w);
  const FixedPoint down = step_towards({0, static_cast<double>(source.h)}, source.h);
  const SideShape left_side(down);
  const SideShape top_side(right);

  Filler filler(box);
  WorkMeter meter;
  // A word may have a few sides or 128, and a side's cost follows the rows that it spans.
  const std::int64_t steps_a_word = 16 * (1 + ceiling(std::abs(right.y) + std::abs(down.y)));

  for_each_side_word(source, [&](int x, int y, Word left_sides, Word top_sides) {
    if ((left_sides | top_sides) == 0) return;
    const FixedPoint start = origin + right * x + down * y;
    filler.add_sides(left_sides, start, right, left_side);
    filler.add_sides(top_sides, start, right, top_side);
    meter.add(steps_a_word);
  });
  return filler.finish(source, placement);
}

}  // namespace hitlens::detail
