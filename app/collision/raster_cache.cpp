#include "collision/raster_cache.hpp"

#include <algorithm>

namespace hitlens::app {

RasterPtr RasterCache::get(const Appearance& appearance, std::optional<int> shown_frame, const Rules& rules,
                           AssetCache& assets) {
  Frames& frames = rasters_[appearance];
  if (!frames.own) frames.own = make_raster(appearance, rules, assets);
  if (!shown_frame || *shown_frame == frames.own->frame || !frames.own->has_frame() ||
      *shown_frame >= std::ssize(frames.own->source.asset->frames))
    return frames.own;
  RasterPtr& other = frames.others[*shown_frame];
  if (!other) other = other_frame(*frames.own, *shown_frame);
  return other;
}

bool RasterCache::drop_stale(const Rules& rules, AssetCache& assets) {
  const auto is_stale = [&](const auto& entry) {
    return entry.second.own->source != source_of(entry.first, rules, assets);
  };
  return std::erase_if(rasters_, is_stale) > 0;
}

void RasterCache::drop_unused() {
  std::erase_if(rasters_, [](const auto& entry) {
    return entry.second.own.use_count() == 1 &&
           std::ranges::all_of(entry.second.others,
                               [](const auto& other) { return other.second.use_count() == 1; });
  });
}

}  // namespace hitlens::app
