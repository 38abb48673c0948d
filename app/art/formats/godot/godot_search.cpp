#include "art/formats/godot/godot_search.hpp"

#include <atomic>
#include <chrono>
#include <map>
#include <mutex>
#include <utility>

#include "art/formats/formats.hpp"
#include "base/progress.hpp"
#include "io/files.hpp"

namespace hitlens::app {
namespace {

using SearchClock = std::chrono::steady_clock;
/// The file that states each uid: a scene, a resource, or an image's .import file.
using UidFiles = std::map<std::string, fs::path>;

std::atomic<bool> godot_searches_forgotten = false;
std::atomic<std::size_t> godot_uid_reads = 0;

bool is_godot_import_file(const fs::path& file) { return extension_of(file) == ".import"; }

/// A text resource has its uid in its first line, and an image near the top of its .import file.
/// "" for a file without one.
std::string stated_godot_uid(const fs::path& file) {
  const bool imported = is_godot_import_file(file);
  if (!imported && !is_godot_text_file(file)) return "";
  ++godot_uid_reads;
  std::string head;
  // A file that cannot be read has no uid to find. The scene that wanted it says what is missing.
  static_cast<void>(failure_of([&] { head = text_of_head(read_file(file, 512)); }));
  const std::size_t start = head.find("uid://");
  if (start == std::string::npos || (!imported && start > head.find(']'))) return "";
  return head.substr(start, head.find('"', start) - start);
}

/// What the searches have learned since they last started afresh.
class GodotSearches {
 public:
  fs::path resolve(const std::string& written, const fs::path& folder, const fs::path& from) {
    const std::scoped_lock lock(mutex_);
    drop_if_old();
    listed_.file = from;
    return resolve_path(written, folder, listed_);
  }

  std::optional<fs::path> file_stating(const std::string& uid, const fs::path& root) {
    const std::scoped_lock lock(mutex_);
    drop_if_old();
    if (const auto known = projects_.find(root); known != projects_.end()) {
      const auto file = known->second.find(uid);
      if (file == known->second.end()) return std::nullopt;
      // Otherwise it has moved again, and others may have moved with it.
      if (stated_godot_uid(file->second) == uid) return file->second;
    }
    const UidFiles& files = projects_.insert_or_assign(root, read_project(root)).first->second;
    const auto file = files.find(uid);
    return file != files.end() ? std::optional(file->second) : std::nullopt;
  }

 private:
  UidFiles read_project(const fs::path& root) {
    const auto start = SearchClock::now();
    UidFiles files;
    const auto note = [&](const fs::path& file) {
      stop_if_cancelled();
      if (std::string uid = stated_godot_uid(file); !uid.empty()) files.emplace(std::move(uid), file);
    };
    walk_folder(root, note, [](const Diagnostic&) {});
    // What took long to learn is kept longer, so that reading it again is at most a twentieth of a run.
    good_until_ += 20 * (SearchClock::now() - start);
    return files;
  }

  void drop_if_old() {
    if (!godot_searches_forgotten.exchange(false) && SearchClock::now() < good_until_) return;
    projects_.clear();
    listed_.listings.clear();
    // Less than it takes a person to add a file and come back to the window.
    good_until_ = SearchClock::now() + std::chrono::seconds(2);
  }

  std::mutex mutex_;  ///< Held through a search, so that other loads wait for it and do not repeat it.
  std::map<fs::path, UidFiles> projects_;  ///< By their roots.
  ParseContext listed_;                    ///< Keeps the folders' listings.
  SearchClock::time_point good_until_;
};

GodotSearches& godot_searches() {
  static GodotSearches shared;
  return shared;
}

}  // namespace

fs::path resolve_godot_path(const std::string& written, const fs::path& folder, ParseContext& context) {
  if (is_on_disk(folder / written)) return resolve_path(written, folder, context);
  return godot_searches().resolve(written, folder, context.file);
}

std::optional<fs::path> find_godot_uid(const std::string& uid, const fs::path& root) {
  auto file = uid.empty() ? std::nullopt : godot_searches().file_stating(uid, root);
  if (file && is_godot_import_file(*file)) file->replace_extension();
  return file;
}

void forget_godot_searches() { godot_searches_forgotten = true; }

std::size_t godot_uids_read() { return godot_uid_reads; }

bool is_godot_text_file(const fs::path& file) {
  const std::string extension = extension_of(file);
  return extension == ".tscn" || extension == ".tres" || extension == ".escn";
}

}  // namespace hitlens::app
