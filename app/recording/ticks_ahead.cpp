#include "recording/ticks_ahead.hpp"

#include <utility>

namespace hitlens::app {
namespace {

/// Keeps the room of `copy`, unless a far larger tick left it.
void copy_tick(const Tick& tick, Tick& copy) {
  const auto has_too_much_room = [](const auto& list, const auto& needed) {
    constexpr std::size_t spare = 64;
    return list.capacity() > 4 * needed.size() + spare;
  };
  if (has_too_much_room(copy.sprites, tick.sprites) || has_too_much_room(copy.claims, tick.claims)) copy = {};
  copy = tick;
}

}  // namespace

void TicksAhead::read_coming() {
  // Enough that waking a thread takes little of the time, and few enough to stay in the processor's cache.
  constexpr std::size_t most_ticks = 256;
  constexpr std::size_t most_sprites = 4096;
  constexpr std::size_t most_bytes = std::size_t{256} << 10;
  const std::size_t start = reader_.bytes_read();
  std::size_t count = 0;
  std::size_t sprites = 0;
  try {
    while (count < most_ticks && sprites < most_sprites && reader_.bytes_read() < start + most_bytes) {
      const Tick* const tick = reader_.next();
      coming_.is_last = tick == nullptr;
      if (coming_.is_last) break;
      copy_tick(*tick, count < coming_.ticks.size() ? coming_.ticks[count] : coming_.ticks.emplace_back());
      ++count;
      sprites += tick->sprites.size();
    }
  } catch (const std::exception&) {
    coming_.failure = std::current_exception();
    coming_.is_last = true;
  }
  coming_.ticks.resize(count);
  coming_.bytes_read = reader_.bytes_read();
}

void TicksAhead::advance() {
  if (job_) {
    // A file may have any number of lines between two ticks.
    while (!job_->state()->wait_until_done(std::chrono::milliseconds(20))) stop_if_cancelled();
    job_.reset();
  } else {
    read_coming();
  }
  std::swap(present_, coming_);
  given_ = 0;
  if (present_.is_last) return;
  job_.emplace(executor_.start(Lane::loading, [this](Progress&) {
    read_coming();
    return true;
  }));
}

const Tick* TicksAhead::next() {
  while (given_ == present_.ticks.size() && !present_.is_last) advance();
  if (given_ < present_.ticks.size()) return &present_.ticks[given_++];
  if (present_.failure) std::rethrow_exception(present_.failure);
  return nullptr;
}

}  // namespace hitlens::app
