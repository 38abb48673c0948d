// The lint's rules. Each gives findings without their rule, which lint.cpp adds from its table.
#pragma once

#include "art/rules/lint.hpp"
#include "base/rects.hpp"

namespace hitlens::app {

/// What each rule for single frames gets.
struct LintedFrame {
  const Image& image;
  const Mask& solid;
  int threshold;
  const AssetRef& ref;
};

/// A frame's solid pixels, from its pivot.
struct Silhouette {
  Rect box;
  std::int64_t count = 0;
  Point pivot;
};

/// How far `outer` reaches past `inner` on its furthest side.
inline int growth_past(Rect outer, Rect inner) {
  return std::max({inner.x - outer.x, inner.y - outer.y, outer.x + outer.w - inner.x - inner.w,
                   outer.y + outer.h - inner.y - inner.h});
}

Findings stray_pixels(const LintedFrame& frame);
Findings faint_halo(const LintedFrame& frame);
Findings pinholes(const LintedFrame& frame);
Findings empty_mask(const LintedFrame& frame);
Findings missing_color_key(const LintedFrame& frame);
/// `shapes` has one for each of the asset's frames.
Findings frame_jumps(const Asset& asset, const AssetRef& ref, const std::vector<Silhouette>& shapes);

}  // namespace hitlens::app
