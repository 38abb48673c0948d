#include "editor/editing/stored_scene.hpp"

#include "base/key.hpp"

namespace hitlens::app {
namespace {

std::size_t hash_of(const std::string& text) { return std::hash<std::string>()(text); }

}  // namespace

std::uint64_t StoredScene::Traits::key(const Sprite& sprite) { return key_of(sprite.id); }

std::uint64_t StoredScene::Traits::key(const Expectation& expectation) {
  return key_of(hash_of(expectation.a), hash_of(expectation.b), hash_of(expectation.as_written));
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

StoredScene::StoredScene(const Scene& scene, const StoredScene& earlier, const ByteTally& tally)
    : alpha_threshold_(scene.rules.own_threshold()),
      rounding_(scene.rules.rounding),
      unknown_(scene.unknown == *earlier.unknown_ ? earlier.unknown_ : Shared(scene.unknown)),
      tests_(scene.tests == *earlier.tests_ ? earlier.tests_ : Shared(scene.tests)),
      sprites_(scene.sprites, earlier.sprites_, tally),
      expect_(scene.expect, earlier.expect_, tally) {}

Scene StoredScene::scene() const {
  Scene scene{{.rounding = rounding_}, sprites_.items(), expect_.items(), *unknown_, *tests_};
  scene.rules.set_threshold(alpha_threshold_);
  return scene;
}

std::size_t StoredScene::own_bytes() const {
  return sizeof *this + sprites_.own_bytes() + expect_.own_bytes();
}

}  // namespace hitlens::app
