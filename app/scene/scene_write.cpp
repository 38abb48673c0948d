#include <sstream>

#include "base/text.hpp"
#include "io/files.hpp"
#include "io/json_value.hpp"
#include "os/paths.hpp"
#include "scene/appearance_read.hpp"
#include "scene/migration.hpp"
#include "scene/scene_file.hpp"

namespace hitlens::app {
namespace {

std::string storable_path(const std::string& path, bool absolute, const fs::path& folder) {
  std::string name = absolute ? os::path_text(path) : relative_name(path, folder);
  for (std::size_t at = 0; at < name.size();) {
    if (!next_character(name, at))
      throw Error(printable(path), "this name is not UTF-8, so a scene cannot store it; rename the file");
  }
  return name;
}

Json saved_rule(const TestRule& rule) {
  Json out{{"a", rule.a}, {"b", rule.b}};
  if (rule.collider_a) out["collider_a"] = *rule.collider_a;
  if (rule.collider_b) out["collider_b"] = *rule.collider_b;
  restore_unknown(out, rule.unknown);
  return out;
}

Json saved_expectation(const Expectation& expectation) {
  Json out{{"a", expectation.a}, {"b", expectation.b}};
  out.update(written_conditions(expectation));
  return out;
}

}  // namespace

Json sprite_json(const Sprite& sprite, const fs::path& folder) {
  const Appearance& appearance = sprite.appearance;
  Json out;
  out["name"] = sprite.name;
  out["asset"] = storable_path(appearance.asset.path, sprite.asset_is_absolute, folder);
  out["x"] = json_of(sprite.x);
  out["y"] = json_of(sprite.y);
  if (sprite.layer != default_layer) out["layer"] = sprite.layer;
  if (const auto& grid = appearance.asset.grid) {
    out["grid"] = {{"w", grid->w}, {"h", grid->h}, {"margin", grid->margin}, {"spacing", grid->spacing}};
    restore_unknown(out["grid"], sprite.unknown_in_grid);
  }
  if (appearance.asset.color_key) out["color_key"] = appearance.asset.color_key->text();
  const LayerChoice& layers = appearance.asset.layers;
  if (!layers.show.empty()) out["show_layers"] = layers.show;
  if (!layers.hide.empty()) out["hide_layers"] = layers.hide;
  if (appearance.asset.sequence) out["sequence"] = true;
  if (!appearance.level.empty()) out["level"] = appearance.level;
  if (!appearance.solid.empty()) out["solid"] = appearance.solid;
  if (appearance.animation) out["animation"] = *appearance.animation;
  if (appearance.frame)
    out["frame"] = std::visit([](const auto& frame) { return Json(frame); }, *appearance.frame);
  if (!appearance.mask_asset.empty())
    out["mask_asset"] = storable_path(appearance.mask_asset, sprite.mask_is_absolute, folder);
  if (appearance.collider || appearance.by_pixels)
    out["collider"] = appearance.collider.value_or(pixels_collider);
  if (appearance.pivot.kind != Pivot::Kind::asset)
    out["pivot"] = appearance.pivot.kind == Pivot::Kind::center ? "center" : json_of(appearance.pivot.point);
  if (appearance.flip_x) out["flip_x"] = true;
  if (appearance.flip_y) out["flip_y"] = true;
  if (appearance.scale != Vec2{1, 1})
    out["scale"] =
        appearance.scale.x == appearance.scale.y ? json_of(appearance.scale.x) : json_of(appearance.scale);
  if (appearance.rotation != 0) out["rotation"] = json_of(appearance.rotation);
  if (sprite.move != Point{}) out["move"] = json_of(sprite.move);
  if (appearance.alpha_threshold) out["alpha_threshold"] = *appearance.alpha_threshold;
  if (sprite.tint != no_tint) out["tint"] = tint_text(sprite.tint);
  if (appearance.backdrop) out["backdrop"] = true;
  if (sprite.hidden) out["hidden"] = true;
  if (sprite.locked) out["locked"] = true;
  restore_unknown(out, sprite.unknown);
  return out;
}

std::string scene_text(const Scene& scene, const fs::path& file) {
  const fs::path folder = home_folder(file);
  std::ostringstream out;
  JsonWriter json(out);
  json.field("format", "hitlens-scene");
  json.field("version", scene_version);
  if (const auto threshold = scene.rules.own_threshold()) json.field("alpha_threshold", *threshold);
  if (scene.rules.rounding != Rounding::floor)
    json.field("rounding", rounding_names()[static_cast<int>(scene.rules.rounding)]);
  json.fields(parse_unknown(scene.unknown));
  json.list("sprites", scene.sprites.size(),
            [&](std::size_t i) { return sprite_json(scene.sprites[i], folder); });
  if (const auto& tests = scene.tests)
    json.list("tests", tests->size(), [&](std::size_t i) { return saved_rule((*tests)[i]); });
  if (!scene.expect.empty()) {
    json.list("expect", scene.expect.size(),
              [&](std::size_t i) { return saved_expectation(scene.expect[i]); });
  }
  json.finish();
  return std::move(out).str();
}

void save_scene(const Scene& scene, const fs::path& file) { write_text(file, scene_text(scene, file)); }

}  // namespace hitlens::app
