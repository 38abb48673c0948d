// Reading, writing and naming files.
#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"

namespace hitlens::app {

/// The bytes of a regular file, or its first `at_most`.
std::string read_file(const fs::path& file, std::size_t at_most = std::numeric_limits<std::size_t>::max());

namespace os {
class LockFile;
}

/// Keeps every other hitlens, and every other thread, from writing a file. Hold one from before the file is
/// read until it is written, so that no change falls between the two. It waits for an earlier holder. A
/// thread may take it again while it has it.
class UpdateLock {
 public:
  explicit UpdateLock(const fs::path& file);
  UpdateLock(const UpdateLock&) = delete;
  UpdateLock& operator=(const UpdateLock&) = delete;
  ~UpdateLock();

 private:
  fs::path name_;
  std::unique_ptr<os::LockFile> lock_;  ///< Null when the thread had the lock already.
};

/// Replaces a file atomically: whatever goes wrong, the old content stays whole.
/// Keeps the file's permissions, and writes through a symbolic link. A pipe or a device is written in place.
/// `last_check` runs under the file's UpdateLock just before the old content goes, and may throw to keep it.
void write_file(const fs::path& file, const std::function<void(std::ostream&)>& write,
                const std::function<void()>& last_check = nullptr);
void write_file(const fs::path& file, std::string_view bytes);

/// Copies a file to its name with ".orig", or ".orig2" and so on when that holds something else.
/// Gives the copy's path.
fs::path keep_original(const fs::path& file);

/// Throws when `output` is one of `inputs`, under any name or link.
void refuse_overwriting(const fs::path& output, const std::vector<fs::path>& inputs);

/// Tells versions of a file apart, also when one replaces another by a rename. All zero when it is absent.
struct FileStamp {
  std::int64_t inode = 0;
  std::int64_t size = 0;
  std::int64_t modified_ns = 0;

  friend bool operator==(const FileStamp&, const FileStamp&) = default;
};
FileStamp stamp_of(const fs::path& file);

/// False for what cannot be looked at. That is then taken for a file, whose reader says what is wrong with
/// it.
bool is_folder(const fs::path& path);

/// An absolute path without "." or "..". Links are not followed.
fs::path full_path(const fs::path& path);

/// One name for a file however it is reached: absolute, with links followed.
fs::path real_path(const fs::path& file);

/// Where a symbolic link leads, also when the file there does not exist yet. Throws Error for a loop.
fs::path behind_links(fs::path file);

/// The folder that paths inside `file` start from: where the file really is, behind any link.
fs::path home_folder(const fs::path& file);

/// How `target` is written inside a file in `folder`: relative, with forward slashes.
std::string relative_name(const fs::path& target, const fs::path& folder);

/// Visits the files under a folder in the order of their names, holding one folder's names at a time.
/// Names that start with a dot are passed over, and so are links to folders that the walk covers anyway.
/// `unreadable` gets each folder's error. It does not enter a folder for which `skips` is true.
void walk_folder(
    const fs::path& folder, const std::function<void(const fs::path&)>& visit,
    const std::function<void(const Diagnostic&)>& unreadable,
    const std::function<bool(const fs::path&)>& skips = [](const fs::path&) { return false; });

/// The extension in lower case, with its dot.
std::string extension_of(const fs::path& file);

}  // namespace hitlens::app
