// Assets that were read once and are shared from then on.
#pragma once

#include <map>

#include "assets/asset.hpp"

namespace hitlens::app {

struct CachedAsset {
  std::shared_ptr<const Asset> asset;  ///< Null when the file cannot be read.
  std::string error;
};

class AssetCache {
 public:
  const CachedAsset& get(const AssetRef& ref) {
    const auto [entry, is_new] = entries_.try_emplace(ref);
    CachedAsset& cached = entry->second;
    if (is_new)
      cached.error =
          failure_of([&] { cached.asset = std::make_shared<Asset>(load_asset(ref)); }).value_or("");
    return cached;
  }

  void clear() {
    entries_.clear();
    ++generation_;
  }
  /// Changes whenever get() may give another answer than before.
  [[nodiscard]] std::uint64_t generation() const { return generation_; }

 private:
  std::map<AssetRef, CachedAsset> entries_;
  std::uint64_t generation_ = 0;
};

}  // namespace hitlens::app
