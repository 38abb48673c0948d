// The longest run of each row stands for the whole mask. Two such runs hit at a whole range of x, so a few
// vector steps prove most of a row of moves to be hits. The best move that is left then gets a real test. If
// it is free, it is the answer, since every better one is known to hit.
#include "way_out.hpp"

#include <array>
#include <hitlens/overlap.hpp>

#include "mask_data.hpp"

namespace hitlens::detail {
namespace {

constexpr int largest_compact_side = 128;
constexpr int rows_a_step = 8;  ///< As many as the narrowest vector has.

struct LongestRuns {
  explicit LongestRuns(const BitPlane& bits) : rows(bits.h) {
    // A row with no run starts after it ends, by more than any run is long.
    starts.fill(4 * largest_compact_side);
    ends.fill(-4 * largest_compact_side);
    for (int y = 0; y < rows; ++y) {
      bits.for_each_run(y, 0, bits.w, [&](int start, int end) {
        if (end - start > ends[y] - starts[y]) {
          starts[y] = static_cast<std::int16_t>(start);
          ends[y] = static_cast<std::int16_t>(end);
        }
        return true;
      });
    }
  }

  int rows;
  std::array<std::int16_t, largest_compact_side + rows_a_step> starts;
  std::array<std::int16_t, largest_compact_side + rows_a_step> ends;
};

/// In one row of moves, the nearest to either side that are not known to hit.
struct OpenMoves {
  std::int16_t left;
  std::int16_t right;
};

/// For the moves that go only along x from `offset`.
OpenMoves open_moves(const LongestRuns& a, const LongestRuns& b, Point offset) {
  const int top = std::max(0, offset.y);
  const int rows = std::min(a.rows, b.rows + offset.y) - top;
  const auto x = static_cast<std::int16_t>(offset.x);
  std::int16_t left = 0;
  std::int16_t right = 0;
  // Plain 16-bit steps with no branch, so that it becomes vector code.
  for (int i = 0; i < (rows + rows_a_step - 1) / rows_a_step * rows_a_step; ++i) {
    const auto to_left = static_cast<std::int16_t>(a.ends[top + i] - b.starts[top - offset.y + i] - x);
    const auto to_right = static_cast<std::int16_t>(b.ends[top - offset.y + i] + x - a.starts[top + i]);
    const auto if_hit = static_cast<std::int16_t>(std::min(to_left, to_right) > 0 ? -1 : 0);
    left = std::max(left, static_cast<std::int16_t>(to_left & if_hit));
    right = std::max(right, static_cast<std::int16_t>(to_right & if_hit));
  }
  return {static_cast<std::int16_t>(-left), right};
}

}  // namespace

std::optional<Point> way_out_of_compact(const Mask& a, const Mask& b, Point offset) {
  if (std::max({a.width(), a.height(), b.width(), b.height()}) > largest_compact_side) return std::nullopt;
  const LongestRuns runs_a(bits_of(a));
  const LongestRuns runs_b(bits_of(b));
  // No best move is longer than the largest side, since that much to the left or right parts the boxes.
  std::array<OpenMoves, 2 * largest_compact_side + 1> rows;
  const auto row = [&](int y) -> OpenMoves& { return rows[largest_compact_side + y]; };
  int rows_known = 0;             // To either side, with that of no move in y.
  constexpr int most_tests = 24;  // They settle 99 in 100 pairs of rocks, in less time than the general way.
  for (int test = 0; test < most_tests; ++test) {
    Point best{largest_compact_side, largest_compact_side};
    std::int64_t shortest = squared_length(best);
    const auto consider = [&](int y) {
      const auto [left, right] = row(y);
      const Point move{-left <= right ? left : right, y};
      if (squared_length(move) > shortest || !better(move, best)) return;
      best = move;
      shortest = squared_length(move);
    };
    for (int y = 0; y * y <= shortest; ++y) {
      if (y == rows_known) {
        row(y) = open_moves(runs_a, runs_b, offset - Point{0, y});
        row(-y) = open_moves(runs_a, runs_b, offset + Point{0, y});
        ++rows_known;
      }
      consider(-y);
      consider(y);
    }
    if (!overlaps(a, b, offset - best)) return best;
    OpenMoves& open = row(best.y);
    if (open.left == best.x) --open.left;
    if (open.right == best.x) ++open.right;
  }
  return std::nullopt;
}

}  // namespace hitlens::detail
