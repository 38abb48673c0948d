// All that the window shows and changes, without the window.
#pragma once

#include "editor/analyses/explained_pair.hpp"
#include "editor/level/audited_level.hpp"
#include "editor/prompts.hpp"
#include "editor/session/preferences.hpp"
#include "editor/session/recovery.hpp"
#include "editor/timeline.hpp"
#include "editor/tools/toolbox.hpp"

namespace hitlens::app {

class ContactSheet;
class Replay;

/// Puts the parts together, and keeps them in step with one another. A function takes the parts that it
/// needs; only what reaches across most of them, such as opening a scene, takes the whole.
/// Panels get it as const. After changing any part, call refresh().
struct Editor {
  explicit Editor(const fs::path& preferences_folder = {})
      : preferences(preferences_folder), recovery(preferences_folder, executor_) {}

 private:
  Executor executor_;  // First, so that it is there for as long as any part is.

 public:
  Preferences preferences;
  Recovery recovery;
  Session session{executor_};
  Selection selection;
  View view;
  Timeline timeline{session, selection};
  Toolbox tools{{session, selection, view}};
  Prompts prompts;
  Jobs jobs{executor_};
  /// Asking for an analysis only fills a cache, so those who read the editor may do so.
  mutable Analyses analyses{jobs};

  /// The selected pair, as of the last refresh().
  [[nodiscard]] const std::optional<ExplainedPair>& pair() const { return pair_; }
  /// The scene's level, as of the last refresh(). Nothing in a recording, whose findings are the game's.
  [[nodiscard]] const std::optional<AuditedLevel>& level() const { return level_; }
  [[nodiscard]] std::string title() const;

  /// The contact sheet. Null until a folder is opened.
  [[nodiscard]] const ContactSheet* sheet() const { return sheet_.get(); }
  [[nodiscard]] ContactSheet* sheet() { return sheet_.get(); }
  /// Shows the art under these folders, in place of the last sheet.
  void open_sheet(const std::vector<fs::path>& folders);

  /// Null unless a recording is open.
  [[nodiscard]] const Replay* replay() const { return replay_.get(); }
  [[nodiscard]] Replay* replay() { return replay_.get(); }
  void set_replay(std::shared_ptr<Replay> replay) { replay_ = std::move(replay); }

  /// Brings the evaluation, the selection, the tools and the selected pair up to date.
  void refresh();
  /// Takes in finished loads and jobs, and refreshes. Gives whether anything changed.
  bool poll();
  [[nodiscard]] bool busy() const;
  /// Polls until nothing is left to do, but for edits that wait for the mouse button to come up.
  void finish_work();
  void cancel_work();
  /// Starts again the loads and analyses that were cancelled, and the analyses that failed.
  void retry_work();

  /// Answers the first question.
  void answer(std::size_t choice);
  /// Answers the file request.
  void choose_files(const std::vector<fs::path>& files, std::size_t type = 0);

  /// The window closes once the exports are written. If one fails, or the scene is edited meanwhile, it
  /// stays.
  void quit();
  [[nodiscard]] bool has_quit() const { return has_quit_; }

 private:
  void finish_quitting();

  std::shared_ptr<ContactSheet> sheet_;
  std::shared_ptr<Replay> replay_;
  std::optional<ExplainedPair> pair_;
  std::optional<AuditedLevel> level_;
  std::uint64_t followed_revision_ = 0;       ///< The results that the selection has seen.
  std::optional<std::uint64_t> quitting_at_;  ///< The document's revision when the user chose to quit.
  bool has_quit_ = false;
};

}  // namespace hitlens::app
