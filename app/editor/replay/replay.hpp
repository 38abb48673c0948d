// A recording that is open in the window.
#pragma once

#include <deque>

#include "editor/editor.hpp"
#include "recording/rules/recording_audit.hpp"

namespace hitlens::app {

class RecordingFeed;

/// Where the sprites were at one tick.
struct TrailStep {
  std::int64_t tick = 0;
  std::vector<std::pair<GameId, Vec2>> positions;  ///< Sorted by id.
};

/// Ticks by their index, both ends included.
struct TickRange {
  std::size_t first = 0;
  std::size_t last = 0;
};

/// Shows one tick at a time as the session's scene, so all that explains a scene explains a tick. Sprites
/// have the ids that sprite_id_of() gives. The scene has no file and no history, and an edit to it is taken
/// back.
class Replay {
 public:
  static constexpr std::size_t trail_length = 30;
  static constexpr double slowest = 1.0 / 16;
  static constexpr double fastest = 16;
  enum class Follow : std::uint8_t { nothing, camera, sprite };

  /// The editor owns the replay. The first poll() shows the first tick.
  Replay(Editor& editor, Recording opened);
  Replay(const Replay&) = delete;
  Replay& operator=(const Replay&) = delete;
  ~Replay();

  /// As far as it is indexed.
  [[nodiscard]] const Recording& recording() const;
  [[nodiscard]] const RecordingFeed& feed() const { return *feed_; }
  [[nodiscard]] RecordingFeed& feed() { return *feed_; }

  /// The tick that is shown. Null while the file has none.
  [[nodiscard]] const Tick* tick() const { return tick_ ? &*tick_ : nullptr; }
  [[nodiscard]] std::size_t index() const { return index_; }
  /// The last ticks of this run, oldest first. The shown tick is the last.
  [[nodiscard]] const std::deque<TrailStep>& trail() const { return trail_; }

  /// What was found so far. A finding keeps its index for as long as the file is not replaced.
  [[nodiscard]] const RecordingAudit& audit() const;
  /// Changes whenever audit() does. No two replays share a value.
  [[nodiscard]] std::uint64_t audit_revision() const;
  /// Whether all of the file, as it is now, has been judged.
  [[nodiscard]] bool audit_complete() const;
  /// The index of the finding whose pair is staged, until another tick is shown.
  [[nodiscard]] std::optional<std::size_t> current_finding() const { return current_finding_; }
  /// The indexes of the findings that last over the shown tick.
  [[nodiscard]] const std::vector<std::size_t>& tick_findings() const { return tick_findings_; }

  /// Pauses at a finding's first tick, stages and selects its pair, and brings it into view.
  void go_to(std::size_t finding);
  /// The finding after (`direction` 1) or before (-1) the current one, or else the shown tick.
  [[nodiscard]] std::optional<std::size_t> next_finding(int direction) const;
  /// Pauses at a tick, or at the last one when there are fewer.
  void seek(std::size_t index);

  /// The sprite that the view follows and whose hits are sought: the first selected. It stays the subject
  /// through ticks that it is not in.
  [[nodiscard]] std::optional<GameId> subject() const;

  [[nodiscard]] bool playing() const { return playing_; }
  void set_playing(bool playing);
  /// Whether the window should keep drawing: it plays, or the game is writing the file.
  [[nodiscard]] bool moving() const;
  /// Lets time pass.
  void advance(double seconds);
  /// Takes in what was indexed and judged. Gives whether anything changed.
  bool poll();
  /// Takes back any edit of the scene, and says how to make one.
  void refuse_edits();

  [[nodiscard]] Follow follows() const { return follow_; }
  void follow(Follow what);

  double speed = 1;  ///< Times the game's own.
  std::optional<TickRange> range;
  bool shows_marks = true;  ///< On the canvas, for the tick's findings and claimed hits.

 private:
  void read(std::size_t index);
  bool show(std::size_t index, std::optional<std::size_t> finding = {});
  void load_art(const Scene& scene);
  void stage();
  void find_tick_findings();
  void move_view();
  void start_over();
  /// The user holds the mouse on a sprite or answers a dialog, so the tick must stay.
  [[nodiscard]] bool held() const;

  Editor& editor_;
  std::unique_ptr<RecordingFeed> feed_;
  std::optional<TickReader> reader_;  ///< Its next tick is the one after `tick_`.
  std::optional<Tick> tick_;
  std::size_t index_ = 0;
  std::deque<TrailStep> trail_;
  std::optional<std::size_t> current_finding_;
  std::vector<std::size_t> tick_findings_;
  std::uint64_t staged_revision_ = 0;  ///< The document's, before any edit.
  SpriteIds wanted_selection_;         ///< What the user selected.
  SpriteIds left_selection_;           ///< What the shown tick has of that.
  std::int64_t loaded_pixels_ = 0;     ///< Of embedded art, since the cache was last thinned.
  bool at_end_ = false;                ///< The newest tick is shown, and will be as the file grows.
  bool playing_ = false;
  double seconds_ahead_ = 0;  ///< Played since the shown tick.
  Follow follow_ = Follow::nothing;
};

}  // namespace hitlens::app
