// The two sprites that a still picture or a clip is about, and the shapes that are drawn over them.
#pragma once

#include <array>

#include "base/shape_transform.hpp"
#include "collision/body.hpp"
#include "recording/rules/recording_audit.hpp"
#include "recording/tuning/tuned_hitboxes.hpp"

namespace hitlens::app {

/// Shapes, and what takes them to pixels from the sprite's pivot.
struct Outline {
  const char* part;  ///< "game" or "proposed", which is its class in the page.
  Shapes shapes;
  ShapeTransform placing;

  /// From the pivot.
  [[nodiscard]] Rect box() const;
};

struct ShownPair {
  std::shared_ptr<const GameRun> run;
  std::int64_t tick = 0;
  PairAsTested pair;
  std::string by;
  ClaimKind kind = ClaimKind::unknown;
  bool has_passed = false;  ///< The two made the pair's moves in this tick. Otherwise those are a forecast.
  const TunedHitboxes* proposed = nullptr;

  [[nodiscard]] std::string title() const { return pair.a.label() + " x " + pair.b.label(); }
  /// 0 is a, and 1 is b.
  [[nodiscard]] const RecordedSprite& side(std::size_t which) const { return which == 0 ? pair.a : pair.b; }
  /// Both, with their moves. One that has faded out is opaque, since it still collides. Throws Error when the
  /// art cannot be read.
  [[nodiscard]] std::array<Body, 2> bodies(AssetCache& assets) const;
  /// The game's shapes and the proposed ones, where there are any, for one side as it is in some tick.
  [[nodiscard]] std::vector<Outline> outlines(std::size_t which, const RecordedSprite& now,
                                              const SpriteRaster& raster) const;
};

/// For one of RecordingAudit::findings.
ShownPair shown_pair_of(const Finding& finding, const TunedHitboxes* proposed);

}  // namespace hitlens::app
