// The hitbox files beside a scene's assets.
#pragma once

#include <string>
#include <vector>

#include "scene/scene.hpp"

namespace hitlens::app {

class HitboxReader;

/// Reads the hitbox files that the sprites take shapes from and that the scene does not hold yet, and
/// gathers. Gives their warnings.
std::vector<Diagnostic> load_hitboxes(Scene& scene);
std::vector<Diagnostic> load_hitboxes(Scene& scene, HitboxReader& reader);
/// Brings `rules.gathered` up to date with the files and the sprites. Gives whether it changed.
bool gather_hitboxes(Scene& scene);
/// Makes `wanted` the hitboxes of the sprites that use the asset, by changing the files that they come from.
void set_hitboxes(Scene& scene, const std::string& asset_path, const Hitboxes& wanted);
/// The files in the scene that these sprites take shapes from.
HitboxesByAsset hitbox_files_of(const Rules& rules, const std::vector<Sprite>& sprites);

/// The hitbox files that differ from `as_saved`.
HitboxesByAsset edited_hitboxes(const Scene& scene, const Rules& as_saved);

/// What a save did, which one that fails must tell too.
struct HitboxSaveLog {
  std::vector<fs::path> originals;  ///< The copies of files that had comments, or that someone else changed.
  HitboxesByAsset written;          ///< What each file holds now, with what others changed in it.
};
/// Makes the edits in the files as they are now, so that what someone else changed in other frames or groups
/// stays. When one file fails, the rest are still written before it throws.
void save_hitboxes(const Scene& scene, const Rules& as_saved, HitboxSaveLog& log);

}  // namespace hitlens::app
