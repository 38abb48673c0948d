// The hitboxes that art holds itself, as Aseprite's slices do, beside those of its hitbox file.
#pragma once

#include <set>

#include "art/hitboxes/hitboxes.hpp"

namespace hitlens::app {

/// The groups that the asset holds; none for a null asset. Constant time after the first call for an asset.
/// Any thread may call it, and the reference lasts as long as the asset.
const Hitboxes& own_hitboxes(const std::shared_ptr<const Asset>& asset);

/// The saved group of that name, else the asset's own, else null. It is also null when the hitbox file could
/// not be read, since that may hold a group of the name.
const HitboxGroup* find_hitbox_group(const Hitboxes& saved, const std::shared_ptr<const Asset>& asset,
                                     const std::string& name);
/// The same, but it throws an Error that suggests the nearest name. `file` is the hitbox file.
const HitboxGroup& need_hitbox_group(const Hitboxes& saved, const std::shared_ptr<const Asset>& asset,
                                     const std::string& name, const fs::path& file);
/// The names of the groups of both kinds.
std::set<std::string> hitbox_group_names(const Hitboxes& saved, const std::shared_ptr<const Asset>& asset);

}  // namespace hitlens::app
