#include "level/formats/level_file.hpp"

#include "art/formats/file_head.hpp"
#include "art/formats/formats.hpp"
#include "base/text.hpp"
#include "level/level_picture.hpp"

namespace hitlens::app {
namespace {

std::optional<LevelKind> json_level_kind(const fs::path& file, std::string_view head) {
  const std::set<std::string_view> keys = outer_keys_in_head(head);
  const auto has = [&](const char* key) { return keys.contains(key); };
  const auto mentions = [&](const char* part) { return head.find(part) != std::string_view::npos; };
  if (has("sprites") || has("frames") || has("format")) return std::nullopt;
  const std::string extension = extension_of(file);
  if (extension == ".ldtkl" || has("layerinstances")) return LevelKind::ldtk_part;
  if (extension == ".ldtk" ||
      (has("jsonversion") && (has("defs") || has("defaultgridsize") || has("worldlayout"))) ||
      (has("__header__") && mentions("ldtk project json")))
    return LevelKind::ldtk;
  // Tiled sorts its keys, so all that come after the first layer's cells may come too late to be seen.
  const bool has_layer = mentions("\"data\"") || mentions("\"chunks\"") || mentions("\"objects\"");
  const bool is_map =
      (has("tilesets") && has("tilewidth")) || (has("orientation") && has("tilewidth")) ||
      (has("layers") && (has("infinite") || has("tilewidth") || (has("height") && has_layer)));
  return extension == ".tmj" || is_map ? std::optional(LevelKind::tiled) : std::nullopt;
}

}  // namespace

std::optional<LevelKind> level_kind_of(const fs::path& file, std::string_view head) {
  const char first = first_character(head);
  if (first == '{') return json_level_kind(file, head);
  if (first == '<' && starts_with_element(head, "map")) return LevelKind::tiled;
  // By its name, so that a damaged one gets its reader's message.
  const std::string extension = extension_of(file);
  if (extension == ".tmx" || extension == ".tmj") return LevelKind::tiled;
  return extension == ".ldtk" ? std::optional(LevelKind::ldtk) : std::nullopt;
}

Asset read_level_asset(ArtSource& source, const AssetRef& ref) {
  constexpr int thumbnail_side = 128;
  const fs::path& file = source.context().file;
  if (ref.grid) throw Error(file, "is a level, so a grid cannot cut it");
  const auto kind = level_kind_of(file, searchable_head(file));
  if (kind == LevelKind::ldtk_part)
    throw Error(file, "is one level of an LDtk project, and has no tilesets; open the project's .ldtk file");
  std::vector<LevelBuilder> built;
  if (kind == LevelKind::ldtk) {
    built = read_ldtk_levels(source, ref);
  } else {
    built.push_back(read_tiled_map(source));
    if (!ref.level.empty() && case_folded(ref.level) != case_folded(built[0].level.name))
      throw Error(file, "is a Tiled map, which is one level, so it has no level " + in_quotes(ref.level));
  }
  Asset asset;
  for (LevelBuilder& builder : built) {
    auto [level, layers] = std::move(builder).finish(ref.layers);
    if (asset.levels.empty()) asset.layers = std::move(layers);
    asset.levels.push_back(std::make_shared<const Level>(std::move(level)));
  }
  const Level& first = *asset.levels[0];
  const Rect shown = first.bounds.empty() ? Rect{0, 0, 1, 1} : first.bounds;
  asset.frames.push_back(
      {first.name, std::make_shared<Image>(draw_level(first, {shown, step_to_fit(shown, thumbnail_side)}))});
  return asset;
}

}  // namespace hitlens::app
