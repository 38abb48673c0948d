#include "level/formats/unread_levels.hpp"

#include "art/formats/formats.hpp"
#include "io/files.hpp"

namespace hitlens::app {
namespace {

struct UnreadKind {
  std::string_view extension;
  std::string_view mark;  ///< In the start of the file, in lower case.
  const char* name;
};

constexpr UnreadKind unread_kinds[] = {{".scn", "", "a binary Godot scene"},
                                       {".oel", "", "an Ogmo level"},
                                       {".json", "\"ogmoversion\"", "an Ogmo level"},
                                       {".yy", "\"gmroom\"", "a GameMaker room"},
                                       {".yy", "\"$gmroom\"", "a GameMaker room"},
                                       {".gmx", "<room>", "a GameMaker room"},
                                       {".unity", "", "a Unity scene"},
                                       {".lua", "tiledversion", "a Tiled map exported to Lua"},
                                       {".js", "ontilemaploaded", "a Tiled map exported to JavaScript"},
                                       {".tilemap", "tile_set", "a Defold tile map"},
                                       {".tide", "", "a tIDE map"},
                                       {".tbin", "", "a tIDE map"},
                                       {".json", "\"autoplaybgm\"", "an RPG Maker map"},
                                       {".pyxel", "", "a Pyxel Edit document"},
                                       {".umap", "", "an Unreal map"}};

}  // namespace

const char* unread_level_kind(const fs::path& file) {
  const std::string extension = extension_of(file);
  std::string head;
  if (failure_of([&] { head = searchable_head(file); })) return nullptr;
  for (const UnreadKind& kind : unread_kinds) {
    if (kind.extension == extension && head.find(kind.mark) != std::string::npos) return kind.name;
  }
  const bool is_grid = extension == ".csv" && !head.empty() &&
                       head.find_first_not_of("0123456789-,; \t\n") == std::string::npos;
  return is_grid ? "a bare grid of tile numbers" : nullptr;
}

}  // namespace hitlens::app
