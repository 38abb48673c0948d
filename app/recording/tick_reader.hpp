// One pass through a recording, in memory that does not grow with its length.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "recording/tick.hpp"

namespace hitlens::app {

/// Whether a file is meant as a recording, by its first bytes.
bool is_recording_file(const fs::path& file);
/// By the content alone, since many programs keep their data in files named *.jsonl. Throws Error when the
/// file cannot be opened.
bool is_surely_a_recording(const fs::path& file);
/// For the commands that take none. Throws an Error that names those that do.
void refuse_recording(const fs::path& file);

/// Gives a recording's ticks in order. A bad line is passed over with a warning. For one thread.
class TickReader {
 public:
  /// Throws Error when the file cannot be read or is no recording.
  explicit TickReader(const fs::path& file, ArtSettingsOf project = {});
  TickReader(TickReader&& other) noexcept;
  TickReader& operator=(TickReader&& other) noexcept;
  ~TickReader();

  /// The next tick, which lasts until the next call. Null when no whole line is left; if the file grows, a
  /// later call goes on.
  const Tick* next();
  [[nodiscard]] std::size_t bytes_read() const;
  [[nodiscard]] std::size_t file_size() const;
  /// What was wrong so far, each with the file and the line. Repeats are counted, so the list stays short.
  /// Once next() has given null, an unfinished last line is among them.
  [[nodiscard]] std::vector<Diagnostic> warnings() const;
  /// Whether no line, sprite or claim has been left out so far, here or by the recorder.
  [[nodiscard]] bool is_whole() const;
  /// Every file that the art lines so far stand for, used or not. No output may replace one.
  [[nodiscard]] std::vector<fs::path> art_files() const;

 private:
  friend class Recording;
  struct State;
  explicit TickReader(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace hitlens::app
