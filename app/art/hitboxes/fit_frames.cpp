#include "art/hitboxes/fit_frames.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace hitlens::app {

HitboxGroup fit_frames(const Asset& asset, const std::vector<int>& frames, int threshold,
                       const FitOptions& fit, Combine combine, std::vector<std::string>& warnings) {
  const std::vector<std::string> keys = hitbox_keys(asset);
  std::optional<Shapes> shared;
  if (combine != Combine::each) {
    const PlacedMask all = combined_mask(asset, frames, threshold, combine);
    for (Shape& shape : shared.emplace(fit_shapes(all.mask, fit))) shape.move(vec_of(all.origin));
  }
  HitboxGroup group;
  for (const int i : frames) {
    stop_if_cancelled();
    const Frame& frame = asset.frames[i];
    Shapes& shapes = group[keys[i]] = shared ? *shared : fit_shapes(frame.image->mask(threshold), fit);
    for (Shape& shape : shapes)
      shape.move(shared ? vec_of(between_frames(asset.frames[frames[0]], frame)) : Vec2{});
    if (fit.most_vertices > 0 && vertex_count(shapes) > static_cast<std::size_t>(fit.most_vertices)) {
      warnings.push_back(fmt::format("frame {} needs {} vertices to keep all its parts and holes",
                                     in_quotes(keys[i]), vertex_count(shapes)));
    }
  }
  return group;
}

}  // namespace hitlens::app
