#include "editor/session/stored_scene.hpp"

#include "base/key.hpp"

namespace hitlens::app {
namespace {

std::size_t hash_of(const std::string& text) { return std::hash<std::string>()(text); }

}  // namespace

std::uint64_t StoredScene::Traits::key(const Sprite& sprite) { return key_of(sprite.id); }

std::uint64_t StoredScene::Traits::key(const Expectation& expectation) {
  return key_of(hash_of(expectation.a), hash_of(expectation.b), hash_of(expectation.as_written));
}

std::uint64_t StoredScene::Traits::key(const HitboxEntry& entry) {
  return key_of(hash_of(entry.asset), hash_of(entry.group.value_or("")), hash_of(entry.frame.value_or("")));
}

std::size_t StoredScene::Traits::bytes(const Sprite& sprite) {
  std::size_t layer_names = 0;
  for (const auto* names : {&sprite.appearance.asset.layers.show, &sprite.appearance.asset.layers.hide}) {
    for (const std::string& name : *names) layer_names += sizeof(std::string) + name.size();
  }
  return sizeof sprite + layer_names + sprite.name.size() + sprite.layer.size() +
         sprite.appearance.asset.path.size() + sprite.appearance.mask_asset.size() + sprite.unknown.size() +
         sprite.unknown_in_grid.size();
}

std::size_t StoredScene::Traits::bytes(const Expectation& expectation) {
  return sizeof expectation + expectation.conditions.size() * sizeof(Condition) +
         expectation.as_written.size();
}

std::size_t StoredScene::Traits::bytes(const HitboxEntry& entry) {
  std::size_t total = sizeof entry + entry.asset.size() + entry.unknown.size();
  for (const Shape& shape : entry.shapes) {
    total += sizeof shape + shape.points.size() * sizeof(Vec2) + shape.unknown.size();
    for (const Ring& hole : shape.holes) total += sizeof(Ring) + hole.size() * sizeof(Vec2);
  }
  return total;
}

std::vector<StoredScene::HitboxEntry> StoredScene::entries_of(const HitboxesByAsset& hitboxes) {
  std::vector<HitboxEntry> entries;
  for (const auto& [asset, of_asset] : hitboxes) {
    entries.push_back(
        {.asset = asset, .colors = of_asset->colors, .unknown = of_asset->unknown, .error = of_asset->error});
    for (const auto& [group, frames] : of_asset->groups) {
      entries.push_back({asset, group});
      for (const auto& [frame, shapes] : frames) entries.push_back({asset, group, frame, shapes});
    }
  }
  return entries;
}

StoredScene::StoredScene(const Scene& scene, const StoredScene& earlier,
                         const HitboxesByAsset& earlier_hitboxes, const ByteTally& tally)
    : alpha_threshold_(scene.rules.own_threshold()),
      rounding_(scene.rules.rounding),
      unknown_(scene.unknown == *earlier.unknown_ ? earlier.unknown_ : Shared(scene.unknown)),
      tests_(scene.tests == *earlier.tests_ ? earlier.tests_ : Shared(scene.tests)),
      sprites_(scene.sprites, earlier.sprites_, tally),
      expect_(scene.expect, earlier.expect_, tally),
      hitboxes_(earlier.hitboxes_) {
  if (scene.rules.hitboxes != earlier_hitboxes)
    hitboxes_ = {entries_of(scene.rules.hitboxes), earlier.hitboxes_, tally};
}

Scene StoredScene::scene() const {
  std::map<std::string, Hitboxes> by_asset;
  for (HitboxEntry& entry : hitboxes_.items()) {
    Hitboxes& of_asset = by_asset[entry.asset];
    if (!entry.group) {
      of_asset = {{}, std::move(entry.colors), std::move(entry.unknown), std::move(entry.error)};
      continue;
    }
    HitboxGroup& group = of_asset.groups[*entry.group];
    if (entry.frame) group[*entry.frame] = std::move(entry.shapes);
  }
  Scene scene{{.rounding = rounding_}, sprites_.items(), expect_.items(), *unknown_, *tests_};
  scene.rules.set_threshold(alpha_threshold_);
  for (auto& [asset, of_asset] : by_asset) scene.rules.hitboxes[asset] = Shared(std::move(of_asset));
  return scene;
}

std::size_t StoredScene::own_bytes() const {
  return sizeof *this + sprites_.own_bytes() + expect_.own_bytes() + hitboxes_.own_bytes();
}

}  // namespace hitlens::app
