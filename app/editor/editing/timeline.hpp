// Playing and stepping through animations.
#pragma once

#include <vector>

#include "editor/editing/session.hpp"
#include "editor/stage/selection.hpp"

namespace hitlens::app {

/// A stretch of time in which neither of the timeline's sprites changes its frame.
struct TimelineStep {
  std::int64_t start_ms = 0;
  int frames[2] = {};
};

/// The clock that poses every animated sprite. It changes what the window shows, not the scene.
class Timeline {
 public:
  Timeline(Session& session, const Selection& selection) : session_(session), selection_(selection) {}

  [[nodiscard]] bool playing() const { return playing_; }
  [[nodiscard]] double time_ms() const { return time_ms_; }
  /// The sprites that it is about: the selected pair, else the first selected sprite, else none.
  [[nodiscard]] SpriteIds sprites() const;
  /// The steps of one cycle of the longer animation.
  [[nodiscard]] std::vector<TimelineStep> steps() const;
  /// The position in `all_steps` of the present time.
  [[nodiscard]] std::size_t current_step(const std::vector<TimelineStep>& all_steps) const;

  void toggle_playing();
  /// Moves time on while it plays.
  void advance(double elapsed_ms);
  /// Pauses, and shows every animated sprite as it is at that time.
  void go_to(double time_ms);
  void step(int by);
  /// Pauses, and shows one frame of a sprite.
  void show_frame(SpriteId sprite, int frame);
  /// Goes back to the scene's own frames.
  void stop();
  /// Makes the frames that are shown the scene's own, as one undo step.
  void keep_shown_frames();

 private:
  [[nodiscard]] std::int64_t cycle_ms() const;
  void seek(double time_ms);

  Session& session_;
  const Selection& selection_;
  bool playing_ = false;
  double time_ms_ = 0;
};

}  // namespace hitlens::app
