#include "editor/editing/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <set>

#include "collision/animation.hpp"

namespace hitlens::app {
namespace {

/// The first step from `from` on that is most like what the sprites show. The clock does not know of a frame
/// that the scene names, or that was chosen by hand. A selected sprite counts for more than its partner.
std::size_t step_shown(const std::vector<TimelineStep>& all_steps, std::size_t from, const SpriteIds& sprites,
                       const Session& session, const Selection& selection) {
  const auto likeness = [&](const TimelineStep& one) {
    int sum = 0;
    for (std::size_t i = 0; i < sprites.size(); ++i) {
      if (one.frames[i] == session.body(sprites[i]).raster->frame)
        sum += selection.contains(sprites[i]) ? 2 : 1;
    }
    return sum;
  };
  std::size_t best = from;
  for (std::size_t i = 1; i < all_steps.size(); ++i) {
    const std::size_t one = (from + i) % all_steps.size();
    if (likeness(all_steps[one]) > likeness(all_steps[best])) best = one;
  }
  return best;
}

bool any_sprite_moves(const Scene& scene) {
  return std::ranges::any_of(scene.sprites, [](const Sprite& s) { return s.move != Point{} && !s.hidden; });
}

}  // namespace

/// Of the longer of the timeline's animations, or 1 when neither sprite has one.
std::int64_t Timeline::cycle_ms() const {
  std::int64_t longest = 1;
  for (const SpriteId sprite : sprites()) {
    const Playlist playlist = playlist_of(*session_.body(sprite).raster);
    if (playlist.frames.size() > 1) longest = std::max(longest, playlist.length_ms());
  }
  return longest;
}

SpriteIds Timeline::sprites() const {
  if (const auto& pair = selection_.pair()) return {pair->a, pair->b};
  return selection_.empty() ? SpriteIds{} : SpriteIds{selection_.ids()[0]};
}

std::vector<TimelineStep> Timeline::steps() const {
  constexpr std::size_t most =
      100'000;  // A very short loop beside a very long one would have no end of them.
  std::vector<Playlist> playlists;
  std::set<std::int64_t> starts{0};
  const std::int64_t cycle = cycle_ms();
  for (const SpriteId sprite : sprites()) {
    const Playlist& playlist = playlists.emplace_back(playlist_of(*session_.body(sprite).raster));
    for (std::int64_t loop = 0; loop < cycle && playlist.frames.size() > 1 && starts.size() < most;
         loop += playlist.length_ms()) {
      for (const std::int64_t end : playlist.ends_ms) starts.insert(loop + end < cycle ? loop + end : 0);
    }
  }
  std::vector<TimelineStep> all;
  for (const std::int64_t start : starts) {
    TimelineStep& one = all.emplace_back(TimelineStep{start});
    for (std::size_t i = 0; i < playlists.size(); ++i) one.frames[i] = playlists[i].frame_at(start);
  }
  return all;
}

std::size_t Timeline::current_step(const std::vector<TimelineStep>& all_steps) const {
  const auto next =
      std::ranges::upper_bound(all_steps, static_cast<std::int64_t>(time_ms_), {}, &TimelineStep::start_ms);
  return static_cast<std::size_t>(next - all_steps.begin()) - 1;
}

void Timeline::seek(double time_ms) {
  time_ms_ = time_ms;
  Poses poses;
  std::map<std::uint64_t, std::optional<int>> by_family;  // Sprites that look alike play alike.
  for (const Body& body : session_.evaluation().bodies) {
    const auto [frame, is_new] = by_family.try_emplace(body.raster->family);
    if (is_new) {
      const Playlist playlist = playlist_of(*body.raster);
      if (playlist.frames.size() > 1) frame->second = playlist.frame_at(static_cast<std::int64_t>(time_ms));
    }
    if (frame->second) poses.emplace_hint(poses.end(), body.id, *frame->second);
  }
  double carried = 0;
  if (playing_ && any_sprite_moves(session_.scene())) {
    constexpr double unanimated_ms =
        1000;  // A move is one tick's, which at its true speed nobody could follow.
    const auto cycle = static_cast<double>(cycle_ms());
    const double lasts = cycle > 1 ? cycle : unanimated_ms;
    carried = std::fmod(time_ms_, lasts) / lasts;
  }
  session_.set_poses(std::move(poses), carried);
}

void Timeline::advance(double elapsed_ms) {
  if (!playing_) return;
  const auto cycle = static_cast<double>(cycle_ms());
  seek(cycle > 1 ? std::fmod(time_ms_ + elapsed_ms, cycle) : time_ms_ + elapsed_ms);
  playing_ = !session_.poses().empty() || any_sprite_moves(session_.scene());
}

void Timeline::toggle_playing() {
  if (!playing_) {
    const std::vector<TimelineStep> all = steps();
    const std::size_t timed = current_step(all);
    const std::size_t shown = step_shown(all, timed, sprites(), session_, selection_);
    if (shown != timed) time_ms_ = static_cast<double>(all[shown].start_ms);
  }
  playing_ = !playing_;
  advance(0);
}

void Timeline::go_to(double time_ms) {
  playing_ = false;
  seek(time_ms);
}

void Timeline::step(int by) {
  const std::vector<TimelineStep> all = steps();
  const auto count = std::ssize(all);
  const std::size_t shown = step_shown(all, current_step(all), sprites(), session_, selection_);
  const auto wanted = static_cast<std::int64_t>(shown) + by;
  go_to(static_cast<double>(all[(wanted % count + count) % count].start_ms));
}

void Timeline::show_frame(SpriteId sprite, int frame) {
  playing_ = false;
  Poses poses = session_.poses();
  poses[sprite] = frame;
  session_.set_poses(std::move(poses));
}

void Timeline::stop() {
  playing_ = false;
  time_ms_ = 0;
  session_.set_poses({});
}

void Timeline::keep_shown_frames() {
  for (const auto& [id, frame] : session_.poses()) {
    if (const SpriteRaster& shown = *session_.body(id).raster; shown.has_frame())
      session_.document.edit_sprite(id).appearance.frame = shown.source.asset->reference_to(shown.frame);
  }
  session_.commit("Keep Frames");
  stop();
}

}  // namespace hitlens::app
