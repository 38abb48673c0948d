// Tells which tool a file of hitboxes is from, and checks that its shapes belong to the art.
#include "art/formats/engine/engine_format.hpp"
#include "art/formats/formats.hpp"
#include "art/hitboxes/import/importers.hpp"
#include "base/text.hpp"

namespace hitlens::app {

Error no_shapes_for(const Asset& asset, const fs::path& file) {
  return {file, "has no slices or collision shapes for " + in_quotes(asset.files[0].filename().string())};
}

Hitboxes read_shapes_for(ParseContext& context, const Asset& asset) {
  Hitboxes hitboxes;
  // A tileset is art too, but its tiles are matched by their images and not by their order.
  const bool is_tileset =
      format_of(context.file) == Format::engine && &engine_format_of(context.file) == &tileset_format;
  if (!is_tileset && is_art_file(context.file)) {
    hitboxes = import_own_shapes(load_asset({context.file.string()}), asset);
  } else if (is_tileset || first_character(read_file(context.file, 8192)) == '<') {
    hitboxes = import_tiled(context, asset);  // It says what else the XML is, or where it is damaged.
  } else {
    const Json document = read_json(context);
    JsonObject top(JsonValue(document, context));
    hitboxes = top.find("format") || top.find("groups") ? read_hitboxes(document, context)
                                                        : import_matter(document, context, asset);
  }
  if (hitboxes.groups.empty()) throw no_shapes_for(asset, context.file);
  return hitboxes;
}

Hitboxes import_hitboxes(ParseContext& context, const Asset& asset) {
  Hitboxes hitboxes = read_shapes_for(context, asset);
  const FrameFinder frames(asset);
  const auto fits = [&](const auto& entry) { return frames.with_key(entry.first).has_value(); };
  bool any_fits = false;
  for (const auto& [name, group] : hitboxes.groups) any_fits = any_fits || std::ranges::any_of(group, fits);
  for (const std::string& stale : stale_frames(hitboxes, asset)) context.warn("", stale);
  if (!any_fits && !context.warnings.empty()) throw Error(context.warnings.back());
  return hitboxes;
}

// Aseprite's slices and engines' colliders both count from their frame's corner, wherever it is packed.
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
