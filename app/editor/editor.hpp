// All that the window shows and changes, without the window.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editor/hitbox_library.hpp"
#include "editor/open_projects.hpp"
#include "editor/preferences.hpp"
#include "editor/workspace.hpp"

namespace hitlens::app {

/// The open tabs, and what they share. There is always at least one.
class Editor {
 public:
  /// Starts with a blank scene. Throws Error when `project` names a file that cannot be opened.
  explicit Editor(const fs::path& preferences_folder = {}, const ProjectChoice& project = {});
  Editor(const Editor&) = delete;
  Editor& operator=(const Editor&) = delete;

  Executor executor;  ///< First, so that it is there for as long as any part is.
  Preferences preferences;
  Prompts prompts;
  OpenProjects projects;
  HitboxLibrary hitboxes;
  CopiedShapes copied_shapes;
  Jobs exports{executor};  ///< They write files, so they outlast their tab, and quitting waits for them.

  [[nodiscard]] const std::vector<std::unique_ptr<Workspace>>& tabs() const { return tabs_; }
  /// The tab that shows.
  [[nodiscard]] Workspace& front() const { return *by_use_.back(); }
  /// The one that showed before it. There must be two.
  [[nodiscard]] Workspace& last_shown() const { return *by_use_.at(by_use_.size() - 2); }
  /// The tab that has this file open under any name, or null.
  [[nodiscard]] Workspace* tab_of(const fs::path& file) const;
  [[nodiscard]] std::string title() const;

  /// Shows it. It takes the place of a blank tab that is the only one.
  template <class Kind>
  Kind& add_tab(std::unique_ptr<Kind> tab) {
    Kind& added = *tab;
    take_tab(std::move(tab));
    return added;
  }
  void show_tab(Workspace& tab);
  /// Goes `step` tabs to the right, and round.
  void show_next_tab(int step);
  /// Closes it without asking. It stays in memory until the next poll(), so its own action may close it.
  void close_tab(Workspace& tab);
  /// First asks what to do with its unsaved work.
  void ask_to_close(Workspace& tab);
  /// Asks about each tab with unsaved work. The window then closes once the exports are written. If one
  /// fails, or anything is edited meanwhile, it stays.
  void ask_to_quit();
  [[nodiscard]] bool has_quit() const { return has_quit_; }

  /// Answers the first question.
  void answer(std::size_t choice);
  /// Answers the file request.
  void choose_files(const std::vector<fs::path>& files, std::size_t type = 0);

  /// Takes in finished loads and jobs of every tab. Gives whether anything changed.
  bool poll();
  /// Call a few times a second. Follows the files that other programs change, and keeps each tab's unsaved
  /// work for recovery. Gives whether there is something new to show.
  bool watch_files();
  [[nodiscard]] bool busy() const;
  /// Polls until nothing is left to do, but for edits that wait for the mouse button to come up.
  void finish_work();
  /// The exports, and the work of the tab that shows.
  void cancel_work();

 private:
  void take_tab(std::unique_ptr<Workspace> tab);
  void ask_about_unsaved(Workspace& tab, const Continuation& if_saved, const Continuation& if_discarded);
  bool watch_projects();
  /// Changes when a tab comes, goes or gets unsaved work.
  [[nodiscard]] std::uint64_t tabs_key() const;
  void finish_quitting();

  std::vector<std::unique_ptr<Workspace>> tabs_;  ///< From left to right.
  std::vector<std::unique_ptr<Workspace>> closed_;
  std::vector<Workspace*> by_use_;            ///< The last is the one that shows.
  std::optional<std::uint64_t> quitting_at_;  ///< tabs_key() when the user chose to quit.
  bool has_quit_ = false;
};

}  // namespace hitlens::app
