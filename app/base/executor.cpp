#include "base/executor.hpp"

#include <algorithm>
#include <hitlens/interruption.hpp>

namespace hitlens::app {
namespace {

/// Of the job that this thread is running.
thread_local const Progress* running_progress = nullptr;

}  // namespace

void stop_if_cancelled() {
  if (running_progress != nullptr && running_progress->cancelled()) throw Cancelled();
}

void JobState::mark_done() {
  const std::scoped_lock lock(mutex_);
  done_ = true;
  ended_.notify_all();
}

void JobState::wait_until_done() {
  std::unique_lock lock(mutex_);
  ended_.wait(lock, [this] { return done(); });
}

bool JobState::wait_until_done(std::chrono::milliseconds at_most) {
  std::unique_lock lock(mutex_);
  return ended_.wait_for(lock, at_most, [this] { return done(); });
}

std::size_t Executor::width(Lane lane) {
  // Writers take turns, so that of two writes to one file the later one stays.
  if (lane == Lane::exporting || lane == Lane::saving) return 1;
  // At least two, so that even on one core a slow job does not hold up a quick one.
  return std::max(2U, std::thread::hardware_concurrency());
}

Executor::~Executor() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
    for (Queue& queue : queues_) {
      for (const Entry& entry : queue.waiting) entry.state->progress.cancel();
      for (const auto& state : queue.running) state->progress.cancel();
      queue.wake.notify_all();
    }
  }
  for (Queue& queue : queues_) {
    for (std::thread& thread : queue.threads) thread.join();
  }
}

void Executor::enqueue(Lane lane, Entry entry) {
  Queue& queue = queues_[static_cast<std::size_t>(lane)];
  const std::scoped_lock lock(mutex_);
  if (queue.threads.size() < std::min(width(lane), queue.running.size() + queue.waiting.size() + 1))
    queue.threads.emplace_back([this, &queue] { serve(queue); });
  queue.waiting.push_back(std::move(entry));
  queue.wake.notify_one();
}

// When closing, the jobs that still wait are run too. They are cancelled, so each ends at once and is done.
void Executor::serve(Queue& queue) {
  detail::set_interruption_check(stop_if_cancelled);  // The core's long queries stop with the job.
  std::unique_lock lock(mutex_);
  while (true) {
    queue.wake.wait(lock, [&] { return closing_ || !queue.waiting.empty(); });
    if (queue.waiting.empty()) return;
    Entry entry = std::move(queue.waiting.front());
    queue.waiting.pop_front();
    queue.running.push_back(entry.state);
    lock.unlock();

    running_progress = &entry.state->progress;
    entry.run();
    running_progress = nullptr;
    entry.run = nullptr;
    entry.state->mark_done();

    lock.lock();
    std::erase(queue.running, entry.state);
  }
}

}  // namespace hitlens::app
