// Assets that were read once and are shared from then on.
#pragma once

#include <map>

#include "assets/asset.hpp"

namespace hitlens::app {

struct CachedAsset {
  std::shared_ptr<const Asset> asset;  ///< Null while it loads, and when it never could be read.
  /// Why the last load failed. After a failed reload, `asset` is still the last good one.
  std::string error;

  [[nodiscard]] bool loading() const { return !asset && error.empty(); }
};

/// For one thread. In the background mode, get() never waits and poll() brings the results in.
class AssetCache {
 public:
  enum class Mode : std::uint8_t { blocking, background };
  explicit AssetCache(Mode mode = Mode::blocking) : mode_(mode) {}

  const CachedAsset& get(const AssetRef& ref);
  void clear();
  /// Changes whenever get() may give another answer than before.
  [[nodiscard]] std::uint64_t generation() const { return generation_; }

  /// Takes in the loads that have ended.
  void poll();
  /// Starts reloading the assets whose files changed. A call looks at 500 assets at most, in turn.
  void watch();
  [[nodiscard]] bool busy() const { return !loads_.empty(); }
  /// From 0 to 1, over the loads since the cache was last idle.
  [[nodiscard]] float progress() const;
  /// Stops the loads under way; each counts as failed.
  void cancel();

 private:
  struct Entry {
    CachedAsset cached;
    FileTrail trail;
  };
  struct Load {
    std::shared_ptr<Entry> result = std::make_shared<Entry>();
    std::optional<Task> task;
  };

  static void read(const AssetRef& ref, Entry& entry, Progress& progress);
  void start(const AssetRef& ref);

  Mode mode_;
  std::map<AssetRef, Entry> entries_;
  std::map<AssetRef, Load> loads_;
  std::size_t loads_ended_ = 0;
  AssetRef last_watched_;
  std::uint64_t generation_ = 0;
};

}  // namespace hitlens::app
