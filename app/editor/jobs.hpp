// Slow work that runs while the window stays alive.
#pragma once

#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/executor.hpp"

namespace hitlens::app {

/// The jobs of a workspace or of the window, each with a label for the status bar and something to do when it
/// ends. For the window's thread. The work itself must own all that it reads.
class Jobs {
 public:
  explicit Jobs(Executor& executor) : executor_(executor) {}
  Jobs(const Jobs&) = delete;
  Jobs& operator=(const Jobs&) = delete;
  /// Waits for the exports: the user asked for those files.
  ~Jobs();

  /// `then(Outcome<Value>&)` runs in a later poll(), however the job ends, unless it is forgotten first.
  template <class Work, class Then>
  void start(Lane lane, std::string label, Work work, const Then& then, const void* owner = nullptr) {
    using Started = decltype(executor_.start(lane, std::move(work)));
    const auto job = std::make_shared<Started>(executor_.start(lane, std::move(work)));
    entries_.push_back({lane, std::move(label), owner, job->state(), [job, then] { then(job->wait()); }});
  }
  /// `edit` runs in a later run_waiting_edits(), which a workspace calls when no art is loading and no drag
  /// is under way.
  void edit_when_ready(std::function<void()> edit) { waiting_edits_.push_back(std::move(edit)); }

  /// Each gives whether there was anything to do.
  bool poll();
  bool run_waiting_edits();

  /// Asks every job to stop. Each still ends in a later poll().
  void cancel();
  /// Cancels the jobs of one owner, and drops what was to follow them.
  void forget(const void* owner);
  [[nodiscard]] bool busy() const { return !entries_.empty() || !waiting_edits_.empty(); }
  [[nodiscard]] bool exporting() const;

  struct Status {
    std::string label;
    float fraction = 0;
  };
  /// Of the oldest job.
  [[nodiscard]] std::optional<Status> status() const;

 private:
  struct Entry {
    Lane lane;
    std::string label;
    const void* owner;
    JobState* state;
    std::function<void()> finish;  ///< Holds the job, so destroying it cancels the job.
  };

  Executor& executor_;
  std::list<Entry> entries_;
  std::vector<std::function<void()>> waiting_edits_;
};

}  // namespace hitlens::app
