// Unsaved work, kept in the preferences folder in case the program is killed.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/executor.hpp"
#include "io/files.hpp"
#include "os/os.hpp"
#include "scene/scene.hpp"

namespace hitlens::app {

/// What is kept.
struct UnsavedWork {
  Scene scene;                      ///< Of its hitboxes, only the edited ones.
  fs::path file;                    ///< Empty for a scene that was never saved.
  FileStamp version;                ///< Of that file, when the work started from it.
  HitboxesByAsset hitboxes_before;  ///< The edited hitbox files, when the work started from them.
  fs::path art;  ///< For work on art: its file or folder. The scene is then only the asset that was shown.
  std::string tuning;  ///< For work on a recording's hitboxes: a tuning file's text. The scene is then empty.
};

/// A folder for one tab's work. It is locked while this lives, and the lock dies with the process.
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

/// What windows that no longer run left behind, the newest first.
std::vector<std::shared_ptr<RecoverySlot>> abandoned_work(const fs::path& preferences_folder);

/// Keeps one tab's slot up to date.
class Recovery {
 public:
  /// With an empty folder nothing is kept.
  Recovery(const fs::path& preferences_folder, Executor& executor);

  /// Call often while there is unsaved work: it writes it in the background, within two seconds.
  /// `revision` changes whenever the work does. Gives the cause, once, when the writing failed.
  std::optional<Diagnostic> keep(std::uint64_t revision, const std::function<UnsavedWork()>& work);
  /// The work was saved or given up.
  void forget();

  /// Goes on in a slot whose work the tab has taken over.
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
