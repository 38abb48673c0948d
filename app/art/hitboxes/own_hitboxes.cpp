#include "art/hitboxes/own_hitboxes.hpp"

#include "art/hitboxes/import/importers.hpp"
#include "art/hitboxes/per_asset.hpp"
#include "base/text.hpp"

namespace hitlens::app {

const Hitboxes& own_hitboxes(const std::shared_ptr<const Asset>& asset) {
  static const Hitboxes none;
  static PerAsset<Hitboxes> known;
  return asset ? known.of(asset, [](const Asset& art) { return import_own_shapes(art, art); }) : none;
}

const HitboxGroup* find_hitbox_group(const Hitboxes& saved, const std::shared_ptr<const Asset>& asset,
                                     const std::string& name) {
  if (saved.error) return nullptr;
  if (const auto found = saved.groups.find(name); found != saved.groups.end()) return &found->second;
  const Hitboxes& own = own_hitboxes(asset);
  const auto found = own.groups.find(name);
  return found == own.groups.end() ? nullptr : &found->second;
}

const HitboxGroup& need_hitbox_group(const Hitboxes& saved, const std::shared_ptr<const Asset>& asset,
                                     const std::string& name, const fs::path& file) {
  if (const HitboxGroup* group = find_hitbox_group(saved, asset, name)) return *group;
  if (saved.error || own_hitboxes(asset).groups.empty()) return saved.group(name, file);
  const std::set<std::string> names = hitbox_group_names(saved, asset);
  throw Error(asset->files.at(0), "has no slice or hitbox group " + in_quotes(name) +
                                      did_you_mean(name, {names.begin(), names.end()}));
}

std::set<std::string> hitbox_group_names(const Hitboxes& saved, const std::shared_ptr<const Asset>& asset) {
  std::set<std::string> names;
  for (const auto& entry : saved.groups) names.insert(entry.first);
  for (const auto& entry : own_hitboxes(asset).groups) names.insert(entry.first);
  return names;
}

}  // namespace hitlens::app
