#include "editor/analyses/live_unread_hitboxes.hpp"

#include "base/key.hpp"

namespace hitlens::app {

Answer<UnreadOfSprite> live_unread_hitboxes(Analyses& analyses, const Rules& rules,
                                            const SpriteRaster& raster) {
  const AssetRef& ref = raster.source.appearance.asset;
  const Shared<Hitboxes> saved = rules.hitboxes_of(ref.path);
  const std::shared_ptr<const Asset>& asset = raster.source.asset;
  const auto key = key_of(std::hash<const Asset*>()(asset.get()), std::hash<const Hitboxes*>()(&*saved));
  return analyses.ask({"Looking for saved hitboxes"}, key, [&] {
    return Plan{false, [saved, asset, ref](Progress&) {
                  HitboxReader reader;
                  UnreadOfSprite found{saved, asset, all_unread_hitboxes(reader, *saved, *asset, ref)};
                  std::erase_if(found.lacking, [](const UnreadHitboxes& unread) {
                    return unread.kind != UnreadHitboxes::Kind::lacking;
                  });
                  return found;
                }};
  });
}

}  // namespace hitlens::app
