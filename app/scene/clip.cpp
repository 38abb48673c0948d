#include "scene/clip.hpp"

#include <algorithm>
#include <numeric>

namespace hitlens::app {

std::size_t Playlist::step_at(std::int64_t time_ms) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(ends_ms, time_ms % length_ms()) - ends_ms.begin());
}

Playlist playlist_of(const Look& look) {
  constexpr int usual_ms = 100;  // For a frame with no duration, as in browsers and in Aseprite.
  if (!look.usable()) return {{0}, {usual_ms}};
  const Asset& asset = *look.source.asset;
  const Appearance& appearance = look.source.appearance;
  Playlist playlist{{look.frame}};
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

Clip make_clip(const Look& look, Progress& progress) {
  Clip clip{playlist_of(look)};
  for (const int frame : clip.playlist.frames) {
    progress.report(clip.looks.size(), clip.playlist.frames.size());
    if (!clip.looks.contains(frame)) clip.looks[frame] = other_frame(look, frame);
  }
  return clip;
}

Body showing(const Body& body, LookPtr look) {
  Body other = body;
  other.box = look->box.moved(body.at);
  other.active = body.active && look->usable();
  other.look = std::move(look);
  return other;
}

HitMatrix hit_matrix(const Body& a, const Clip& clip_a, const Body& b, const Clip& clip_b,
                     Progress& progress) {
  HitMatrix matrix;
  for (const auto& [frame_a, look_a] : clip_a.looks) {
    progress.report(matrix.size(), clip_a.looks.size() * clip_b.looks.size());
    const Body posed = showing(a, look_a);
    for (const auto& [frame_b, look_b] : clip_b.looks)
      matrix.emplace_hint(matrix.end(), std::pair(frame_a, frame_b), test_pair(posed, showing(b, look_b)));
  }
  return matrix;
}

}  // namespace hitlens::app
