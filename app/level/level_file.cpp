#include "level/level_file.hpp"

#include <fmt/core.h>

#include <new>

#include "art/formats/formats.hpp"
#include "base/text.hpp"
#include "level/formats/level_builder.hpp"
#include "level/formats/tile_map.hpp"
#include "level/formats/tiled_project.hpp"
#include "level/formats/unread_levels.hpp"

namespace hitlens::app {
namespace {

std::vector<LevelBuilder> read_levels(FileLoad& load, const LevelRef& ref) {
  const fs::path& file = load.noted(load.context().file);
  const auto kind = level_kind_of(file);
  if (const char* other = kind ? nullptr : unread_level_kind(file))
    throw Error(file, fmt::format("is {}, a kind of level that hitlens does not read; it reads Tiled maps, "
                                  "LDtk projects and Godot's text scenes",
                                  other));
  if (!kind) throw Error(file, "is not a Tiled map, an LDtk project or a Godot scene with a tile map");
  if (kind == LevelKind::ldtk_part)
    throw Error(file, "is one level of an LDtk project, and has no tilesets; open the project's .ldtk file");
  if (kind == LevelKind::ldtk) return read_ldtk_levels(load, ref);
  if (kind == LevelKind::tiled_world) return read_tiled_world(load, ref);
  std::vector<LevelBuilder> built;
  built.push_back(kind == LevelKind::tiled   ? read_lone_tiled_map(load)
                  : kind == LevelKind::godot ? read_godot_level(load)
                                             : read_tile_map_file(load));
  if (!ref.name.empty() && case_folded(ref.name) != case_folded(built[0].level.name))
    throw Error(file, fmt::format("is a {}, which is one level, so it has no level {}",
                                  kind == LevelKind::tiled   ? "Tiled map"
                                  : kind == LevelKind::godot ? "Godot scene"
                                                             : "tile map",
                                  in_quotes(ref.name)));
  return built;
}

LevelFile finished_levels(std::vector<LevelBuilder> built, const LayerChoice& choice, const FileLoad& load) {
  LevelFile loaded;
  for (LevelBuilder& builder : built) {
    auto [level, layers] = std::move(builder).finish(choice);
    if (loaded.levels.empty()) loaded.layers = std::move(layers);
    loaded.is_whole = loaded.is_whole && level.faults.empty();
    loaded.levels.push_back(std::make_shared<const Level>(std::move(level)));
  }
  load.finish(loaded);
  return loaded;
}

}  // namespace

LevelFile load_levels(const LevelRef& ref, Progress& progress, FileTrail& trail, PageCache& pages) {
  try {
    FileLoad load(ref.path, ref.color_key, progress, trail, pages);
    return finished_levels(read_levels(load, ref), ref.layers, load);
  } catch (const std::bad_alloc&) {
    throw Error(ref.path, "there is not enough memory to read it");
  }
}

LevelFile load_embedded_level(const AssetRef& ref, const EmbeddedTileMap& embedded, Vec2 scale,
                              Progress& progress, FileTrail& trail, PageCache& pages) {
  const auto open_sheet = [&](const std::string& art) {
    LevelImages::Opened opened;
    const auto failure = failure_of([&] {
      opened.image = load_asset(embedded.sheets.at(art).ref, progress, trail, pages).frames[0].image;
    });
    if (failure) opened.failure = failure->text();
    return opened;
  };
  TileMap map = embedded.read();
  map.scale = scale;
  std::vector<LevelBuilder> built;
  built.push_back(build_tile_map(map, ref.path, ref.embedded->name, open_sheet));
  LevelFile loaded = finished_levels(std::move(built), ref.layers, {ref.path, {}, progress, trail, pages});
  loaded.files.emplace(loaded.files.begin(), ref.path);
  return loaded;
}

LevelFile load_levels(const LevelRef& ref) {
  Progress progress;
  FileTrail trail;
  PageCache latest_only(0);
  return load_levels(ref, progress, trail, latest_only);
}

LevelRef level_ref_of(const AssetRef& ref, const std::string& name) {
  if (ref.grid) throw Error(ref.path, "is a level, so a grid cannot cut it");
  return {.path = ref.path, .name = name, .layers = ref.layers, .color_key = ref.color_key};
}

}  // namespace hitlens::app
