// The assets of a folder, side by side.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/executor.hpp"
#include "editor/workspaces/art/sheet_cell.hpp"

namespace hitlens::app {

/// All but the first put the most, or the worst, first.
enum class SheetOrder : std::uint8_t { name, error, vertices, findings, has_none };

/// Lists and reads a folder's art in the background, and keeps the search, the order and the selection.
/// For the window's thread.
class ContactSheet {
 public:
  /// `root` is a full path.
  ContactSheet(Executor& executor, fs::path root, ProjectFinder projects);

  [[nodiscard]] const fs::path& root() const { return root_; }
  [[nodiscard]] const std::vector<SheetCell>& cells() const { return cells_; }
  /// What could not be listed, or why there are no cells.
  [[nodiscard]] const std::vector<Diagnostic>& problems() const { return problems_; }
  /// How its art is read.
  [[nodiscard]] const SheetReading& reading() const { return *reading_by_; }
  /// Absent, each asset has the project's.
  [[nodiscard]] std::optional<int> threshold() const { return reading_by_->threshold; }
  // These two read every asset again.
  void set_threshold(std::optional<int> threshold);
  void use_projects(ProjectFinder projects);
  /// Shows these hitbox files in place of what is on disk.
  void use_unsaved(HitboxesByAsset unsaved);
  /// Changes when the art may have, and not when only its hitboxes did.
  [[nodiscard]] std::uint64_t art_key() const { return art_key_; }

  /// The cells that pass the search, in order, as indexes.
  [[nodiscard]] const std::vector<std::size_t>& listed() const { return listed_; }
  [[nodiscard]] const std::string& search() const { return search_; }
  [[nodiscard]] SheetOrder order() const { return order_; }
  /// Each word must be in the path, or in a group's name. What the search hides is no longer selected.
  void set_search(std::string search);
  void set_order(SheetOrder order);

  /// A click: `adding` is Ctrl, and `range` is Shift.
  void click(std::size_t cell, bool adding, bool range);
  /// Selects those listed cells that pass the test, and no others.
  void select_if(const std::function<bool(const SheetCell&)>& wanted);

  /// Selects the cell of this art alone, and has the window scroll to it.
  void point_out(const std::string& path);
  std::optional<std::size_t> cell_to_reveal;  ///< The window clears it.

  struct Totals {
    int selected = 0;
    int bare = 0;  ///< Sound assets without hitboxes.
    int faulty = 0;
    int unread = 0;
    std::map<std::string, Color> groups;  ///< Each with its colour in the first asset that has it.
  };
  [[nodiscard]] const Totals& totals() const { return totals_; }

  /// Takes in what was read, and starts on more. Gives whether anything changed.
  bool poll();
  [[nodiscard]] bool busy() const { return listing_ || !reading_.empty() || !waiting_.empty(); }
  [[nodiscard]] float progress() const;
  void cancel();
  /// Lists the folders again, and reads the files that are new, changed or not read yet.
  void rescan();
  /// Reads these cells again.
  void reread(const std::vector<std::string>& paths);
  /// Call a few times a second. Looks at the next few files for changes, and at the one last edited.
  void watch();
  /// This cell is about to be edited, so watch() looks at it each time.
  void watch_closely(std::size_t cell) { edited_ = cell; }

  /// Lives for as long as a fit that the sheet started is under way.
  std::weak_ptr<const void> fit_under_way;

 private:
  struct Listing {
    std::vector<SheetCell> cells;
    std::vector<Diagnostic> problems;
  };
  using Batch = std::vector<std::pair<std::size_t, SheetFigures>>;

  void take_listing(Outcome<Listing>& outcome);
  void start_reading();
  void read_all_by(SheetReading wanted);
  void arrange();
  void count_selected();

  Executor& executor_;

  fs::path root_;
  std::shared_ptr<const SheetReading> reading_by_;  ///< Shared with the jobs.
  std::uint64_t art_key_ = 0;
  std::uint64_t scans_ = 0;
  std::vector<SheetCell> cells_;
  std::vector<Diagnostic> problems_;

  std::optional<Job<Listing>> listing_;
  std::deque<std::size_t> waiting_;
  std::deque<Job<Batch>> reading_;        ///< Taken in in order, so that the later reading of a file stays.
  std::shared_ptr<HitboxReader> reader_;  ///< Dropped when a hitbox file may have changed.
  std::size_t watched_ = 0;
  std::size_t edited_ = 0;

  std::string search_;
  SheetOrder order_ = SheetOrder::name;
  std::vector<std::size_t> listed_;
  std::size_t anchor_ = 0;  ///< The cell that a range starts from.
  Totals totals_;
};

/// Whether the cell was read, is sound, and has no hitboxes.
bool has_no_hitboxes(const SheetCell& cell);

}  // namespace hitlens::app
