// The rows of the file picker, with their thumbnails.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>

#include "editor/file_previews.hpp"
#include "ui/ui.hpp"

namespace hitlens::app {

/// Draws rows, and reads the files of those that are drawn in background jobs.
class PickerRows {
 public:
  /// Gives whether the row was clicked.
  bool draw(const Workspace& workspace, Ui& ui, int row, const fs::path& file, bool is_folder, bool chosen);
  /// Call once a frame. It cancels the jobs of the rows that were not drawn since the last call.
  void drop_unseen(const Workspace& workspace);
  /// Call for each new listing, so that files which have changed are read again.
  void forget() {
    previews_.clear();
    ++listing_;
  }

 private:
  std::shared_ptr<const FilePreview> preview(const Workspace& workspace, int row, const fs::path& file);

  std::map<int, std::shared_ptr<const FilePreview>> previews_;  ///< By row.
  std::set<int> asked_;                                         ///< The slots that wait for a job.
  std::set<int> asked_before_;
  std::uint64_t listing_ = 0;
};

}  // namespace hitlens::app
