// Scores two hitboxes on every straight pass of one sprite by another, from one direction.
//
// A lane is one such pass: a line through the contact map of the two pictures. Along a lane the art first
// comes within the slack, then touches, and later parts. The shapes hit from where the lane enters their own
// contact map, which for two convex outlines is their Minkowski difference.
#pragma once

#include <vector>

#include "base/shape_transform.hpp"
#include "recording/roles/role.hpp"

namespace hitlens::app {

/// Convex outlines, in frame pixels.
using Outlines = std::vector<Ring>;

/// One of the two sprites of a pass.
struct PassingSprite {
  const std::vector<Vec2>* edge;  ///< The centres of its placed outer pixels, from the pivot. Never empty.
  ShapeTransform to_placed;
};

struct Pass {
  PassingSprite a;
  PassingSprite b;
  Vec2 direction{1, 0};  ///< In which b moves from a.
  double speed = 1;      ///< In pixels a tick.
  Role role = Role::none;
  double slack = default_slack;
  /// An offset of b from a that a recorded encounter went through. The lanes near it count for more.
  std::optional<Vec2> recorded;
  double stress = 0;  ///< How many whole passes the recorded lane counts for by itself.
};

/// Each is a mean over the lanes in which the art touches.
struct PassScore {
  double cost = 0;
  double faults = 0;  ///< The chance of what the audit warns of.
};

class Lanes {
 public:
  explicit Lanes(const Pass& pass);

  /// For one thread at a time.
  PassScore score(const Outlines& a, const Outlines& b);

 private:
  /// Places along a lane, in pixels. `from` is over `to` where there is none.
  struct Stretch {
    double from = 1e30;
    double to = -1e30;

    [[nodiscard]] bool empty() const { return from > to; }
    void take_in(double low, double high) {
      from = from < low ? from : low;
      to = to > high ? to : high;
    }
  };
  struct Lane {
    Stretch touch;
    Stretch near;      ///< Within the slack.
    double depth = 0;  ///< How far the two go into each other, in pixels.
    double weight = 0;
  };

  void find_touches(const Pass& pass);
  void weigh(const Pass& pass);
  /// Adds the contact map of two outlines to `hits_`, and gives how many pixels of its width lie beside all
  /// lanes.
  double add_hits(const Ring& a, const Ring& b);
  void add_edge(Vec2 from, Vec2 to);
  [[nodiscard]] PassScore score_of(const Lane& lane, Stretch hit) const;

  // In lane space, x runs along the lanes and y across them.
  ShapeTransform to_lanes_;
  ShapeTransform from_a_;
  ShapeTransform from_b_;
  double speed_;
  double slack_;
  Role role_;
  double spacing_ = 1;
  double first_lane_ = 0;  ///< Its y.
  double deepest_ = 1;
  std::vector<Lane> lanes_;
  // These are members only to keep their room.
  std::vector<Stretch> hits_;
  Ring ring_a_;
  Ring ring_b_;
};

}  // namespace hitlens::app
