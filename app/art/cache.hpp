// Assets that were read once and are shared from then on.
#pragma once

#include <map>

#include "art/asset.hpp"
#include "art/formats/atlas/page_cache.hpp"
#include "base/executor.hpp"

namespace hitlens::app {

/// What is known of one asset.
struct CachedAsset {
  std::shared_ptr<const Asset> asset;  ///< Null while it loads, and when it never could be read.
  /// Why the last load failed. After a failed reload, `asset` is still the last good one.
  std::optional<Diagnostic> error;

  [[nodiscard]] bool loading() const { return !asset && !error; }
};

/// Reads each asset when it is first asked for, and again when its files change. For one thread.
class AssetCache {
 public:
  /// get() reads the asset before it returns.
  AssetCache() = default;
  /// get() never waits, and poll() brings the results in. The executor must outlive the cache.
  explicit AssetCache(Executor& executor) : executor_(&executor) {}

  const CachedAsset& get(const AssetRef& ref);
  /// Reads the asset on this thread, unless it is there already, so that get() has it at once.
  void load_now(const AssetRef& ref);
  void clear();
  /// Forgets the embedded pictures that nothing but the cache holds. A recording may have no end of them.
  void drop_unused_embedded();
  /// Changes whenever get() may give another answer than before.
  [[nodiscard]] std::uint64_t generation() const { return generation_; }
  /// How many times an atlas's image was decoded.
  [[nodiscard]] std::size_t pages_decoded() const { return pages_->decoded(); }

  /// Takes in the loads that have ended.
  void poll();
  /// Starts reloading the assets whose files changed. A call looks at a few hundred assets, in turn.
  void watch();
  [[nodiscard]] bool busy() const { return !loads_.empty(); }
  /// From 0 to 1, over the loads since the cache was last idle.
  [[nodiscard]] float progress() const;
  /// Stops the loads under way; each counts as failed until retry().
  void cancel();
  void retry();

 private:
  struct Entry {
    CachedAsset cached;
    FileTrail trail;
    bool cancelled = false;
  };

  static Entry read(const AssetRef& ref, PageCache& pages, Progress& progress);
  void start(const AssetRef& ref);

  Executor* executor_ = nullptr;
  std::shared_ptr<PageCache> pages_ = std::make_shared<PageCache>();  ///< Shared with the loads.
  std::map<AssetRef, Entry> entries_;
  std::map<AssetRef, Job<Entry>> loads_;
  std::size_t loads_ended_ = 0;
  AssetRef last_watched_;
  std::uint64_t generation_ = 0;
};

}  // namespace hitlens::app
