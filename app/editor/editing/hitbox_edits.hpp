// Changes to an asset's hitboxes.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "art/hitboxes/fit.hpp"
#include "editor/editing/session.hpp"

namespace hitlens::app {

/// One group of one sprite's asset, at the frame that the sprite shows.
struct HitboxTarget {
  SpriteId sprite{};
  RasterPtr raster;
  std::string group;

  [[nodiscard]] const std::string& asset_path() const { return raster->source.appearance.asset.path; }
  [[nodiscard]] const Asset& asset() const { return *raster->source.asset; }
  /// What the hitbox file calls a frame of the asset.
  [[nodiscard]] const std::string& key_of_frame(int frame) const {
    return hitbox_key(raster->source.asset, frame);
  }
  /// The group's shapes in the shown frame: the saved group's, or else those that the asset holds.
  [[nodiscard]] Shapes shapes(const Rules& rules) const;
  [[nodiscard]] bool group_exists(const Rules& rules) const;
};

/// How to fit shapes to a sprite.
struct FitRecipe {
  FitOptions options;
  Combine combine = Combine::each;  ///< Whether the other frames that it plays count too.

  friend bool operator==(const FitRecipe& a, const FitRecipe& b) {
    return a.options.kind == b.options.kind && a.options.tolerance == b.options.tolerance &&
           a.options.most_vertices == b.options.most_vertices && a.combine == b.combine;
  }
};
/// For one frame of a raster's asset. For any thread.
Shapes fit_for(const SpriteRaster& raster, int frame, const FitRecipe& recipe);

// Parts of an undo step: the caller commits.

void change_hitboxes(Document& document, const std::string& asset_path,
                     const std::function<void(Hitboxes&)>& change);
/// The target's group, to be changed. One that only the asset holds is first copied whole, since a saved
/// group takes its place in every frame.
HitboxGroup& group_to_edit(Hitboxes& saved, const HitboxTarget& target);
void set_shapes(Document& document, const HitboxTarget& target, const Shapes& shapes);
/// The sprites that have the target's frames and collide by its group go back to their pixels. So do all of
/// the asset's sprites once the group is gone.
void stop_colliding_by(Document& document, const HitboxTarget& target);

// Whole steps.

/// Copies the shapes to every frame that the sprite plays, at the same place from each frame's pivot.
void copy_to_all_frames(Session& session, const HitboxTarget& target);
/// The same for these frames of the asset. It replaces what they had in the group.
void copy_to_frames(Session& session, const HitboxTarget& target, const std::vector<int>& frames);
/// Deletes a saved group. Sprites that collided by it go back to their pixels, unless the asset holds a group
/// of that name.
void delete_group(Session& session, const HitboxTarget& target);
/// Makes the group the sprite's collider, or goes back to pixels.
void toggle_collider(Session& session, const HitboxTarget& target);

}  // namespace hitlens::app
