// Unsaved work, kept in the preferences folder in case the program is killed.
#pragma once

#include <chrono>
#include <mutex>

#include "base/executor.hpp"
#include "editor/session/document.hpp"
#include "io/files.hpp"
#include "os/os.hpp"

namespace hitlens::app {

/// What is kept.
struct UnsavedWork {
  Scene scene;                      ///< Of its hitboxes, only the edited ones.
  fs::path file;                    ///< Empty for a scene that was never saved.
  FileStamp version;                ///< Of that file, when the work started from it.
  HitboxesByAsset hitboxes_before;  ///< The edited hitbox files, when the work started from them.
};

/// A folder for one window's work. It is locked while this lives, and the lock dies with the process.
/// The work is an ordinary scene file with one more key, so it can be opened by hand too.
class RecoverySlot {
 public:
  explicit RecoverySlot(fs::path folder) : folder_(std::move(folder)), lock_(folder_) {}

  [[nodiscard]] bool is_ours() const { return lock_.held(); }
  [[nodiscard]] fs::path file() const { return folder_ / "scene.json"; }
  [[nodiscard]] UnsavedWork read() const;
  /// For any thread. It does nothing after remove().
  void write(UnsavedWork work);
  void remove();

 private:
  fs::path folder_;
  os::FolderLock lock_;
  std::mutex mutex_;
  bool removed_ = false;
};

/// Keeps this window's slot up to date, and finds the slots that others left behind.
class Recovery {
 public:
  /// With an empty folder nothing is kept.
  Recovery(const fs::path& preferences_folder, Executor& executor);

  /// Call often while there is unsaved work: it writes it in the background, within two seconds.
  /// Gives the cause, once, when that failed.
  std::optional<Diagnostic> keep(const Document& document, const fs::path& file, FileStamp version);
  /// The work was saved or given up.
  void forget();

  /// What windows that no longer run left behind, the newest first.
  [[nodiscard]] std::vector<std::shared_ptr<RecoverySlot>> abandoned() const;
  /// Goes on in a slot whose work is now the open scene.
  void adopt(std::shared_ptr<RecoverySlot> slot);

 private:
  fs::path folder_;
  std::shared_ptr<RecoverySlot> slot_;
  Executor& executor_;
  std::optional<Job<std::monostate>> writing_;
  std::uint64_t kept_revision_ = 0;
  std::chrono::steady_clock::time_point next_write_;
};

}  // namespace hitlens::app
