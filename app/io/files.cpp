#include "io/files.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <mutex>
#include <optional>
#include <set>
#include <system_error>
#include <thread>

#include "base/text.hpp"
#include "os/os.hpp"
#include "os/paths.hpp"

namespace hitlens::app {
namespace {

using FileKind = os::FileInfo::Kind;

/// Why a stream failed. Streams do not say, but they leave the cause in errno.
std::error_code stream_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

/// Writes a file in place.
std::error_code stream_to(const fs::path& file, const std::function<void(std::ostream&)>& write) {
  errno = 0;
  std::ofstream out(file, std::ios::binary);
  if (out) write(out);
  out.close();
  return out.fail() ? stream_error() : std::error_code();
}

/// Beside the real file, and short enough for any disk however long the file's own name is. Files that come
/// to share a lock only wait for each other.
fs::path lock_name_for(const fs::path& file) {
  constexpr std::size_t most_bytes = 200;
  const fs::path real = real_path(behind_links(file));
  const std::string name = real.filename().string();
  std::size_t end = 0;
  while (end < name.size() && end < most_bytes) next_character(name, end);
  return real.parent_path() / (".hitlens-" + name.substr(0, end) + ".lock");
}

/// Which thread holds, or waits for, which lock.
struct HeldLocks {
  std::mutex mutex;
  std::set<std::pair<std::thread::id, fs::path>> names;
};

HeldLocks& held_locks() {
  static HeldLocks held;
  return held;
}

}  // namespace

fs::path behind_links(fs::path file) {
  // What cannot be looked at counts as no link. Opening it then fails, and says why.
  std::error_code ignored;
  for (int hops = 0; fs::is_symlink(file, ignored); ++hops) {
    // Linux gives up after as many.
    if (hops == 40) throw Error(file, "its symbolic links form a loop");
    file = file.parent_path() / fs::read_symlink(file);
  }
  return file;
}

UpdateLock::UpdateLock(const fs::path& file) : name_(lock_name_for(file)) {
  HeldLocks& held = held_locks();
  if (const std::scoped_lock guard(held.mutex); !held.names.emplace(std::this_thread::get_id(), name_).second)
    return;
  lock_ = std::make_unique<os::LockFile>(name_);
}

UpdateLock::~UpdateLock() {
  if (!lock_) return;
  const std::scoped_lock guard(held_locks().mutex);
  held_locks().names.erase({std::this_thread::get_id(), name_});
}

std::string read_file(const fs::path& file, std::size_t at_most) {
  constexpr int most_tries = 20;  // A file that only ever grows must not be chased for ever.
  for (int tries = 1;; ++tries) {
    const os::FileInfo info = os::file_info(file);
    if (info.kind == FileKind::absent) throw Error(file, "cannot be read: " + info.error.message());
    if (info.kind == FileKind::folder) throw Error(file, "is a folder, not a file");
    if (info.kind == FileKind::other) throw Error(file, "is not a regular file");  // A pipe may never end.
    // One byte more shows whether another process has put a longer file there since the size was taken.
    const auto size = static_cast<std::size_t>(info.size);
    std::string bytes(std::min(size + 1, at_most), '\0');
    if (const std::error_code failed = os::read_bytes(file, 0, bytes))
      throw Error(file, "cannot be read: " + failed.message());
    if (bytes.size() <= size || tries == most_tries) return bytes;
  }
}

void write_file(const fs::path& file, const std::function<void(std::ostream&)>& write,
                const std::function<void()>& last_check) {
  const FileKind kind = os::file_info(file).kind;
  if (kind == FileKind::folder) throw Error(file, "is a folder, not a file");
  const auto fill = [&](const fs::path& path) { return stream_to(path, write); };
  std::optional<UpdateLock> lock;
  const auto lock_and_check = [&] {
    lock.emplace(file);
    if (last_check) last_check();
  };
  // A pipe or a device must not be replaced.
  const std::error_code failed =
      kind == FileKind::other ? fill(file) : os::replace_file(behind_links(file), fill, lock_and_check);
  if (failed) {
    throw Error(file, "cannot be written: " + failed.message() +
                          (kind == FileKind::regular ? "; the old file is unchanged" : ""));
  }
}

void write_file(const fs::path& file, std::string_view bytes) {
  write_file(file, [&](std::ostream& out) { out << bytes; });
}

fs::path keep_original(const fs::path& file) {
  const std::string bytes = read_file(file);
  // A name that cannot be looked at fails in write_file(), and some disks have no permissions.
  std::error_code ignored;
  for (int number = 1;; ++number) {
    fs::path copy = file.string() + ".orig" + (number > 1 ? std::to_string(number) : "");
    if (!fs::exists(fs::symlink_status(copy, ignored))) {
      write_file(copy, bytes);
      fs::permissions(copy, fs::status(file, ignored).permissions(), ignored);
      return copy;
    }
    if (fs::is_regular_file(copy, ignored) && read_file(copy) == bytes) return copy;
  }
}

void refuse_overwriting(const fs::path& output, const std::vector<fs::path>& inputs) {
  // A file that cannot be looked at can be neither read nor replaced, so it is not at risk.
  std::error_code ignored;
  if (!fs::is_regular_file(output, ignored)) return;
  for (const fs::path& input : inputs) {
    if (fs::equivalent(output, input, ignored))
      throw Error(output, "is one of the inputs, so it is not overwritten; choose another output");
  }
}

FileStamp stamp_of(const fs::path& file) {
  const os::FileInfo info = os::file_info(file);
  return {info.inode, info.size, info.modified_ns};
}

bool is_folder(const fs::path& path) {
  std::error_code unknown;
  return fs::is_directory(path, unknown);
}

fs::path full_path(const fs::path& path) { return os::absolute_path(path.empty() ? "." : path); }

fs::path real_path(const fs::path& file) { return os::final_path(file); }

fs::path home_folder(const fs::path& file) { return real_path(file).parent_path(); }

std::string relative_name(const fs::path& target, const fs::path& folder) {
  const fs::path relative = os::on_one_volume(target, folder) ? target.lexically_relative(folder) : "";
  return os::path_text(relative.empty() ? target : relative);
}

std::string extension_of(const fs::path& file) { return lower_case(file.extension().string()); }

/// `roots` are the real places of the first folder and of the links that were followed.
static void walk_from(const fs::path& folder, const fs::path& real_folder, std::vector<fs::path>& roots,
                      const std::function<bool(const fs::path&)>& skips,
                      const std::function<void(const fs::path&)>& visit,
                      const std::function<void(const Diagnostic&)>& unreadable) {
  std::vector<std::string> names;
  std::error_code failed;
  for (fs::directory_iterator it(folder, failed); !failed && it != fs::directory_iterator();
       it.increment(failed))
    names.push_back(it->path().filename().string());
  if (failed) unreadable({{folder}, "cannot be read: " + failed.message()});
  std::sort(names.begin(), names.end());
  for (const std::string& name : names) {
    const fs::path path = os::joined(folder, name);
    if (name.starts_with('.')) continue;
    if (!is_folder(path)) {
      visit(path);
      continue;
    }
    if (skips(path)) continue;
    const fs::path real = real_path(path);
    // Not is_symlink(), which knows no junctions, and with MinGW no links at all.
    const bool is_link = real != os::joined(real_folder, name);
    // A link into a root leads to files that the walk reaches anyway. A plain folder has been reached
    // before only when it is itself a root, by way of a link.
    const auto covers = [&](const fs::path& root) {
      return is_link ? std::mismatch(root.begin(), root.end(), real.begin(), real.end()).first == root.end()
                     : root == real;
    };
    if (std::ranges::any_of(roots, covers)) continue;
    if (is_link) roots.push_back(real);
    walk_from(path, real, roots, skips, visit, unreadable);
  }
}

void walk_folder(const fs::path& folder, const std::function<void(const fs::path&)>& visit,
                 const std::function<void(const Diagnostic&)>& unreadable,
                 const std::function<bool(const fs::path&)>& skips) {
  // Adding a slash and taking the parent drops a slash that the user typed at the end.
  const fs::path real = (real_path(folder) / "").parent_path();
  std::vector<fs::path> roots{real};
  walk_from(folder, real, roots, skips, visit, unreadable);
}

}  // namespace hitlens::app
