// The parts of os.hpp that are about files, for Windows.
#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "os/os.hpp"
#include "os/paths.hpp"
#include "os/windows/win32.hpp"

namespace hitlens::app::os {
namespace {

std::int64_t from_halves(DWORD high, DWORD low) {
  return static_cast<std::int64_t>(std::uint64_t{high} << 32 | low);
}

std::string unique_name() {
  static std::atomic<int> serial;
  return fmt::format("hitlens-{}-{}", GetCurrentProcessId(), serial++);
}

/// Beside the folder, since a file inside it could not be deleted with the folder.
fs::path lock_file_of(const fs::path& folder) {
  return folder.parent_path() / (L"." + folder.filename().native() + L".lock");
}

/// A new file, which is removed at the end unless it was renamed.
class TemporaryFile {
 public:
  explicit TemporaryFile(const fs::path& folder) {
    do {  // A killed process with the same id may have left the name taken.
      path_ = folder / ("." + unique_name() + ".tmp");
      const SharedFile made(path_, GENERIC_WRITE, CREATE_NEW);
      failure_ = made.is_open() ? ERROR_SUCCESS : GetLastError();
    } while (failure_ == ERROR_FILE_EXISTS);
  }
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile() {
    if (failure_ == ERROR_SUCCESS) DeleteFileW(path_.c_str());
  }

  [[nodiscard]] const fs::path& path() const { return path_; }
  [[nodiscard]] DWORD failure() const { return failure_; }

 private:
  fs::path path_;
  DWORD failure_ = ERROR_SUCCESS;
};

/// Not ReplaceFile, which takes the old file away before the new one is in place.
std::error_code move_over(const fs::path& fresh, const fs::path& target) {
  // Virus scanners and indexers open a file for a moment whenever it changes.
  constexpr int tries = 10;
  constexpr DWORD pause_ms = 30;
  for (int tried = 0; tried < tries; ++tried) {
    if (MoveFileExW(fresh.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0)
      return {};
    if (GetLastError() != ERROR_ACCESS_DENIED && GetLastError() != ERROR_SHARING_VIOLATION)
      return windows_error();
    Sleep(pause_ms);
  }
  // A file that is open and one that is not this user's give the same error there, but not here.
  const SharedFile old(target, DELETE);
  return windows_error(old.is_open() ? ERROR_SHARING_VIOLATION : GetLastError());
}

}  // namespace

FileInfo file_info(const fs::path& file) {
  const SharedFile opened(file, FILE_READ_ATTRIBUTES);
  if (!opened.is_open()) return {.error = windows_error()};
  if (GetFileType(opened.handle()) != FILE_TYPE_DISK) return {.kind = FileInfo::Kind::other};
  BY_HANDLE_FILE_INFORMATION info{};
  if (GetFileInformationByHandle(opened.handle(), &info) == 0) return {.error = windows_error()};
  // In tenths of a microsecond from 1601. They wrap as on other systems, so that no date overflows the
  // nanoseconds.
  constexpr std::int64_t ticks_to_1970 = 116'444'736'000'000'000;
  const std::int64_t ticks =
      from_halves(info.ftLastWriteTime.dwHighDateTime & INT32_MAX, info.ftLastWriteTime.dwLowDateTime) -
      ticks_to_1970;
  return {.kind = (info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileInfo::Kind::folder
                                                                          : FileInfo::Kind::regular,
          .inode = from_halves(info.nFileIndexHigh, info.nFileIndexLow),
          .size = from_halves(info.nFileSizeHigh, info.nFileSizeLow),
          .modified_ns = ticks % 40'000'000'000'000'000 * 100};
}

std::error_code read_bytes(const fs::path& file, std::size_t offset, std::string& bytes) {
  const SharedFile opened(file, GENERIC_READ);
  LARGE_INTEGER start;
  start.QuadPart = static_cast<LONGLONG>(offset);
  if (!opened.is_open() || SetFilePointerEx(opened.handle(), start, nullptr, FILE_BEGIN) == 0)
    return windows_error();
  std::size_t done = 0;
  for (DWORD got = 1; got > 0 && done < bytes.size(); done += got) {
    const auto wanted = static_cast<DWORD>(std::min<std::size_t>(bytes.size() - done, INT32_MAX));
    if (ReadFile(opened.handle(), &bytes[done], wanted, &got, nullptr) == 0) return windows_error();
  }
  bytes.resize(done);
  return {};
}

std::error_code replace_file(const fs::path& target,
                             const std::function<std::error_code(const fs::path&)>& fill,
                             const std::function<void()>& last_check) {
  const fs::path real = final_path(target);  // MinGW's std::filesystem does not see links.
  const DWORD attributes = GetFileAttributesW(real.c_str());
  if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY) != 0)
    return windows_error(ERROR_ACCESS_DENIED);
  // In the target's folder, because a rename cannot cross disks. It gets that folder's permissions.
  const TemporaryFile fresh(real.parent_path());
  if (fresh.failure() != ERROR_SUCCESS) return windows_error(fresh.failure());
  if (const std::error_code failed = fill(fresh.path())) return failed;
  // Without the flush, a power cut could leave the new name on a file whose bytes never reached the disk.
  if (const SharedFile written(fresh.path(), GENERIC_WRITE);
      !written.is_open() || FlushFileBuffers(written.handle()) == 0)
    return windows_error();
  if (last_check) last_check();
  return move_over(fresh.path(), real);
}

fs::path make_unique_folder(const fs::path& parent) {
  std::error_code ignored;  // When this fails, so does the next call.
  fs::create_directories(parent, ignored);
  for (;;) {
    fs::path folder = parent / unique_name();
    if (CreateDirectoryW(folder.c_str(), nullptr) != 0) return folder;
    if (GetLastError() != ERROR_ALREADY_EXISTS)
      throw Error(parent, "cannot be written: " + windows_error().message());
  }
}

// The lock is a file that nobody else may open. The system deletes it when its handle closes.
FolderLock::FolderLock(const fs::path& folder)
    : handle_(
          reinterpret_cast<std::intptr_t>(CreateFileW(lock_file_of(folder).c_str(), GENERIC_WRITE, 0, nullptr,
                                                      OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, nullptr))),
      held_(handle_ >= 0 && file_info(folder).kind == FileInfo::Kind::folder) {}

FolderLock::~FolderLock() {
  if (handle_ >= 0) CloseHandle(reinterpret_cast<HANDLE>(handle_));  // NOLINT(performance-no-int-to-ptr)
}

LockFile::LockFile(fs::path file) : file_(std::move(file)) {
  constexpr DWORD pause_ms = 5;
  // "Access denied" is also the answer for the moment in which the last holder's file is being deleted.
  constexpr int most_denials = 20;
  for (int denials = 0; denials < most_denials; Sleep(pause_ms)) {
    handle_ = reinterpret_cast<std::intptr_t>(CreateFileW(file_.c_str(), GENERIC_WRITE, 0, nullptr,
                                                          OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, nullptr));
    if (handle_ >= 0) return;
    denials = GetLastError() == ERROR_SHARING_VIOLATION ? 0 : denials + 1;
  }
}

LockFile::~LockFile() {
  if (handle_ >= 0) CloseHandle(reinterpret_cast<HANDLE>(handle_));  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace hitlens::app::os
