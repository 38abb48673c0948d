// One tab of the window: a document, and all that its job needs.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editor/actions.hpp"
#include "editor/finding_list.hpp"
#include "editor/prompts.hpp"
#include "editor/stage/explained_pair.hpp"
#include "editor/stage/mouse.hpp"
#include "editor/stage/stage.hpp"
#include "editor/stage/view.hpp"

namespace hitlens::app {

class Editor;
class RecoverySlot;
struct Project;
struct UnsavedWork;

/// What a workspace says about the selected pair, before all that the pixels say.
struct PairRemark {
  const Rule* rule = nullptr;  ///< The one that the pair breaks, if any.
  std::string sentence;
  bool warning = false;
  std::string role;    ///< What the game is taken to mean by the two, if that is known.
  std::string detail;  ///< For a finding: what the audit measured.
};

/// This class has what every kind of document shares: the stage, the camera, the selection and the selected
/// pair. Each kind derives from it, and supplies its snapshot, panes, actions, findings and save. Code
/// outside a workspace's folder uses only what is here, and never asks which kind it has.
///
/// Panes get a workspace as const. After changing any part, call refresh().
class Workspace {
 public:
  explicit Workspace(Editor& owner);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  virtual ~Workspace() = default;

  Editor& editor;
  Prompts& prompts;        ///< The editor's.
  const std::uint64_t id;  ///< No two tabs ever have the same.
  Stage stage;
  Selection selection;
  View view;
  Mouse mouse{*this};
  Jobs jobs;  ///< They end with the tab.
  /// Asking for an analysis only fills a cache, so those who only read the workspace may do so too.
  mutable Analyses analyses{jobs};
  Pane front_pane = Pane::findings;  ///< Of Panes::tabs.

  // The document.

  /// A full path, or empty for a document that has no file yet.
  [[nodiscard]] virtual fs::path file() const = 0;
  [[nodiscard]] std::string name() const;
  /// For the status bar: "saved", "recording".
  [[nodiscard]] virtual std::string state_text() const = 0;
  [[nodiscard]] virtual std::string summary() const;
  /// Changes with each edit.
  [[nodiscard]] virtual std::uint64_t edit_revision() const { return 0; }
  [[nodiscard]] virtual bool unsaved() const { return false; }
  /// `then`, which may be null, runs only once all is saved.
  virtual void save(const Continuation& then);
  /// Whether it holds nothing, so that the next document may take its tab.
  [[nodiscard]] virtual bool is_blank() const { return false; }
  /// Takes art that was dropped on it, or named together with it. Gives false if it has no use for it.
  virtual bool add_art(const std::vector<Appearance>& /*art*/, std::optional<Vec2> /*at*/) { return false; }
  /// Where the file picker starts.
  [[nodiscard]] fs::path working_folder() const;

  // Its part of the window.

  [[nodiscard]] virtual Panes panes() const = 0;
  [[nodiscard]] virtual const Actions& actions() const = 0;
  /// What the canvas first shows, once that is known.
  [[nodiscard]] virtual std::optional<Rect> opening_view() const;
  /// The selected pair, as of the last refresh().
  [[nodiscard]] const std::optional<ExplainedPair>& pair() const { return pair_; }
  [[nodiscard]] virtual std::optional<PairRemark> remark_on_pair() const { return std::nullopt; }
  void select(SpriteIds ids) { selection.select(stage.evaluation(), std::move(ids)); }

  // The mouse and the history.

  /// What a press on the canvas does, if anything.
  virtual std::optional<Gesture> gesture_at(Vec2 world, Modifiers keys) = 0;
  /// A locked sprite lets clicks through, and no remedy moves it.
  [[nodiscard]] virtual bool is_locked(SpriteId /*sprite*/) const { return false; }
  /// Whether the user may give it an alpha threshold of its own. The caller of set_threshold() commits.
  [[nodiscard]] virtual bool takes_threshold() const { return false; }
  virtual void set_threshold(int /*threshold*/) {}
  /// Makes one undo step of the edits since the last.
  virtual void commit(const std::string& /*label*/) {}
  /// Takes those edits back instead.
  virtual void drop_edits() {}
  /// Runs what a key does. All that a key edits while it is `held` is one undo step.
  virtual void run_for_key(bool /*held*/, const std::function<void()>& action) { action(); }
  /// A step for a change outside the document. `cross` gets false to take it back, and true to make it again.
  virtual void add_undo_step(const std::string& /*label*/, const std::function<void(bool)>& /*cross*/) {}

