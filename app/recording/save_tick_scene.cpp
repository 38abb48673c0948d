#include <algorithm>
#include <map>
#include <set>

#include "collision/chosen_frame.hpp"
#include "recording/art_folder.hpp"
#include "recording/game_shapes.hpp"
#include "recording/tick_scene.hpp"
#include "scene/scene_file.hpp"

namespace hitlens::app {
namespace {

/// The sprites that use one picture in one way, and what the picture holds.
struct ArtToMove {
  AssetRef ref;
  std::vector<Sprite*> sprites;
  std::optional<Asset> asset;  ///< Absent when it cannot be read.
  Hitboxes hitboxes;
};

std::vector<ArtToMove> art_in_use(Scene& scene) {
  std::vector<ArtToMove> all;
  std::map<AssetRef, std::size_t> places;
  for (Sprite& sprite : scene.sprites) {
    const auto [place, is_new] = places.try_emplace(sprite.appearance.asset, all.size());
    if (is_new) all.push_back({sprite.appearance.asset});
    all[place->second].sprites.push_back(&sprite);
  }
  return all;
}

/// The game's shapes need a hitbox file, and the game's own folder is not ours to write in. So art that has
/// such shapes is copied, if it is one file.
bool prepare_to_move(ArtToMove& art, const Rules& rules) {
  const auto has_shapes = [](const Sprite* sprite) { return !game_shapes_of(*sprite).empty(); };
  if (!art.ref.embedded && (art.ref.sequence || std::ranges::none_of(art.sprites, has_shapes))) return false;
  static_cast<void>(failure_of([&] { art.asset = load_asset(art.ref); }));
  ParseContext context{hitbox_file_of(art.ref.path)};
  const bool is_known =
      art.ref.embedded || rules.hitboxes.contains(art.ref.path) || rules.gathered.contains(art.ref.path);
  art.hitboxes = is_known ? *rules.hitboxes_of(art.ref.path) : read_hitbox_file(context);
  return art.ref.embedded || (art.asset && art.asset->files.size() == 1 && art.hitboxes.error.empty());
}

std::optional<int> frame_shown_by(const Appearance& appearance, const Asset& asset) {
  std::optional<int> frame;
  static_cast<void>(failure_of([&] { frame = chosen_frame(appearance, asset); }));
  return frame;
}

void put_in_game_group(Hitboxes& hitboxes, const std::string& frame, const Shapes& shapes) {
  for (int number = 1;; ++number) {
    std::string group = game_shapes_group;
    if (number > 1) group.append("_").append(std::to_string(number));
    if (hitboxes.groups[group].try_emplace(frame, shapes).first->second == shapes) return;
  }
}

/// Turns the sprites' shapes into hitbox groups.
void take_game_shapes(ArtToMove& art, const Asset& asset) {
  const std::vector<std::string> keys = hitbox_keys(asset);
  for (Sprite* sprite : art.sprites) {
    const Shapes shapes = game_shapes_of(*sprite);
    const std::optional<int> frame = frame_shown_by(sprite->appearance, asset);
    if (shapes.empty() || !frame) continue;
    put_in_game_group(art.hitboxes, keys[*frame], shapes);
    drop_game_shapes(*sprite);
  }
}

/// A lone frame is named after its file, so its hitboxes must follow a change of name.
Hitboxes hitboxes_under_name(const ArtToMove& art, const fs::path& file) {
  Hitboxes hitboxes = art.hitboxes;
  if (!art.asset || art.asset->frames.size() != 1 || hitboxes.groups.empty()) return hitboxes;
  if (art.asset->frames[0].name != fs::path(art.ref.path).stem().string()) return hitboxes;
  const std::string old_key = hitbox_keys(*art.asset)[0];
  for (auto& entry : hitboxes.groups) {
    if (auto shapes = entry.second.extract(old_key)) entry.second[file.stem().string()] = shapes.mapped();
  }
  return hitboxes;
}

void move_into(ArtFolder& folder, ArtToMove& art, Rules& rules) {
  if (art.asset) take_game_shapes(art, *art.asset);
  const AssetRef& ref = art.ref;
  const fs::path source = ref.path;
  Hitboxes hitboxes;
  const auto hitbox_file = [&](const fs::path& picture) {
    hitboxes = hitboxes_under_name(art, picture);
    return hitboxes.groups.empty() ? "" : hitbox_text(hitboxes);
  };
  const std::string file =
      (ref.embedded
           ? folder.add(ref.embedded->name, "png", ref.embedded->bytes(), hitbox_file)
           : folder.add(source.stem().string(), extension_of(source), read_file(source), hitbox_file))
          .string();
  if (!hitboxes.groups.empty()) rules.hitboxes[file] = Shared(std::move(hitboxes));
  for (Sprite* sprite : art.sprites) {
    Appearance& appearance = sprite->appearance;
    if (art.asset && art.asset->frames.size() == 1 && frame_shown_by(appearance, *art.asset))
      appearance.frame.reset();
    if (appearance.masks_itself()) appearance.mask_asset = file;
    appearance.asset.path = file;
    appearance.asset.embedded = nullptr;
    sprite->asset_is_absolute = false;
  }
}

}  // namespace

Scene save_tick_scene(Scene scene, const fs::path& file) {
  if (is_recording_file(file))
    throw Error(file, "is a recording's name; give the scene another, ending in .json");
  std::vector<fs::path> inputs = hitbox_files(scene);
  std::set<std::string> paths;
  for (const Sprite& sprite : scene.sprites) {
    if (!sprite.appearance.asset.embedded) paths.insert(sprite.appearance.asset.path);
    if (!sprite.appearance.mask_asset.empty()) paths.insert(sprite.appearance.mask_asset);
  }
  for (const std::string& path : paths) {
    inputs.emplace_back(path);
    std::ranges::copy(atlas_pages(path), std::back_inserter(inputs));
  }
  refuse_overwriting(file, inputs);

  ArtFolder folder(file);
  std::vector<std::string> nameless;
  for (ArtToMove& art : art_in_use(scene)) {
    if (art.ref.embedded) nameless.push_back(art.ref.path);
    if (prepare_to_move(art, scene.rules)) move_into(folder, art, scene.rules);
  }
  for (const std::string& path : nameless) scene.rules.hitboxes.erase(path);
  save_scene(scene, file);
  folder.keep();
  return scene;
}

}  // namespace hitlens::app
