// The parts of os.hpp that are about files and this process, for POSIX systems.
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <string>

#include "os/os.hpp"

namespace hitlens::app::os {
namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

/// A new, hidden file, which is removed at the end unless it was renamed.
class TemporaryFile {
 public:
  TemporaryFile(const fs::path& folder, mode_t mode) {
    static std::atomic<int> serial;
    do {  // A killed process with the same id may have left the name taken.
      path_ = folder / fmt::format(".hitlens-{}-{}.tmp", getpid(), serial++);
      descriptor_ = open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    } while (descriptor_ < 0 && errno == EEXIST);
  }
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile() {
    if (descriptor_ < 0) return;
    close(descriptor_);
    unlink(path_.c_str());
  }

  [[nodiscard]] const fs::path& path() const { return path_; }
  /// Negative when the file could not be made; errno then has the cause.
  [[nodiscard]] int descriptor() const { return descriptor_; }

 private:
  fs::path path_;
  int descriptor_ = -1;
};

}  // namespace

std::vector<std::string> prepare_process(int count, char** arguments) {
  std::signal(SIGXFSZ, SIG_IGN);
  return {arguments + 1, arguments + count};
}

void leave_own_console() {}

void tell_without_console(const std::string& /*message*/) {}

bool stderr_is_terminal() { return isatty(STDERR_FILENO) != 0; }

fs::path program_file() {
  // The commands work without this path. What needs the data folder names the file that it lacks.
  std::error_code ignored;
#ifdef __APPLE__
  std::uint32_t size = 0;
  _NSGetExecutablePath(nullptr, &size);
  std::string name(size, '\0');
  _NSGetExecutablePath(name.data(), &size);
  return fs::canonical(name.c_str(), ignored);
#else
  return fs::read_symlink("/proc/self/exe", ignored);
#endif
}

fs::path user_home() {
  const char* folder = std::getenv("HOME");  // NOLINT(concurrency-mt-unsafe)
  return folder != nullptr && *folder != 0 ? folder : "/";
}

FileInfo file_info(const fs::path& file) {
  struct stat info {};
  if (stat(file.c_str(), &info) != 0) return {.error = last_error()};
#ifdef __APPLE__
  const timespec modified = info.st_mtimespec;
#else
  const timespec modified = info.st_mtim;
#endif
  return {.kind = S_ISREG(info.st_mode)   ? FileInfo::Kind::regular
                  : S_ISDIR(info.st_mode) ? FileInfo::Kind::folder
                                          : FileInfo::Kind::other,
          .inode = static_cast<std::int64_t>(info.st_ino),
          .size = info.st_size,
          // The seconds wrap in the year 2096, so that no date, however wrong, overflows the nanoseconds.
          .modified_ns = modified.tv_sec % 4'000'000'000 * 1'000'000'000 + modified.tv_nsec};
}

std::error_code read_bytes(const fs::path& file, std::size_t offset, std::string& bytes) {
  std::ifstream in(file, std::ios::binary);
  if (!in) return last_error();
  if (offset > 0) in.seekg(static_cast<std::streamoff>(offset));
  in.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  if (in.bad()) return std::make_error_code(std::errc::io_error);
  bytes.resize(static_cast<std::size_t>(in.gcount()));
  return {};
}

std::error_code replace_file(const fs::path& target,
                             const std::function<std::error_code(const fs::path&)>& fill,
                             const std::function<void()>& last_check) {
  struct stat old {};
  const bool exists = stat(target.c_str(), &old) == 0;
  // A rename asks only for the folder's permission, so it would replace a read-only file.
  if (exists && access(target.c_str(), W_OK) != 0) return last_error();
  // In the target's folder, because a rename cannot cross disks. Private until it has the old permissions.
  const TemporaryFile fresh(target.parent_path(), exists ? 0600 : 0666);
  if (fresh.descriptor() < 0) return last_error();
  if (const std::error_code failed = fill(fresh.path())) return failed;
  if (exists) {
    // Only root may give a file away, and some disks have no permissions: neither stops a save.
    [[maybe_unused]] const int owner_kept = fchown(fresh.descriptor(), old.st_uid, old.st_gid);
    fchmod(fresh.descriptor(), old.st_mode & 07777);
  }
  // Without the flush, a power cut could leave the new name on a file whose bytes never reached the disk.
  if (fsync(fresh.descriptor()) != 0) return last_error();
  if (last_check) last_check();
  if (rename(fresh.path().c_str(), target.c_str()) != 0) return last_error();
  return {};
}

fs::path make_unique_folder(const fs::path& parent) {
  std::error_code ignored;  // When this fails, so does mkdtemp.
  fs::create_directories(parent, ignored);
  std::string name = parent / "XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw Error(parent, "cannot be written: " + last_error().message());
  return name;
}

FolderLock::FolderLock(const fs::path& folder)
    : handle_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  // Any failure but EWOULDBLOCK means that the disk has no locks.
  held_ = handle_ >= 0 && (flock(static_cast<int>(handle_), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK);
}

FolderLock::~FolderLock() {
  if (handle_ >= 0) close(static_cast<int>(handle_));
}

LockFile::LockFile(fs::path file) : file_(std::move(file)) {
  for (;;) {
    const int descriptor = open(file_.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor < 0) return;
    while (flock(descriptor, LOCK_EX) != 0 && errno == EINTR) {
    }
    // The holder before this one removes the file, and a lock on a removed file keeps nobody out.
    struct stat locked {};
    if (fstat(descriptor, &locked) != 0 ||
        file_info(file_).inode == static_cast<std::int64_t>(locked.st_ino)) {
      handle_ = descriptor;
      return;
    }
    close(descriptor);
  }
}

LockFile::~LockFile() {
  if (handle_ < 0) return;
  unlink(file_.c_str());
  close(static_cast<int>(handle_));
}

}  // namespace hitlens::app::os
