#include "editor/session/add_art.hpp"

#include "art/art_layers.hpp"
#include "art/sequence.hpp"
#include "editor/session/art_edits.hpp"
#include "editor/session/edits.hpp"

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
Vec2 add_level(Editor& editor, const Appearance& appearance, const Level& level) {
  const Evaluation& evaluation = editor.session.evaluation();
  const Rect taken = evaluation.extent();
  const int x = evaluation.levels.empty() ? 0 : taken.x + taken.w + level.tile_size - level.bounds.x;
  Sprite sprite{.name = name_for(appearance), .appearance = appearance};
  put_sprite(sprite, vec_of({x, 0}));
  sprite.locked = true;
  append_sprites(editor.session, editor.selection, editor.prompts, {sprite}, "Add Level", Depth::back);
  editor.view.level.level = editor.selection.only();
  editor.view.fit_pending = true;
  if (!level.faults.empty())
    editor.prompts.status = "A part of the level could not be read; the Level tab says which";
  return sprite.position() +
         centre_of(level.likely_start ? level.markers[*level.likely_start].box : level.bounds);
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

void add_sprites(Editor& editor, const std::vector<Appearance>& appearances, Vec2 at) {
  for (const Appearance& appearance : appearances) editor.session.assets().shown_by(appearance);
  editor.jobs.edit_when_ready([&editor, appearances, at] {
    std::string failures;
    if (editor.session.scene().sprites.empty()) editor.view.fit_pending = true;
    std::vector<Appearance> art;
    Vec2 middle = at;
    for (const Appearance& appearance : appearances) {
      if (const auto loaded = editor.session.assets().shown_by(appearance).level_file)
        middle = add_level(editor, appearance, *loaded->levels[0]);
      else
        art.push_back(appearance);
    }
    append_sprites(editor.session, editor.selection, editor.prompts,
                   row_of(editor.session, art, middle, failures), "Add");
    if (can_join_images(editor))
      editor.prompts.status = "Are these one animation? Edit > Join Numbered Images makes them one sprite";
    if (!failures.empty()) editor.prompts.tell("The file cannot be added", failures);
  });
}

void relink(Session& session, Jobs& jobs, Prompts& prompts, const std::string& old_path,
            const fs::path& file) {
  const AssetRef replacement{scene_path(file)};
  session.assets().get(replacement);
  jobs.edit_when_ready([&session, &prompts, replacement, old_path] {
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

}  // namespace hitlens::app
