// Aseprite's slices and engines' colliders as hitboxes. Both count from their frame's corner, wherever the
// frame is packed.
#include "art/hitboxes/import/importers.hpp"

namespace hitlens::app {

Hitboxes import_own_shapes(const Asset& source, const Asset& asset) {
  const std::vector<std::string> keys = hitbox_keys(asset);
  Hitboxes hitboxes;
  for (std::size_t i = 0; i < std::min(source.frames.size(), asset.frames.size()); ++i) {
    for (const Slice& slice : source.frames[i].slices)
      hitboxes.groups[imported_group_name(slice.name, "slice")][keys[i]].push_back(Shape::of(slice.bounds));
    for (const OwnCollider& collider : source.frames[i].colliders)
      hitboxes.groups[imported_group_name(collider.group, "collider")][keys[i]].push_back(collider.shape);
  }
  return hitboxes;
}

}  // namespace hitlens::app