  // Findings and the project.

  /// It may start an audit, so only a pane that shows asks for it.
  [[nodiscard]] virtual FindingList findings() const = 0;
  /// Shows an entry of the list that findings() gave last.
  virtual void go_to_finding(std::size_t entry) = 0;
  /// The rules that its findings come from, whether they run or not.
  [[nodiscard]] virtual std::vector<const Rule*> own_rules() const = 0;
  /// The project's settings, with this tab's switches on top.
  [[nodiscard]] RuleSettings rules() const;
  [[nodiscard]] const RuleSettings& rule_switches() const { return rule_switches_; }
  void switch_rule(const Rule& rule, bool on);
  /// Null when there is none. It lasts until the project files are next read.
  [[nodiscard]] const Project* project() const;
  /// Changes whenever the project or rules() may have.
  [[nodiscard]] std::uint64_t settings_revision() const;
  /// Writes an entry into the `art` of a project file, as an undo step of this tab.
  void apply_remedy(const fs::path& project_file, const Json& entry);
  /// Writes what the game means by one of the contacts that findings() gave, likewise.
  virtual void set_role(const ContactRole& /*meant*/) {}

  // Keeping up.

  /// Brings the stage, the selection and the selected pair up to date.
  void refresh();
  /// Takes in finished loads and jobs, and refreshes. Gives whether anything changed.
  bool poll();
  /// Call a few times a second while the tab shows. Follows the files that other programs change, and gives
  /// whether there is something new to show.
  virtual bool watch_files() { return false; }
  /// Lets time pass.
  virtual void advance(double /*seconds*/) {}
  /// Whether the window must keep drawing although there is no input.
  [[nodiscard]] virtual bool moving() const { return false; }
  [[nodiscard]] virtual bool busy() const { return stage.assets().busy() || jobs.busy(); }
  /// Of the work that busy() stands for.
  [[nodiscard]] virtual Jobs::Status progress() const;
  virtual void cancel_work();
  /// Starts again the loads and analyses that were cancelled, and the analyses that failed.
  virtual void retry_work();

  // Crash recovery.

  /// Call a few times a second. Gives the cause, once, when the work could not be kept.
  virtual std::optional<Diagnostic> keep_unsaved_work() { return std::nullopt; }
  /// The tab is closing, and what is unsaved is not wanted.
  virtual void give_up_work() {}
  /// Gives false when the work is not for a document like this one.
  virtual bool recover(const UnsavedWork& /*work*/, const std::shared_ptr<RecoverySlot>& /*slot*/) {
    return false;
  }

 protected:
  /// A change to a project file, and how to take it back.
  struct ProjectEdit {
    std::function<void(Json&, bool forward)> change;
    std::string done;    ///< For the status bar, before the file's path: "Added the entry to".
    std::string undone;  ///< "Took the entry out of"
    bool changes_art = true;
  };
  /// Makes the file if there is none. It is an undo step of this tab.
  void edit_project_file(const fs::path& project_file, const std::string& label, const ProjectEdit& edit);

  /// Gives the stage its snapshot. It must cost nothing when that has not changed.
  virtual void update_stage() = 0;
  /// Runs once the selection and the pair have followed the stage.
  virtual void follow_stage() {}
  /// Takes in the results of work other than `jobs`. Gives whether there were any.
  virtual bool take_results() { return false; }
  /// The project file is looked for from here upwards.
  [[nodiscard]] virtual fs::path project_folder() const { return file().parent_path(); }
  [[nodiscard]] virtual ArtSettingsOf art_settings() const;

 private:
  std::optional<ExplainedPair> pair_;
  RuleSettings rule_switches_;
  std::uint64_t switch_count_ = 0;
  std::uint64_t followed_results_ = 0;  ///< Those that the selection has seen.
  /// The project files' revision and the file that the stage's art settings are for.
  std::optional<std::pair<std::uint64_t, fs::path>> art_settings_for_;
};

}  // namespace hitlens::app
