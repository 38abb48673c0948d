#include "art/hitboxes/hitbox_reader.hpp"

#include <algorithm>
#include <utility>

#include "art/formats/formats.hpp"
#include "art/hitboxes/hitbox_merge.hpp"
#include "art/sequence.hpp"
#include "base/progress.hpp"
#include "io/parse_context.hpp"

namespace hitlens::app {
namespace {

Shared<Hitboxes> read_file_beside(const std::string& art, std::vector<Diagnostic>& warnings) {
  ParseContext context{hitbox_file_of(art)};
  Shared<Hitboxes> hitboxes(read_hitbox_file(context));
  warnings.insert(warnings.end(), context.warnings.begin(), context.warnings.end());
  return hitboxes;
}

}  // namespace

HitboxReader::Folder& HitboxReader::folder_of(const std::string& path) {
  // As it is written in `path`, so that the paths made from it compare equal to a scene's.
  const std::string start = path.substr(0, path.size() - fs::path(path).filename().string().size());
  const auto [entry, is_new] = folders_.try_emplace(start);
  Folder& folder = entry->second;
  if (!is_new) return folder;
  const std::string ending = hitbox_file_of("").string();
  std::error_code failed;
  for (fs::directory_iterator it(start.empty() ? "." : start, failed);
       !failed && it != fs::directory_iterator(); it.increment(failed)) {
    const std::string name = it->path().filename().string();
    if (!name.ends_with(ending)) continue;
    std::string art = start + name.substr(0, name.size() - ending.size());
    if (is_file_on_disk(art)) folder.paths.push_back(std::move(art));
  }
  std::ranges::sort(folder.paths);
  for (const std::string& art : folder.paths) folder.by_series[series_key(art)].push_back(art);
  return folder;
}

std::vector<std::string> HitboxReader::other_sources(const AssetRef& ref) {
  const std::string series = ref.grid || ref.embedded ? "" : series_key(ref.path);
  if (series.empty()) return {};
  const bool joins = ref.sequence && sequence_around(ref.path);
  const std::scoped_lock lock(mutex_);
  Folder& folder = folder_of(ref.path);
  const std::vector<std::string>& members = value_or_empty(folder.by_series, series);
  if (!joins && folder.series_read.insert(series).second) {
    for (const std::string& member : members) {
      std::vector<Diagnostic> ignored;  // The reading of that image reports these warnings.
      for (const auto& image : other_images_in(member, *read_file_beside(member, ignored)))
        folder.holders[image.second].push_back(member);
    }
  }
  std::vector<std::string> others = joins ? members : value_or_empty(folder.holders, ref.path);
  std::erase(others, ref.path);
  return others;
}

Shared<Hitboxes> HitboxReader::read_holder(const std::string& path) {
  const FileStamp version = stamp_of(hitbox_file_of(path));
  const std::scoped_lock lock(mutex_);
  ReadFile& file = holders_read_[path];
  // The reading of the file's own image reports its warnings.
  if (std::vector<Diagnostic> ignored; file.version != version)
    file = {version, read_file_beside(path, ignored)};
  return file.hitboxes;
}

HitboxSources HitboxReader::sources_of(const AssetRef& ref, std::vector<Diagnostic>& warnings) {
  HitboxesByAsset others;
  for (const std::string& path : other_sources(ref))
    others[path] = ref.sequence ? read_file_beside(path, warnings) : read_holder(path);
  return {ref, read_file_beside(ref.path, warnings), std::move(others)};
}

Shared<Hitboxes> HitboxReader::read(const AssetRef& ref, std::vector<Diagnostic>& warnings) {
  const HitboxSources sources = sources_of(ref, warnings);
  for (Diagnostic& warning : sources.disagreements()) warnings.push_back(std::move(warning));
  return sources.gathered();
}

std::vector<std::string> HitboxReader::other_art_with_hitboxes(const AssetRef& ref, const Asset& asset) {
  if (ref.embedded) return {};
  std::vector<std::string> found;
  if (asset.files.size() > 1 && !(ref.sequence && sequence_around(ref.path))) {
    for (std::size_t i = 1; i < asset.files.size(); ++i) {
      const fs::path& file = asset.files[i];
      if (stamp_of(hitbox_file_of(file.string())) == FileStamp{}) continue;
      // This only finds hitboxes to point out, and an image that has gone since the load has none.
      static_cast<void>(failure_of([&] {
        if (format_of(file) == Format::image) found.push_back(file.string());
      }));
    }
    return found;
  }
  const std::scoped_lock lock(mutex_);
  Folder& folder = folder_of(ref.path);
  if (!folder.atlases) {
    std::map<fs::path, std::vector<std::string>> atlases;
    for (const std::string& art : folder.paths) {
      stop_if_cancelled();
      for (const fs::path& page : atlas_pages(art)) atlases[real_path(page)].push_back(art);
    }
    folder.atlases = std::move(atlases);
  }
  if (folder.atlases->empty()) return found;
  for (const fs::path& image : asset.files) {
    if (const auto users = folder.atlases->find(real_path(image)); users != folder.atlases->end())
      found.insert(found.end(), users->second.begin(), users->second.end());
  }
  return found;
}

}  // namespace hitlens::app
