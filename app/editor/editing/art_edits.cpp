#include "editor/editing/art_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "art/art_layers.hpp"
#include "art/sequence.hpp"
#include "base/text.hpp"
#include "editor/editing/edits.hpp"

namespace hitlens::app {
namespace {

/// The change waits for the art that it needs, so that the sprites never show without a picture.
void change_art(EditingWorkspace& workspace, SpriteId model, const char* label,
                const std::function<void(Sprite&)>& change) {
  Sprite changed = workspace.session.sprite(model);
  change(changed);
  workspace.session.assets().shown_by(changed.appearance);
  if (!changed.appearance.mask_asset.empty()) workspace.session.assets().get(changed.appearance.mask_ref());
  workspace.jobs.edit_when_ready([&session = workspace.session, label, change,
                                  path = changed.appearance.asset.path,
                                  ids = editable_selection(workspace.session, workspace.selection)] {
    for (const SpriteId id : ids) {
      if (session.evaluation().has(id) && session.sprite(id).appearance.asset.path == path)
        change(session.document.edit_sprite(id));
    }
    session.document.load_new_hitboxes();
    session.commit(label);
  });
}

void set_own_mask(Sprite& sprite, bool own) {
  if (!own && !sprite.appearance.masks_itself()) return;
  sprite.appearance.mask_asset = own ? sprite.appearance.asset.path : "";
  sprite.mask_is_absolute = own && sprite.asset_is_absolute;
}

/// The selected sprites of each series of which more than one image is selected.
std::vector<SpriteIds> selected_series(const EditingWorkspace& workspace) {
  std::map<std::string, SpriteIds> by_series;
  for (const SpriteId id : editable_selection(workspace.session, workspace.selection)) {
    if (!can_start_sequence(workspace.session, id)) continue;
    if (const auto series = series_of(workspace.session.sprite(id).appearance.asset.path))
      by_series[*series].push_back(id);
  }
  const auto path_of = [&](SpriteId id) -> const std::string& {
    return workspace.session.sprite(id).appearance.asset.path;
  };
  std::vector<SpriteIds> found;
  for (const auto& entry : by_series) {
    const SpriteIds& ids = entry.second;
    if (std::ranges::any_of(ids, [&](SpriteId id) { return path_of(id) != path_of(ids[0]); }))
      found.push_back(ids);
  }
  return found;
}

}  // namespace

const std::vector<ArtLayer>& art_layers_of(const Session& session, SpriteId sprite) {
  static const std::vector<ArtLayer> none;
  const RasterSource& source = session.body(sprite).raster->source;
  const auto& asset = source.appearance.masks_itself() ? source.mask_asset : source.asset;
  return asset ? asset->layers : none;
}

void show_art_layer(EditingWorkspace& workspace, SpriteId sprite, std::size_t layer, bool shown) {
  std::vector<ArtLayer> layers = art_layers_of(workspace.session, sprite);
  if (layer >= layers.size()) return;
  layers[layer].shown = shown;
  change_art(workspace, sprite, shown ? "Show Art Layer" : "Hide Art Layer",
             [choice = choice_that_shows(layers)](Sprite& s) { s.appearance.asset.layers = choice; });
}

void collide_by_art_layer(EditingWorkspace& workspace, SpriteId sprite, std::size_t layer) {
  std::vector<ArtLayer> layers = art_layers_of(workspace.session, sprite);
  if (layer >= layers.size()) return;
  // As if the file hid them all, so that the choice names this layer and not the others.
  for (std::size_t i = 0; i < layers.size(); ++i) layers[i] = {layers[i].name, false, i == layer};
  change_art(workspace, sprite, "Mask Layer", [choice = choice_that_shows(layers)](Sprite& s) {
    s.appearance.asset.layers = choice;
    s.appearance.collider.reset();
    set_own_mask(s, true);
  });
}

void keep_picture_whole(EditingWorkspace& workspace, SpriteId sprite, bool whole) {
  change_art(workspace, sprite, "Whole Picture", [whole](Sprite& s) { set_own_mask(s, whole); });
}

void reset_art_layers(EditingWorkspace& workspace, SpriteId sprite) {
  change_art(workspace, sprite, "Reset Art Layers", [](Sprite& s) {
    s.appearance.asset.layers = {};
    set_own_mask(s, false);
  });
}

bool can_start_sequence(const Session& session, SpriteId sprite) {
  const RasterSource& source = session.body(sprite).raster->source;
  const AssetRef& ref = source.appearance.asset;
  const bool is_plain = source.asset && source.asset->frames.size() == 1 && source.asset->files.size() == 1 &&
                        source.asset->layers.empty();
  return is_plain && !ref.sequence && !ref.grid && series_of(ref.path);
}

void set_sequence(EditingWorkspace& workspace, SpriteId sprite, bool sequence) {
  change_art(workspace, sprite, "Numbered Images", [sequence](Sprite& s) {
    s.appearance.asset.sequence = sequence;
    s.appearance.frame.reset();
    s.appearance.animation.reset();
  });
}

void read_art_as(EditingWorkspace& workspace, SpriteId sprite, const AssetRef& reading) {
  const bool same_file = reading.path == workspace.session.sprite(sprite).appearance.asset.path;
  AssetRef wanted = reading;
  if (!same_file) wanted.path = scene_path(reading.path);
  change_art(workspace, sprite, "Read Art", [wanted](Sprite& s) {
    if (s.appearance.masks_itself()) s.appearance.mask_asset = wanted.path;
    s.appearance.asset = wanted;
    s.appearance.frame.reset();
    s.appearance.animation.reset();
  });
}

bool can_join_images(const EditingWorkspace& workspace) { return !selected_series(workspace).empty(); }

static void join_series(EditingWorkspace& workspace, const std::vector<SpriteIds>& all) {
  SpriteIds kept;
  std::unordered_map<std::string, std::string> new_names;
  std::unordered_set<std::string> gone;
  Namer namer(workspace.session.scene());
  for (const SpriteIds& series : all) {
    for (std::size_t i = 1; i < series.size(); ++i) gone.insert(workspace.session.sprite(series[i]).name);
    kept.push_back(series[0]);
  }
  Scene& scene = workspace.session.document.edit();
  for (Sprite& sprite : scene.sprites) {
    if (std::ranges::find(kept, sprite.id) == kept.end()) continue;
    AssetRef& ref = sprite.appearance.asset;
    const bool has_default_name = sprite.name == default_name(ref);
    ref.sequence = true;
    if (has_default_name) sprite.name = new_names[sprite.name] = namer.unique(default_name(ref));
  }
  std::erase_if(scene.sprites, [&](const Sprite& sprite) { return gone.contains(sprite.name); });
  const auto dropped = std::erase_if(
      scene.expect, [&](const Expectation& e) { return gone.contains(e.a) || gone.contains(e.b); });
  for (Expectation& expectation : scene.expect) {
    for (std::string* name : {&expectation.a, &expectation.b}) {
      if (const auto renamed = new_names.find(*name); renamed != new_names.end()) *name = renamed->second;
    }
  }
  workspace.session.document.load_new_hitboxes();
  workspace.session.commit("Join Images");
  workspace.selection.select(workspace.session.evaluation(), kept);
  workspace.prompts.status =
      "Joined " + counted(std::ssize(gone) + std::ssize(kept), "sprite") +
      (dropped > 0 ? " and deleted " + counted(static_cast<int>(dropped), "check") : "");
}

void join_images(EditingWorkspace& workspace) {
  const std::vector<SpriteIds> all = selected_series(workspace);
  std::unordered_set<std::string_view> gone;
  for (const SpriteIds& series : all) {
    for (std::size_t i = 1; i < series.size(); ++i) gone.insert(workspace.session.sprite(series[i]).name);
  }
  const auto checks = std::ranges::count_if(workspace.session.scene().expect, [&](const Expectation& e) {
    return gone.contains(e.a) || gone.contains(e.b);
  });
  const std::string stays = all.size() == 1
                                ? in_quotes(workspace.session.sprite(all[0][0]).name)
                                : fmt::format("The first sprite of each of {} series", all.size());
  workspace.prompts.questions.push_back(
      {"Remove " + counted(std::ssize(gone), "sprite") + "?",
       fmt::format(
           "{} stays, and gets the numbered images as its frames. The scene loses {}{}. The images and "
           "their hitboxes are kept.",
           stays, counted(std::ssize(gone), "other selected sprite"),
           checks > 0 ? " and " + counted(checks, "check") : ""),
       {{"Join", [&w = workspace] { join_series(w, selected_series(w)); }}, {"Cancel", nullptr}}});
}

}  // namespace hitlens::app
