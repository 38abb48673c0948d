#include "level/level_file.hpp"

#include <new>

#include "art/formats/formats.hpp"
#include "base/text.hpp"
#include "level/formats/level_builder.hpp"

namespace hitlens::app {
namespace {

std::vector<LevelBuilder> read_levels(FileLoad& load, const LevelRef& ref) {
  const fs::path& file = load.noted(load.context().file);
  const auto kind = level_kind_of(file);
  if (!kind) throw Error(file, "is not a Tiled map or an LDtk project");
  if (kind == LevelKind::ldtk_part)
    throw Error(file, "is one level of an LDtk project, and has no tilesets; open the project's .ldtk file");
  if (kind == LevelKind::ldtk) return read_ldtk_levels(load, ref);
  std::vector<LevelBuilder> built;
  built.push_back(read_tiled_map(load));
  if (!ref.name.empty() && case_folded(ref.name) != case_folded(built[0].level.name))
    throw Error(file, "is a Tiled map, which is one level, so it has no level " + in_quotes(ref.name));
  return built;
}

}  // namespace

LevelFile load_levels(const LevelRef& ref, Progress& progress, FileTrail& trail, PageCache& pages) {
  try {
    FileLoad load(ref.path, ref.color_key, progress, trail, pages);
    LevelFile loaded;
    for (LevelBuilder& builder : read_levels(load, ref)) {
      auto [level, layers] = std::move(builder).finish(ref.layers);
      if (loaded.levels.empty()) loaded.layers = std::move(layers);
      loaded.is_whole = loaded.is_whole && level.faults.empty();
      loaded.levels.push_back(std::make_shared<const Level>(std::move(level)));
    }
    load.finish(loaded);
    return loaded;
  } catch (const std::bad_alloc&) {
    throw Error(ref.path, "there is not enough memory to read it");
  }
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
