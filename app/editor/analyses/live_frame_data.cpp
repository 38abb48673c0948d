#include "editor/analyses/live_frame_data.hpp"

#include "base/key.hpp"
#include "base/rects.hpp"

namespace hitlens::app {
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
  if (!ours || !theirs) return {!ours ? Standing(ours) : Standing(theirs)};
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
