// The one way to run work on other threads.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <variant>
#include <vector>

#include "base/error.hpp"
#include "base/progress.hpp"

namespace hitlens::app {

/// How a job ended.
template <class Value>
using Outcome = std::variant<Cancelled, Failure, Value>;

/// Runs `work(progress)` on this thread, and gives how it ended.
template <class Work, class Value = std::invoke_result_t<Work&, Progress&>>
Outcome<Value> outcome_of(Work& work, Progress& progress) {
  try {
    progress.report(0, 1);
    return Outcome<Value>(std::in_place_index<2>, work(progress));
  } catch (const Cancelled&) {
    return Cancelled();
  } catch (const std::exception& thrown) {
    return Failure::from(thrown);
  }
}

/// What a job's handle and the thread that runs it share, whatever the job's value is.
class JobState {
 public:
  Progress progress;

  /// Called after the outcome is stored, and after the work let go of its data.
  void mark_done();
  [[nodiscard]] bool done() const { return done_; }
  void wait_until_done();
  /// Gives whether it is done.
  bool wait_until_done(std::chrono::milliseconds at_most);

 private:
  // Not std::atomic::wait, nor a latch, barrier or semaphore, which are made of it: where there is no futex,
  // as with MinGW, GCC 12's can miss its notification and sleep for ever.
  std::mutex mutex_;
  std::condition_variable ended_;
  std::atomic<bool> done_ = false;  ///< Set under the mutex.
};

/// The handle of work that an Executor runs. Destroying it cancels the work without waiting, so the work must
/// own what it reads, or read only what outlives the executor.
template <class Value>
class Job {
 public:
  Job(Job&&) noexcept = default;
  Job& operator=(Job&&) = delete;
  ~Job() {
    if (state_) cancel();
  }

  /// The work stops at its next report of progress or stop_if_cancelled(), unless it ends before that.
  void cancel() { state_->progress.cancel(); }
  [[nodiscard]] bool done() const { return state_->done(); }
  [[nodiscard]] float fraction() const { return state_->progress.fraction(); }
  /// For code that keeps jobs of several kinds together. It lives as long as the handle.
  [[nodiscard]] JobState* state() const { return state_.get(); }
  /// Waits until the job is done.
  Outcome<Value>& wait() {
    state_->wait_until_done();
    return state_->outcome;
  }

 private:
  friend class Executor;
  struct State : JobState {
    Outcome<Value> outcome;
  };
  Job() = default;

  std::shared_ptr<State> state_ = std::make_shared<State>();
};

/// Each lane has threads of its own, so a job waits only behind jobs of its kind.
enum class Lane : std::uint8_t { loading, analysis, exporting, saving };

/// Owns the threads, which it starts when they are first needed. Destroying it cancels every job and waits
/// for them to end. Jobs are started from one thread.
class Executor {
 public:
  Executor() = default;
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  ~Executor();

  /// Runs `work(Progress&)`, which gives the job's value. A lane starts its jobs in order.
  template <class Work, class Value = std::invoke_result_t<Work&, Progress&>>
  [[nodiscard]] Job<Value> start(Lane lane, Work work) {
    Job<Value> job;
    enqueue(lane, {job.state_, [state = job.state_.get(), own = std::move(work)]() mutable {
                     state->outcome = outcome_of(own, state->progress);
                   }});
    return job;
  }

  /// The most jobs that a lane runs at once.
  static std::size_t width(Lane lane);

 private:
  struct Entry {
    std::shared_ptr<JobState> state;
    std::function<void()> run;
  };
  struct Queue {
    std::deque<Entry> waiting;
    std::vector<std::shared_ptr<JobState>> running;
    std::vector<std::thread> threads;
    std::condition_variable wake;
  };

  void enqueue(Lane lane, Entry entry);
  void serve(Queue& queue);

  std::mutex mutex_;  ///< Guards the queues and `closing_`.
  std::array<Queue, 4> queues_;
  bool closing_ = false;
};

}  // namespace hitlens::app
