#include "art/cache.hpp"

#include <algorithm>

#include "art/formats/godot/godot_search.hpp"

namespace hitlens::app {

AssetCache::Entry AssetCache::read(const AssetRef& ref, PageCache& pages, Progress& progress) {
  Entry entry;
  entry.cached.error = failure_of(
      [&] { entry.cached.asset = std::make_shared<Asset>(load_asset(ref, progress, entry.trail, pages)); });
  return entry;
}

void AssetCache::start(const AssetRef& ref) {
  require(executor_ != nullptr, "only a cache with an executor reloads");
  if (loads_.empty()) loads_ended_ = 0;
  forget_godot_searches();  // The load must see the files as they are now.
  loads_.emplace(ref, executor_->start(Lane::loading, [ref, pages = pages_](Progress& progress) {
    return read(ref, *pages, progress);
  }));
}

const CachedAsset& AssetCache::get(const AssetRef& ref) {
  const auto [entry, is_new] = entries_.try_emplace(ref);
  if (is_new && executor_ != nullptr) start(ref);
  if (Progress unwatched; is_new && executor_ == nullptr) entry->second = read(ref, *pages_, unwatched);
  return entry->second.cached;
}

void AssetCache::load_now(const AssetRef& ref) {
  Entry& entry = entries_[ref];
  if (!entry.cached.loading()) return;
  loads_.erase(ref);
  Progress unwatched;
  entry = read(ref, *pages_, unwatched);
  ++generation_;
}

void AssetCache::clear() {
  loads_.clear();
  entries_.clear();
  pages_->clear();
  ++generation_;
}

void AssetCache::drop_unused_embedded() {
  std::erase_if(entries_, [](const auto& entry) {
    return entry.first.embedded && entry.second.cached.asset.use_count() == 1;
  });
}

void AssetCache::poll() {
  const auto take_in = [&](const AssetRef& ref, Job<Entry>& load) {
    Entry* const loaded = std::get_if<Entry>(&load.wait());
    // read() keeps its failures in the entry, so without one it ran out of memory even for that.
    Entry result = loaded != nullptr ? std::move(*loaded)
                                     : Entry{{nullptr, Diagnostic{{ref.path}, "there is not enough memory"}}};
    if (!result.cached.asset) result.cached.asset = entries_[ref].cached.asset;
    entries_[ref] = std::move(result);
  };
  for (auto load = loads_.begin(); load != loads_.end();) {
    if (!load->second.done()) {
      ++load;
      continue;
    }
    take_in(load->first, load->second);
    load = loads_.erase(load);
    ++loads_ended_;
    ++generation_;
    if (loads_.empty()) pages_->clear();  // The frames are cut out, so the sheets are only a burden.
  }
}

void AssetCache::watch() {
  constexpr std::size_t most_in_a_call = 500;  // Each costs a system call or two, on the window's thread.
  auto entry = entries_.upper_bound(last_watched_);
  for (std::size_t left = std::min(entries_.size(), most_in_a_call); left > 0; --left, ++entry) {
    if (entry == entries_.end()) entry = entries_.begin();
    const bool changed = std::ranges::any_of(
        entry->second.trail, [](const auto& seen) { return stamp_of(seen.first) != seen.second; });
    if (changed && !loads_.contains(entry->first)) start(entry->first);
    if (left == 1) last_watched_ = entry->first;
  }
}

float AssetCache::progress() const {
  auto done = static_cast<float>(loads_ended_);
  for (const auto& [ref, load] : loads_) done += load.fraction();
  return done / static_cast<float>(std::max<std::size_t>(loads_ended_ + loads_.size(), 1));
}

void AssetCache::cancel() {
  for (const auto& [ref, load] : loads_) {
    Entry& entry = entries_[ref];
    entry.cached.error = Diagnostic{{ref.path}, "loading was cancelled"};
    entry.trail = {{ref.path, stamp_of(ref.path)}};
    entry.cancelled = true;
    ++generation_;
  }
  loads_.clear();
}

void AssetCache::retry() {
  for (auto& [ref, entry] : entries_) {
    if (!std::exchange(entry.cancelled, false) || loads_.contains(ref)) continue;
    entry.cached.error.reset();
    start(ref);
    ++generation_;
  }
}

}  // namespace hitlens::app
