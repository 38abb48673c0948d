// Values that are worked out once for each asset.
#pragma once

#include <mutex>
#include <unordered_map>

#include "art/asset.hpp"

namespace hitlens::app {

/// Remembers a value for each asset that is alive. An asset never changes once it is shared. For any thread.
template <class Value>
class PerAsset {
 public:
  /// `make(const Asset&)` runs on the first call for an asset. The reference lasts as long as the asset.
  template <class Make>
  const Value& of(const std::shared_ptr<const Asset>& asset, Make make) {
    const std::lock_guard lock(mutex_);
    // Sweeping only when the table has doubled keeps the cost of a call constant on average.
    if (entries_.size() > 2 * size_after_sweep_) {
      std::erase_if(entries_, [](const auto& entry) { return entry.second.asset.expired(); });
      size_after_sweep_ = entries_.size();
    }
    Entry& entry = entries_[asset.get()];
    // The entry is new, or was left by an asset that had this address before.
    if (entry.asset.expired()) {
      entry.value = make(*asset);
      entry.asset = asset;
    }
    return entry.value;
  }

 private:
  struct Entry {
    std::weak_ptr<const Asset> asset;
    Value value;
  };
  std::mutex mutex_;
  std::unordered_map<const Asset*, Entry> entries_;
  std::size_t size_after_sweep_ = 0;
};

}  // namespace hitlens::app
