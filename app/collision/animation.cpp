#include "collision/animation.hpp"

#include <algorithm>
#include <numeric>

namespace hitlens::app {

std::size_t Playlist::step_at(std::int64_t time_ms) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(ends_ms, time_ms % length_ms()) - ends_ms.begin());
}

Playlist playlist_of(const SpriteRaster& raster) {
  constexpr int usual_ms = 100;  // For a frame with no duration, as in browsers and in Aseprite.
  if (!raster.has_frame()) return {{0}, {usual_ms}};
  const Asset& asset = *raster.source.asset;
  const Appearance& appearance = raster.source.appearance;
  Playlist playlist{{raster.frame}};
  if (appearance.animation) {
    playlist.frames = asset.animation(*appearance.animation).frames;
  } else if (!appearance.frame || (asset.animations.empty() && asset.frames[0].duration_ms)) {
    playlist.frames.resize(asset.frames.size());
    std::iota(playlist.frames.begin(), playlist.frames.end(), 0);
  }
  std::int64_t time = 0;
  for (const int frame : playlist.frames) {
    const int duration = asset.frames[frame].duration_ms.value_or(0);
    playlist.ends_ms.push_back(time += duration > 0 ? duration : usual_ms);
  }
  return playlist;
}

AnimationRasters rasters_of(const SpriteRaster& raster, Progress& progress) {
  AnimationRasters animation{playlist_of(raster)};
  for (const int frame : animation.playlist.frames) {
    progress.report(animation.rasters.size(), animation.playlist.frames.size());
    if (!animation.rasters.contains(frame)) animation.rasters[frame] = other_frame(raster, frame);
  }
  return animation;
}

Body showing(const Body& body, RasterPtr raster) {
  Body other = body;
  other.box = raster->box.moved(body.at);
  other.active = !body.hidden && raster->collides();
  other.raster = std::move(raster);
  return other;
}

Body showing_frame(const Body& body, int frame) {
  return frame == body.raster->frame ? body : showing(body, other_frame(*body.raster, frame));
}

HitMatrix hit_matrix(const Body& a, const AnimationRasters& frames_a, const Body& b,
                     const AnimationRasters& frames_b, Progress& progress) {
  HitMatrix matrix;
  for (const auto& [frame_a, raster_a] : frames_a.rasters) {
    progress.report(matrix.size(), frames_a.rasters.size() * frames_b.rasters.size());
    const Body posed = showing(a, raster_a);
    for (const auto& [frame_b, raster_b] : frames_b.rasters)
      matrix.emplace_hint(matrix.end(), std::pair(frame_a, frame_b), test_pair(posed, showing(b, raster_b)));
  }
  return matrix;
}

}  // namespace hitlens::app
