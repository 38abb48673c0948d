// The file that `record` fills: it keeps the older recording safe, and joins the runs of several processes.
#pragma once

#include <cstdint>
#include <fstream>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/files.hpp"
#include "os/os.hpp"

namespace hitlens::app {

/// Shares a folder with the recorders, as docs/recorders.md describes under "Sharing the file". They speak
/// by renaming and removing its empty files, which every language does atomically, even on a full disk.
class RecordTarget {
 public:
  /// Throws Error when the file must not or cannot be written, so that this is known before the game is
  /// played.
  explicit RecordTarget(const fs::path& file);
  RecordTarget(const RecordTarget&) = delete;
  RecordTarget& operator=(const RecordTarget&) = delete;
  ~RecordTarget() = default;

  /// Behind any links, unless it is a pipe or a device.
  [[nodiscard]] const fs::path& file() const { return file_; }
  [[nodiscard]] bool is_pipe_or_device() const { return is_pipe_or_device_; }
  /// What the game's environment needs.
  [[nodiscard]] std::map<std::string, std::string> variables() const;

  enum class Outcome : std::uint8_t {
    whole,
    cut_short,
    failed,  ///< No tick came, and a recorder said that it could not go on.
    empty,
  };
  /// Call it once, after the game. Adds the other processes' runs, or puts the older recording back if no
  /// tick came. If it throws Error, the message names the folder in which all of those are left.
  Outcome finish(bool game_succeeded);

 private:
  /// Removes the folder at the end, unless it holds something that is nowhere else.
  struct SharedFolder {
    explicit SharedFolder(const fs::path& file, bool beside_file);
    SharedFolder(const SharedFolder&) = delete;
    SharedFolder& operator=(const SharedFolder&) = delete;
    ~SharedFolder();

    fs::path parent;  ///< Empty when the folder is among the system's temporary files.
    fs::path path;
    std::optional<os::FolderLock> lock;
    bool keep = false;
  };

  void refuse_second_record() const;
  void keep_older();
  void put_older_back() const;
  [[nodiscard]] std::vector<fs::path> parts_with_ticks() const;
  Outcome finish_file(bool game_succeeded);
  Outcome finish_pipe_or_device();
  [[nodiscard]] bool a_recorder_took_a_number() const;
  [[nodiscard]] bool a_recorder_failed() const;

  bool is_pipe_or_device_;
  fs::path file_;
  SharedFolder folder_;
  std::ofstream pipe_;  ///< Held open, so that a pipe's reader does not end between two games.
  FileStamp before_;
};

}  // namespace hitlens::app
