#include "scene/scene.hpp"

#include <atomic>

#include "art/sequence.hpp"
#include "base/text.hpp"

namespace hitlens::app {

SpriteId new_sprite_id() noexcept {
  static std::atomic<std::uint64_t> last;
  return SpriteId{++last};
}

SnapshotBody snapshot_body(const Sprite& sprite) {
  return {sprite.id,   sprite.name,   sprite.appearance, std::nullopt, sprite.position(),
          sprite.move, sprite.hidden, sprite.layer,      sprite.tint};
}

Snapshot snapshot_of(const Scene& scene) {
  Snapshot snapshot{scene.rules};
  snapshot.tests = scene.tests;
  snapshot.bodies.reserve(scene.sprites.size());
  for (const Sprite& sprite : scene.sprites) snapshot.bodies.push_back(snapshot_body(sprite));
  if (scene.expect.empty()) return snapshot;
  const auto ids = ids_by_name(scene);
  for (const Expectation& expectation : scene.expect) {
    const auto a = ids.find(expectation.a);
    const auto b = ids.find(expectation.b);
    if (a != ids.end() && b != ids.end() && a != b)
      snapshot.named_pairs.push_back({a->second, b->second, expectation.collider_a, expectation.collider_b});
  }
  return snapshot;
}

void keep_ids(Scene& scene, const Scene& known) {
  const auto ids = ids_by_name(known);
  for (Sprite& sprite : scene.sprites) {
    if (const auto found = ids.find(sprite.name); found != ids.end()) sprite.id = found->second;
  }
}

std::unordered_map<std::string_view, SpriteId> ids_by_name(const Scene& scene) {
  std::unordered_map<std::string_view, SpriteId> ids(scene.sprites.size());
  for (const Sprite& sprite : scene.sprites) ids.emplace(sprite.name, sprite.id);
  return ids;
}

std::vector<std::string> sprite_names(const Scene& scene) {
  std::vector<std::string> names;
  names.reserve(scene.sprites.size());
  for (const Sprite& sprite : scene.sprites) names.push_back(sprite.name);
  return names;
}

Namer::Namer(const Scene& scene) : taken_(scene.sprites.size()) {
  for (const Sprite& sprite : scene.sprites) taken_.insert(sprite.name);
}

std::string Namer::unique(std::string wanted) {
  if (taken_.insert(wanted).second) return wanted;
  const std::size_t last = wanted.find_last_not_of("0123456789");
  if (last != std::string::npos && last > 0 && last + 1 < wanted.size() && wanted[last] == '_' &&
      taken_.contains(wanted.substr(0, last))) {
    wanted.erase(last);  // A copy of "rock_2" is "rock_3".
  }
  int& number = last_number_.try_emplace(wanted, 1).first->second;
  while (true) {
    std::string name = wanted + "_" + std::to_string(++number);
    if (taken_.insert(name).second) return name;
  }
}

std::string default_name(const AssetRef& asset) {
  const std::optional<std::string> series = asset.sequence ? series_of(asset.path) : std::nullopt;
  fs::path file = series.value_or(asset.path);
  if (extension_of(file) == ".meta") file = file.stem();  // Unity's is named "hero.png.meta".
  std::string stem = printable(file.stem().string());
  if (series) stem.erase(stem.find_last_not_of(" _-.()[]#") + 1);
  if (series && stem.starts_with('.')) stem.clear();  // All that is left of "01.png" is its extension.
  return stem.empty() ? "sprite" : stem;
}

std::vector<fs::path> hitbox_files(const Scene& scene) {
  std::vector<fs::path> files;
  std::unordered_set<std::string> seen;
  std::unordered_set<std::string_view> sequences;
  const auto add = [&](const std::string& path) {
    if (seen.insert(path).second) files.push_back(hitbox_file_of(path));
  };
  for (const Sprite& sprite : scene.sprites) {
    const AssetRef& ref = sprite.appearance.asset;
    add(ref.path);
    const auto names =
        ref.sequence && sequences.insert(ref.path).second ? sequence_around(ref.path) : nullptr;
    if (!names) continue;
    for (const std::string& name : *names) add(fs::path(ref.path).replace_filename(name).string());
  }
  for (const auto& entry : scene.rules.hitboxes) add(entry.first);
  return files;
}

}  // namespace hitlens::app
