#include "editor/editing/live_frames.hpp"

#include <cstdint>

#include "base/key.hpp"
#include "base/rects.hpp"

namespace hitlens::app {

Answer<AnimationRasters> live_frames(Analyses& analyses, const Body& body, int slot) {
  return analyses.ask({"Placing frames", slot}, body.raster->family, [&] {
    return Plan{area_of(body.box) * std::ssize(playlist_of(*body.raster).frames) < 200'000,
                [raster = body.raster](Progress& progress) { return rasters_of(*raster, progress); }};
  });
}

Answer<HitMatrix> live_hit_matrix(Analyses& analyses, const ExplainedPair& pair) {
  constexpr std::size_t most_cells = 1'000'000;
  const auto frames_a = live_frames(analyses, pair.a, 0);
  const auto frames_b = live_frames(analyses, pair.b, 1);
  if (!frames_a || !frames_b) return {!frames_a ? AnalysisStatus(frames_a) : AnalysisStatus(frames_b)};
  const std::size_t cells = frames_a->rasters.size() * frames_b->rasters.size();
  if (cells > most_cells) return {};
  const Point apart = pair.b.at - pair.a.at;
  const auto key = key_of(frames_a.key, frames_b.key, apart.x, apart.y, pair.a.active, pair.b.active);
  return analyses.ask({"Testing frames"}, key, [&] {
    return Plan{cells < 2000, [a = pair.a, b = pair.b, frames_a, frames_b](Progress& progress) {
                  return hit_matrix(a, *frames_a, b, *frames_b, progress);
                }};
  });
}

namespace {

using OtherAnimation = std::optional<std::string>;

RasterPtr raster_playing(const RasterPtr& raster, const OtherAnimation& animation) {
  if (!animation) return raster;
  RasterSource source = raster->source;
  source.appearance.animation = animation;
  source.appearance.frame.reset();
  RasterPtr playing = make_raster(source);
  if (!playing->usable()) throw Error(playing->why_unusable());
  return playing;
}

std::uint64_t key_playing(const Body& body, const OtherAnimation& animation) {
  return key_of(body.raster->family, std::hash<OtherAnimation>()(animation));
}

/// Whether placing so many frames of a body takes no more than a moment.
bool few_pixels(const Body& body, std::size_t frames) {
  return frames <= 256 && area_of(body.box) * static_cast<std::int64_t>(frames) < 200'000;
}

Answer<AnimationRasters> live_frames_playing(Analyses& analyses, const Body& body,
                                             const OtherAnimation& animation, int slot) {
  return analyses.ask({"Placing frames for the reach", slot}, key_playing(body, animation), [&] {
    const std::size_t frames = animation ? body.raster->source.asset->animation(*animation).frames.size()
                                         : playlist_of(*body.raster).frames.size();
    return Plan{few_pixels(body, frames), [raster = body.raster, animation](Progress& progress) {
                  return rasters_of(*raster_playing(raster, animation), progress);
                }};
  });
}

}  // namespace

Answer<AnimationData> live_animation_data(Analyses& analyses, const Rules& rules, const Body& body,
                                          const std::optional<std::string>& animation) {
  const RasterSource& source = body.raster->source;
  const Shared<Hitboxes> saved = rules.hitboxes_of(source.appearance.asset.path);
  const auto key = key_of(key_playing(body, animation), std::hash<const Hitboxes*>()(&*saved));
  return analyses.ask({"Working out frame data"}, key, [&] {
    return Plan{
        source.asset->frames.size() <= 256 && few_pixels(body, 1),
        [raster = body.raster, saved, animation](Progress&) {
          AnimationData data{raster->source.asset, saved, playlist_of(*raster_playing(raster, animation))};
          data.hitboxes = hitboxes_by_frame(*data.asset, *saved);
          data.phases = phases_of(*data.asset, data.hitboxes, data.playlist.frames);
          data.colors = GroupColors(*saved);
          return data;
        }};
  });
}

Answer<Reach> live_reach(Analyses& analyses, const Body& striker, const Body& target,
                         const std::optional<std::string>& animation) {
  const auto ours = live_frames_playing(analyses, striker, animation, 0);
  const auto theirs = live_frames_playing(analyses, target, std::nullopt, 1);
  if (!ours || !theirs) return {!ours ? AnalysisStatus(ours) : AnalysisStatus(theirs)};
  const Point apart = target.at - striker.at;
  const auto key = key_of(ours.key, theirs.key, apart.x, apart.y, striker.hidden, target.hidden);
  return analyses.ask({"Measuring the reach"}, key, [&] {
    return Plan{few_pixels(striker, ours->playlist.frames.size()) &&
                    few_pixels(target, theirs->playlist.frames.size()),
                [striker, target, ours, theirs](Progress& progress) {
                  return measure_reach(striker, *ours, target, *theirs, progress);
                }};
  });
}

}  // namespace hitlens::app
