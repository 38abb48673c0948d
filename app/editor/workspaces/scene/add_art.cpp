#include "editor/workspaces/scene/add_art.hpp"

#include "art/art_layers.hpp"
#include "art/sequence.hpp"
#include "editor/editing/art_edits.hpp"
#include "editor/editing/edits.hpp"
#include "editor/file_previews.hpp"
#include "io/installation.hpp"

namespace hitlens::app {
namespace {

/// After its animation, its frame or its file, whichever says most.
std::string name_for(const Appearance& appearance) {
  if (appearance.animation)
    return appearance.animation->empty() ? "sprite" : printable(*appearance.animation);
  const auto* frame = appearance.frame ? std::get_if<std::string>(&*appearance.frame) : nullptr;
  return default_name(frame != nullptr ? AssetRef{*frame} : appearance.asset);
}

/// Those that can be shown, in a row around `at`. The errors of the rest are added to `failures`.
std::vector<Sprite> row_of(const Session& session, const std::vector<Appearance>& appearances, Vec2 at,
                           std::string& failures) {
  constexpr int spacing = 4;
  std::vector<Sprite> sprites;
  int width = 0;
  for (const Appearance& appearance : appearances) {
    const RasterPtr raster = make_raster(appearance, session.scene().rules, session.assets());
    if (raster->error) {
      failures += printable(*raster->error) + "\n";
      continue;
    }
    const Vec2 place = vec_of(Point{width, -raster->box.h / 2} - raster->box.origin());
    sprites.push_back({name_for(appearance), appearance, place.x, place.y});
    width += raster->box.w + spacing;
  }
  const Vec2 shift = vec_of(pixel_at(at) - Point{(width - spacing) / 2, 0});
  for (Sprite& sprite : sprites) put_sprite(sprite, sprite.position() + shift);
  return sprites;
}

/// A level goes behind all else, and is locked so that a drag on it moves only what stands in it. The first
/// keeps the map's own coordinates. Gives the place where its player starts.
Vec2 add_level(SceneWorkspace& workspace, const Appearance& appearance, const Level& level) {
  const Evaluation& evaluation = workspace.session.evaluation();
  const Rect taken = evaluation.extent();
  const int x = evaluation.levels.empty() ? 0 : taken.x + taken.w + level.tile_size - level.bounds.x;
  Sprite sprite{.name = name_for(appearance), .appearance = appearance};
  put_sprite(sprite, vec_of({x, 0}));
  sprite.locked = true;
  append_sprites(workspace.session, workspace.selection, workspace.prompts, {sprite}, "Add Level",
                 Stacking::back);
  workspace.choices.level = workspace.selection.only();
  workspace.view.fit_pending = true;
  if (!level.faults.empty())
    workspace.prompts.status = "A part of the level could not be read; the Level tab says which";
  const RolesPtr roles = workspace.session.evaluation().body(workspace.choices.level.value()).raster->roles;
  const LevelSpot* start = roles ? roles->first_start() : nullptr;
  return sprite.position() + centre_of(start != nullptr ? start->thing.area() : level.bounds);
}

/// Drops what a sprite asks of its art that another file cannot give.
void fit_to_new_art(AssetRef& ref, const std::string& path, const CachedAsset& found) {
  const auto is_missing = [&](const std::string& name) {
    return !names_a_layer(name, found.loaded()->layers);
  };
  std::erase_if(ref.layers.show, is_missing);
  std::erase_if(ref.layers.hide, is_missing);
  ref.sequence = ref.sequence && found.asset && found.asset->frames.size() == 1 && series_of(path);
}

}  // namespace

void add_sprites(SceneWorkspace& workspace, const std::vector<Appearance>& appearances, Vec2 at) {
  for (const Appearance& appearance : appearances) workspace.session.assets().shown_by(appearance);
  workspace.jobs.edit_when_ready([&workspace, appearances, at] {
    std::string failures;
    if (workspace.session.scene().sprites.empty()) workspace.view.fit_pending = true;
    std::vector<Appearance> art;
    Vec2 middle = at;
    for (const Appearance& appearance : appearances) {
      if (const auto loaded = workspace.session.assets().shown_by(appearance).level_file)
        middle = add_level(workspace, appearance, *loaded->levels[0]);
      else
        art.push_back(appearance);
    }
    append_sprites(workspace.session, workspace.selection, workspace.prompts,
                   row_of(workspace.session, art, middle, failures), "Add");
    if (can_join_images(workspace))
      workspace.prompts.status = "Are these one animation? Edit > Join Numbered Images makes them one sprite";
    if (!failures.empty()) workspace.prompts.tell("The file cannot be added", failures);
  });
}

void relink(SceneWorkspace& workspace, const std::string& old_path, const fs::path& file) {
  Session& session = workspace.session;
  const AssetRef replacement{scene_path(file)};
  session.assets().get(replacement);
  workspace.jobs.edit_when_ready([&session, &prompts = workspace.prompts, replacement, old_path] {
    const CachedAsset found = session.assets().get(replacement);
    if (found.loaded() == nullptr)
      return prompts.tell("The file cannot be linked", printable(found.error.value_or(Diagnostic{})));
    const auto repoint = [&](std::string& path, bool& is_absolute) {
      if (path == old_path) std::tie(path, is_absolute) = std::pair(replacement.path, false);
    };
    Scene& scene = session.document.edit();
    for (Sprite& sprite : scene.sprites) {
      if (sprite.appearance.asset.path == old_path)
        fit_to_new_art(sprite.appearance.asset, replacement.path, found);
      repoint(sprite.appearance.asset.path, sprite.asset_is_absolute);
      repoint(sprite.appearance.mask_asset, sprite.mask_is_absolute);
    }
    session.document.load_new_hitboxes();
    session.commit("Relink");
  });
}

void ask_to_add(SceneWorkspace& workspace) {
  // Beside the last sprite's art, unless that came with hitlens.
  const std::vector<Sprite>& sprites = workspace.session.scene().sprites;
  const std::string last = sprites.empty() ? "" : sprites.back().appearance.asset.path;
  const fs::path folder =
      last.empty() || is_demo_file(last) ? workspace.working_folder() : fs::path(last).parent_path();
  const auto add = [&workspace](const std::vector<fs::path>& files, std::size_t) {
    std::vector<Appearance> art;
    art.reserve(files.size());
    for (const fs::path& file : files) art.push_back({.asset{scene_path(file)}});
    add_sprites(workspace, art, workspace.view.camera.centre);
  };
  workspace.prompts.file_request = {
      "Add Sprites or a Level", FileRequest::Kind::open_many, art_file_types(), folder, "", add};
}

void ask_for_mask_asset(SceneWorkspace& workspace, const Sprite& sprite) {
  workspace.prompts.file_request = {"Choose the Pixels That Collide",
                                    FileRequest::Kind::open_one,
                                    art_file_types(),
                                    fs::path(sprite.appearance.asset.path).parent_path(),
                                    "",
                                    [&workspace](const std::vector<fs::path>& files, std::size_t) {
                                      set_mask_asset(workspace.session, workspace.selection, files[0]);
                                    }};
}

void ask_to_relink(SceneWorkspace& workspace, SpriteId sprite) {
  const RasterSource& source = workspace.stage.body(sprite).raster->source;
  const bool mask_is_missing = source.asset && !source.mask_asset && !source.appearance.mask_asset.empty();
  const std::string old_path = mask_is_missing ? source.appearance.mask_asset : source.appearance.asset.path;
  workspace.prompts.file_request = {"Relink " + printable(fs::path(old_path).filename().string()),
                                    FileRequest::Kind::open_one,
                                    art_file_types(),
                                    workspace.working_folder(),
                                    "",
                                    [&workspace, old_path](const std::vector<fs::path>& files, std::size_t) {
                                      relink(workspace, old_path, files[0]);
                                    }};
}

}  // namespace hitlens::app
