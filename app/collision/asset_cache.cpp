#include "collision/asset_cache.hpp"

#include <algorithm>

#include "art/formats/formats.hpp"
#include "art/formats/godot/godot_search.hpp"

namespace hitlens::app {

AssetCache::Entry AssetCache::read(const Key& key, PageCache& pages, Progress& progress) {
  Entry entry;
  const FileStamp before = key.ref.embedded ? FileStamp{} : stamp_of(key.ref.path);
  const auto failure = failure_of([&] {
    if (key.tile_map) {
      entry.cached.level_file = std::make_shared<LevelFile>(
          load_embedded_level(key.ref, *key.tile_map, key.tile_map_scale, progress, entry.trail, pages));
      return;
    }
    if (key.ref.embedded || !(key.prefers_level ? is_level_file : is_only_a_level)(key.ref.path)) {
      entry.cached.asset = std::make_shared<Asset>(load_asset(key.ref, progress, entry.trail, pages));
      return;
    }
    LevelRef ref = level_ref_of(key.ref, key.level);
    ref.first_only = true;
    entry.cached.level_file = std::make_shared<LevelFile>(load_levels(ref, progress, entry.trail, pages));
  });
  // It may have been refused unread, or taken for art while it was half written.
  if (failure && !key.ref.embedded) entry.trail.emplace_back(key.ref.path, before);
  entry.cached.error = failure;
  return entry;
}

void AssetCache::start(const Key& key) {
  require(executor_ != nullptr, "only a cache with an executor reloads");
  if (loads_.empty()) loads_ended_ = 0;
  forget_godot_searches();  // The load must see the files as they are now.
  loads_.emplace(key, executor_->start(Lane::loading, [key, pages = pages_](Progress& progress) {
    return read(key, *pages, progress);
  }));
}

const CachedAsset& AssetCache::get(AssetRef ref, std::string level) {
  return get_by_key({std::move(ref), std::move(level)});
}

const CachedAsset& AssetCache::get_by_key(Key wanted) {
  const auto [entry, is_new] = entries_.try_emplace(std::move(wanted));
  const Key& key = entry->first;
  if (is_new && executor_ != nullptr) start(key);
  if (Progress unwatched; is_new && executor_ == nullptr) entry->second = read(key, *pages_, unwatched);
  return entry->second.cached;
}

void AssetCache::use_project(ArtSettingsOf project) {
  project_ = std::move(project);
  settings_.clear();
  ++generation_;
}

const ArtSettings& AssetCache::settings_of(const AssetRef& ref) {
  static const ArtSettings none;
  if (!project_ || ref.embedded) return none;
  const auto [known, is_new] = settings_.try_emplace(ref.path);
  if (is_new) known->second = project_(ref.path);
  return known->second;
}

AssetCache::Key AssetCache::key_shown_by(const Appearance& appearance) {
  Key key{appearance.picture_ref(), appearance.level, appearance.tile_map};
  if (key.tile_map) key.tile_map_scale = appearance.scale;
  key.prefers_level = key.ref.path.ends_with(".tscn") && !appearance.asks_for_art();
  settings_of(key.ref).complete(key.ref);
  return key;
}

const CachedAsset& AssetCache::shown_by(const Appearance& appearance) {
  return get_by_key(key_shown_by(appearance));
}

void AssetCache::load_now(const Appearance& appearance) {
  const Key key = key_shown_by(appearance);
  Entry& entry = entries_[key];
  if (!entry.cached.loading()) return;
  loads_.erase(key);
  Progress unwatched;
  entry = read(key, *pages_, unwatched);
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
    const CachedAsset& cached = entry.second.cached;
    return entry.first.ref.embedded && cached.asset.use_count() + cached.level_file.use_count() == 1;
  });
}

void AssetCache::poll() {
  const auto take_in = [&](const Key& key, Job<Entry>& load) {
    Entry* const loaded = std::get_if<Entry>(&load.wait());
    // read() keeps its failures in the entry. So no entry means that there was no memory even for that.
    Entry result = loaded != nullptr
                       ? std::move(*loaded)
                       : Entry{{.error = Diagnostic{{key.ref.path}, "there is not enough memory"}}};
    if (result.cached.loaded() == nullptr) {
      result.cached.asset = entries_[key].cached.asset;
      result.cached.level_file = entries_[key].cached.level_file;
    }
    entries_[key] = std::move(result);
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
    if (loads_.empty()) pages_->clear();  // The frames are cut out, so the sheets only take memory.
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
  for (const auto& [key, load] : loads_) done += load.fraction();
  return done / static_cast<float>(std::max<std::size_t>(loads_ended_ + loads_.size(), 1));
}

void AssetCache::cancel() {
  for (const auto& [key, load] : loads_) {
    Entry& entry = entries_[key];
    entry.cached.error = Diagnostic{{key.ref.path}, "loading was cancelled"};
    entry.trail = {{key.ref.path, stamp_of(key.ref.path)}};
    entry.cancelled = true;
    ++generation_;
  }
  loads_.clear();
}

void AssetCache::retry() {
  for (auto& [key, entry] : entries_) {
    if (!std::exchange(entry.cancelled, false) || loads_.contains(key)) continue;
    entry.cached.error.reset();
    start(key);
    ++generation_;
  }
}

}  // namespace hitlens::app
