// Work on many files that runs on all cores and is handed over in order.
#pragma once

#include <deque>
#include <functional>
#include <utility>

#include "art/art_walk.hpp"
#include "base/executor.hpp"

namespace hitlens::app {

/// A queue of jobs, one for each file. Start them until it is full, and then take one for each that you
/// start, so that memory does not grow with the number of files.
template <class Value>
class OrderedJobs {
 public:
  /// More jobs for each core even out slow files better, and hold more results.
  explicit OrderedJobs(std::size_t jobs_per_core) : most_(jobs_per_core * Executor::width(Lane::analysis)) {}

  [[nodiscard]] bool empty() const { return running_.empty(); }
  [[nodiscard]] bool full() const { return running_.size() >= most_; }

  /// Runs `work(file)` on another thread. `work` must outlive the queue.
  void start(const fs::path& file, const std::function<Value(const fs::path&)>& work) {
    running_.emplace_back(file,
                          executor_.start(Lane::analysis, [file, &work](Progress&) { return work(file); }));
  }

  /// Waits for the oldest job, and gives its file and how it ended.
  std::pair<fs::path, Outcome<Value>> take() {
    auto& [file, job] = running_.front();
    // Sleeping through half of the queue spares this thread from waking after every small file.
    if (!job.done()) running_[running_.size() / 2].second.wait();
    std::pair<fs::path, Outcome<Value>> oldest(std::move(file), std::move(job.wait()));
    running_.pop_front();
    return oldest;
  }

 private:
  std::size_t most_;
  std::deque<std::pair<fs::path, Job<Value>>> running_;
  Executor executor_;  ///< Last, so that its jobs end first.
};

/// Runs `work` on each file of a walk, and `receive` on this thread in the walk's order. A folder that cannot
/// be listed is received as a failure with an empty path.
template <class Value>
void work_through(const ArtWalk& walk, const std::function<Value(const fs::path&)>& work,
                  const std::function<void(const fs::path&, Outcome<Value>&)>& receive) {
  OrderedJobs<Value> jobs(64);
  const auto receive_oldest = [&] {
    auto oldest = jobs.take();
    receive(oldest.first, oldest.second);
  };
  walk.for_each(
      [&](const fs::path& file) {
        if (jobs.full()) receive_oldest();
        jobs.start(file, work);
      },
      [&](const Diagnostic& error) {
        while (!jobs.empty()) receive_oldest();
        Outcome<Value> failed = Failure{Failure::Kind::bad_input, error};
        receive({}, failed);
      });
  while (!jobs.empty()) receive_oldest();
}

}  // namespace hitlens::app
