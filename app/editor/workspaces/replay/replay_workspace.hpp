// A recording that is open in the window.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editor/editor.hpp"
#include "editor/workspaces/replay/recording_feed.hpp"
#include "editor/workspaces/replay/replay_history.hpp"
#include "editor/workspaces/replay/trail.hpp"
#include "recording/rules/recording_audit.hpp"

namespace hitlens::app {

class Tuner;

/// Ticks by their index, both ends included.
struct TickRange {
  std::size_t first = 0;
  std::size_t last = 0;
};

/// Gives the stage one tick at a time, so all that explains a pair in a scene explains one in a tick. Sprites
/// have the ids that sprite_id_of() gives. It never writes to the recording.
class ReplayWorkspace : public Workspace {
 public:
  static constexpr std::array<std::size_t, 5> trail_lengths{15, 30, 60, 120, 240};
  static constexpr double slowest = 1.0 / 16;
  static constexpr double fastest = 16;
  enum class Follow : std::uint8_t { nothing, camera, sprite };

  /// The first tick shows at once. Throws Error.
  ReplayWorkspace(Editor& owner, const fs::path& recording_file);
  ~ReplayWorkspace() override;

  /// The Tune view, which has the panes, the menus and the mouse while it shows.
  [[nodiscard]] const Tuner& tuner() const { return *tuner_; }
  [[nodiscard]] Tuner& tuner() { return *tuner_; }
  /// The project's, with this tab's switches.
  [[nodiscard]] RecordingAuditOptions audit_options() const;

  /// As far as it is indexed.
  [[nodiscard]] const Recording& recording() const { return feed_.recording(); }
  [[nodiscard]] const RecordingFeed& feed() const { return feed_; }

  /// The tick that is shown. Null while the file has none.
  [[nodiscard]] const Tick* tick() const { return tick_ ? &*tick_ : nullptr; }
  [[nodiscard]] std::size_t index() const { return index_; }
  /// The shown tick as a scene, with a finding's pair as the game tested it.
  [[nodiscard]] Scene tick_scene() const;
  /// What the game recorded of a sprite that is on the stage.
  [[nodiscard]] const RecordedSprite& staged_sprite(SpriteId sprite) const;
  /// The last ticks of this run, oldest first. The shown tick is the last.
  [[nodiscard]] const std::deque<TrailStep>& trail() const { return trail_; }
  /// In ticks.
  [[nodiscard]] std::size_t trail_length() const { return trail_length_; }
  void set_trail_length(std::size_t ticks);
  /// Those of the selected sprites, also of one that has just gone. None while trails are switched off.
  [[nodiscard]] const std::vector<PastHitbox>& trail_hitboxes() const { return trail_hitboxes_; }

  /// What was found so far. A finding keeps its index until audit_revision() changes.
  [[nodiscard]] const RecordingAudit& audit() const { return feed_.audit(); }
  /// Changes whenever audit() does. No two replays share a value.
  [[nodiscard]] std::uint64_t audit_revision() const { return feed_.audit_revision(); }
  /// Whether all of the file, as it is now, has been judged.
  [[nodiscard]] bool audit_complete() const { return feed_.complete(); }
  /// The index of the finding whose pair is staged, until another tick is shown.
  [[nodiscard]] std::optional<std::size_t> current_finding() const { return current_finding_; }
  /// The indexes of the findings that last over the shown tick.
  [[nodiscard]] const std::vector<std::size_t>& tick_findings() const { return tick_findings_; }

  /// Pauses at a finding's first tick, stages and selects its pair, and brings it into view.
  void go_to(std::size_t finding);
  /// The same for any two sprites, where the tick has them.
  void go_to_pair(TickName at, GameId first, GameId second);
  /// The finding after (`direction` 1) or before (-1) the current one, or else the shown tick.
  [[nodiscard]] std::optional<std::size_t> next_finding(int direction) const;
  /// Pauses at a tick, or at the last one when there are fewer.
  void seek(std::size_t index);

  /// The sprite that the view follows and whose hits are sought: the first selected, and a level last. It
  /// stays the subject through ticks that it is not in.
  [[nodiscard]] std::optional<GameId> subject() const;

  [[nodiscard]] bool playing() const { return playing_; }
  void set_playing(bool playing);
  /// At first the camera, until the user moves the view.
  [[nodiscard]] Follow follows() const { return follow_; }
  void follow(Follow what);
  /// Whether a sprite that the game is not known to test is only drawn, as a backdrop is.
  [[nodiscard]] bool untested_is_backdrop() const { return untested_is_backdrop_; }
  void set_untested_is_backdrop(bool is_backdrop);

  /// Undoes or redoes a step of `history`.
  void cross_step(bool forward);

