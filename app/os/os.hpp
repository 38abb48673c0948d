// What the program needs from the system beyond the standard library. Each system has a folder that
// implements all of it, so no type of any one system may appear here.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <system_error>
#include <vector>

#include "base/error.hpp"

namespace hitlens::app::os {

/// Call it first in main(), with its arguments. Gives them as UTF-8, without the program's name. Output is
/// then written byte for byte, and a write past a file size limit fails instead of ending the program.
std::vector<std::string> prepare_process(int count, char** arguments);
bool stderr_is_terminal();
/// Closes a console that the system made only for this program, as Windows does for a double click.
void leave_own_console();
/// After that, shows a message in a box, since nobody would see it otherwise.
void tell_without_console(const std::string& message);
/// The running program's own file, or an empty path when the system does not say.
fs::path program_file();
/// The user's home folder, or the root when there is none.
fs::path user_home();

/// What is at a path, behind any links.
struct FileInfo {
  enum class Kind : std::uint8_t { absent, regular, folder, other };
  Kind kind = Kind::absent;
  std::error_code error;  ///< Why it counts as absent. The figures are then 0.
  std::int64_t inode = 0;
  std::int64_t size = 0;
  std::int64_t modified_ns = 0;
};
FileInfo file_info(const fs::path& file);
/// Fills `bytes` from `offset` on, and shortens it where the file ends. Meanwhile other programs may write,
/// replace or delete the file.
[[nodiscard]] std::error_code read_bytes(const fs::path& file, std::size_t offset, std::string& bytes);

/// Has `fill` write a new file beside `target`, flushes that to the disk and renames it to `target`, with
/// the old file's owner and permissions; on Windows, its folder's. After any failure or exception the old
/// file is whole and the new one is gone. A read-only file is refused. `target` must not be a link, or the
/// link would be replaced. `last_check`, if any, runs just before the rename, and may throw to stop it.
[[nodiscard]] std::error_code replace_file(const fs::path& target,
                                           const std::function<std::error_code(const fs::path&)>& fill,
                                           const std::function<void()>& last_check);

/// Makes a folder with a new name that only this user may read, and `parent` too if need be. Throws Error.
fs::path make_unique_folder(const fs::path& parent);

/// Locks a folder against every other FolderLock, in any process, without waiting. The system ends the
/// lock when the process dies, which tells a crashed program's folder from a running one's.
class FolderLock {
 public:
  explicit FolderLock(const fs::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

  /// False when another has the folder, or it cannot be opened. On a disk without locks everyone holds it.
  [[nodiscard]] bool held() const { return held_; }

 private:
  std::intptr_t handle_;  ///< Wide enough for any system's; negative when the folder is not open.
  bool held_ = false;
};

/// Waits until no other holder, in any process, has a lock file of this name, and holds it. The file exists
/// only meanwhile. Where it cannot be made or locked, as in a read-only folder, this does nothing.
class LockFile {
 public:
  explicit LockFile(fs::path file);
  LockFile(const LockFile&) = delete;
  LockFile& operator=(const LockFile&) = delete;
  ~LockFile();

 private:
  fs::path file_;
  std::intptr_t handle_ = -1;  ///< Negative when nothing is held.
};

/// What separates the folders in a variable such as PATH.
char path_list_separator();

/// Runs a program, found by PATH and without a shell, with `variables` added to this one's environment.
/// Ctrl+C reaches only that program, and a request to end is passed on to it. Gives its exit status, or 128
/// plus the signal that ended it. Throws Error when it cannot be started. For one thread at a time.
int run_child(std::vector<std::string> command, const std::map<std::string, std::string>& variables);

/// The best font for the interface, and then others for those of `characters` that it may lack. `own_folder`
/// has the fonts that come with hitlens, on a system where no package brings them.
std::vector<fs::path> font_files(bool bold, std::set<char32_t> characters, const fs::path& own_folder);

}  // namespace hitlens::app::os
