#include "art/hitboxes/series_hitboxes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <set>
#include <utility>

#include "art/formats/image/codecs.hpp"
#include "art/hitboxes/hitbox_merge.hpp"
#include "art/hitboxes/hitboxes.hpp"
#include "art/hitboxes/likely_grid.hpp"
#include "art/sequence.hpp"
#include "base/text.hpp"
#include "io/json.hpp"

namespace hitlens::app {
namespace {

std::string key_of_image(const std::string& path) { return as_json_holds_it(fs::path(path).stem().string()); }
std::string image_file_name(const std::string& path) { return fs::path(path).filename().string(); }

/// Beside "0.png" and "1.png", the key "1" may be an image, or else a grid's cell or a frame of an animated
/// file. Only the picture can tell, so the answer is kept for as long as the files stay as they are.
bool numbers_mean_images(const std::string& path, const Hitboxes& file) {
  struct Verdict {
    std::pair<FileStamp, FileStamp> versions;
    bool images = false;
  };
  static std::mutex mutex;
  static std::map<std::string, Verdict> known;
  const std::scoped_lock lock(mutex);
  Verdict& verdict = known[path];
  const std::pair versions(stamp_of(path), stamp_of(hitbox_file_of(path)));
  if (verdict.versions == versions) return verdict.images;
  bool images = false;
  // A picture that cannot be read lends no shapes to other images. Its own load reports the cause.
  static_cast<void>(failure_of([&] {
    const std::vector<Picture> pictures = read_image(path);
    const Image& whole = pictures[0].image;
    images = pictures.size() == 1 && !likely_grid(file, whole);
  }));
  verdict = {versions, images};
  return images;
}

/// The keys that would make the name of another image of the series.
std::set<std::string> keys_like_other_images(const std::string& path, const Hitboxes& file) {
  const std::string own = key_of_image(path);
  const std::string extension = fs::path(path).extension().string();
  const std::string series = series_key(own + extension);
  std::set<std::string> keys;
  if (series.empty()) return keys;
  const std::string start = own.substr(0, own.find_first_of("0123456789"));
  for (const auto& group : file.groups) {
    for (const auto& entry : group.second) {
      const std::string& key = entry.first;
      // Comparing the start first saves the slower test for most of an atlas's keys.
      if (key != own && same_ignoring_case(std::string_view(key).substr(0, start.size()), start) &&
          series_key(key + extension) == series)
        keys.insert(key);
    }
  }
  return keys;
}

}  // namespace

std::string series_key(const std::string& path) {
  const auto series = series_of(image_file_name(path));
  if (!series) return "";
  // The folder keeps its case. The "/" makes a key of a name that is nothing but its number.
  return path.substr(0, path.size() - image_file_name(path).size()) + "/" + case_folded(*series);
}

std::map<std::string, std::string> other_images_in(const std::string& path, const Hitboxes& file) {
  const std::set<std::string> keys = keys_like_other_images(path, file);
  const auto names = keys.empty() ? nullptr : sequence_around(path);
  if (!names) return {};
  const std::string folder = path.substr(0, path.size() - image_file_name(path).size());
  std::map<std::string, std::string> images;
  for (const std::string& name : *names) {
    if (std::string key = key_of_image(name); keys.contains(key)) images[std::move(key)] = folder + name;
  }
  const bool like_cells =
      std::ranges::all_of(keys, [](const auto& key) { return cell_of_key(key).has_value(); });
  if (like_cells && !images.empty() && !numbers_mean_images(path, file)) return {};
  return images;
}

HitboxSources::HitboxSources(const AssetRef& ref, Shared<Hitboxes> own, HitboxesByAsset others)
    : path_(ref.path), files_(std::move(others)) {
  files_[path_] = std::move(own);
  if (files_.size() == 1) return;
  for (const auto& file : files_) list_entries_of(file.first, ref.sequence);
  const auto rank = [&](const Entry& entry) {
    return entry.path == path_ ? 0 : entry.key == key_of_image(entry.path) ? 1 : 2;
  };
  for (auto& group : entries_) {
    for (auto& frame : group.second) std::ranges::stable_sort(frame.second, {}, rank);
  }
}

void HitboxSources::list_entries_of(const std::string& path, bool sequence) {
  const Hitboxes& file = *files_.at(path);
  if (path != path_ && !sequence) {
    const std::string key = key_of_image(path_);
    for (const auto& [name, group] : file.groups) {
      if (group.contains(key)) entries_[name][key].push_back({path, key});
    }
    return;
  }
  const auto images = other_images_in(path, file);
  const std::string own_key = key_of_image(path);
  for (const auto& [name, group] : file.groups) {
    EntriesByKey& entries = entries_[name];
    for (const auto& frame : group) {
      const std::string& key = frame.first;
      const bool is_cell = path != path_ && cell_of_key(key) && key != own_key && !images.contains(key);
      entries[is_cell ? image_file_name(path) + "/" + key : key].push_back({path, key});
    }
  }
}

const Shapes& HitboxSources::shapes_of(const std::string& group, const Entry& entry) const {
  return files_.at(entry.path)->groups.at(group).at(entry.key);
}

Shared<Hitboxes> HitboxSources::gathered() const {
  if (files_.size() == 1) return files_.at(path_);
  Hitboxes all = *files_.at(path_);
  for (const auto& file : files_) {
    if (!all.error) all.error = file.second->error;
    all.colors.insert(file.second->colors.begin(), file.second->colors.end());
  }
  for (const auto& [name, entries] : entries_) {
    HitboxGroup& group = all.groups[name];
    for (const auto& [key, holders] : entries) group[key] = shapes_of(name, holders[0]);
  }
  return Shared(std::move(all));
}

/// Where the shapes of a key go when no file has them yet, if that is not the own file under the same key.
std::map<std::string, HitboxSources::Entry> HitboxSources::homes_of_keys() const {
  std::map<std::string, Entry> homes;
  for (const auto& group : entries_) {
    for (const auto& [key, holders] : group.second) {
      if (holders[0].key != key) homes[key] = holders[0];
    }
  }
  for (const auto& file : files_) homes[key_of_image(file.first)] = {file.first, key_of_image(file.first)};
  return homes;
}

HitboxesByAsset HitboxSources::changed_to(const Hitboxes& wanted) const {
  if (files_.size() == 1) return {{path_, Shared(wanted)}};
  const Shared<Hitboxes> before = gathered();
  const std::map<std::string, Entry> homes = homes_of_keys();
  std::map<std::string, Hitboxes> edited;
  const auto edit = [&](const std::string& path) -> Hitboxes& {
    return edited.try_emplace(path, *files_.at(path)).first->second;
  };
  for (const std::string& name : changed_keys(before->groups, wanted.groups)) {
    const HitboxGroup& group = value_or_empty(wanted.groups, name);
    for (const std::string& key : changed_keys(value_or_empty(before->groups, name), group)) {
      std::vector<Entry> places = value_or_empty(value_or_empty(entries_, name), key);
      if (places.empty()) places.push_back(homes.contains(key) ? homes.at(key) : Entry{path_, key});
      for (const Entry& place : places)
        set_or_erase(edit(place.path).groups[name], place.key, value_or_empty(group, key));
    }
    if (wanted.groups.contains(name)) {
      if (group.empty()) edit(path_).groups.try_emplace(name);
      continue;
    }
    for (const auto& file : files_) {
      if (file.second->groups.contains(name) && edit(file.first).groups.at(name).empty())
        edit(file.first).groups.erase(name);
    }
  }
  for (const std::string& name : changed_keys(before->colors, wanted.colors)) {
    for (const auto& [path, file] : files_) {
      if (path == path_ || file->colors.contains(name))
        set_or_erase(edit(path).colors, name, value_or_empty(wanted.colors, name));
    }
  }
  HitboxesByAsset changed;
  for (auto& [path, file] : edited) changed[path] = Shared(std::move(file));
  return changed;
}

std::vector<Diagnostic> HitboxSources::disagreements() const {
  std::vector<Diagnostic> warnings;
  std::set<std::string> named;
  for (const auto& [name, entries] : entries_) {
    for (const auto& [key, holders] : entries) {
      for (const Entry& other : holders) {
        if (shapes_of(name, other) == shapes_of(name, holders[0]) || !named.insert(other.path).second)
          continue;
        warnings.push_back(
            {{hitbox_file_of(other.path)},
             fmt::format(
                 "its shapes for the frame {} in group {} differ from those in {}, which are used. Changing "
                 "them puts the same in both",
                 in_quotes(key), in_quotes(name),
                 in_quotes(hitbox_file_of(holders[0].path).filename().string()))});
      }
    }
  }
  return warnings;
}

SeriesIndex::SeriesIndex(const HitboxesByAsset& files) : files_(files) {
  for (const auto& [path, file] : files) {
    const std::string series = series_key(path);
    if (series.empty()) continue;
    series_[series].push_back(path);
    for (const auto& image : other_images_in(path, *file)) holders_[image.second].push_back(path);
  }
}

HitboxSources SeriesIndex::sources_of(const AssetRef& ref) const {
  HitboxesByAsset others;
  if (may_have_others(ref)) {
    const bool joins = ref.sequence && sequence_around(ref.path);
    for (const std::string& path :
         joins ? value_or_empty(series_, series_key(ref.path)) : value_or_empty(holders_, ref.path))
      others[path] = files_.at(path);
  }
  return {ref, value_or_empty(files_, ref.path), std::move(others)};
}

}  // namespace hitlens::app
