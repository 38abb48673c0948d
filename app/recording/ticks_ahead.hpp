// Reads a recording on another thread while its ticks are used.
#pragma once

#include <exception>
#include <optional>
#include <vector>

#include "base/executor.hpp"
#include "recording/tick_reader.hpp"

namespace hitlens::app {

/// Gives the ticks that a reader would, up to the first end of the file. While one batch of them is handed
/// out, a job reads the next. A recording that fits in one batch starts no thread.
class TicksAhead {
 public:
  /// Nothing else may use the reader until next() has given null, or this is gone.
  explicit TicksAhead(TickReader& reader) : reader_(reader) {}

  /// It lasts until the next call. Throws what the reader threw, after the ticks that came before.
  const Tick* next();
  /// Up to the end of the present batch.
  [[nodiscard]] std::size_t bytes_read() const { return present_.bytes_read; }

 private:
  struct Batch {
    std::vector<Tick> ticks;
    std::size_t bytes_read = 0;
    bool is_last = false;
    std::exception_ptr failure;
  };

  void read_coming();
  void advance();

  TickReader& reader_;
  Batch present_;
  std::size_t given_ = 0;  ///< Of its ticks.
  Batch coming_;           ///< The job's, while there is one.
  std::optional<Job<bool>> job_;
  Executor executor_;  ///< Last, so that the job has ended before the others go.
};

}  // namespace hitlens::app
