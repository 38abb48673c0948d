#include "editor/jobs.hpp"

#include <algorithm>
#include <utility>

namespace hitlens::app {

Jobs::~Jobs() {
  entries_.remove_if([](const Entry& entry) { return entry.lane != Lane::exporting; });
  for (const Entry& entry : entries_) entry.state->wait_until_done();
}

bool Jobs::poll() {
  // Taken out first, because what follows a job may start or forget others.
  std::list<Entry> ended;
  for (auto entry = entries_.begin(); entry != entries_.end();) {
    const auto next = std::next(entry);
    if (entry->state->done()) ended.splice(ended.end(), entries_, entry);
    entry = next;
  }
  for (const Entry& entry : ended) entry.finish();
  return !ended.empty();
}

bool Jobs::run_waiting_edits() {
  const std::vector<std::function<void()>> edits = std::exchange(waiting_edits_, {});
  for (const auto& edit : edits) edit();
  return !edits.empty();
}

void Jobs::cancel() {
  for (const Entry& entry : entries_) entry.state->progress.cancel();
  waiting_edits_.clear();
}

void Jobs::forget(const void* owner) {
  entries_.remove_if([&](const Entry& entry) { return entry.owner == owner; });
}

bool Jobs::exporting() const { return std::ranges::count(entries_, Lane::exporting, &Entry::lane) > 0; }

std::optional<Jobs::Status> Jobs::status() const {
  if (entries_.empty()) return std::nullopt;
  return Status{entries_.front().label, entries_.front().state->progress.fraction()};
}

}  // namespace hitlens::app
