#include "scene/scene_hitboxes.hpp"

#include <set>

#include "art/hitboxes/defects.hpp"
#include "art/hitboxes/hitbox_merge.hpp"
#include "art/hitboxes/hitbox_reader.hpp"
#include "io/files.hpp"
#include "io/parse_context.hpp"

namespace hitlens::app {
namespace {

using ReadingsByPath = std::map<std::string_view, const AssetRef*>;

/// For each path, the reading that takes in the most files: a sequence, else the whole picture. The sprites
/// of one path share their hitboxes, however each reads it.
template <class Wanted>
ReadingsByPath widest_readings(const std::vector<Sprite>& sprites, Wanted wanted) {
  const auto width = [](const AssetRef& ref) { return ref.grid ? 0 : ref.sequence ? 2 : 1; };
  ReadingsByPath readings;
  for (const Sprite& sprite : sprites) {
    const AssetRef& ref = sprite.appearance.asset;
    if (!wanted(ref)) continue;
    const AssetRef*& widest = readings.try_emplace(ref.path, &ref).first->second;
    if (width(ref) > width(*widest)) widest = &ref;
  }
  return readings;
}

ReadingsByPath readings_with_others(const Scene& scene, const SeriesIndex& index) {
  return widest_readings(scene.sprites, [&](const AssetRef& ref) { return index.may_have_others(ref); });
}

void load_hitbox_file(Rules& rules, const std::string& path, std::vector<Diagnostic>& warnings) {
  if (rules.hitboxes.contains(path)) return;
  ParseContext context{hitbox_file_of(path)};
  const Shared<Hitboxes> found(read_hitbox_file(context));
  if (*found != Hitboxes{}) rules.hitboxes[path] = found;
  if (found->error) warnings.push_back(*found->error);
  warnings.insert(warnings.end(), context.warnings.begin(), context.warnings.end());
  const std::vector<Diagnostic> defects = defect_warnings(*found, context.file);
  warnings.insert(warnings.end(), defects.begin(), defects.end());
}

void save_hitbox_file(const std::string& path, const Hitboxes& before, const Hitboxes& edited,
                      HitboxSaveLog& log) {
  ParseContext context{hitbox_file_of(path)};
  const UpdateLock lock(context.file);
  const FileStamp version = stamp_of(context.file);
  const Hitboxes on_disk = read_hitbox_file(context);
  const bool changed_by_another = on_disk != before && on_disk != Hitboxes{};
  Hitboxes merged =
      changed_by_another && !on_disk.error ? merge_hitboxes(before, edited, on_disk).hitboxes : edited;
  if (merged != on_disk) {
    if (changed_by_another || context.has_comments) log.originals.push_back(keep_original(context.file));
    if (!write_text_if_unchanged(context.file, version, hitbox_text(merged)))
      throw Error(context.file, "another program changed it during the save; save again");
  }
  log.written[path] = Shared(std::move(merged));
}

}  // namespace

std::vector<Diagnostic> load_hitboxes(Scene& scene) {
  HitboxReader reader;
  return load_hitboxes(scene, reader);
}

std::vector<Diagnostic> load_hitboxes(Scene& scene, HitboxReader& reader) {
  std::vector<Diagnostic> warnings;
  const std::size_t known = scene.rules.hitboxes.size();
  for (const auto& reading : widest_readings(scene.sprites, [](const AssetRef&) { return true; })) {
    load_hitbox_file(scene.rules, reading.second->path, warnings);
    for (const std::string& other : reader.other_sources(*reading.second))
      load_hitbox_file(scene.rules, other, warnings);
  }
  gather_hitboxes(scene);
  if (scene.rules.hitboxes.size() == known || scene.rules.gathered.empty()) return warnings;
  const SeriesIndex index(scene.rules.hitboxes);
  for (const auto& reading : readings_with_others(scene, index)) {
    for (Diagnostic& warning : index.sources_of(*reading.second).disagreements())
      warnings.push_back(std::move(warning));
  }
  return warnings;
}

bool gather_hitboxes(Scene& scene) {
  HitboxesByAsset gathered;
  if (!scene.rules.hitboxes.empty()) {
    const SeriesIndex index(scene.rules.hitboxes);
    for (const auto& reading : readings_with_others(scene, index)) {
      const HitboxSources sources = index.sources_of(*reading.second);
      if (sources.files().size() > 1) gathered[reading.second->path] = sources.gathered();
    }
  }
  if (gathered == scene.rules.gathered) return false;  // The old ones stay, as caches know them by address.
  scene.rules.gathered = std::move(gathered);
  return true;
}

void set_hitboxes(Scene& scene, const std::string& asset_path, const Hitboxes& wanted) {
  HitboxesByAsset changed{{asset_path, Shared(wanted)}};
  if (scene.rules.gathered.contains(asset_path)) {
    const SeriesIndex index(scene.rules.hitboxes);
    const ReadingsByPath readings = readings_with_others(scene, index);
    if (const auto reading = readings.find(asset_path); reading != readings.end())
      changed = index.sources_of(*reading->second).changed_to(wanted);
  }
  for (auto& [path, file] : changed) scene.rules.hitboxes[path] = std::move(file);
  gather_hitboxes(scene);
}

HitboxesByAsset hitbox_files_of(const Rules& rules, const std::vector<Sprite>& sprites) {
  const SeriesIndex index(rules.hitboxes);
  HitboxesByAsset files;
  for (const auto& reading : widest_readings(sprites, [](const AssetRef&) { return true; })) {
    const HitboxSources sources = index.sources_of(*reading.second);
    files.insert(sources.files().begin(), sources.files().end());
  }
  return files;
}

HitboxesByAsset edited_hitboxes(const Scene& scene, const Rules& as_saved) {
  std::set<std::string> paths;
  for (const auto& entry : scene.rules.hitboxes) paths.insert(entry.first);
  // An asset has no entry when undo has taken its last group.
  for (const Sprite& sprite : scene.sprites) paths.insert(sprite.appearance.asset.path);
  HitboxesByAsset edited;
  for (const std::string& path : paths) {
    const Shared<Hitboxes> now = scene.rules.hitbox_file(path);
    // For an asset that was added since the save, `as_saved` cannot say what its file holds.
    const bool came_later = scene.rules.hitboxes.contains(path) && !as_saved.hitboxes.contains(path);
    if ((came_later || now != as_saved.hitbox_file(path)) && !now->error) edited[path] = now;
  }
  return edited;
}

void save_hitboxes(const Scene& scene, const Rules& as_saved, HitboxSaveLog& log) {
  std::optional<Diagnostic> first_failure;
  for (const auto& edited : edited_hitboxes(scene, as_saved)) {
    const auto failure = failure_of(
        [&] { save_hitbox_file(edited.first, *as_saved.hitbox_file(edited.first), *edited.second, log); });
    if (!first_failure) first_failure = failure;
  }
  if (first_failure) throw Error(*first_failure);
}

}  // namespace hitlens::app
