// The art and the levels that bodies show, each read once and shared from then on.
#pragma once

#include <map>
#include <utility>

#include "art/asset.hpp"
#include "art/formats/atlas/page_cache.hpp"
#include "base/executor.hpp"
#include "collision/appearance.hpp"
#include "level/level_file.hpp"

namespace hitlens::app {

/// What is known of one file. Both pointers are null while it loads, and when it never could be read.
/// Otherwise exactly one is set.
struct CachedAsset {
  std::shared_ptr<const Asset> asset;
  std::shared_ptr<const LevelFile> level_file;  ///< It has one level.
  /// Why the last load failed. After a failed reload, the last good one stays.
  std::optional<Diagnostic> error;

  [[nodiscard]] const LoadedFile* loaded() const {
    return asset ? static_cast<const LoadedFile*>(asset.get()) : level_file.get();
  }
  [[nodiscard]] bool loading() const { return loaded() == nullptr && !error; }
};

/// Reads each asset when it is first asked for, and again when its files change. For one thread.
class AssetCache {
 public:
  /// get() reads the asset before it returns.
  explicit AssetCache(ArtSettingsOf project = {}) : project_(std::move(project)) {}
  /// get() never waits, and poll() brings the results in. The executor must outlive the cache.
  explicit AssetCache(Executor& executor) : executor_(&executor) {}

  /// `level` is as in Appearance, and means nothing for art.
  const CachedAsset& get(AssetRef ref, std::string level = {});
  /// Takes the project file's settings from here, from now on.
  void use_project(ArtSettingsOf project);
  const ArtSettings& settings_of(const AssetRef& ref);
  /// The art that a sprite shows, with the project's colour key; or its level.
  const CachedAsset& shown_by(const Appearance& appearance);
  /// Reads that on this thread, unless it is there already, so that shown_by() has it at once.
  void load_now(const Appearance& appearance);
  void clear();
  /// Forgets the embedded pictures and levels that nothing but the cache holds. A recording may have no end
  /// of them.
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
  struct Key {
    AssetRef ref;
    std::string level;
    std::shared_ptr<const EmbeddedTileMap> tile_map;
    Vec2 tile_map_scale;
    bool prefers_level = false;  ///< For a Godot scene, which may be both.

    friend auto operator<=>(const Key&, const Key&) = default;
  };
  struct Entry {
    CachedAsset cached;
    FileTrail trail;
    bool cancelled = false;
  };

  static Entry read(const Key& key, PageCache& pages, Progress& progress);
  const CachedAsset& get_by_key(Key wanted);
  void start(const Key& key);
  Key key_shown_by(const Appearance& appearance);

  ArtSettingsOf project_;
  std::map<std::string, ArtSettings> settings_;  ///< What `project_` said, by path.
  Executor* executor_ = nullptr;
  std::shared_ptr<PageCache> pages_ = std::make_shared<PageCache>();  ///< Shared with the loads.
  std::map<Key, Entry> entries_;
  std::map<Key, Job<Entry>> loads_;
  std::size_t loads_ended_ = 0;
  Key last_watched_;
  std::uint64_t generation_ = 0;
};

}  // namespace hitlens::app
