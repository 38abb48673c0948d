// The assets of one `hitlens shapes`, worked on by all cores and handed over in order.
#pragma once

#include "art/hitboxes/export/export.hpp"
#include "cli/cli.hpp"
#include "cli/ordered_jobs.hpp"

namespace hitlens::app {

/// What came of one file.
struct ShapedFile {
  std::optional<AssetShapes> shapes;  ///< Absent when the file has nothing to export.
  std::vector<Diagnostic> warnings;
  bool ignored_saved_shapes = false;  ///< It was fitted although it has a hitbox file.
};

/// Runs a few files ahead of its reader, so memory does not grow with their number. It passes over the files
/// that failed.
class ShapeQueue {
 public:
  /// `work` runs on other threads.
  ShapeQueue(std::vector<fs::path> files, std::function<ShapedFile(const fs::path&)> work)
      : files_(std::move(files)), work_(std::move(work)) {}

  /// The next file's shapes, or null after the last. They last until the next call, which also collects the
  /// warnings that were added to them.
  AssetShapes* next();
  /// Prints each file's errors and warnings. Call it after the export, or on a terminal they would land in
  /// the middle of its lines.
  void print_messages(const Console& console) const;

  [[nodiscard]] int failures() const { return failures_; }
  /// The files that were fitted although they have a hitbox file.
  [[nodiscard]] const std::vector<std::string>& with_saved_shapes() const { return with_saved_shapes_; }

 private:
  struct Message {
    Diagnostic diagnostic;
    bool is_error = false;
  };

  std::vector<fs::path> files_;
  std::function<ShapedFile(const fs::path&)> work_;
  std::size_t started_ = 0;
  int failures_ = 0;
  std::vector<Message> messages_;
  std::vector<std::string> with_saved_shapes_;
  std::optional<AssetShapes> current_;
  /// Few, since each holds its pictures until it is written. Last, so that they end before what they read.
  OrderedJobs<ShapedFile> running_{8};
};

}  // namespace hitlens::app
