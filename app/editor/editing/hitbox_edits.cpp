#include "editor/editing/hitbox_edits.hpp"

#include <algorithm>
#include <iterator>
#include <optional>

#include "art/hitboxes/own_hitboxes.hpp"
#include "collision/animation.hpp"
#include "scene/scene_hitboxes.hpp"

namespace hitlens::app {

Shapes HitboxTarget::shapes(const Rules& rules) const {
  const Shared<Hitboxes> saved = rules.hitboxes_of(asset_path());
  return (saved->groups.contains(group) ? *saved : own_hitboxes(raster->source.asset))
      .of(group, key_of_frame(raster->frame));
}

bool HitboxTarget::group_exists(const Rules& rules) const {
  return find_hitbox_group(*rules.hitboxes_of(asset_path()), raster->source.asset, group) != nullptr;
}

Shapes fit_for(const SpriteRaster& raster, int frame, const FitRecipe& recipe) {
  const RasterSource& source = raster.source;
  std::vector<int> frames{frame};
  if (recipe.combine != Combine::each)
    std::ranges::copy(playlist_of(raster).frames, std::back_inserter(frames));
  // A mask asset may have one picture for all of the art's frames.
  const bool masks_by_frame = source.collision_asset()->frames.size() == source.asset->frames.size();
  const PlacedMask mask =
      masks_by_frame ? combined_mask(*source.collision_asset(), frames, source.threshold, recipe.combine)
                     : PlacedMask{raster.collision->mask(source.threshold)};
  Shapes shapes = fit_shapes(mask.mask, recipe.options);
  for (Shape& shape : shapes) shape.move(vec_of(mask.origin));
  return shapes;
}

void change_hitboxes(Document& document, const std::string& asset_path,
                     const std::function<void(Hitboxes&)>& change) {
  Hitboxes changed = *document.scene().rules.hitboxes_of(asset_path);
  change(changed);
  set_hitboxes(document.edit(), asset_path, changed);
}

HitboxGroup& group_to_edit(Hitboxes& saved, const HitboxTarget& target) {
  const HitboxGroup* present = find_hitbox_group(saved, target.raster->source.asset, target.group);
  return (present ? saved.groups.try_emplace(target.group, *present) : saved.groups.try_emplace(target.group))
      .first->second;
}

void set_shapes(Document& document, const HitboxTarget& target, const Shapes& shapes) {
  change_hitboxes(document, target.asset_path(), [&](Hitboxes& hitboxes) {
    HitboxGroup& group = group_to_edit(hitboxes, target);
    const std::string& frame = target.key_of_frame(target.raster->frame);
    group.erase(frame);
    if (!shapes.empty()) group[frame] = shapes;
  });
}

void copy_to_all_frames(Session& session, const HitboxTarget& target) {
  copy_to_frames(session, target, playlist_of(*target.raster).frames);
}

void copy_to_frames(Session& session, const HitboxTarget& target, const std::vector<int>& frames) {
  const Shapes shapes = target.shapes(session.scene().rules);
  const std::vector<Frame>& all = target.asset().frames;
  change_hitboxes(session.document, target.asset_path(), [&](Hitboxes& hitboxes) {
    HitboxGroup& group = group_to_edit(hitboxes, target);
    for (const int frame : frames) {
      for (Shape& shape : group[target.key_of_frame(frame)] = shapes)
        shape.move(vec_of(between_frames(all[target.raster->frame], all[frame])));
    }
  });
  session.commit("Copy Hitboxes");
}

void stop_colliding_by(Document& document, const HitboxTarget& target) {
  const AssetRef& ref = target.raster->source.appearance.asset;
  const bool gone = !target.group_exists(document.scene().rules);
  for (Sprite& sprite : document.edit().sprites) {
    const AssetRef& own = sprite.appearance.asset;
    const bool same_frames = own.grid == ref.grid && own.sequence == ref.sequence;
    if (own.path == ref.path && (gone || same_frames) && sprite.appearance.collider == target.group)
      sprite.appearance.collider.reset();
  }
}

void delete_group(Session& session, const HitboxTarget& target) {
  change_hitboxes(session.document, target.asset_path(),
                  [&](Hitboxes& hitboxes) { hitboxes.groups.erase(target.group); });
  if (!target.group_exists(session.scene().rules)) stop_colliding_by(session.document, target);
  session.commit("Delete Group");
}

void toggle_collider(Session& session, const HitboxTarget& target) {
  const bool exists = target.group_exists(session.scene().rules);
  auto& collider = session.document.edit_sprite(target.sprite).appearance.collider;
  collider = collider == target.group || !exists ? std::nullopt : std::optional(target.group);
  session.commit("Collider");
}

}  // namespace hitlens::app
