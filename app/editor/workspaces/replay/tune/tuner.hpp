// The Tune view of a replay: other hitboxes, and what they would change.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "editor/recovery.hpp"
#include "editor/workspaces/replay/replay_workspace.hpp"
#include "editor/workspaces/replay/tune/encounter_ways.hpp"
#include "editor/workspaces/replay/tune/tried_encounters.hpp"
#include "recording/tuning/paste_lines.hpp"
#include "recording/tuning/proposal.hpp"

namespace hitlens::app {

/// Holds the tuned hitboxes, which the recording never sees. They are known by the names of their layers and
/// art, so they outlast a new role, and a game that is recorded again. Each change is a step of the replay's
/// history. The editor's world is the frame of the chosen target's first picture.
class Tuner {
 public:
  explicit Tuner(ReplayWorkspace& owner);
  Tuner(const Tuner&) = delete;
  Tuner& operator=(const Tuner&) = delete;
  ~Tuner();

  [[nodiscard]] bool shows() const { return shows_; }
  /// It opens at the replay's staged finding, if there is one.
  void show(bool shows);
  /// Starts to gather the encounters when that is needed, and takes them in.
  void follow();
  /// Null until they are gathered. It stays while they are gathered again.
  [[nodiscard]] const GatheredPlay* gathered() const { return gathered_.get(); }
  [[nodiscard]] const AnalysisStatus& gathering() const { return gathering_; }
  /// Whether there is anything to tune. All below that reads the play needs that.
  [[nodiscard]] bool is_ready() const { return gathered_ && !gathered_->targets.empty(); }
  /// Changes with the play and with the hitboxes.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  [[nodiscard]] std::size_t target_index() const { return target_; }
  [[nodiscard]] const TuneTarget& target() const { return gathered_->targets.at(target_); }
  [[nodiscard]] const Pose& pose() const;
  /// An encounter of that target comes into view, unless one is.
  void choose_target(std::size_t index);
  /// Null while it has the game's.
  [[nodiscard]] const Shapes* tuned_shapes(const TuneTarget& of) const;
  /// What has the handles: the tuned shapes, else the game's, else the box round the solid pixels.
  [[nodiscard]] Shapes edited_shapes() const;
  /// What to know about the chosen layer: what the proposal made of it, or that it has too few encounters.
  [[nodiscard]] std::string layer_remark() const;

  [[nodiscard]] const TunedHitboxes& hitboxes() const { return hitboxes_; }
  [[nodiscard]] const TriedEncounters& tried() const { return tried_; }
  /// "This removes 4 unfair hits of 4, and lets 3 grazes pass."
  [[nodiscard]] std::string sentence() const;
  /// What to paste into the game. It has no blocks while nothing is tuned.
  [[nodiscard]] const PasteLines& lines() const { return lines_; }

  /// The position in Play::encounters of the one that is shown. It stays through a drag.
  [[nodiscard]] std::optional<std::size_t> encounter() const { return encounter_; }
  /// Its place among those that are listed.
  [[nodiscard]] std::optional<std::size_t> listed_place() const;
  [[nodiscard]] const EncounterWays& ways() const { return ways_; }
  /// One of its two sprites becomes the target, unless one is.
  void show_encounter(std::size_t encounter);
  /// The listed one after (`direction` 1) or before (-1) it.
  [[nodiscard]] std::optional<std::size_t> next_encounter(int direction) const;

  std::optional<Gesture> gesture_at(Vec2 in_frame);
  void commit(const std::string& label);
  void drop_edits();
  // Each of these is one undo step.
  void replace_hitboxes(TunedHitboxes hitboxes, const std::string& label);
  /// Takes those of a tuning file, which are then not unsaved. Throws Error.
  void open(const fs::path& file);
  void nudge(Point by);
  void restore_game_shapes();
  /// It runs as a job.
  void propose(bool only_this_layer);

  [[nodiscard]] bool unsaved() const { return !committed_.empty() && committed_ != kept_; }
  /// Saves the hitboxes and a check. `then`, which may be null, runs once they are. In keep_tuning.cpp.
  void keep(const Continuation& then);
  std::optional<Diagnostic> keep_unsaved_work();
  void give_up_work() { recovery_.forget(); }
  /// Throws Error.
  void recover(const UnsavedWork& work, const std::shared_ptr<RecoverySlot>& slot);

  [[nodiscard]] const Actions& actions() const { return actions_; }

  ReplayWorkspace& replay;
  TuneFit fit = TuneFit::box;
  Camera camera;  ///< The editor's.

 private:
  /// Where Keep writes.
  struct KeptFiles {
    fs::path tuning;
    fs::path check;  ///< Empty when no moment can be pinned.
  };
  struct KeptWork;

  void take_play(std::shared_ptr<const GatheredPlay> gathered);
  void go_to_wanted_finding();
  void set_hitboxes(TunedHitboxes hitboxes);
  [[nodiscard]] TunedHitboxes with_target_shapes(const Shapes& shapes) const;
  void take_proposal(const std::shared_ptr<const GatheredPlay>& of, const Proposal& proposal);
  void show_ways();
  [[nodiscard]] bool is_free_to_write(const fs::path& file) const;
  void write_kept(const KeptWork& work, const KeptFiles& files, const Continuation& then);

  bool shows_ = false;
  std::optional<std::uint64_t> play_key_;
  AnalysisStatus gathering_;
  std::shared_ptr<const GatheredPlay> gathered_;
  std::optional<TickPlace> wanted_finding_;
  std::size_t target_ = 0;
  std::optional<std::size_t> encounter_;
  TunedHitboxes hitboxes_;
  TunedHitboxes committed_;  ///< As of the last undo step.
  TunedHitboxes kept_;
  std::uint64_t revision_ = 0;
  TriedEncounters tried_;
  EncounterWays ways_;
  PasteLines lines_;
  /// By layer: what the last proposal said of it, and the hitboxes for which that holds.
  std::map<std::string, std::pair<std::string, TunedHitboxes>> verdicts_;
  std::map<fs::path, FileStamp> written_;  ///< What Keep has written, and so may replace.
  Recovery recovery_;
  Actions actions_;
};

/// All the menus of the Tune view.
Actions tune_actions(Tuner& tuner);

}  // namespace hitlens::app
