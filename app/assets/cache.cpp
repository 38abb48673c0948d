#include "assets/cache.hpp"

#include <algorithm>

namespace hitlens::app {

void AssetCache::read(const AssetRef& ref, Entry& entry, Progress& progress) {
  entry.cached.error = failure_of([&] {
                         entry.cached.asset = std::make_shared<Asset>(load_asset(ref, progress, entry.trail));
                       }).value_or("");
}

void AssetCache::start(const AssetRef& ref) {
  if (loads_.empty()) loads_ended_ = 0;
  Load& load = loads_[ref];
  load.task.emplace([ref, result = load.result](Progress& progress) { read(ref, *result, progress); });
}

const CachedAsset& AssetCache::get(const AssetRef& ref) {
  const auto [entry, is_new] = entries_.try_emplace(ref);
  if (is_new && mode_ == Mode::background) start(ref);
  if (Progress unwatched; is_new && mode_ == Mode::blocking) read(ref, entry->second, unwatched);
  return entry->second.cached;
}

void AssetCache::clear() {
  loads_.clear();
  entries_.clear();
  ++generation_;
}

void AssetCache::poll() {
  for (auto load = loads_.begin(); load != loads_.end();) {
    if (!load->second.task->done()) {
      ++load;
      continue;
    }
    Entry& entry = entries_[load->first];
    Entry& result = *load->second.result;
    if (!result.cached.asset) result.cached.asset = entry.cached.asset;
    entry = std::move(result);
    load = loads_.erase(load);
    ++loads_ended_;
    ++generation_;
  }
}

void AssetCache::watch() {
  auto entry = entries_.upper_bound(last_watched_);
  for (std::size_t left = std::min<std::size_t>(entries_.size(), 500); left > 0; --left, ++entry) {
    if (entry == entries_.end()) entry = entries_.begin();
    const bool changed = std::ranges::any_of(
        entry->second.trail, [](const auto& seen) { return stamp_of(seen.first) != seen.second; });
    if (changed && !loads_.contains(entry->first)) start(entry->first);
    if (left == 1) last_watched_ = entry->first;
  }
}

float AssetCache::progress() const {
  auto done = static_cast<float>(loads_ended_);
  for (const auto& [ref, load] : loads_) done += load.task->fraction();
  return done / static_cast<float>(std::max<std::size_t>(loads_ended_ + loads_.size(), 1));
}

void AssetCache::cancel() {
  for (const auto& [ref, load] : loads_) {
    entries_[ref].cached.error = Error(ref.path, "loading was cancelled").what();
    entries_[ref].trail = {{ref.path, stamp_of(ref.path)}};
    ++generation_;
  }
  loads_.clear();
}

}  // namespace hitlens::app
