// A sprite as GameMaker's precise collision test sees it.
#pragma once

#include <functional>

#include "collision/pair.hpp"

namespace hitlens::app {

/// The box that a GameMaker sprite's frames share: around the visible pixels of those of `frame`'s size.
Rect gamemaker_shared_box(const Asset& asset, Rect frame);

/// An instance with a precise mask for each frame. Its box stands at the true position and its pixels at the
/// rounded one. The arithmetic is in the order of the HTML5 runtime's, since samples often fall on an edge.
class GameMakerInstance {
 public:
  /// The body must be active, and outlive this. `shared_box` is not used when its collider is a hitbox group.
  GameMakerInstance(const Body& body, Rect shared_box);

  /// The world pixels that may be sampled.
  [[nodiscard]] Rect extent() const;
  /// Calls `found` with each world pixel whose sample is solid in both, until it gives false.
  void each_overlap(const GameMakerInstance& other, const std::function<bool(Point)>& found) const;

 private:
  void place_box(Rect box, Vec2 position, Vec2 scale, double degrees);
  /// Where a world point lies in the frame.
  [[nodiscard]] Vec2 in_frame(Vec2 world) const;
  [[nodiscard]] bool solid_at(Vec2 in_frame) const;

  const SpriteRaster* raster_;
  Rect frame_;
  Vec2 origin_;
  Vec2 at_;  ///< The position, rounded half to even.
  Vec2 inverse_scale_{1, 1};
  bool turned_ = false;
  Vec2 turn_back_{1, 0};  ///< A cosine and a sine.
  Vec2 low_;              ///< The corners of the instance's box.
  Vec2 high_;
};

}  // namespace hitlens::app