  ReplayHistory history;
  double speed = 1;  ///< Times the game's own.
  std::optional<TickRange> range;
  // What the canvas draws besides the sprites.
  bool shows_marks = true;  ///< On the tick's findings and claimed hits.
  bool shows_game_shapes = true;
  bool shows_trails = true;
  bool shows_camera = true;

  [[nodiscard]] fs::path file() const override { return file_; }
  [[nodiscard]] std::string state_text() const override { return "recording"; }
  // These are in tune/replay_tuning.cpp, since the tuned hitboxes are all that a replay can edit.
  [[nodiscard]] std::string summary() const override;
  [[nodiscard]] bool unsaved() const override;
  void save(const Continuation& then) override;
  [[nodiscard]] Panes panes() const override;
  [[nodiscard]] const Actions& actions() const override;
  std::optional<Gesture> gesture_at(Vec2 world, Modifiers keys) override;
  void commit(const std::string& label) override;
  void drop_edits() override;
  std::optional<Diagnostic> keep_unsaved_work() override;
  void give_up_work() override;
  bool recover(const UnsavedWork& work, const std::shared_ptr<RecoverySlot>& slot) override;

  [[nodiscard]] std::optional<Rect> opening_view() const override;
  /// In game_side.cpp.
  [[nodiscard]] std::optional<PairRemark> remark_on_pair() const override;
  [[nodiscard]] FindingList findings() const override;
  void go_to_finding(std::size_t entry) override;
  [[nodiscard]] std::vector<const Rule*> own_rules() const override;
  /// In role_edits.cpp.
  void set_role(const ContactRole& meant) override;
  void add_undo_step(const std::string& label, const std::function<void(bool)>& cross) override {
    history.add({label, cross});
  }
  bool watch_files() override { return feed_.watch(); }
  void advance(double seconds) override;
  /// It plays, or the game is writing the file.
  [[nodiscard]] bool moving() const override { return playing_ || feed_.growing(); }
  void retry_work() override;

 private:
  void update_stage() override { stage.follow_art(); }
  void follow_stage() override;
  bool take_results() override;
  void select_and_fit(GameId first, GameId second, Rect spot);
  void read(std::size_t index);
  bool show(std::size_t index, std::optional<std::size_t> finding = {});
  [[nodiscard]] std::optional<PairAsTested> staged_pair() const;
  [[nodiscard]] const SpriteIds& subjects() const;
  void load_art_now(const Appearance& appearance);
  void load_art(const Snapshot& snapshot);
  void show_snapshot();
  void follow_settings();
  void follow_audit();
  void find_tick_findings();
  void follow_sprite();
  void follow_camera();
  void update_trail_hitboxes();
  void start_over();
  /// The user holds the mouse on a sprite or answers a dialog, so the tick must stay.
  [[nodiscard]] bool held() const;

  fs::path file_;
  RecordingFeed feed_;
  std::uint64_t fed_settings_;  ///< The settings_revision() that the feed reads and audits by.
  std::uint64_t fed_art_;       ///< And the project files' art_revision().
  std::optional<std::size_t>
      resume_at_;  ///< The tick to go back to, once the file is read again with other settings.
  std::optional<TickReader> reader_;  ///< Its next tick is the one after `tick_`.
  std::optional<Tick> tick_;
  std::size_t index_ = 0;
  std::size_t trail_length_ = trail_lengths[1];
  std::deque<TrailStep> trail_;
  std::vector<PastHitbox> trail_hitboxes_;
  std::optional<SpriteIds> trailed_;  ///< Whose those are. Absent when `trail_` has changed since.
  bool untested_is_backdrop_ = true;
  std::size_t staged_rules_ = 0;  ///< How many pairs of tested layers were known when the tick was staged.
  std::optional<std::size_t> current_finding_;
  /// That of the last finding that was staged at the shown tick. By it the finding is found in a later audit.
  std::optional<TickPlace> staged_place_;
  std::vector<std::size_t> tick_findings_;
  SpriteIds wanted_selection_;     ///< What the user selected.
  SpriteIds left_selection_;       ///< What the shown tick has of that.
  std::int64_t loaded_bytes_ = 0;  ///< Of embedded art, since the cache was last thinned.
  bool at_end_ = false;            ///< The newest tick is shown, and will be as the file grows.
  bool playing_ = false;
  double seconds_ahead_ = 0;  ///< Played since the shown tick.
  Follow follow_ = Follow::camera;
  /// The view that last fitted the game's camera. One that differs from it is the user's doing.
  std::optional<Camera> game_view_;
  std::unique_ptr<Tuner> tuner_;
  Actions actions_;
};

/// All of its menus.
Actions replay_actions(ReplayWorkspace& workspace);
/// Those that the Tune view has too: Undo and Redo, and the choice between the two views.
void add_shared_replay_actions(Actions& all, ReplayWorkspace& workspace);

}  // namespace hitlens::app
